"""Settlement: the end of a day, when each chapter takes its step."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError
from commands.universe.common.notation import describe_item
from commands.universe.days.steps import SETTLEMENT, Handing, take_steps
from commands.universe.people.score import standings_table
from ledger.base.answers import Section, Table
from ledger.base.errors import RefusedError
from ledger.base.forms import form
from ledger.general.days import DaySettled, today
from ledger.log.events import Event
from ledger.log.postings import GOODS, handovers
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State


@form("settle", example="settle")
class Settle(Command):
    """End the day: close the vote and auctions, collect bills and loans, add interest, and show the standings."""

    says = (
        "[we] (END | FINISH | CLOSE | SETTLE [up] | WRAP up) [the | this] day",
        "SETTLE [up]",
        "CALL it a day",
        "(we (are | 're) [all] (done | finished) | that (is | 's) (it | all)) for (today | the day)",
        "[the] day (is (over | done | finished) | END)",
        "[that (is | 's)] [the] end of [the] day",
    )

    bounds_a_day = True

    def decide(self, state: State, clerk: Clerk) -> Decision:
        day = today(state)
        if day.number == 0:
            raise RefusedError("No day has been opened yet.", "Start one with `day open`.")
        if not day.is_open:
            raise NothingToDoError(f"Day {day.number} is already settled. Nothing was charged.")
        taken = take_steps(
            SETTLEMENT,
            Draft(state),
            clerk,
            lambda done: f"Day {day.number} is settled{', with ' * bool(done)}{'; '.join(done)}.",
        )

        def slip(after: State) -> Iterator[Section]:
            yield from _netted(
                after, taken.events, [*taken.details(after)] if taken.details else []
            )
            yield standings_table(Lookup(after))

        return taken._replace(events=[*taken.events, DaySettled(day.number)], details=slip)


def _netted(state: State, events: Sequence[Event], steps: Sequence[Section]) -> Iterator[Section]:
    """Tell each step, and then the least that must move on the carpet, unless the steps say that."""
    moves = [it for it in events if any(posting.book == GOODS for posting in it.postings)]
    if len(moves) == sum(isinstance(it, Handing) for it in steps):
        yield from steps
        return
    yield from (it.account if isinstance(it, Handing) else it for it in steps)
    rows = [
        (name_of(state, giver), describe_item(state, item, count), name_of(state, receiver))
        for giver, receiver, item, count in handovers(it for each in moves for it in each.postings)
    ]
    yield Table(
        ("who", "hands", "to"),
        sorted(rows, key=lambda it: it[0]),
        "To hand over, in all",
        "It all cancels out, so nobody has to hand anybody anything.",
    )
