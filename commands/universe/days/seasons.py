"""Starting a season, and the hall of fame."""

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, StateReport
from commands.engine.notation import valid_name
from commands.universe.people.score import results_now
from ledger.base.answers import Answer, Table
from ledger.base.errors import RefusedError
from ledger.base.forms import Access, argument, form
from ledger.base.wording import listed
from ledger.general.days import today
from ledger.general.people import PLAYERS
from ledger.log.postings import DAYS, PENALTY, POINTS, Posting
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.seasons import Season, SeasonStarted, seasons, this_season


@form("season start", example="season start Spring")
class StartSeason(Command):
    """End the season, between days, and start the next. Points and days start again, and all else carries on."""

    says = ("[we] (START | BEGIN) (a | the) (new | next) season [$CALLED <name>]",)

    name: str | None = argument("What to call it.", default=None, rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        if (day := today(state)).is_open:
            raise RefusedError(
                f"Day {day.number} is open, and a season starts between days.",
                "Use `settle` first.",
            )
        old, results = this_season(state), results_now(state)
        new = Season(old.number + 1, valid_name(self.name) if self.name else None, day.number + 1)
        postings = tuple(
            Posting(book, player, item, -balance)
            for player in state[PLAYERS]
            for book in (POINTS, PENALTY, DAYS)
            for item, balance in state.account(book, player).items()
        )
        winners = [name_of(state, it.player) for it in results if it.rank == 1]
        return Decision(
            f"{listed(winners) if winners else 'Nobody'} won {old.title.replace('S', 's', 1)}. {new.title} has begun.",
            [SeasonStarted(new.number, new.name, results, postings=postings)],
            warnings=[f"{old.title} had no day of play. If this is a slip, `undo` it."]
            * (old.first_day > day.number),
        )


@form("season list", example="season list", access=Access.SCREENS)
class ListSeasons(StateReport):
    """Show the hall of fame: each season, and who won it."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (
                it.number,
                it.name,
                it.first_day,
                "still running"
                if it.results is None
                else listed(
                    [clerk.lookup.name(r.player) for r in it.results if r.rank == 1] or ["nobody"]
                ),
            )
            for it in seasons(state)
        ]
        return Answer([Table(("season", "name", "first_day", "winners"), rows, "Hall of fame")])
