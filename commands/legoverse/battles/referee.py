"""What only the referee may do in a battle: adjust a unit's points, and bring on reinforcements."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft, NothingToDoError
from commands.legoverse.armies.costs import points_word
from commands.legoverse.armies.enlistment import ARMY
from commands.legoverse.armies.limits import must_fit
from commands.legoverse.battlefield import (
    UNIT,
    Battlefield,
    InBattle,
    find_group,
    find_side,
    find_unit,
    must_be_standing,
    must_be_under_way,
)
from commands.legoverse.battles.shots import after_losses, harm
from commands.legoverse.battles.starts import brought, fielded, must_be_free
from commands.legoverse.goes import what_next
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import argument, form, option
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import Unit, roster
from ledger.legoverse.battles import POINTS_LEFT, UnitAdjusted
from ledger.log.postings import Id, Posting
from ledger.state.records import State


@form("battle adjust", example='battle adjust Truck --points 2 --reason "field repair"')
class AdjustUnit(InBattle):
    """Add to a unit's hit or structure points, or take from them, with a reason."""

    unit: str = argument("Which unit.", suggests=UNIT)
    points: int = option("The change, such as 2 or -3.", metavar="N")
    reason: str = option("Why.", metavar="TEXT")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field, draft = self.field(clerk, self.unit), Draft(state)
        unit = find_unit(clerk, field, self.unit)
        name, before = field.name(unit), field.points_left(unit)
        if before is None or unit.id not in field.units:
            raise NotUnderstoodError(f"{name} has no points here to adjust.", "Name another unit.")
        if not (self.points and self.reason.strip()):
            raise NotUnderstoodError(
                "An adjustment needs a change and a reason.",
                'Write it like --points -3 --reason "a landslide".',
            )
        if self.points < 0:
            _, postings, destroyed, fate = harm(field, unit, -self.points)
        else:
            postings, destroyed = (Posting(POINTS_LEFT, unit.id, field.id, self.points),), ()
            fate = (
                f"{'has' if before else 'is back, with'} {before + self.points} {points_word(unit)}"
            )
        draft.add(UnitAdjusted(field.id, unit.id, self.reason, postings=postings), *destroyed)
        told = f"The referee adjusted {name} by {self.points:+} ({self.reason}): {name} {fate}."
        return Decision(
            told + after_losses(draft, field),
            draft.events,
            [
                *must_be_under_way(field),
                *_must_not_outgrow(name, unit, before + self.points, self.points),
            ],
            details=what_next(field),
        )


@form("battle reinforce", example="battle reinforce Reds Truck")
class Reinforce(InBattle):
    """Bring on units of an army's roster that stayed at home, or have been enlisted since."""

    army: str = argument("Which side.", suggests=ARMY)
    units: Sequence[str] = argument(
        "Units or squads. Default: all that are not here yet.",
        default=(),
        metavar="UNIT",
        suggests=UNIT,
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field, draft = self.field(clerk, self.army), Draft(state)
        army = find_side(clerk, field, self.army)
        coming = self._coming(clerk, field, army)
        draft.add(*(fielded(field.id, it) for it in coming))
        now = Battlefield(draft.state, field.id)
        cost = counted(sum(it.cost for it in coming), "point")
        where, who = field.called(field.id), listed(map(now.name, coming))
        news = (
            f"were reinforced at {where} by {who} ({cost})"
            if coming
            else f"had nobody to bring to {where}"
        )
        excesses = must_fit(field.battle.limits, army, brought(now, army), now.called)
        return Decision(
            f"{field.called(army)} {news}.",
            draft.events,
            [
                *must_be_under_way(field),
                *must_be_standing(now, army),
                *must_be_free(state, now, coming),
            ],
            [f"That goes past what was agreed. {it.cause}" for it in excesses],
            what_next(field),
        )

    def _coming(self, clerk: Clerk, field: Battlefield, army: Id) -> list[Unit]:
        reserves = reserves_of(field, army)
        if not self.units:
            if not reserves:
                clerk.refuse_when_typed(
                    NothingToDoError(
                        f"All of {field.called(army)} are here. Enlist more with `army man` first."
                    )
                )
            return reserves
        trial = Draft(field.state)  # Names are matched as they would be on the field.
        trial.add(*(fielded(field.id, it) for it in reserves))
        wanted = set[Id]()
        for text in self.units:
            group = {it.id for it in find_group(clerk, Battlefield(trial.state, field.id), text)}
            if not any(it.id in group for it in reserves):
                waiting = listed(field.called(it.id) for it in reserves)
                clerk.refuse_when_typed(
                    NotUnderstoodError(
                        f"{text} is not among the reserves of {field.called(army)}.",
                        f"They have {waiting} to bring on.",
                    )
                )
            wanted |= group
        return [it for it in reserves if it.id in wanted]


def reserves_of(field: Battlefield, army: Id) -> list[Unit]:
    return [it for it in roster(field.state, army) if it.id not in field.units]


def _must_not_outgrow(name: str, unit: Unit, after: int, change: int) -> Iterator[Breach]:
    if change > 0 and after > (unit.points or 0):
        yield Breach(
            "over-full",
            f"{name} would have {after} {points_word(unit)}, and began with {unit.points}.",
            "Battles, no unit is mended past what it began with.",
            "Add less",
        )
