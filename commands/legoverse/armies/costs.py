"""A unit's cost, movement and points from its parts, and how distances and numbered names are written."""

import math
import re
from collections.abc import Iterator

from attrs import evolve

from commands.engine.notation import read_hundredths
from ledger.base.errors import Breach
from ledger.base.forms import Number, whole_number
from ledger.base.wording import amount, counted, listed
from ledger.legoverse.armies import EQUIPMENT, MAN, MOUNT, SKILL, WEAPON, Frame, Unit

USUAL_LAND, USUAL_AIR = 20, 50
USUAL_PULL = 20  # The structure points that one mount pulls.
VETERAN_START = 15
_KIT_ORDER = (MAN, WEAPON, EQUIPMENT, SKILL, MOUNT)


def read_inches(text: Number, what: str) -> int:
    return read_hundredths(text, what, zero=True)


def inches(hundredths: int) -> str:
    return "1 inch" if hundredths == 100 else f"{amount(hundredths)} inches"


def name_and_number(text: str, flag: str) -> tuple[str, int | None]:
    """Read `Di=6`, or `Di` alone."""
    if found := re.fullmatch(r"(.+)=\s*([+-]?[\d.]+)\s*", text):
        return found[1], whole_number(found[2], flag)
    return text, None


def split_number(name: str) -> tuple[str, int | None]:
    """Read `Guard 3`, or `Guard` alone."""
    found = re.fullmatch(r"(.+) (\d{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)


def worked_out(unit: Unit) -> Unit:
    unit = evolve(unit, kit=tuple(sorted(unit.kit, key=lambda it: _KIT_ORDER.index(it.section))))
    parts = [*_frame_costs(unit.frame or Frame()), *((it.cost, it.name) for it in unit.kit)]
    return evolve(
        unit,
        cost=sum(cost for cost, _ in parts),
        working=" + ".join(f"{what} {cost}" for cost, what in parts),
        move=max(_vehicle_move(unit, unit.frame) if unit.frame else _man_move(unit), 0),
        points=unit.frame.sp if unit.frame else sum(it.hp or 0 for it in unit.kit),
    )


def aim_of(unit: Unit) -> int:
    """Only the best piece of aiming equipment counts. Skills add to it, and all that hinders counts."""
    aids = [it.aim or 0 for it in unit.carried(EQUIPMENT)]
    skills = sum(it.aim or 0 for it in unit.carried(SKILL))
    return max([0, *aids]) + sum(it for it in aids if it < 0) + skills


def figures(unit: Unit) -> str:
    """Write what a unit costs and can do, for a summary."""
    cost = counted(unit.cost, "point") + (f" ({unit.working})" if unit.working else "")
    points = "indestructible" if unit.points is None else f"{unit.points} {points_word(unit)}"
    return f"{cost}, move {unit.move}, {points}" if unit.fights else f"{cost}, {points}"


def points_word(unit: Unit) -> str:
    return "HP" if unit.is_man else "SP"


def doubts(unit: Unit) -> Iterator[str]:
    """Say what is allowed in a unit, but unusual or wasted."""
    return _vehicle_doubts(unit, unit.frame) if unit.frame else _man_doubts(unit)


def _man_doubts(man: Unit) -> Iterator[str]:
    aids = [it for it in man.carried(EQUIPMENT) if (it.aim or 0) > 0]
    if len(aids) > 1:
        best = max(aids, key=lambda it: it.aim or 0)
        yield (
            f"Only the best of his {len(aids)} pieces of aiming equipment counts: "
            f"{best.name}, at {best.aim:+}."
        )
    faster = [it.name for it in man.carried(EQUIPMENT, SKILL) if (it.move or 0) > 0]
    if faster and man.carried(MOUNT):
        yield f"A rider moves as his mount does, whatever {listed(faster)} would add."
    if not man.move and any((it.move or 0) < 0 for it in man.kit):
        yield "With that load he cannot move at all."


def _vehicle_doubts(unit: Unit, frame: Frame) -> Iterator[str]:
    for inches, usual, how in (
        (frame.land, USUAL_LAND, "on land"),
        (frame.air, USUAL_AIR, "by air"),
    ):
        if inches > usual:
            yield f"{inches} inches {how} is more than the usual most, {usual}."
    if not unit.move and (frame.land or frame.air or unit.carried(MOUNT)):
        yield "With that load it cannot move at all."
    mounts, needed = len(unit.carried(MOUNT)), math.ceil((frame.sp or 0) / USUAL_PULL)
    if 0 < mounts < needed:
        yield (
            f"{frame.sp} SP is a lot for {counted(mounts, 'mount')} to pull. "
            f"One usually pulls {USUAL_PULL} at most, so it needs {needed}."
        )
    if not frame.crew and (guns := dict.fromkeys(it.name for it in unit.carried(WEAPON))):
        yield f"It has no crew to work its {listed(guns)}."


def must_start_modestly(name: str, veteran: Unit) -> Iterator[Breach]:
    if veteran.cost > VETERAN_START:
        yield Breach(
            "veteran-too-dear",
            f"{name} would cost {veteran.cost} points.",
            f"Veterans, at most {VETERAN_START} points with equipment. The rest is earned or plundered.",
            "Give him less",
        )


def _frame_costs(frame: Frame) -> list[tuple[int, str]]:
    costs = (
        (frame.sp or 0, "structure"),
        (frame.crew, "crew"),
        (frame.cargo, "cargo"),
        (frame.land, "land"),
        (2 * frame.air, "air"),
    )
    return [(cost, what) for cost, what in costs if cost]


def _man_move(man: Unit) -> int:
    if mounts := man.carried(MOUNT):
        return mounts[0].move or 0
    return sum(it.move or 0 for it in man.carried(MAN, EQUIPMENT, SKILL))


def _vehicle_move(vehicle: Unit, frame: Frame) -> int:
    pulled = min((it.move or 0 for it in vehicle.carried(MOUNT)), default=0) // 2
    load = sum(it.move or 0 for it in vehicle.kit if it.is_heavy)
    return max(frame.land, frame.air, pulled) - load
