"""The battle's page: tap who attacks, then the target, then the die. The television shows its sides too."""

from functools import partial
from itertools import count
from typing import NamedTuple

from starlette.responses import Response

from cli.app.general.recent import recent_entries
from cli.app.legoverse import battles
from cli.app.legoverse.battles import Go
from cli.app.requests.players import players_of, turned_down, waiting
from cli.web.legoverse.taps import Choices, armies_of
from cli.web.legoverse.veteran_forms import points_in_reach
from cli.web.player.games import Door, Show
from cli.web.player.requests import offers_to, shown
from cli.web.server.pages import Facts, page
from cli.web.server.routes import PEOPLE, Visit, route
from commands.legoverse.armies.limits import over_limits, total
from commands.legoverse.armies.veterans import just_survived
from commands.legoverse.battlefield import Battlefield
from commands.legoverse.battles import odds
from commands.legoverse.battles.referee import reserves_of
from commands.legoverse.battles.volleys import line_of_fire
from commands.legoverse.goes import is_past, may_yet_act, ready_weapons
from ledger.legoverse.armies import ARMIES, Unit, oldest_first, roster
from ledger.legoverse.battles import BATTLES, UNDER_WAY, BattleEvent
from ledger.legoverse.turns import MOVEMENT, PHASES, WeaponUsed
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.store.log import EntryLog


class Side(NamedTuple):
    army: Id | None  # None for the scenery.
    name: str
    player: Id | None
    groups: list[list[Unit]]  # All who are in no squad, and then each squad.
    standing: int
    brought: int


class Contender(NamedTuple):
    id: Id
    name: str
    player: Id
    total: str
    hindrance: str  # Why it cannot fight, if it cannot.


class Latest(NamedTuple):
    entry: int
    words: str
    shots: list[WeaponUsed]


def sides_of(field: Battlefield) -> list[Side]:
    sides = []
    for army in (*field.battle.sides, None):
        units = [it for it in field.units.values() if it.army == army]
        if army or units:
            squads = battles.groups([it for it in units if it.squad])
            groups = [*filter(None, [[it for it in units if not it.squad]]), *squads]
            name, player = (
                (field.called(army), field.state[ARMIES][army]) if army else ("Scenery", None)
            )
            standing = sum(not field.is_destroyed(it) for it in units)
            sides.append(Side(army, name, player, groups, standing, len(units)))
    return sides


def latest_in(field: Battlefield, log: EntryLog) -> Latest | None:
    """Give the newest thing to have happened in a battle, if it was lately."""
    for entry, statement in recent_entries(log, log.length()):
        own = [
            it for it in statement.events if isinstance(it, BattleEvent) and it.battle == field.id
        ]
        if own:
            return Latest(
                entry.number, statement.summary, [it for it in own if isinstance(it, WeaponUsed)]
            )
    return None


def on_the_screen(state: State, log: EntryLog) -> Show | None:
    """Give the battle that the room is watching: that of the newest entry, or else the newest under way."""
    head = log.length()
    newest = (event for it in recent_entries(log, head, 1) for event in it.statement.events)
    ids = [it.battle for it in newest if isinstance(it, BattleEvent)] or oldest_first(
        state[UNDER_WAY]
    )
    if not ids or ids[-1] not in state[BATTLES]:
        return None
    field = Battlefield(state, ids[-1])
    facts = {"field": field, "sides": sides_of(field), "due": battles.next_go(field)}
    return Show(50, "live/battle/television.html", facts)


def doors(state: State, player: Id) -> list[Door]:
    is_due = battles.has_go(state, player)
    return [
        Door(50, "Armies", "shield", "/armies", chapter="legoverse"),
        Door(
            60, "Your go!" if is_due else "Battle", "swords", "/battle", is_due, chapter="legoverse"
        ),
    ]


def battle_page(visit: Visit) -> Response:
    tapped, requests = Choices.of(visit.query), visit.table.requests.seen_by(visit.user)

    def gather(state: State) -> Facts:
        field = tapped.field(state, visit.user)
        choices = tapped.in_play(field) if field else tapped
        asked = (
            it
            for player in players_of(state, visit.user)
            for it in waiting(visit.table.requests, player.id, "battle")
        )
        return {
            "offers": offers_to(visit, state, requests),
            "asked": [shown(state, it) for it in asked],
            "refusals": [
                turned_down(visit.table.requests, it, "battle") for it in visit.user.playing(state)
            ],
            "field": field,
            "choices": choices,
            "others": [
                (it, name_of(state, it)) for it in state[UNDER_WAY] if not field or it != field.id
            ],
            **(_in_play(visit, field, choices) if field else {}),
            **({} if field and not field.battle.ended_by else _to_begin(state)),
        }

    return page(visit, "battle/page", gather, odds=odds)


def _to_begin(state: State) -> Facts:
    names = (f"Battle {n}" for n in count(1))
    return {
        "armies": [
            Contender(
                it, name_of(state, it), state[ARMIES][it], total(state, it), _hindrance(state, it)
            )
            for it in oldest_first(state[ARMIES])
        ],
        "new_name": next(it for it in names if not Lookup(state).exact(it, "battle")),
    }


def _hindrance(state: State, army: Id) -> str:
    return "over its limit" if over_limits(state, army) else "" if roster(state, army) else "empty"


def _in_play(visit: Visit, field: Battlefield, choices: Choices) -> Facts:
    go = choices.go(field, visit.user)
    ready = battles.ready(field, go) if go else []
    group = choices.group(ready, go.phase) if go else []
    facts = {
        "sides": sides_of(field),
        "own": armies_of(field, visit.user),
        "latest": latest_in(field, visit.table.store.log),
        "due": battles.next_go(field),
        "go": go,
        "phases": [(it, is_past(field, it)) for it in PHASES],
        "may_pass": go and field.turn.number and may_yet_act(field, *go),
        "ready": [it.id for it in ready],
        "group": group,
        "who": group and battles.group_name(field, group),
        "enemies": battles.enemies(field, go.army) if go else [],
        "reserves_of": partial(reserves_of, field),
        "rewarded": _rewarded(field, armies_of(field, visit.user)) if field.battle.ended_by else [],
    }
    return facts | (
        _aiming(field, go, group, choices) if go and group and go.phase != MOVEMENT else {}
    )


def _rewarded(field: Battlefield, armies: list[Id]) -> list[tuple[Unit, int]]:
    """Give the men whose last battle this is, with their points. Those with most to gain come first."""
    state = field.state
    men = (it for army in armies for it in roster(state, army) if it.is_man)
    survivors = (it for it in men if (last := just_survived(state, it)) and last.id == field.id)
    rewarded = [(it, points_in_reach(state, it)) for it in survivors]
    return sorted(rewarded, key=lambda it: (-it[1], not it[0].veteran))


def _aiming(field: Battlefield, go: Go, group: list[Unit], choices: Choices) -> Facts:
    weapons = list(
        dict.fromkeys(it.name for unit in group for it in ready_weapons(field, unit, go.phase))
    )
    weapon, conditions = (
        choices.weapon if choices.weapon in weapons else None,
        choices.conditions(go.phase),
    )
    target = next((it for it in battles.enemies(field, go.army) if it.id == choices.target), None)
    if target is None:
        return {}
    line = line_of_fire(field, group, target, conditions, weapon)
    targets = battles.with_squadmates(field, [target])
    return {
        "target": target,
        "weapons": weapons if len(weapons) > 1 else [],
        "chances": odds.odds_of(field, line, targets, conditions),
    }


ROUTES = [
    route("GET /battle", battle_page, PEOPLE),
]
