"""Health, energy, movement and death."""

from attrs import evolve, frozen

from ledger.days import today
from ledger.events import Event, event
from ledger.places import Place
from ledger.postings import ENERGY, HEALTH, Id
from ledger.state import Register, State
from ledger.universe.goods import GoodsMoved
from ledger.universe.people import CHARACTERS


@frozen
class Morning:
    """How a character was when a day opened, and where in play that first changed."""

    day: int
    health: int
    energy: int
    until: Place | None = None


MORNINGS = Register("mornings", Morning)
# The day and the entry of each character's last rest.
RESTS = Register("rests", tuple[int, int])
RIDING = Register("riding", str)


def morning(state: State, character: Id) -> Morning:
    noted, day = state[MORNINGS].get(character), today(state).number
    if noted and noted.day == day:
        return noted
    health, energy = (state.balance(book, character, book) for book in (HEALTH, ENERGY))
    return Morning(day, health, energy)


class BodyChanged(GoodsMoved):
    """An event that may change a character's health or energy."""

    __slots__ = ()

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        changes = [it for it in self.postings if it.book in (HEALTH, ENERGY)]
        for character in dict.fromkeys(it.subject for it in changes):
            now = morning(state, character)
            if now.until is None:
                health, energy = (
                    sum(it.amount for it in changes if (it.book, it.subject) == (book, character))
                    for book in (HEALTH, ENERGY)
                )
                was = Morning(now.day, now.health - health, now.energy - energy, state.place)
                state[MORNINGS][character] = was


@event("adjusted")
class Adjusted(BodyChanged):
    subject: Id
    reason: str


@event("equipped")
class Equipped(Event):
    character: Id


@event("unequipped")
class Unequipped(Event):
    character: Id


@event("character_moved")
class CharacterMoved(BodyChanged):
    character: Id
    planet: Id
    riding: Id | None

    def evolve(self, state: State) -> None:
        BodyChanged.evolve(self, state)
        state[CHARACTERS].amend(self.character, lambda it: evolve(it, planet=self.planet))
        state[RIDING][self.character] = self.riding


@event("rested")
class Rested(BodyChanged):
    character: Id
    outside: bool

    def evolve(self, state: State) -> None:
        BodyChanged.evolve(self, state)
        state[RESTS][self.character] = (today(state).number, state.entry)


@event("swam")
class Swam(BodyChanged):
    character: Id
    vacuum: bool
    protection: Id | None


@event("healed")
class Healed(BodyChanged):
    provider: Id
    patient: Id


@event("accident_rolled")
class AccidentRolled(Event):
    piece: Id
    aboard: tuple[Id, ...]
    happened: bool


@event("destroyed")
class Destroyed(BodyChanged):
    """A piece, or a part of one, left the game by an accident or a weapon."""

    piece: Id
    attacker: Id | None


@event("perished")
class Perished(Event):
    """A character or an animal died of what came before this in its entry."""

    who: Id
    cause: str
    killer: Id | None


@event("inherited")
class Inherited(GoodsMoved):
    dead: Id
    heir: Id
