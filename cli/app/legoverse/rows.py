"""A unit as a row, and the commands that turn its units into what a row or a form says."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import asdict

from commands.engine.command import Command
from commands.legoverse.armies.enlistment import AddBuilding, AddMan, AddVehicle
from commands.legoverse.armies.equipment import Equip, Rebuild
from commands.legoverse.armies.refits import SetSquad, has_fought
from commands.legoverse.armies.veterans import AddVeteran
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError
from ledger.legoverse.armies import (
    BUILDING,
    EQUIPMENT,
    MAN,
    MOUNT,
    SKILL,
    VEHICLE,
    WEAPON,
    Frame,
    Listing,
    Unit,
)
from ledger.legoverse.battles import points_to_spend
from ledger.state.names import name_key, name_of
from ledger.state.records import State

KIT = {"weapons": WEAPON, "equipment": EQUIPMENT, "skills": SKILL, "mounts": MOUNT}
FIGURES = ("sp", "crew", "cargo", "land", "air")
EARNED = "points to spend"
Enlisting = AddMan | AddVehicle | AddBuilding
ENLISTING: dict[str, type[Enlisting]] = {MAN: AddMan, VEHICLE: AddVehicle, BUILDING: AddBuilding}


def unit_row(state: State, unit: Unit) -> Data:
    frame, kit = asdict(unit.frame or Frame()), {"type": MAN, **KIT}
    earned = max(points_to_spend(state, unit.id), 0)
    return {
        "kind": unit.kind,
        "unit": name_of(state, unit.id),
        "squad": unit.squad,
        **{key: ", ".join(it.name for it in unit.carried(section)) for key, section in kit.items()},
        "veteran": "yes" if unit.veteran else None,
        EARNED: earned if has_fought(state, unit) else None,
        **{it: frame[it] or None for it in FIGURES},
        "cost": unit.cost,
    }


def differences(state: State, units: Sequence[Unit], wanted: Unit) -> Iterator[Command]:
    """The units must be alike, and of one army."""
    was, names = units[0], [name_of(state, it.id) for it in units]
    army = name_of(state, was.army or "")
    if was.kind != wanted.kind or (was.veteran and not wanted.veteran):
        what = "veteran" if was.kind == wanted.kind else was.kind
        raise NotUnderstoodError(
            f"{names[0]} is a {what}, and stays one.",
            "Give the new unit another name, or remove the old one first.",
        )
    changes = [*_kit(army, names, was, wanted), *_figures(army, names, was, wanted)]
    # A vehicle never has both mounts and inches, so whichever is going must go first.
    yield from reversed(changes) if wanted.carried(MOUNT) else changes
    if name_key(wanted.squad or "") != name_key(was.squad or ""):
        is_joining = bool(wanted.squad)
        squad = wanted.squad or was.squad or ""
        yield SetSquad(army, squad, names, join=is_joining, leave=not is_joining)
    if wanted.veteran and not was.veteran:
        yield from (AddVeteran(army, it) for it in names)


def _kit(army: str, names: list[str], was: Unit, wanted: Unit) -> Iterator[Command]:
    added = list(_beyond(wanted.kit, was.kit))
    dropped = [it.name for it in _beyond(was.kit, wanted.kit) if it.section != MAN]

    def new(section: str) -> list[str]:
        return [it.name for it in added if it.section == section]

    if added or dropped:
        yield Equip(
            army,
            names[0],
            weapon=new(WEAPON),
            equipment=new(EQUIPMENT),
            skill=new(SKILL),
            drop=dropped,
            mount=new(MOUNT),
            type=next(iter(new(MAN)), None),
            also=names[1:],
        )


def _figures(army: str, names: list[str], was: Unit, wanted: Unit) -> Iterator[Command]:
    if was.frame and wanted.frame and was.frame != wanted.frame:
        old = asdict(was.frame)
        new = {key: it or 0 for key, it in asdict(wanted.frame).items() if it != old[key]}
        yield from (Rebuild(army, name, **new) for name in names)


def _beyond(kit: Sequence[Listing], other: Sequence[Listing]) -> Iterator[Listing]:
    """Give what one kit has and another lacks. Items are matched by name, not by their numbers."""
    spare = Counter((it.section, it.key) for it in other)
    for it in kit:
        spare[it.section, it.key] -= 1
        if spare[it.section, it.key] < 0:
            yield it
