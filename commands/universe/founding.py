"""The first entry of every campaign."""

import os
from collections.abc import Sequence

from commands.clerk import Clerk
from commands.command import Command, Decision
from commands.house_rules import RULES, setting
from ledger.errors import NotUnderstoodError, RefusedError
from ledger.events import Event
from ledger.forms import form, option
from ledger.house_rules import HouseRuleSet
from ledger.state import State
from ledger.universe.pieces import KindAllowed
from ledger.universe.planets import CampaignStarted

COMMON_PIECES = ("brick", "plate", "tile", "slope", "wheel", "door", "window", "ladder")
ACCESSORIES = (
    *("backpack", "suitcase", "tool", "air tank", "jet pack", "whip", "life jacket"),
    *("armour", "helmet", "shield", "potion", "dynamite"),
    *("automatic", "bow", "cannon", "gun", "laser", "melee", "wand"),
)


@form("init", example="")
class Init(Command):
    """Store the default house rules and the starter catalogue, so that no upgrade changes them."""

    name: str = option("What the campaign is called.", default="Block Universe", metavar="TEXT")
    rule: Sequence[str] = option("A house rule to start with.", default=(), metavar="KEY=VALUE")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        if clerk.entry != 1:
            raise RefusedError("This campaign has been started already.", "Make a new one.")
        rules = {key: HouseRuleSet(key, rule.default) for key, rule in RULES.items()}
        for typed in self.rule:
            key, equals, value = typed.partition("=")
            if not equals:
                raise NotUnderstoodError(
                    f'--rule cannot be "{typed}".', "Write KEY=VALUE, such as loan_interest=5."
                )
            chosen = setting(key, value)
            rules[chosen.rule] = chosen
        events: list[Event] = [CampaignStarted(self.name, os.urandom(16).hex()), *rules.values()]
        for kind in (*COMMON_PIECES, *ACCESSORIES):
            name = clerk.name_new("kind", kind)
            events += [name, KindAllowed(name.id, accessory=kind in ACCESSORIES, role=kind)]
        return Decision(f"The campaign {self.name} has begun.", events)
