"""Turn a command's decision into a statement, and its breaches into flags or a refusal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision
from commands.engine.dice import remarks
from ledger.base.errors import Breach, BreachError
from ledger.base.forms import Form
from ledger.base.manifests import Hook, code_version
from ledger.general.days import DayOpened, today
from ledger.log.entries import EntryStatement, Flag, Roll, StoredCommand
from ledger.log.events import Event
from ledger.log.places import Place
from ledger.log.postings import is_a_loss
from ledger.state.records import State

# Each says who else loses by events that take goods out of the game.
LOSSES = Hook[Callable[[State, Sequence[Event]], Iterable[str]]]("commands", "LOSSES")
AUTOMATIC = "flagged by the ledger"
_MANY_EVENTS = (
    20  # From here, it is worth noting the rules, to spare a correction deciding it twice.
)
_REROLLED = "The gamemaster rerolled the dice."


class Verdict(NamedTuple):
    """A decision, with what the clerk settled on the way to it."""

    decision: Decision
    day: int
    breaches: tuple[Breach, ...]
    rolls: tuple[Roll, ...]
    clerk: Clerk

    def outcome(self) -> object:
        """Give all that counts when asking whether an entry has changed."""
        causes = [(breach.rule, breach.cause) for breach in self.breaches]
        return self.day, tuple(self.decision.events), causes, self.rolls, self.decision.summary

    def statement(
        self, told: StoredCommand, place: Place, reasons: Mapping[str, str]
    ) -> EntryStatement:
        clerk = self.clerk
        return EntryStatement(
            clerk.entry,
            self.day,
            place,
            evolve(told, memo=clerk.memo, serials=clerk.serials, rolls=self.rolls),
            self.decision.summary,
            tuple(self.decision.events),
            tuple(Flag(it.rule, it.cause, reasons.get(it.rule, AUTOMATIC)) for it in self.breaches),
            rules=rules_version() if len(self.decision.events) >= _MANY_EVENTS else "",
        )


@cache
def rules_version() -> str:
    return code_version("ledger") + code_version("commands")


def stored_outcome(statement: EntryStatement) -> object:
    causes = [(flag.rule, flag.detail) for flag in statement.flags]
    return statement.day, statement.events, causes, statement.command.rolls, statement.summary


def judge(command: Command, clerk: Clerk) -> Verdict:
    decision = command.decide(clerk.state, clerk)
    rolls = clerk.rolls()
    warnings = (
        (*_warnings(decision, clerk), *remarks(rolls, clerk.waiting)) if clerk.is_typed else ()
    )
    decision = decision._replace(warnings=warnings)
    if any(it.rerolled and it.used for it in rolls):
        decision = decision._replace(summary=f"{decision.summary} {_REROLLED}")
    first = decision.events[0] if decision.events else None
    day = first.day if isinstance(first, DayOpened) else today(clerk.state).number
    breaches = tuple(dict.fromkeys((*decision.breaches, *clerk.breaches)))
    return Verdict(decision, day, breaches, rolls, clerk)


def _warnings(decision: Decision, clerk: Clerk) -> Iterable[str]:
    yield from decision.warnings
    if any(is_a_loss(it) for event in decision.events for it in event.postings):
        for losses in LOSSES:
            yield from losses(clerk.state, decision.events)


def stored_form(form: Form, entry: int) -> StoredCommand:
    return StoredCommand(entry, form.words, form.line(), form.data(), form.stored_version())


def first_statement(
    verdict: Verdict, told: StoredCommand, place: Place, reason: str | None
) -> EntryStatement:
    """State a command that was just typed, or refuse it for its breaches."""
    refusing = [breach for breach in verdict.breaches if breach.refuses]
    if not refusing:
        return verdict.statement(told, place, {})
    if reason is None:
        raise refusal(refusing)
    excuses = {breach.rule: reason for breach in refusing}
    return verdict.statement(evolve(told, excuses=excuses), place, excuses)


def refusal(breaches: Sequence[Breach]) -> BreachError:
    first, *others = breaches
    return BreachError(
        first.cause,
        f"Rule: {first.rule_text}",
        *_also(others),
        *(f"{it}." for it in (first.remedy, first.how) if it),
        breaches=breaches,
    )


def _also(breaches: Iterable[Breach]) -> Iterable[str]:
    for breach in breaches:
        yield f"Also: {breach.cause}"
        yield f"Rule: {breach.rule_text}"
