"""A battle as its players see it: whose go it is, and the command that a choice of theirs stands for."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from commands.engine.command import Command
from commands.legoverse.armies.catalogue import listings
from commands.legoverse.battlefield import Battlefield, squads_called
from commands.legoverse.battles.attacks import Shoot, Strike
from commands.legoverse.battles.initiative import NextTurn, Pass
from commands.legoverse.battles.moves import Collide, Move
from commands.legoverse.battles.shots import Conditions
from commands.legoverse.battles.volleys import Melee, Volley, line_of_fire
from commands.legoverse.goes import (
    group_of,
    is_past,
    may_yet_act,
    phase_in_play,
    still_going,
    whose_go,
)
from ledger.legoverse.armies import ARMIES, Unit
from ledger.legoverse.battles import UNDER_WAY
from ledger.legoverse.turns import SHOOTING
from ledger.log.postings import Id
from ledger.state.names import name_key
from ledger.state.records import State


class Go(NamedTuple):
    army: Id
    phase: str


def next_go(field: Battlefield) -> Go | None:
    """Give the go in hand, or else the next. There is none before initiative, or once a turn is played out."""
    if field.battle.ended_by or not field.turn.number:
        return None
    if (going := still_going(field)) and going[0].army:
        return Go(going[0].army, field.turn.phase)
    phase = phase_in_play(field)
    army = phase and whose_go(field, phase)
    return Go(army, phase) if army and phase else None


def has_go(state: State, player: Id) -> bool:
    goes = (next_go(Battlefield(state, it)) for it in state[UNDER_WAY])
    return any(it and state[ARMIES][it.army] == player for it in goes)


def ready(field: Battlefield, go: Go) -> list[Unit]:
    """Give the units of a side that may act in a phase, without waiting for another side."""
    if field.battle.ended_by or not field.turn.number or is_past(field, go.phase):
        return []
    able = may_yet_act(field, *go)
    return (
        able
        if whose_go(field, go.phase) == go.army
        else [it for it in able if it in still_going(field)]
    )


def groups(units: Sequence[Unit]) -> list[list[Unit]]:
    """Put each squad's men together. Every other unit is a group by itself."""
    together: dict[str, list[Unit]] = {}
    for unit in units:
        together.setdefault(group_of(unit), []).append(unit)
    return list(together.values())


def group_name(field: Battlefield, group: Sequence[Unit]) -> str:
    """Name a unit, or the squad of several men, so that no other could be meant."""
    man = group[0]
    if not (group[1:] and man.squad):
        return field.name(man)
    names = {name_key(field.called(it)) for it in field.units}
    is_clear = len(squads_called(field, man.squad)) == 1 and name_key(man.squad) not in names
    return man.squad if is_clear else field.in_full(man, man.squad)


def enemies(field: Battlefield, army: Id) -> list[Unit]:
    """Give what a side may aim at: the other sides' troops first, and then walls and scenery."""
    others = [
        it
        for it in field.units.values()
        if it.army != army
        and not field.is_destroyed(it)
        and (it.army in field.standing or not it.fights)
    ]
    return sorted(others, key=lambda it: not it.fights)


def with_squadmates(field: Battlefield, targets: Sequence[Unit]) -> list[Unit]:
    """Follow the targets with the rest of the last one's squad, so that a volley wastes no shot."""
    last = group_of(targets[-1])
    mates = (
        it for it in field.units.values() if group_of(it) == last and not field.is_destroyed(it)
    )
    return [*targets, *(it for it in mates if it not in targets)]


def attack(
    field: Battlefield,
    group: Sequence[Unit],
    targets: Sequence[Unit],
    conditions: Conditions,
    rolls: Sequence[int | None] = (),
    weapon: str | None = None,
) -> Command:
    """Give one shot or blow, or a volley or melee if there are several."""
    line = line_of_fire(field, group, targets[0], conditions, weapon)
    is_shot = conditions.phase == SHOOTING
    said = {"cover": conditions.cover, "point_blank": conditions.point_blank, **_which(field)}
    if len(line) == 1 and len(rolls) < 2:
        one = Shoot if is_shot else Strike
        unit, used, *_ = line[0]
        return one(
            field.name(unit),
            field.name(targets[0]),
            weapon=used.name,
            roll=next(iter(rolls), None),
            **said,
        )
    typed = ",".join("" if it is None else str(it) for it in rolls).rstrip(",")
    names = [
        field.name(it) for it in with_squadmates(field, targets)[: max(len(line), len(targets))]
    ]
    many = Volley if is_shot else Melee
    return many(group_name(field, group), names, rolls=typed or None, weapon=weapon, **said)


def move(field: Battlefield, group: Sequence[Unit], inches: str) -> Command:
    return Move(group_name(field, group), inches, **_which(field))


def collision(
    field: Battlefield,
    vehicle: Unit,
    inches: str,
    targets: Sequence[Unit],
    dodging: Mapping[Id, int | None],
) -> Command:
    dodge = [
        field.name(it) + ("" if dodging[it.id] is None else f"={dodging[it.id]}")
        for it in targets
        if it.id in dodging
    ]
    names = [field.name(it) for it in targets]
    return Collide(field.name(vehicle), names, inches=inches, dodge=dodge, **_which(field))


def passing(field: Battlefield, go: Go) -> Command:
    return Pass(field.called(go.army), phase=go.phase, **_which(field))


def initiative(field: Battlefield, rolls: Sequence[int] = ()) -> NextTurn:
    return NextTurn(rolls=",".join(map(str, rolls)) or None, **_which(field))


def _which(field: Battlefield) -> dict[str, Any]:
    is_alone = list(field.state[UNDER_WAY]) == [field.id]
    return {} if is_alone else {"battle": field.called(field.id)}


def activity(state: State) -> str | None:
    return "In battle" if any(state[UNDER_WAY]) else None


def catalogue_names(state: State, section: str) -> list[tuple[str, str]]:
    return [(it.name, section) for it in listings(state, section).values()]
