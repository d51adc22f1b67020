"""The names that a campaign has now, by sort."""

from collections.abc import Iterator, Sequence

from commands.house_rules import RULES
from ledger.lookup import Lookup
from ledger.names import Subject, name_of, scope_of
from ledger.postings import MONEY
from ledger.state import State
from ledger.universe.debt import LOANS, owed
from ledger.universe.people import CHARACTERS, is_dead
from ledger.wording import amount

Name = tuple[str, str]  # A name, and a few words on what it is.


def standing_names(sorts: Sequence[str]) -> Iterator[Name]:
    """Give the names that every campaign has."""
    if MONEY in sorts:
        yield MONEY, ""
    if "house rule" in sorts:
        yield from ((key, rule.meaning) for key, rule in RULES.items())


def live_names(state: State, sorts: Sequence[str]) -> list[Name]:
    """Give what is in the game, in the order of the sorts. The dead and the repaid come last."""
    lookup = Lookup(state)
    subjects = [
        subject
        for scope in dict.fromkeys(map(scope_of, sorts))
        for subject in lookup.everything(scope)
        if subject.sort in sorts and (not subject.gone or subject.sort == "character")
    ]
    subjects.sort(key=lambda it: (_is_over(state, it), sorts.index(it.sort)))
    return [(subject.name, _described(state, subject)) for subject in subjects]


def _is_over(state: State, subject: Subject) -> bool:
    return not owed(state, subject.id) if subject.sort == "loan" else is_dead(state, subject.id)


def _described(state: State, subject: Subject) -> str:
    if subject.sort == "loan" and (loan := state[LOANS].get(subject.id)):
        debtor, lender = name_of(state, loan.debtor), name_of(state, loan.lender)
        return f"{debtor} owes {lender} {amount(owed(state, loan.id))}"
    if subject.sort == "character" and (character := state[CHARACTERS].get(subject.id)):
        perished = ", perished" if is_dead(state, subject.id) else ""
        return f"{name_of(state, character.player)}'s character{perished}"
    return subject.sort
