"""Opening a day, who is there, and a player who leaves the campaign or comes back."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError
from commands.engine.house_rules import house_rule
from commands.universe.common.affairs import depart
from commands.universe.days.steps import OPENING, take_steps
from commands.universe.debt.balances import claims_of, debts_of, run_by
from commands.universe.people.players import day_played
from ledger.base.dates import exact_date, last_weekday
from ledger.base.errors import Breach, NotUnderstoodError, RefusedError
from ledger.base.forms import Heading, argument, form, option, quoted
from ledger.base.wording import listed
from ledger.general.days import (
    RETIRED,
    DayOpened,
    PlayerArrived,
    PlayerRetired,
    PlayerReturned,
    today,
)
from ledger.general.people import CHARACTERS_OF, PLAYERS, living_characters
from ledger.log.events import Event
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State

_RULE = "Days, nobody retires while their characters owe anything or run an entity."


@form("day open", example="day open --absent Dad")
class OpenDay(Command):
    """Begin a session of play, and add the day's interest to each loan."""

    says = (
        "[we] (OPEN | START | BEGIN) [a | the | another] [new | next] "
        "day [without <absent> | <absent> (is | are) (away | absent)]",
        "[a] new day [without <absent>]",
    )

    bounds_a_day = opens_a_day = True

    absent: Sequence[str] = option(
        "A player who is not here.", default=(), metavar="PLAYER", suggests=("player",)
    )
    date: str | None = option("The date, as 2026-03-14, for the record.", default=None)

    def put_before(self, entry: int) -> str:
        return f"day split {entry}" + (f" --date {quoted(self.date)}" if self.date else "")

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
        return _opening(state, clerk, f"Day {opened.day} is open{away}.", opened)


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
        return arrival(state, clerk, player.id, f"{player.name} has arrived.")


def arrival(state: State, clerk: Clerk, player: Id, summary: str) -> Decision:
    days = () if player in today(state).credited else (day_played(player),)
    return _opening(state, clerk, summary, PlayerArrived(player, postings=days))


def _retired(name: str) -> Breach:
    return Breach(
        "retired",
        f"{name} has retired.",
        "Days, a retired player is absent until the gamemaster brings them back.",
        "Bring them back",
        how=f"Use `player return {quoted(name)}`",
    )


def _opening(state: State, clerk: Clerk, summary: str, attendance: Event) -> Decision:
    draft = Draft(state)
    draft.add(attendance)
    return take_steps(OPENING, draft, clerk, lambda done: " ".join((summary, *done)))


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


@form("player retire", example="player retire Dad", heading=Heading.SET_UP)
class RetirePlayer(Command):
    """Take a player out of the campaign: they are absent from now on, and in no later standings.

    Their past stands, and their characters keep what they own.
    """

    says = ("<name> (RETIRE [from the (game | campaign)] | LEAVE the campaign)",)

    name: str = argument("Which player.", suggests=("player",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.find(self.name, "player")
        if player.id in state[RETIRED]:
            clerk.refuse_when_typed(NothingToDoError(f"{player.name} has retired already."))
            return Decision(f"{player.name} had retired already.", [])
        characters, draft = living_characters(state, player.id), Draft(state)
        draft.add(PlayerRetired(player.id))
        ended = "".join(depart(draft, it) for it in characters)
        return Decision(
            f"{player.name} retired from the campaign.{ended}",
            draft.events,
            [*_must_be_free_to_go(state, player.id)],
            (
                f"{name_of(state, id)} {claim}, and that stands."
                for id in characters
                for claim in claims_of(state, id)
            ),
        )


@form("player return", example="player return Dad", heading=Heading.SET_UP)
class ReturnPlayer(Command):
    """Bring back a player who retired, with their points and days. On an open day, they are present."""

    says = (
        "<name> (COME out of retirement | REJOIN [the (game | campaign)] | (COME back | RETURN) to the campaign)",
    )

    name: str = argument("Which player.", suggests=("player",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, draft = clerk.find(self.name, "player"), Draft(state)
        if player.id not in state[RETIRED]:
            clerk.refuse_when_typed(NothingToDoError(f"{player.name} has not retired."))
            return Decision(f"{player.name} had not retired.", [])
        draft.add(PlayerReturned(player.id))
        summary = f"{player.name} came back to the campaign."
        if not today(state).is_open:
            return Decision(summary, draft.events)
        arrived = arrival(draft.state, clerk, player.id, summary)
        return arrived._replace(events=[*draft.events, *arrived.events])


def _must_be_free_to_go(state: State, player: Id) -> Iterator[Breach]:
    debts = [
        f"{name_of(state, id)} {it}"
        for id in state[CHARACTERS_OF.of(player)]
        for it in debts_of(state, id)
    ]
    if debts:
        yield Breach("retiring-in-debt", f"{listed(debts)}.", _RULE, "Settle that first")
    for character in living_characters(state, player):
        for entity in run_by(state, character):
            yield Breach(
                "retiring-in-office",
                f"{name_of(state, character)} runs {name_of(state, entity)}.",
                _RULE,
                "The gamemaster must choose who runs it now, or close it",
                how=f"Use `entity appoint {Lookup(state).to_type(entity)} --executive WHO` first",
            )
