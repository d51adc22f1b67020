"""What any page of the report may know, by the name that templates know it by."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from cli.web.charts import tint
from cli.web.renderer import Lazy
from cli.web.report import rules
from commands.universe.gear import BAGS
from commands.universe.people import FULL
from projections.pages import (
    battles,
    debts,
    episodes,
    fights,
    history,
    leaderboard,
    people,
    puzzles,
    slip,
)
from projections.pages.rows import Rows
from projections.views import Views

ENTRIES_A_PAGE = 500
REPLAYS = 300  # Of the newest attempts. Each draws a whole board for every move.

_QUERIED: dict[str, Callable[[Views], object]] = {
    "stamp": history.stamp,
    "played": history.played,
    "order": history.order,
    "disputes": history.disputes,
    "characters": people.characters,
    "retired": people.retired,
    "owned": people.owned,
    "kept": people.kept,
    "gear": people.gear,
    "deaths": people.deaths,
    "loans": debts.loans,
    "owing": debts.owing,
    "collateral": debts.collateral,
    "paid_in_goods": debts.paid_in_goods,
    "lendings": debts.lendings,
    "slip": slip.slip,
    "breaches": episodes.breaches,
    "fight_entries": partial(episodes.entries_of, kind="fight"),
    "battle_entries": partial(episodes.entries_of, kind="battle"),
    "attempt_entries": partial(episodes.entries_of, kind="attempt"),
    "fights": fights.fights,
    "blows": fights.blows,
    "tolls": fights.tolls,
    "exits": fights.exits,
    "armies": battles.armies,
    "rosters": battles.rosters,
    "weapons": battles.weapons,
    "other_kit": battles.other_kit,
    "battles": battles.battles,
    "battlefields": battles.battlefields,
    "attempts": puzzles.attempts,
}


class SharedFacts:
    """The facts at one seal. Each is worked out when it is first asked for, and then kept."""

    def __init__(self, views: Views) -> None:
        ways: dict[str, Callable[[], object]] = {
            **{name: partial(query, views) for name, query in _QUERIED.items()},
            "standings": lambda: leaderboard.standings_on(views, self["stamp"].day),
            "colours": lambda: {it.name: tint(n) for n, it in enumerate(people.players(views))},
            "player_of": lambda: {it.name: it.player for it in self["characters"]},
            "open_loans": lambda: [it for it in self["loans"] if it.status == "open"],
            "history_pages": lambda: math.ceil(history.count(views) / ENTRIES_A_PAGE),
            "page_of": self._page_of,
            "first_days": lambda: [day for _, day in self["order"][::ENTRIES_A_PAGE]],
            "replayed": self._replayed,
            "how_to_pass": lambda: views.consult(rules.how_to_pass),
            "on_balance": lambda: views.consult(lambda *states: list(rules.on_balance(*states))),
            "contracts": lambda: views.consult(lambda state, _: rules.contracts(state)),
            "house_rules": lambda: views.consult(lambda state, _: list(rules.house_rules(state))),
            "army_limits": lambda: views.consult(lambda state, _: rules.army_limits(state)),
            "entries_a_page": lambda: ENTRIES_A_PAGE,
            "bags": lambda: BAGS,
            "full": lambda: FULL,
        }
        self.lazy = {name: Lazy(way) for name, way in ways.items()}

    def __getitem__(self, name: str) -> Any:
        return self.lazy[name].value

    def _page_of(self) -> dict[int, int]:
        return {entry: n // ENTRIES_A_PAGE + 1 for n, (entry, _) in enumerate(self["order"])}

    def _replayed(self) -> Rows:
        begun = [it for it in self["attempts"] if it.steps or (it.cell and it.blocks_placed)]
        return begun[-REPLAYS:]
