"""A turn of a battle: who has done what in it."""

from attrs import evolve, frozen

from ledger.legoverse.battles import BattleEvent
from ledger.log.events import event
from ledger.log.postings import Id
from ledger.state.names import name_key
from ledger.state.records import Register, State

MOVEMENT, SHOOTING, HAND_TO_HAND = PHASES = ("movement", "shooting", "hand-to-hand")


@frozen
class Turn:
    """The turn in play. Before the first initiative it is turn 0."""

    number: int = 0
    order: tuple[Id, ...] = ()
    phase: str = MOVEMENT
    goes: tuple[tuple[Id, str], ...] = ()  # In this phase: the side, and its unit or squad.
    passes: tuple[tuple[Id, str], ...] = ()  # The side, and the phase.
    moves: tuple[tuple[Id, int], ...] = ()  # The unit, and hundredths of an inch.
    attacks: tuple[tuple[Id, str], ...] = ()  # The unit, and its weapon's key.
    dodged: tuple[Id, ...] = ()


TURNS = Register("battle turns", Turn)


def turn_of(state: State, battle: Id) -> Turn:
    return state[TURNS].get(battle) or Turn()


def _add(state: State, battle: Id, to: str, item: object) -> None:
    turn = turn_of(state, battle)
    state[TURNS][battle] = evolve(turn, **{to: (*getattr(turn, to), item)})  # type: ignore[arg-type]


@event("turn_began")
class TurnBegan(BattleEvent):
    turn: int
    order: tuple[Id, ...]
    rolls: tuple[tuple[int, ...], ...]  # For each side in that order: its roll, then any for ties.

    def evolve(self, state: State) -> None:
        state[TURNS][self.battle] = Turn(self.turn, self.order)


@event("go_taken")
class GoTaken(BattleEvent):
    """A unit or squad began to act. The first go of a later phase opens that phase."""

    army: Id
    group: str
    phase: str

    def evolve(self, state: State) -> None:
        turn = turn_of(state, self.battle)
        goes = (*(turn.goes if turn.phase == self.phase else ()), (self.army, self.group))
        state[TURNS][self.battle] = evolve(turn, phase=self.phase, goes=goes)


@event("side_passed")
class SidePassed(BattleEvent):
    army: Id
    turn: int
    phase: str

    def evolve(self, state: State) -> None:
        _add(state, self.battle, "passes", (self.army, self.phase))


@event("unit_moved")
class UnitMoved(BattleEvent):
    turn: int
    army: Id | None
    unit: Id
    inches: int  # In hundredths, as every distance is.

    def evolve(self, state: State) -> None:
        _add(state, self.battle, "moves", (self.unit, self.inches))


@event("weapon_used")
class WeaponUsed(BattleEvent):
    """A shot, or a blow hand to hand."""

    turn: int
    phase: str
    army: Id | None
    unit: Id
    target_army: Id | None
    target: Id
    weapon: str
    to_hit: int
    roll: int | None  # A still target at point blank needs none.
    aim: int
    cover: bool
    point_blank: bool
    distance: int | None
    hit: bool
    damage: int
    points_left: int | None

    def evolve(self, state: State) -> None:
        _add(state, self.battle, "attacks", (self.unit, name_key(self.weapon)))


@event("vehicle_collided")
class VehicleCollided(BattleEvent):
    """A vehicle ran at one target."""

    turn: int
    army: Id | None
    vehicle: Id
    target_army: Id | None
    target: Id
    inches: int
    dodge_roll: int | None
    dodged: bool
    dealt: int
    taken: int
    points_left: int | None  # The target's.

    def evolve(self, state: State) -> None:
        if self.dodged:
            _add(state, self.battle, "dodged", self.target)


@event("vehicle_damaged")
class VehicleDamaged(BattleEvent):
    """What a collision did to the vehicle, over all its targets."""

    vehicle: Id
    crashed: bool  # It was flying, so nothing is left of it.
    points_left: int
