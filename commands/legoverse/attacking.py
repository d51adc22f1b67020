"""Shooting, and hand to hand."""

from collections.abc import Iterator
from typing import ClassVar

from commands.clerk import Clerk
from commands.command import Decision, Parties
from commands.legoverse.casualties import after_losses, harm
from commands.legoverse.catalogue import D10, look_up
from commands.legoverse.costs import aim_of
from commands.legoverse.field import UNIT, Field, InBattle, blow_by, find_units, must_be_here
from commands.legoverse.goes import VERBS, phase_of, ready_weapons, take_go, used_by, what_next
from commands.legoverse.notation import inches, read_inches
from commands.numbers import within
from ledger.errors import Breach, NotUnderstoodError
from ledger.forms import Access, Number, argument, form, option
from ledger.legoverse.armies import Unit
from ledger.legoverse.catalogue import WEAPON, Listing
from ledger.legoverse.turns import HAND_TO_HAND, SHOOTING, WeaponUsed
from ledger.names import name_key
from ledger.state import State
from ledger.wording import amount, listed

COVER = 2
REACH = 1  # Inches, hand to hand.


@form("", example="")
class _Attack(InBattle):
    """What a shot and a blow have in common."""

    phase: ClassVar[str]
    past_tense: ClassVar[str]

    unit: str = argument("Who attacks. Write Reds/Rex if two share a name.", suggests=UNIT)
    target: str = argument("The man, vehicle or building attacked.", suggests=UNIT)
    weapon: str | None = option("Needed if there is more than one to choose from.", default=None)
    roll: int | None = option("The D10. Default: the ledger rolls.", default=None, metavar="N")
    distance: Number | None = option("How far off the target is.", default=None, metavar="INCHES")
    cover: bool = option(f"The target is half hidden: {COVER} off the roll.", default=False)
    point_blank: bool = option("A target that has not moved is hit with no roll.", default=False)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return blow_by(clerk, self.field(clerk, self.unit, self.target), [self.unit])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.unit, self.target)
        unit, target = find_units(clerk, field, [self.unit, self.target])
        weapon = self._weapon(clerk, field, unit)
        distance = None if self.distance is None else read_inches(self.distance, "--distance")
        own = [
            *self._must_be_ready(field, unit, weapon),
            *_must_be_in_range(weapon, distance),
            *must_be_here(field, target),
        ]
        draft, breaches = take_go(field, unit, self.phase, own)
        roll = self._roll(clerk, field, unit, target)
        to_hit, aim = weapon.to_hit or 0, aim_of(unit)
        hit = roll is None or self._counts_as(roll, aim) >= to_hit
        damage = (weapon.damage or 0) if hit else 0
        done = harm(field, target, damage, unit)
        used = WeaponUsed(
            battle=field.id,
            turn=field.turn.number,
            phase=self.phase,
            army=unit.army,
            unit=unit.id,
            target_army=target.army,
            target=target.id,
            weapon=weapon.name,
            to_hit=to_hit,
            roll=roll,
            aim=aim,
            cover=self.cover,
            point_blank=self.point_blank,
            distance=distance,
            hit=hit,
            damage=damage,
            points_left=done.left,
            postings=done.postings,
        )
        draft.add(used, *done.destroyed)
        result = f"Hit for {damage}: {field.name(target)} {done.fate}." if hit else "Missed."
        return Decision(
            f"{field.name(unit)} {self.past_tense} {field.name(target)} with {weapon.name}"
            f"{self._working(used)}. {result}{after_losses(draft, field)}",
            draft.events,
            breaches,
            [f"{field.name(target)} is on the same side."] if target.army == unit.army else [],
            what_next(field),
        )

    def _weapon(self, clerk: Clerk, field: Field, unit: Unit) -> Listing:
        name = self.weapon
        if name is None:
            name = clerk.once("weapon", lambda: self._obvious_weapon(field, unit))
        carried = [it for it in unit.carried(WEAPON) if it.key == name_key(name)]
        return carried[0] if carried else look_up(clerk, WEAPON, name)

    def _obvious_weapon(self, field: Field, unit: Unit) -> str:
        fitting = [it for it in unit.carried(WEAPON) if phase_of(it) == self.phase]
        choice = ready_weapons(field, unit, self.phase) or fitting[:1] or unit.carried(WEAPON)[:1]
        names = list(dict.fromkeys(it.name for it in choice))
        if not names:
            raise NotUnderstoodError(
                f"{field.name(unit)} has no weapon.", "`battle status` shows who has one."
            )
        if len(names) > 1:
            raise NotUnderstoodError(
                f"{field.name(unit)} has {listed(names)}.", "Say which with --weapon."
            )
        return names[0]

    def _roll(self, clerk: Clerk, field: Field, unit: Unit, target: Unit) -> int | None:
        if not (self.point_blank and _is_still(field, target)):
            return clerk.roll("to-hit", D10, self.roll, unit.id)
        if self.roll:  # It is not needed, but it must be one that a die can show.
            within(self.roll, 1, D10, "--roll")
        return None

    def _counts_as(self, roll: int, aim: int) -> int:
        return roll + aim - COVER * self.cover

    def _working(self, used: WeaponUsed) -> str:
        where = "" if used.distance is None else f" at {inches(used.distance)}"
        if used.roll is None:
            return f"{where}, point blank at a still target, so with no roll"
        if used.point_blank:
            where += ", point blank but at a moving target"
        sums = f" {'+' if used.aim > 0 else '-'} {abs(used.aim)} for aim" if used.aim else ""
        sums += f" - {COVER} for cover" if used.cover else ""
        total = f" = {self._counts_as(used.roll, used.aim)}" if sums else ""
        return f"{where}: rolled {used.roll}{sums}{total} against ToHit {used.to_hit}"

    def _must_be_ready(self, field: Field, unit: Unit, weapon: Listing) -> Iterator[Breach]:
        name, wait = field.name(unit), "Wait for the next turn"
        if weapon not in unit.kit:
            cause = f"{name} has no {weapon.name}."
            rule = "Weapons, a unit uses only what it carries."
            yield Breach("weapon-not-carried", cause, rule, "Choose one that it has")
        elif phase_of(weapon) != self.phase:
            cause = f"{weapon.name} is for {phase_of(weapon)}."
            rule = "Weapons, one with a range shoots, and one without strikes."
            yield Breach("wrong-weapon", cause, rule, f"Use `battle {VERBS[phase_of(weapon)]}`")
        elif unit.id in field.turn.dodged:
            cause = f"{name} leapt out of a vehicle's way this turn."
            yield Breach("dodged", cause, "Collisions, a man who dodges loses his attack.", wait)
        elif unit.is_man and used_by(field, unit):
            cause = f"{name} has used a weapon already this turn."
            yield Breach("one-weapon", cause, "Combat, a man uses one weapon a turn.", wait)
        elif weapon not in ready_weapons(field, unit, self.phase):
            cause = f"{name} has used its {weapon.name} already this turn."
            rule = "Combat, each of a vehicle's weapons fires once a turn."
            yield Breach("weapon-used", cause, rule, wait)


@form(
    "battle shoot",
    example="battle shoot Rex Di --weapon Zapper --roll 7 --cover",
    access=Access.ATTESTED,
)
class Shoot(_Attack):
    """Fire a weapon that has a range. The first shot of a turn ends its movement."""

    says = (
        "<unit:unit> (SHOOT | FIRE) [at] <target:unit> {with [$HIS | a] <weapon:arms> ; (in | behind) "
        "cover <cover=yes> ; at point blank [range] <point_blank=yes> ; (from | at) <distance> inches ; "
        "$ROLLED <roll:die>}",
    )

    phase = SHOOTING
    past_tense = "shot at"


@form(
    "battle strike", example="battle strike Rex Di --weapon Club --roll 4", access=Access.ATTESTED
)
class Strike(_Attack):
    """Attack hand to hand. The first blow of a turn ends its shooting."""

    says = (
        "<unit:unit> (STRIKE | HIT | STAB) <target:unit> {with [$HIS | a] <weapon:arms> ; $ROLLED <roll:die>}",
    )

    phase = HAND_TO_HAND
    past_tense = "struck at"


def _is_still(field: Field, unit: Unit) -> bool:
    moved = any(id == unit.id and distance for id, distance in field.turn.moves)
    return not moved and unit.id not in field.turn.dodged


def _must_be_in_range(weapon: Listing, distance: int | None) -> Iterator[Breach]:
    reach = (weapon.range or REACH) * 100
    if distance is not None and distance > reach:
        yield Breach(
            "out-of-range",
            f"{weapon.name} reaches {inches(reach)}, not {amount(distance)}.",
            "Weapons, the target must be in range.",
            "Choose a nearer target",
        )
