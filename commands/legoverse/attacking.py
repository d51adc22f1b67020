"""Shooting and hand to hand, one attack at a time."""

from collections.abc import Iterator
from typing import ClassVar

from commands.clerk import Clerk
from commands.command import Decision, Parties
from commands.legoverse import sighting
from commands.legoverse.casualties import after_losses
from commands.legoverse.catalogue import D10, look_up
from commands.legoverse.field import (
    UNIT,
    Field,
    InBattle,
    blow_by,
    find_unit,
    find_units,
    must_be_here,
)
from commands.legoverse.goes import (
    VERBS,
    goes_lost,
    phase_of,
    ready_weapons,
    take_go,
    used_by,
    what_next,
)
from commands.legoverse.hit_rolls import Armed, attacks_with, roll_alone
from commands.legoverse.shots import (
    Shot,
    doubts_about,
    must_be_in_range,
    take_shot,
)
from commands.numbers import within
from ledger.errors import Breach, NotUnderstoodError
from ledger.forms import Access, Number, argument, form, option
from ledger.legoverse.armies import Unit
from ledger.legoverse.catalogue import WEAPON, Listing
from ledger.legoverse.turns import HAND_TO_HAND, SHOOTING
from ledger.names import name_key
from ledger.state import State
from ledger.wording import listed

PAST_TENSES = {SHOOTING: "shot at", HAND_TO_HAND: "struck at"}


@form("", example="")
class _Attack(InBattle):
    """What a shot and a blow have in common."""

    phase: ClassVar[str]

    unit: str = argument("Who attacks. Write Reds/Rex if two share a name.", suggests=UNIT)
    target: str = argument("The man, vehicle or building attacked.", suggests=UNIT)
    weapon: str | None = option("Needed if there is more than one to choose from.", default=None)
    roll: int | None = option("The D10. Default: the ledger rolls.", default=None, metavar="N")
    distance: Number | None = sighting.distance()
    cover: bool = sighting.cover()
    point_blank: bool = sighting.point_blank()

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return blow_by(clerk, self.field(clerk, self.unit, self.target), [self.unit])

    def asks_first(self, state: State, clerk: Clerk) -> str | None:
        field = self.field(clerk, self.unit, self.target)
        return goes_lost(field, find_unit(clerk, field, self.unit).army, self.phase)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.unit, self.target)
        unit, target = find_units(clerk, field, [self.unit, self.target])
        weapon = self._weapon(clerk, field, unit)
        conditions = sighting.conditions(self, self.phase)
        shot = Shot.aimed(field, unit, weapon, target, conditions)
        own = [
            *must_be_ready(field, unit, weapon, self.phase),
            *must_be_in_range(weapon, conditions),
            *must_be_here(field, target),
        ]
        draft, breaches = take_go(clerk, field, unit, self.phase, own)
        roll = self._roll(clerk, field, shot)
        result = take_shot(draft, field, shot, roll)
        return Decision(
            f"{field.name(unit)} {PAST_TENSES[self.phase]} {field.name(target)} with {weapon.name}"
            f"{conditions.where}{shot.working(roll)}. {result}{after_losses(draft, field)}",
            draft.events,
            breaches,
            [*doubts_about(field, shot), *filter(None, [goes_lost(field, unit.army, self.phase)])],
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

    def _roll(self, clerk: Clerk, field: Field, shot: Shot) -> int | None:
        if not shot.is_sure:
            unit, weapon = shot.unit, shot.weapon
            line = [] if unit.is_man else attacks_with(unit, ready_weapons(field, unit, self.phase))
            armed = next((it for it in line if it.weapon.key == weapon.key), Armed(unit, weapon))
            return roll_alone(clerk, armed, self.roll)
        if self.roll:  # It is not needed, but it must be one that a die can show.
            within(self.roll, 1, D10, "--roll")
        return None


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


@form(
    "battle strike", example="battle strike Rex Di --weapon Club --roll 4", access=Access.ATTESTED
)
class Strike(_Attack):
    """Attack hand to hand. The first blow of a turn ends its shooting."""

    says = (
        "<unit:unit> (STRIKE | HIT | STAB) <target:unit> {with [$HIS | a] <weapon:arms> ; $ROLLED <roll:die>}",
    )

    phase = HAND_TO_HAND


def must_be_ready(field: Field, unit: Unit, weapon: Listing, phase: str) -> Iterator[Breach]:
    name, wait = field.name(unit), "Wait for the next turn"
    if weapon not in unit.kit:
        cause = f"{name} has no {weapon.name}."
        rule = "Weapons, a unit uses only what it carries."
        yield Breach("weapon-not-carried", cause, rule, "Choose one that it has")
    elif phase_of(weapon) != phase:
        cause = f"{weapon.name} is for {phase_of(weapon)}."
        rule = "Weapons, one with a range shoots, and one without strikes."
        yield Breach("wrong-weapon", cause, rule, f"Use `battle {VERBS[phase_of(weapon)]}`")
    elif unit.id in field.turn.dodged:
        cause = f"{name} leapt out of a vehicle's way this turn."
        yield Breach("dodged", cause, "Collisions, a man who dodges loses his attack.", wait)
    elif unit.is_man and used_by(field, unit):
        cause = f"{name} has used a weapon already this turn."
        yield Breach("one-weapon", cause, "Combat, a man uses one weapon a turn.", wait)
    elif weapon not in ready_weapons(field, unit, phase):
        cause = f"{name} has used its {weapon.name} already this turn."
        rule = "Combat, each of a vehicle's weapons fires once a turn."
        yield Breach("weapon-used", cause, rule, wait)
