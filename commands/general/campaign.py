"""The first entry of every campaign, and changing a name in it."""

import os
from collections.abc import Callable, Sequence

from commands.engine.chapters import course
from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft
from commands.engine.house_rules import RULES, setting
from commands.engine.notation import free_name
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.base.forms import Heading, Notation, argument, form, option
from ledger.base.manifests import Hook, games
from ledger.general.campaign import CampaignStarted, HouseRuleSet
from ledger.general.chapters import ChapterSet
from ledger.general.items import share_name, share_of
from ledger.log.events import Event
from ledger.state.lookup import ANYTHING_NAMED
from ledger.state.names import SUBJECTS, named
from ledger.state.records import State
from ledger.state.sorts import SORTS

# Each adds the events that a new campaign starts with, and says what the rulebook that is named changes.
FOUNDING = Hook[Callable[[Draft, Clerk, str | None], Sequence[str]]]("commands", "FOUNDING")
GAMES = (*games(), "all")
GAME_HELP = "The game that the screens show at first, or all chapters of all."
_SORTS = tuple(it for it in ANYTHING_NAMED if it != "share" and not SORTS[it].is_numbered)


@form("init", example="")
class Init(Command):
    """Store the default house rules and the starter catalogue, so that no upgrade changes them."""

    name: str = option("What the campaign is called.", default="Block Universe", metavar="TEXT")
    rule: Sequence[str] = option(
        "A house rule to start with.", default=(), notation=Notation.SETTING
    )
    rulebook: str | None = option("A rulebook's file, or a preset.", default=None, metavar="FILE")
    game: str = option(GAME_HELP, default=GAMES[0], choices=GAMES)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        if clerk.entry != 1:
            raise RefusedError("This campaign has been started already.", "Make a new one.")
        rules, draft = (
            {key: HouseRuleSet(key, rule.default) for key, rule in RULES.items()},
            Draft(state),
        )
        changes = [it for founding in FOUNDING for it in founding(draft, clerk, self.rulebook)]
        rules |= {it.rule: it for it in draft.events if isinstance(it, HouseRuleSet)}
        for typed in self.rule:
            key, equals, value = typed.partition("=")
            if not equals:
                raise NotUnderstoodError(
                    f'--rule cannot be "{typed}".', "Write KEY=VALUE, such as loan_interest=5."
                )
            chosen = setting(key, value)
            rules[chosen.rule] = chosen
        events: list[Event] = [CampaignStarted(self.name, os.urandom(16).hex()), *rules.values()]
        events += (it for it in draft.events if not isinstance(it, HouseRuleSet))
        events += (ChapterSet(key, self.game in (it.starts, "all")) for key, it in course().items())
        return Decision(f"The campaign {self.name} has begun.", events, details=lambda _: changes)


@form("rename", example='rename Rover "Moon Rover"', heading=Heading.SET_UP)
class Rename(Command):
    """Give a player, character, planet, kind or anything else a new name."""

    old: str = argument("The name now. Write player:Mia if two share it.", suggests=_SORTS)
    new: str = argument("The name from now on.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        chosen = clerk.once("renamed", lambda: clerk.lookup.only(self.old, _SORTS).id)
        it = clerk.existing(chosen, self.old, *_SORTS)
        name = free_name(state, self.new, it.scope, of=it.id)
        events = [named(it.id, it.sort, name, it.scope)]
        if (share := share_of(it.id)) in state[SUBJECTS]:
            events.append(
                named(share, "share", free_name(state, share_name(name), it.scope, of=share))
            )
        return Decision(f"The {it.sort} {it.name} is now called {name}.", events)
