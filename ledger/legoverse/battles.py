"""Battles: their sides, limits and units, how they end, and the veterans who outlive them."""

from attrs import evolve, frozen

from ledger.legoverse.armies import ROSTER, Unit, strike_off, unit_scope
from ledger.log.events import Event, event
from ledger.log.postings import Id
from ledger.state.names import NAMES, name_key, name_of, retire
from ledger.state.records import Register, State

# In these books the item is the battle.
POINTS_LEFT = "points left"
KILLS = "kills"
VICTORY = "victory"
WIPE_OUT, CONCESSION, DRAW, OUTCOME = "wipe-out", "concession", "draw", "outcome"
UNDER_WAY = Register("battles under way", str)
LATEST = Register("latest battle", str)  # Its one key is "ended".
VETERAN_POINTS = "veteran points"
LAST_SURVIVED = Register("last battle survived", str)
BROUGHT_IN = Register("veterans brought in", str)  # Those whose first battles were elsewhere.
FELL_AT = Register("fell at", str)
LAST_FIELDED = Register("last battle", str)
LEARNED = Register("skills learned", bool)  # A set for each veteran, by the skill's key.


@frozen
class Limits:
    """What the players agreed that each army may bring."""

    budget: int | None = None
    points_per_man: int | None = None
    points_per_five: int | None = None
    heavy_per_squad: int | None = None
    artifacts_per_side: int | None = None
    one_skilled_in_five: bool = False


@frozen
class Battle:
    id: Id
    sides: tuple[Id, ...]
    limits: Limits
    deployed: tuple[Id, ...] = ()
    conceded: tuple[Id, ...] = ()
    ended_by: str | None = None
    winner: Id | None = None


@frozen
class Fighter:
    """A unit as it took the field."""

    unit: Unit
    men_killed: int = 0
    plundered: tuple[str, ...] = ()


BATTLES = Register("battles", Battle)


FIGHTERS = Register("fighters", Fighter)  # A set for each battle.


@event("")
class BattleEvent(Event):
    battle: Id

    def _credit(self, state: State, killer: Id, men: int) -> None:
        state[FIGHTERS.of(self.battle)].amend(
            killer, lambda it: evolve(it, men_killed=it.men_killed + men)
        )


@event("battle_started")
class BattleStarted(BattleEvent):
    sides: tuple[Id, ...]
    limits: Limits

    def evolve(self, state: State) -> None:
        state[BATTLES][self.battle] = Battle(self.battle, self.sides, self.limits)
        state[UNDER_WAY][self.battle] = self.battle


@event("unit_fielded")
class UnitFielded(BattleEvent):
    unit: Unit

    def evolve(self, state: State) -> None:
        state[FIGHTERS.of(self.battle)][self.unit.id] = Fighter(self.unit)
        state[LAST_FIELDED][self.unit.id] = self.battle


@event("army_deployed")
class ArmyDeployed(BattleEvent):
    army: Id
    where: str | None

    def evolve(self, state: State) -> None:
        state[BATTLES].amend(self.battle, lambda it: evolve(it, deployed=(*it.deployed, self.army)))


@event("man_regrouped")
class ManRegrouped(BattleEvent):
    unit: Id
    squad: str | None

    def evolve(self, state: State) -> None:
        state[FIGHTERS.of(self.battle)].amend(
            self.unit, lambda it: evolve(it, unit=evolve(it.unit, squad=self.squad))
        )


@event("unit_destroyed")
class UnitDestroyed(BattleEvent):
    unit: Id
    by: Id | None
    enemy_man: bool  # Only these earn a veteran anything.

    def evolve(self, state: State) -> None:
        if self.by and self.enemy_man:
            self._credit(state, self.by, 1)


@event("unit_lost")
class UnitLost(BattleEvent):
    """A unit lost all its points, in a battle known only by its outcome."""

    unit: Id


@event("unit_adjusted")
class UnitAdjusted(BattleEvent):
    """The referee changed a unit's points, which may bring one that was destroyed back."""

    unit: Id
    reason: str


@event("kills_reported")
class KillsReported(BattleEvent):
    """The men that a unit killed, in a battle known only by its outcome."""

    unit: Id
    men: int

    def evolve(self, state: State) -> None:
        self._credit(state, self.unit, self.men)


@event("army_conceded")
class ArmyConceded(BattleEvent):
    army: Id

    def evolve(self, state: State) -> None:
        state[BATTLES].amend(self.battle, lambda it: evolve(it, conceded=(*it.conceded, self.army)))


@event("battle_ended")
class BattleEnded(BattleEvent):
    winner: Id | None
    ended_by: str

    def evolve(self, state: State) -> None:
        state[BATTLES].amend(
            self.battle, lambda it: evolve(it, winner=self.winner, ended_by=self.ended_by)
        )
        state[UNDER_WAY][self.battle] = None
        state[LATEST]["ended"] = self.battle


_LIMITS = Register("army limits", Limits)


def limits_of(state: State, army: Id) -> Limits:
    return state[_LIMITS].get(army) or Limits()


@event("army_limited")
class ArmyLimited(Event):
    army: Id
    limits: Limits

    def evolve(self, state: State) -> None:
        state[_LIMITS][self.army] = self.limits


@event("veteran_survived")
class VeteranSurvived(BattleEvent):
    unit: Id

    def evolve(self, state: State) -> None:
        state[LAST_SURVIVED][self.unit] = self.battle


@event("veteran_brought_in")
class VeteranBroughtIn(Event):
    unit: Id

    def evolve(self, state: State) -> None:
        state[BROUGHT_IN][self.unit] = self.unit


@event("veteran_fell")
class VeteranFell(BattleEvent):
    army: Id
    unit: Id

    def evolve(self, state: State) -> None:
        state[FELL_AT][self.unit] = self.battle
        strike_off(state, self.army, self.unit)
        retire(state, self.unit)


@event("skill_learned")
class SkillLearned(Event):
    unit: Id
    skill: str

    def evolve(self, state: State) -> None:
        state[LEARNED.of(self.unit)][name_key(self.skill)] = True


@event("veteran_transferred")
class VeteranTransferred(Event):
    """He leaves a roster, and his name there is free. A change to the unit then puts him in his new army."""

    unit: Id
    army: Id
    to: Id

    def evolve(self, state: State) -> None:
        strike_off(state, self.army, self.unit)
        state[NAMES.of(unit_scope(self.army))][name_key(name_of(state, self.unit))] = None
        state[ROSTER.of(self.to)][self.unit] = self.unit


@event("plunder_taken")
class PlunderTaken(BattleEvent):
    unit: Id
    victim: Id
    item: str

    def evolve(self, state: State) -> None:
        state[FIGHTERS.of(self.battle)].amend(
            self.victim, lambda it: evolve(it, plundered=(*it.plundered, name_key(self.item)))
        )


def points_to_spend(state: State, veteran: Id) -> int:
    return state.balance(VETERAN_POINTS, veteran, VETERAN_POINTS)
