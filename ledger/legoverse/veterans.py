"""Veterans: the men who carry over from one battle to the next."""

from attrs import evolve

from ledger.events import Event, event
from ledger.legoverse.armies import strike_off
from ledger.legoverse.battles import FIGHTERS, BattleEvent
from ledger.names import name_key, retire
from ledger.postings import Id
from ledger.state import Register, State

VETERAN_POINTS = "veteran points"

LAST_SURVIVED = Register("last battle survived", str)
BROUGHT_IN = Register("veterans brought in", str)  # Those whose first battles were elsewhere.
FELL_AT = Register("fell at", str)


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
