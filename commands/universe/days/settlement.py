"""Settlement: the end of a day, when each chapter takes its step."""

from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError
from commands.universe.days.steps import SETTLEMENT, take_steps
from commands.universe.people.score import standings_table
from ledger.base.answers import Section
from ledger.base.errors import RefusedError
from ledger.base.forms import form
from ledger.general.days import DaySettled, today
from ledger.state.lookup import Lookup
from ledger.state.records import State


@form("settle", example="settle")
class Settle(Command):
    """End the day: collect what is due, add late fees, and show the standings and the seal."""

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
            yield from taken.details(after) if taken.details else ()
            yield standings_table(Lookup(after))

        return taken._replace(events=[*taken.events, DaySettled(day.number)], details=slip)
