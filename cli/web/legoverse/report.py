"""LegoVerse's pages in the report, and the facts behind them."""

from functools import partial
from typing import Any

from cli.web.site.site import Files, Site, queried
from commands.legoverse.armies.limits import against_limits
from ledger.legoverse.armies import ARMIES
from ledger.state.names import name_of
from ledger.state.records import State
from projections.general import history
from projections.legoverse import battles


def pages(site: Site) -> Files:
    def page(it: Any) -> str:
        steps = site.lines(site["battle_entries"][it.started_in])
        return site.page("battle.html", it=it, steps=steps, **site["battlefields"])

    return {f"battle-{it.started_in}.html": partial(page, it) for it in site["battles"]}


def _limits(state: State, _: State) -> dict[str, list[str]]:
    return {name_of(state, it): against_limits(state, it) for it in state[ARMIES]}


FACTS = {
    **queried(
        "armies",
        battle_entries=partial(history.entries_of, kind="battle"),
        armies=battles.armies,
        rosters=battles.rosters,
        weapons=battles.weapons,
        other_kit=battles.other_kit,
        battles=battles.battles,
        battlefields=battles.battlefields,
    ),
    "army_limits": lambda site: site.views.consult(_limits),
}
