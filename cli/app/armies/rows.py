"""A unit as a row of a spreadsheet."""

from attrs import asdict

from commands.legoverse.refitting import has_fought
from ledger.codec import Data
from ledger.legoverse.armies import Frame, Unit
from ledger.legoverse.catalogue import EQUIPMENT, MAN, MOUNT, SKILL, WEAPON
from ledger.legoverse.veterans import points_to_spend
from ledger.names import name_of
from ledger.state import State

KIT = {"weapons": WEAPON, "equipment": EQUIPMENT, "skills": SKILL, "mounts": MOUNT}
FIGURES = ("sp", "crew", "cargo", "land", "air")
EARNED = "points to spend"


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
