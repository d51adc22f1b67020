"""Days: opening one, and who is there."""

from collections.abc import Iterator, Sequence

from commands.clerk import Clerk
from commands.command import Command, Decision, Draft, NothingToDoError
from commands.house_rules import house_rule
from commands.universe.loan_terms import at_ceiling, interest_due
from commands.universe.people import day_played
from ledger.dates import exact_date, last_weekday
from ledger.days import RETIRED, DayOpened, PlayerArrived, today
from ledger.errors import Breach, NotUnderstoodError, RefusedError
from ledger.events import Event
from ledger.forms import argument, form, option, quoted
from ledger.names import name_of
from ledger.postings import Id
from ledger.state import State
from ledger.universe.debt import owed
from ledger.universe.people import PLAYERS
from ledger.wording import amount, listed


@form("day open", example="day open --absent Dad")
class OpenDay(Command):
    """Begin a session of play, and add the day's interest to each loan."""

    says = (
        "[we] (OPEN | START | BEGIN) [a | the | another] [new | next] "
        "day [without <absent> | <absent> (is | are) (away | absent)]",
        "[a] new day [without <absent>]",
    )

    bounds_a_day = True

    absent: Sequence[str] = option(
        "A player who is not here.", default=(), metavar="PLAYER", suggests=("player",)
    )
    date: str | None = option("The date, as 2026-03-14, for the record.", default=None)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        last = today(state)
        if last.is_open:
            raise RefusedError(f"Day {last.number} is still open.", "Close it first with `settle`.")
        absent = {it.id: it.name for it in (clerk.find(name, "player") for name in self.absent)}
        everyone_counts = house_rule(state, "days_played") == "since_joining"
        playing = (it for it in state[PLAYERS] if it not in state[RETIRED])
        days = tuple(day_played(it) for it in playing if everyone_counts or it not in absent)
        missing = tuple(dict.fromkeys((*absent, *state[RETIRED])))
        opened = DayOpened(last.number + 1, _date(clerk, self.date), missing, postings=days)
        away = f", without {listed(absent.values())}" if absent else ""
        return _with_interest(state, f"Day {opened.day} is open{away}.", opened)


@form("day arrive", example="day arrive Dad")
class Arrive(Command):
    """Mark an absent player present after all. Their paused loans catch up."""

    says = ("<player> (ARRIVE [late] | (TURN | SHOW) up | (is | 's) here)",)

    player: str = argument("Who has come.", suggests=("player",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, day = clerk.find(self.player, "player"), today(state)
        if not day.is_open:
            raise RefusedError("No day is open.", "Use `day open`, or --day N for an earlier one.")
        if player.id not in day.absent:
            clerk.refuse_when_typed(NothingToDoError(f"{player.name} is here already."))
            return Decision(f"{player.name} was here already.", [])
        if player.id in state[RETIRED]:
            return Decision(
                f"{player.name} has retired, and so stays absent.", [], [_retired(player.name)]
            )
        return arrival(state, player.id, f"{player.name} has arrived.")


def arrival(state: State, player: Id, summary: str) -> Decision:
    days = () if player in today(state).credited else (day_played(player),)
    return _with_interest(state, summary, PlayerArrived(player, postings=days))


def _retired(name: str) -> Breach:
    return Breach(
        "retired",
        f"{name} has retired.",
        "Days, a retired player is absent until the gamemaster brings them back.",
        "Bring them back",
        how=f"Use `player return {quoted(name)}`",
    )


def _with_interest(state: State, summary: str, attendance: Event) -> Decision:
    draft = Draft(state)
    draft.add(attendance)
    charges = list(interest_due(draft.state))
    if charges:
        added = (f"{amount(it.postings[0].amount)} on {name_of(state, it.loan)}" for it in charges)
        summary += f" Interest: {listed(added)}."
    capped: Iterator[Breach] = (
        breach
        for it in charges
        for breach in at_ceiling(
            name_of(state, it.loan), owed(state, it.loan) + it.postings[0].amount
        )
    )
    return Decision(summary, [attendance, *charges], list(capped))


def _date(clerk: Clerk, text: str | None) -> str | None:
    def read() -> str:
        when = exact_date(text or "") or last_weekday(text or "")
        if when is None:
            raise NotUnderstoodError(
                f'--date cannot be "{text}".',
                "Write year, month and day, as 2026-03-14, or a weekday.",
            )
        return when.isoformat()

    # A word such as yesterday means the same date ever after.
    return (
        None
        if text is None
        else clerk.once(f"date:{text}", read)
        if text.strip()[:1].isalpha()
        else read()
    )
