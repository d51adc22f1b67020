"""One shot or blow: what only eyes can see of it, what it needs in order to hit, and what its damage leads to."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, Self

from commands.engine.command import Draft
from commands.legoverse.armies.catalogue import D10
from commands.legoverse.armies.costs import aim_of, inches, points_word, read_inches
from commands.legoverse.battlefield import Battlefield
from ledger.base.errors import Breach
from ledger.base.forms import Number, option
from ledger.base.wording import amount, counted
from ledger.legoverse.armies import Listing, Unit
from ledger.legoverse.battles import (
    FIGHTERS,
    KILLS,
    POINTS_LEFT,
    VETERAN_POINTS,
    VICTORY,
    WIPE_OUT,
    BattleEnded,
    UnitDestroyed,
    VeteranFell,
    VeteranSurvived,
)
from ledger.legoverse.turns import SHOOTING, TurnBegan, WeaponUsed
from ledger.log.postings import Id, Posting

COVER = 2
REACH = POINT_BLANK = 1  # Inches.


class Harm(NamedTuple):
    """What some damage does to one unit. None of it passes on to another."""

    left: int | None
    postings: tuple[Posting, ...]
    destroyed: tuple[UnitDestroyed, ...]
    fate: str  # It follows the unit's name.


def harm(field: Battlefield, unit: Unit, damage: int, by: Unit | None = None) -> Harm:
    before = field.points_left(unit)
    if before is None:
        return Harm(None, (), (), "is indestructible")
    lost = min(damage, before)
    postings = (Posting(POINTS_LEFT, unit.id, field.id, -lost),) if lost else ()
    if lost < before:
        return Harm(before - lost, postings, (), f"has {before - lost} {points_word(unit)} left")
    if not before:
        return Harm(0, (), (), "was out already")
    return Harm(0, postings, (_destroyed(field, unit, by),), "is destroyed")


def after_losses(draft: Draft, before: Battlefield) -> str:
    """End the battle if at most one side is left, and say who is out."""
    if before.battle.ended_by or not any(
        isinstance(it, UnitDestroyed | TurnBegan) for it in draft.events
    ):
        return ""
    field = Battlefield(draft.state, before.id)
    out = [it for it in before.standing if it not in field.standing]
    told = "".join(
        f" {field.called(army)} {'' if field.troops(army) else 'have nobody left to fight, and '}are wiped out."
        for army in out
    )
    if len(field.standing) > 1:
        return told
    return f"{told} {finish(draft, field, next(iter(field.standing), None), WIPE_OUT)}"


def finish(draft: Draft, field: Battlefield, winner: Id | None, ended_by: str) -> str:
    """End a battle, settle its veterans, and say how it came out."""
    victory = (Posting(VICTORY, winner, field.id, 1),) if winner else ()
    draft.add(BattleEnded(field.id, winner, ended_by, postings=victory))
    ended = Battlefield(draft.state, field.id)
    return " ".join((f"{ended.result()}.", *_settle_veterans(draft, ended)))


def _destroyed(field: Battlefield, unit: Unit, by: Unit | None) -> UnitDestroyed:
    kill = (Posting(KILLS, by.id, field.id, 1),) if by and unit.fights else ()
    enemy_man = by is not None and unit.is_man and unit.army != by.army
    return UnitDestroyed(field.id, unit.id, by.id if by else None, enemy_man, postings=kill)


def _settle_veterans(draft: Draft, field: Battlefield) -> Iterator[str]:
    for man in field.units.values():
        if not (man.veteran and man.army):
            continue
        if field.is_destroyed(man):
            draft.add(VeteranFell(field.id, man.army, man.id))
            yield f"The veteran {field.name(man)} has fallen."
            continue
        earned = draft.state[FIGHTERS.of(field.id)][man.id].men_killed
        points = (Posting(VETERAN_POINTS, man.id, VETERAN_POINTS, earned),) if earned else ()
        draft.add(VeteranSurvived(field.id, man.id, postings=points))
        yield f"The veteran {field.name(man)} survives, and gains {counted(earned, 'point')}."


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
        cls, field: Battlefield, unit: Unit, weapon: Listing, target: Unit, conditions: Conditions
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


def take_shot(draft: Draft, field: Battlefield, shot: Shot, roll: int | None) -> str:
    """Add a shot's events to a draft, and say what came of it."""
    unit, weapon, target, conditions, _ = shot
    hit = roll is None or roll >= shot.needs
    damage = (weapon.damage or 0) if hit else 0
    done = harm(Battlefield(draft.state, field.id), target, damage, unit)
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


def doubts_about(field: Battlefield, shot: Shot) -> Iterator[str]:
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


def _is_still(field: Battlefield, unit: Unit) -> bool:
    moved = any(id == unit.id and distance for id, distance in field.turn.moves)
    return not moved and unit.id not in field.turn.dodged


class Sighted(Protocol):
    """A form with the three options."""

    @property
    def distance(self) -> Number | None: ...
    @property
    def cover(self) -> bool: ...
    @property
    def point_blank(self) -> bool: ...


def distance() -> Number | None:
    field: Number | None = option("How far off the target is.", default=None, metavar="INCHES")
    return field


def cover() -> bool:
    return _switch(f"The target is a man who is half hidden: {COVER} off the roll.")


def point_blank() -> bool:
    return _switch("Within an inch, a target that has not moved is hit with no roll.")


def conditions(told: Sighted, phase: str) -> Conditions:
    far = None if told.distance is None else read_inches(told.distance, "--distance")
    is_close = phase == SHOOTING and far is not None and far <= POINT_BLANK * 100
    return Conditions(phase, told.cover, told.point_blank or is_close, far)


def _switch(words: str) -> bool:
    field: bool = option(words, default=False)
    return field
