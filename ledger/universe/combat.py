"""Fights between characters and animals. One that has ended leaves nothing in the state."""

from attrs import evolve, frozen

from ledger.log.events import Event, event
from ledger.log.postings import Id
from ledger.state.records import Register, State
from ledger.universe.goods import GoodsMoved
from ledger.universe.people import BodyChanged


@frozen
class Fight:
    id: Id
    queue: tuple[Id, ...]  # Whoever is first acts next.
    unanswered: Id | None  # The defender, until they have had their first turn.
    used: tuple[tuple[Id, Id], ...] = ()  # Each fighter and weapon.
    blows: tuple[tuple[Id, Id, Id | None], ...] = ()  # Each fighter's last target and weapon.

    def without(self, fighter: Id) -> "Fight":
        return evolve(
            self,
            queue=tuple(each for each in self.queue if each != fighter),
            unanswered=None if self.unanswered == fighter else self.unanswered,
        )

    def after_turn_of(self, fighter: Id) -> "Fight":
        rest = self.without(fighter)
        return evolve(rest, queue=(*rest.queue, fighter))

    def after(self, blow: tuple[Id, Id, Id | None]) -> "Fight":
        others = (it for it in self.blows if it[0] != blow[0])
        return evolve(self.after_turn_of(blow[0]), blows=(*others, blow))

    def using(self, weapons: tuple[tuple[Id, Id], ...]) -> "Fight":
        return evolve(self, used=tuple(dict.fromkeys((*self.used, *weapons))))


FIGHTS = Register("fights", Fight)


def fight_of(state: State, fighter: Id) -> Fight | None:
    return next((fight for fight in state[FIGHTS].values() if fighter in fight.queue), None)


@event("fight_started")
class FightStarted(Event):
    fight: Id
    attacker: Id
    defender: Id

    def evolve(self, state: State) -> None:
        state[FIGHTS][self.fight] = Fight(self.fight, (self.attacker, self.defender), self.defender)


@event("fighter_joined")
class FighterJoined(Event):
    fight: Id
    fighter: Id

    def evolve(self, state: State) -> None:
        state[FIGHTS].amend(self.fight, lambda fight: fight.after_turn_of(self.fighter))


@event("attacked")
class Attacked(BodyChanged):
    fight: Id
    attacker: Id
    defender: Id
    weapon: Id | None
    attack_die: int
    defence_die: int
    attack_roll: int
    defence_roll: int
    energy_roll: int | None
    damage: int
    defences: tuple[str, ...]  # What raised the defence die.
    of_no_help: tuple[str, ...]  # What the defender had that did not, and why.

    def evolve(self, state: State) -> None:
        BodyChanged.evolve(self, state)
        used = ((self.attacker, self.weapon),) if self.weapon else ()
        blow = self.attacker, self.defender, self.weapon
        state[FIGHTS].amend(self.fight, lambda it: it.after(blow).using(used))


@event("fight_told")
class FightTold(BodyChanged):
    """A whole fight's toll, recorded with no rounds."""

    fight: Id
    weapons: tuple[tuple[Id, Id], ...]

    def evolve(self, state: State) -> None:
        BodyChanged.evolve(self, state)
        state[FIGHTS].amend(self.fight, lambda fight: fight.using(self.weapons))


@event("fighter_passed")
class FighterPassed(Event):
    fight: Id
    fighter: Id

    def evolve(self, state: State) -> None:
        state[FIGHTS].amend(self.fight, lambda fight: fight.after_turn_of(self.fighter))


@event("fighter_left")
class FighterLeft(GoodsMoved):
    fight: Id
    fighter: Id
    lost: bool

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[FIGHTS].amend(self.fight, lambda fight: fight.without(self.fighter))


@event("fight_ended")
class FightEnded(Event):
    fight: Id
    winners: tuple[Id, ...]

    def evolve(self, state: State) -> None:
        state[FIGHTS][self.fight] = None
