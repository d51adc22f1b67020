"""What damage leads to: the destroyed, a side wiped out, and the veterans' reckoning."""

from collections.abc import Iterator
from typing import NamedTuple

from commands.command import Draft
from commands.legoverse.costs import points_word
from commands.legoverse.field import Field
from ledger.legoverse.armies import Unit
from ledger.legoverse.battles import (
    FIGHTERS,
    KILLS,
    POINTS_LEFT,
    VICTORY,
    WIPE_OUT,
    BattleEnded,
    UnitDestroyed,
)
from ledger.legoverse.turns import TurnBegan
from ledger.legoverse.veterans import VETERAN_POINTS, VeteranFell, VeteranSurvived
from ledger.postings import Id, Posting
from ledger.wording import counted


class Harm(NamedTuple):
    """What some damage does to one unit. None of it passes on to another."""

    left: int | None
    postings: tuple[Posting, ...]
    destroyed: tuple[UnitDestroyed, ...]
    fate: str  # It follows the unit's name.


def harm(field: Field, unit: Unit, damage: int, by: Unit | None = None) -> Harm:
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


def after_losses(draft: Draft, before: Field) -> str:
    """End the battle if at most one side is left, and say who is out."""
    if before.battle.ended_by or not any(
        isinstance(it, UnitDestroyed | TurnBegan) for it in draft.events
    ):
        return ""
    field = Field(draft.state, before.id)
    out = [it for it in before.standing if it not in field.standing]
    told = "".join(
        f" {field.called(army)} {'' if field.troops(army) else 'have nobody left to fight, and '}are wiped out."
        for army in out
    )
    if len(field.standing) > 1:
        return told
    return f"{told} {finish(draft, field, next(iter(field.standing), None), WIPE_OUT)}"


def finish(draft: Draft, field: Field, winner: Id | None, ended_by: str) -> str:
    """End a battle, settle its veterans, and say how it came out."""
    victory = (Posting(VICTORY, winner, field.id, 1),) if winner else ()
    draft.add(BattleEnded(field.id, winner, ended_by, postings=victory))
    ended = Field(draft.state, field.id)
    return " ".join((f"{ended.result()}.", *_settle_veterans(draft, ended)))


def _destroyed(field: Field, unit: Unit, by: Unit | None) -> UnitDestroyed:
    kill = (Posting(KILLS, by.id, field.id, 1),) if by and unit.fights else ()
    enemy_man = by is not None and unit.is_man and unit.army != by.army
    return UnitDestroyed(field.id, unit.id, by.id if by else None, enemy_man, postings=kill)


def _settle_veterans(draft: Draft, field: Field) -> Iterator[str]:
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
