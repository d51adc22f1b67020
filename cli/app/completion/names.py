"""The names that a campaign has now, by sort."""

from collections.abc import Iterator, Sequence

from commands.house_rules import RULES
from commands.legoverse.catalogue import listings
from commands.runners.shelf import starter_levels
from ledger.forms import Field
from ledger.legoverse.armies import unit_scope
from ledger.legoverse.catalogue import MAN, SECTIONS
from ledger.lookup import Lookup
from ledger.names import Subject, name_of, scope_of
from ledger.postings import MONEY
from ledger.runners.attempts import current_attempt
from ledger.runners.cells import DIRECTIONS
from ledger.runners.levels import LEVELS
from ledger.state import State
from ledger.universe.debt import LOANS, owed
from ledger.universe.people import CHARACTERS, PLAYERS, is_dead
from ledger.wording import amount

Name = tuple[str, str]  # A name, and a few words on what it is.

# What is listed in a catalogue or a level has no sort, so it goes by its field's placeholder.
_LISTED = {"TYPE": MAN, "BLOCK": "block", **{it.upper(): it for it in SECTIONS if it != MAN}}


def sorts_for(field: Field) -> tuple[str, ...]:
    """Give the sorts of name that fit a field."""
    listed = _LISTED.get(field.placeholder)
    return field.suggests or ((listed,) if listed else ())


def standing_names(sorts: Sequence[str]) -> Iterator[Name]:
    """Give the names that every campaign has."""
    if MONEY in sorts:
        yield MONEY, ""
    if "direction" in sorts:
        yield from ((it, "") for it in DIRECTIONS)
    if "house rule" in sorts:
        yield from ((key, rule.meaning) for key, rule in RULES.items())


def live_names(state: State, sorts: Sequence[str]) -> list[Name]:
    """Give what is in the game, in the order of the sorts. The dead and the repaid come last."""
    lookup = Lookup(state)
    subjects = [
        subject
        for scope in _scopes(lookup, sorts)
        for subject in lookup.everything(scope)
        if subject.sort in sorts and (not subject.gone or subject.sort == "character")
    ]
    subjects.sort(key=lambda it: (_is_over(state, it), sorts.index(it.sort)))
    named = [(subject.name, _described(state, subject)) for subject in subjects]
    return [*named, *(name for sort in sorts for name in _listed(state, sort))]


def _scopes(lookup: Lookup, sorts: Sequence[str]) -> Iterator[str]:
    yield from dict.fromkeys(map(scope_of, sorts))
    if "unit" in sorts:
        owners = (*lookup.everything("army"), *lookup.everything("battle"))
        yield from (unit_scope(owner.id) for owner in owners if not owner.gone)


def _listed(state: State, sort: str) -> Iterator[Name]:
    if sort in SECTIONS:
        yield from ((it.name, sort) for it in listings(state, sort).values())
    elif sort == "level":
        yield from ((it.name, sort) for it in starter_levels().values())
    elif sort == "block":
        for attempt in filter(None, (current_attempt(state, it) for it in state[PLAYERS])):
            level = state[LEVELS][attempt.level]
            yield from ((it.name, f"in {name_of(state, attempt.level)}") for it in level.blocks)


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
