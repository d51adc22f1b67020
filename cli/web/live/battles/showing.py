"""The battle's page: tap who attacks, then the target, then the die."""

from functools import partial
from itertools import count

from starlette.responses import Response

from cli.app import battles
from cli.app.acting import players_of, waiting
from cli.app.battles import Go
from cli.web.live.answers import offers_to, shown
from cli.web.live.battles.choices import Choices, armies_of
from cli.web.live.battles.sides import latest_in, sides_of
from cli.web.live.pages import Facts, page
from cli.web.live.routes import PEOPLE, Visit, route
from commands.legoverse import odds
from commands.legoverse.field import Field
from commands.legoverse.goes import is_past, may_yet_act, ready_weapons
from commands.legoverse.refereeing import reserves_of
from commands.legoverse.volleys import line_of_fire
from ledger.legoverse.armies import ARMIES, Unit, army_cost, oldest_first, roster
from ledger.legoverse.battles import UNDER_WAY
from ledger.legoverse.turns import MOVEMENT, PHASES
from ledger.legoverse.veterans import points_to_spend
from ledger.lookup import Lookup
from ledger.names import name_of
from ledger.postings import Id
from ledger.state import State


def battle_page(visit: Visit) -> Response:
    choices, requests = Choices.of(visit.query), visit.table.requests.seen_by(visit.user)

    def gather(state: State) -> Facts:
        field = choices.field(state, visit.user)
        asked = (
            it
            for player in players_of(state, visit.user)
            for it in waiting(visit.table.requests, player.id, "battle")
        )
        return {
            "offers": offers_to(visit, state, requests),
            "asked": [shown(state, it) for it in asked],
            "field": field,
            "others": [
                (it, name_of(state, it)) for it in state[UNDER_WAY] if not field or it != field.id
            ],
            **(_in_play(visit, field, choices) if field else {}),
            **({} if field and not field.battle.ended_by else _to_begin(state)),
        }

    return page(visit, "battle/page", gather, choices=choices, odds=odds)


def _to_begin(state: State) -> Facts:
    names = (f"Battle {n}" for n in count(1))
    return {
        "armies": [
            (it, name_of(state, it), state[ARMIES][it], army_cost(state, it))
            for it in oldest_first(state[ARMIES])
        ],
        "new_name": next(it for it in names if not Lookup(state).exact(it, "battle")),
    }


def _in_play(visit: Visit, field: Field, choices: Choices) -> Facts:
    go = choices.go(field, visit.user)
    ready = battles.ready(field, go) if go else []
    group = choices.group(ready)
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


def _rewarded(field: Field, armies: list[Id]) -> list[tuple[Unit, int]]:
    """Give the veterans who have come through a battle with points to spend."""
    men = (it for army in armies for it in roster(field.state, army) if it.id in field.units)
    return [(it, points) for it in men if (points := points_to_spend(field.state, it.id)) > 0]


def _aiming(field: Field, go: Go, group: list[Unit], choices: Choices) -> Facts:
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


ROUTES = [route("GET /battle", battle_page, PEOPLE)]
