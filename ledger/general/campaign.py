"""The start of a campaign, and the house rules in force."""

from ledger.log.events import Event, event
from ledger.state.records import Register, State

HOUSE_RULES = Register("house rules", str)


@event("house_rule_set")
class HouseRuleSet(Event):
    rule: str
    value: str

    def evolve(self, state: State) -> None:
        state[HOUSE_RULES][self.rule] = self.value


@event("campaign_started")
class CampaignStarted(Event):
    name: str
    identity: str  # Random, so that no two campaigns share a seal.
