"""The house rules in force."""

from ledger.events import Event, event
from ledger.state import Register, State

HOUSE_RULES = Register("house rules", str)


@event("house_rule_set")
class HouseRuleSet(Event):
    rule: str
    value: str

    def evolve(self, state: State) -> None:
        state[HOUSE_RULES][self.rule] = self.value
