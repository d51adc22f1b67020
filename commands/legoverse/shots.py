"""One shot or blow: what it needs in order to hit, and what it does."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from commands.command import Draft
from commands.legoverse.casualties import harm
from commands.legoverse.catalogue import D10
from commands.legoverse.costs import aim_of
from commands.legoverse.field import Field
from commands.legoverse.notation import inches
from ledger.errors import Breach
from ledger.legoverse.armies import Unit
from ledger.legoverse.catalogue import Listing
from ledger.legoverse.turns import WeaponUsed
from ledger.wording import amount

COVER = 2
REACH = POINT_BLANK = 1  # Inches.


class Conditions(NamedTuple):
    """What only eyes can see of an attack."""

    phase: str
    cover: bool = False
    point_blank: bool = False
    distance: int | None = None

    @property
    def where(self) -> str:
        return "" if self.distance is None else f" at {inches(self.distance)}"


class Shot(NamedTuple):
    """An attack that has been aimed, before any die is rolled."""

    unit: Unit
    weapon: Listing
    target: Unit
    conditions: Conditions
    is_sure: bool  # It hits with no roll.

    @classmethod
    def aimed(
        cls, field: Field, unit: Unit, weapon: Listing, target: Unit, conditions: Conditions
    ) -> Self:
        return cls(
            unit, weapon, target, conditions, conditions.point_blank and _is_still(field, target)
        )

    @property
    def has_cover(self) -> bool:
        return self.conditions.cover and self.target.is_man

    @property
    def needs(self) -> int:
        """Give the least that the die must show, which may be less than 1 or more than 10."""
        return (self.weapon.to_hit or 0) - aim_of(self.unit) + COVER * self.has_cover

    @property
    def hitting_faces(self) -> int:
        return D10 if self.is_sure else sum(roll >= self.needs for roll in range(1, D10 + 1))

    def working(self, roll: int | None) -> str:
        """Say how a roll was judged, as the end of a sentence."""
        if roll is None:
            return ", point blank at a still target, so with no roll"
        moving = ", point blank but at a moving target" if self.conditions.point_blank else ""
        aim = aim_of(self.unit)
        sums = f" {'+' if aim > 0 else '-'} {abs(aim)} for aim" if aim else ""
        sums += f" - {COVER} for cover" if self.has_cover else ""
        total = f" = {roll + aim - COVER * self.has_cover}" if sums else ""
        return f"{moving}: rolled {roll}{sums}{total} against ToHit {self.weapon.to_hit or 0}"


def take_shot(draft: Draft, field: Field, shot: Shot, roll: int | None) -> str:
    """Add a shot's events to a draft, and say what came of it."""
    unit, weapon, target, conditions, _ = shot
    hit = roll is None or roll >= shot.needs
    damage = (weapon.damage or 0) if hit else 0
    done = harm(Field(draft.state, field.id), target, damage, unit)
    used = WeaponUsed(
        battle=field.id,
        turn=field.turn.number,
        phase=conditions.phase,
        army=unit.army,
        unit=unit.id,
        target_army=target.army,
        target=target.id,
        weapon=weapon.name,
        to_hit=weapon.to_hit or 0,
        roll=roll,
        aim=aim_of(unit),
        cover=shot.has_cover,
        point_blank=conditions.point_blank,
        distance=conditions.distance,
        hit=hit,
        damage=damage,
        points_left=done.left,
        postings=done.postings,
    )
    draft.add(used, *done.destroyed)
    return f"Hit for {damage}: {field.name(target)} {done.fate}." if hit else "Missed."


def doubts_about(field: Field, shot: Shot) -> Iterator[str]:
    name = field.name(shot.target)
    if shot.target.army == shot.unit.army:
        yield f"{name} is on the same side."
    if shot.conditions.cover and not shot.has_cover:
        yield f"{name} is a {shot.target.kind}, and only men get cover."


def reach_of(weapon: Listing) -> int:
    return (weapon.range or REACH) * 100


def must_be_in_range(weapon: Listing, conditions: Conditions) -> Iterator[Breach]:
    distance = conditions.distance or 0
    if distance > reach_of(weapon):
        yield Breach(
            "out-of-range",
            f"{weapon.name} reaches {inches(reach_of(weapon))}, not {amount(distance)}.",
            "Weapons, the target must be in range.",
            "Choose a nearer target",
        )
    if conditions.point_blank and distance > POINT_BLANK * 100:
        yield Breach(
            "not-point-blank",
            f"{inches(distance)} is not point blank.",
            f"Shooting, point blank is {inches(POINT_BLANK * 100)} or less.",
            "Roll to hit",
            how="Leave out --point-blank",
        )


def _is_still(field: Field, unit: Unit) -> bool:
    moved = any(id == unit.id and distance for id, distance in field.turn.moves)
    return not moved and unit.id not in field.turn.dodged
