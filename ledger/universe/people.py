"""Characters' health, travel and death, players' animals and plants, and the score."""

from bisect import bisect_right
from fractions import Fraction

from attrs import evolve, frozen

from ledger.general.campaign import HOUSE_RULES
from ledger.general.days import today
from ledger.general.people import CHARACTERS, PLAYERS
from ledger.log.events import Event, event
from ledger.log.places import Place
from ledger.log.postings import DAYS, ENERGY, GOODS, HEALTH, PENALTY, POINTS, Id
from ledger.state.names import name_of
from ledger.state.records import Register, State
from ledger.universe.goods import GoodsMoved

# The day and the entry of each character's last rest.
RESTS = Register("rests", tuple[int, int])
RIDING = Register("riding", str)


@frozen
class Morning:
    """How a character was when a day opened, and where in play that first changed."""

    day: int
    health: int
    energy: int
    until: Place | None = None


MORNINGS = Register("mornings", Morning)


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


@frozen
class Kit:
    place: Place
    goods: tuple[tuple[Id, int], ...]


STARTER_KIT = "starter kit"
KITS = Register("starter kits", Kit)  # By character, so that a newcomer can be given the same.


@event("adjusted")
class Adjusted(BodyChanged):
    subject: Id
    reason: str

    def evolve(self, state: State) -> None:
        BodyChanged.evolve(self, state)
        if self.reason == STARTER_KIT:
            own = (it for it in self.postings if (it.book, it.subject) == (GOODS, self.subject))
            if goods := tuple((it.item, it.amount) for it in own if it.amount > 0):
                state[KITS][self.subject] = Kit(state.place, goods)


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


@frozen
class Animal:
    id: Id
    kind: str
    planet: Id
    wings: bool
    strength: int
    tame: bool = False


ANIMALS = Register("animals", Animal)


@event("animal_placed")
class AnimalPlaced(GoodsMoved):
    animal: Id
    player: Id
    kind: str
    planet: Id
    on: str
    wings: bool
    strength: int

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[ANIMALS][self.animal] = Animal(
            self.animal, self.kind, self.planet, self.wings, self.strength
        )


@event("animal_tamed")
class AnimalTamed(GoodsMoved):
    animal: Id
    tamer: Id

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[ANIMALS].amend(self.animal, lambda it: evolve(it, tame=True))


@event("animal_moved")
class AnimalMoved(Event):
    animal: Id
    planet: Id

    def evolve(self, state: State) -> None:
        state[ANIMALS].amend(self.animal, lambda it: evolve(it, planet=self.planet))


@event("plant_placed")
class PlantPlaced(GoodsMoved):
    plant: Id
    player: Id
    planet: Id
    on: str


@frozen
class Conversions:
    """What a player converted on the last day that they did: each amount, and its entry."""

    day: int
    made: tuple[tuple[int, int], ...] = ()

    @property
    def total(self) -> int:
        return sum(money for money, _ in self.made)


CONVERSIONS = Register("conversions", Conversions)


def converted_today(state: State, player: Id) -> Conversions:
    last, day = state[CONVERSIONS].get(player), today(state).number
    return last if last and last.day == day else Conversions(day)


@event("money_converted")
class MoneyConverted(Event):
    character: Id
    player: Id
    money: int
    age: int

    def evolve(self, state: State) -> None:
        so_far = converted_today(state, self.player)
        made = (*so_far.made, (self.money, state.entry))
        state[CONVERSIONS][self.player] = Conversions(so_far.day, made)


@frozen
class Standing:
    player: Id
    points: int
    days_played: int
    score: Fraction | None
    rank: int | None

    @property
    def rounded_score(self) -> int:
        """Give the score in hundredths, a half going away from zero."""
        exact = (self.score or 0) * 100
        return int(exact + Fraction(1 if exact > 0 else -1, 2))


def standings(state: State) -> list[Standing]:
    """Rank the players, best first. The view `score_per_day` is the same formula in SQL."""
    retired = today(state).retired
    scores = {player: _score(state, player) for player in state[PLAYERS] if player not in retired}
    least = int(state[HOUSE_RULES].get("ranked_after") or 1)
    in_the_race = {
        it: score
        for it, score in scores.items()
        if score is not None and state.total(DAYS, it) >= least
    }
    ranked = sorted(in_the_race.values())
    table = [
        Standing(
            player,
            state.total(POINTS, player),
            state.total(DAYS, player),
            score,
            1 + len(ranked) - bisect_right(ranked, in_the_race[player])
            if player in in_the_race
            else None,
        )
        for player, score in scores.items()
    ]
    return sorted(table, key=lambda it: (it.rank or len(table) + 1, name_of(state, it.player)))


def _score(state: State, player: Id) -> Fraction | None:
    return score_of(*(state.total(book, player) for book in (POINTS, DAYS, PENALTY)))


def score_of(points: int, days: int, penalty: int) -> Fraction | None:
    return (Fraction(points, days) + penalty) / 100 if days > 0 else None
