"""Work out a unit's cost, movement and points from its parts."""

from collections.abc import Iterator

from attrs import evolve

from ledger.errors import Breach
from ledger.legoverse.armies import Frame, Unit
from ledger.legoverse.catalogue import EQUIPMENT, MAN, MOUNT, SKILL
from ledger.wording import counted

USUAL_LAND, USUAL_AIR = 20, 50
VETERAN_START = 15


def worked_out(unit: Unit) -> Unit:
    parts = [*_frame_costs(unit.frame or Frame()), *((it.cost, it.name) for it in unit.kit)]
    return evolve(
        unit,
        cost=sum(cost for cost, _ in parts),
        working=" + ".join(f"{what} {cost}" for cost, what in parts),
        move=max(_vehicle_move(unit, unit.frame) if unit.frame else _man_move(unit), 0),
        points=unit.frame.sp if unit.frame else sum(it.hp or 0 for it in unit.kit),
    )


def aim_of(unit: Unit) -> int:
    return sum(it.aim or 0 for it in unit.kit)


def figures(unit: Unit) -> str:
    """Write what a unit costs and can do, for a summary."""
    cost = counted(unit.cost, "point") + (f" ({unit.working})" if unit.working else "")
    points = "indestructible" if unit.points is None else f"{unit.points} {points_word(unit)}"
    return f"{cost}, move {unit.move}, {points}" if unit.fights else f"{cost}, {points}"


def points_word(unit: Unit) -> str:
    return "HP" if unit.is_man else "SP"


def doubts(unit: Unit) -> Iterator[str]:
    """Say what is allowed in a vehicle, but unusual."""
    frame = unit.frame or Frame()
    for inches, usual, how in (
        (frame.land, USUAL_LAND, "on land"),
        (frame.air, USUAL_AIR, "by air"),
    ):
        if inches > usual:
            yield f"{inches} inches {how} is more than the usual most, {usual}."
    if not unit.move and (frame.land or frame.air or unit.carried(MOUNT)):
        yield "With that load it cannot move at all."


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
