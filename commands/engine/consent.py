"""Who speaks for what, and whose agreement a player's request needs."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import Act
from commands.engine.house_rules import house_rule
from ledger.base.errors import ForbiddenError
from ledger.base.forms import Access, Form, Role, form_fields
from ledger.base.manifests import HookTable
from ledger.base.wording import listed
from ledger.general.items import OWNERS
from ledger.general.people import PLAYERS, player_of
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.names import name_of, sort_of
from ledger.state.records import State

# For a sort of subject, what gives those who decide for one.
CONTROLLERS = HookTable[Callable[[State, Id], list[Id]]]("ledger", "CONTROLLERS")
_ASK_THE_GAMEMASTER = "Ask the gamemaster to do it."


class Consent(NamedTuple):
    """All who must agree to a request. The gamemaster may be among them."""

    subjects: tuple[Id, ...]

    def is_given_by(self, state: State, players: Collection[Id]) -> bool:
        return all(_is_agreed(state, it, players) for it in self.subjects)

    def waiting_for(self, state: State, agreed: Collection[Id]) -> list[Id]:
        unsettled = (it for it in self.subjects if not _is_agreed(state, it, agreed))
        return [it for it in speakers(state, unsettled) if it not in agreed]


def may_be_asked_for(kind: type[Form]) -> bool:
    return kind.access in (Access.ATTESTED, Access.AGREED)


def asked_command(form: Form) -> Act:
    """Check that a form is one that a player may ask for at all."""
    if not isinstance(form, Act) or not may_be_asked_for(type(form)):
        raise ForbiddenError(f"Only the gamemaster can use `{form.words}`.", _ASK_THE_GAMEMASTER)
    must_leave_gamemasters_fields(form)
    return form


def must_leave_gamemasters_fields(form: Form) -> None:
    for field in form_fields(type(form)):
        if field.role is Role.GAMEMASTER and field.name in form.data():
            raise ForbiddenError(f"Only the gamemaster can give {field.label}.", "Leave it out.")


def consent_for(command: Act, asker: Id, clerk: Clerk) -> Consent:
    """Say whose agreement a request needs, having checked that it is the asker's to make."""
    state = clerk.state
    parties = command.parties(state, clerk)
    if not any(speaks_for(state, asker, actor) for actor in parties.actors):
        whose = listed((name_of(state, it) for it in parties.actors), "or")
        raise ForbiddenError(
            f"{name_of(state, asker)} cannot act for {whose}."
            if parties.actors
            else f"None of this is an act of {name_of(state, asker)}'s own.",
            "Ask for what your own characters do, or ask the gamemaster.",
        )
    approval = "none" if parties.is_blow else house_rule(state, "approval")
    is_attested = approval == "attested" and command.access is Access.ATTESTED
    subjects = (
        asker,
        *(() if parties.is_anyones else parties.actors),
        *parties.affected,
        *(() if approval == "none" else parties.opponents),
        *([GAMEMASTER] if is_attested or approval == "all" else []),
    )
    return Consent(tuple(dict.fromkeys(subjects)))


def speaks_for(state: State, player: Id, subject: Id) -> bool:
    return player in speakers(state, [subject])


def speakers(state: State, subjects: Iterable[Id]) -> list[Id]:
    """Give the players who have a say for some subjects. The gamemaster speaks for the rest."""
    return list(dict.fromkeys(it for subject in subjects for it in _speakers(state, subject, ())))


def _speakers(state: State, subject: Id, chain: tuple[Id, ...]) -> Iterator[Id]:
    if subject in state[PLAYERS] or subject == GAMEMASTER:
        yield subject
        return
    for each in _controllers(state, subject, chain):
        yield from _speakers(state, each, (*chain, subject))


def _is_agreed(state: State, subject: Id, by: Collection[Id], chain: tuple[Id, ...] = ()) -> bool:
    """A council agrees by a majority of its characters. Anything else has one controller."""
    if subject in state[PLAYERS] or subject == GAMEMASTER:
        return subject in by
    votes = [
        _is_agreed(state, it, by, (*chain, subject)) for it in _controllers(state, subject, chain)
    ]
    return 2 * sum(votes) > len(votes)


def _controllers(state: State, subject: Id, chain: tuple[Id, ...]) -> list[Id]:
    if subject in chain:  # An entity that runs itself, which was let stand as a breach.
        return [GAMEMASTER]
    if controllers := CONTROLLERS.get(sort_of(state, subject) or ""):
        return controllers(state, subject) or [GAMEMASTER]
    return [player_of(state, subject) or state[OWNERS].get(subject) or GAMEMASTER]
