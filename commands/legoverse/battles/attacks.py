"""Shooting and hand to hand, one attack at a time. Its die stays with its man, or with its weapon on a vehicle."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Parties
from commands.engine.notation import within
from commands.legoverse.armies.catalogue import D10, look_up
from commands.legoverse.battlefield import (
    UNIT,
    Battlefield,
    InBattle,
    blow_by,
    find_unit,
    find_units,
    must_be_here,
    rolling_as,
)
from commands.legoverse.battles import shots as sighting
from commands.legoverse.battles.shots import (
    Shot,
    after_losses,
    doubts_about,
    must_be_in_range,
    take_shot,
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
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Number, argument, form, option
from ledger.base.wording import listed
from ledger.legoverse.armies import WEAPON, Listing, Unit
from ledger.legoverse.turns import HAND_TO_HAND, SHOOTING, WeaponUsed
from ledger.state.names import name_key
from ledger.state.records import State

_TO_HIT = re.compile(r"(?:^| )(to-hit(?: \d+)?(?: with .+)?)$")
PAST_TENSES = {SHOOTING: "shot at", HAND_TO_HAND: "struck at"}


class Armed(NamedTuple):
    """One attack: who makes it, and with what."""

    unit: Unit
    weapon: Listing
    nth: int = 1  # A vehicle may make several,
    copy: int = 1  # and several with weapons of one kind.

    @property
    def key(self) -> str:
        return f"{self.unit.id}#{self.nth}"

    @property
    def seat(self) -> str:
        """Say whose a typed roll is."""
        return f"{self.unit.id}#{self.weapon.key}#{self.copy}" if self.names_weapon else self.key

    @property
    def names_weapon(self) -> bool:
        return not self.unit.is_man and len({it.key for it in self.unit.carried(WEAPON)}) > 1

    @property
    def by_weapon(self) -> str:
        return f"{_numbered(self.copy)} with {self.weapon.name}"

    @property
    def by_order(self) -> str:
        return _numbered(self.nth)


def attacks_with(unit: Unit, weapons: Sequence[Listing]) -> list[Armed]:
    keys = [it.key for it in weapons]
    return [Armed(unit, it, n, keys[:n].count(it.key)) for n, it in enumerate(weapons, 1)]


def roll_in_volley(
    clerk: Clerk, armed: Armed, line: Sequence[Armed], name: str, told: int | None
) -> int:
    usual, kept = f"{rolling_as(clerk, armed.unit.id, name)} {_purpose(armed)}", _kept(clerk, armed)
    taken = {_own(kept, it) for it in line if it.unit.id == armed.unit.id}
    spare = [it for it in kept if it not in taken and _names_a_weapon(kept[it])]
    return _roll(clerk, armed, usual, _own(kept, armed) or next(iter(spare), None), told)


def roll_alone(clerk: Clerk, armed: Armed, told: int | None) -> int:
    """Roll for a single attack, which keeps its die though a fix names another weapon or attacker."""
    kept = _kept(clerk, armed)
    spare = [*kept, *(it.purpose for it in clerk.rolls() if _TO_HIT.match(it.purpose))]
    usual = armed.by_weapon if armed.names_weapon else _numbered(1)
    return _roll(clerk, armed, usual, _own(kept, armed) or next(iter(spare), None), told)


def _roll(clerk: Clerk, armed: Armed, usual: str, kept: str | None, told: int | None) -> int:
    """A die that passes to another weapon takes that one's name. An older entry's names none."""
    is_passed_on = kept and _kind(kept) != _kind(usual)
    if kept and is_passed_on and (_names_a_weapon(kept) or (armed.names_weapon and clerk.is_typed)):
        clerk.pass_roll_on(kept, usual)
        kept = usual
    return clerk.roll(kept or usual, D10, told, armed.unit.id)


def _kept(clerk: Clerk, armed: Armed) -> dict[str, str]:
    """Give the labels of the unit's dice that the entry has already, and the attack that each was for."""
    labels = (it.purpose for it in clerk.rolls() if it.roller == armed.unit.id)
    # An older entry numbers a vehicle's dice, and only its shots say which weapon had each.
    shots = [
        it.weapon for it in clerk.did if isinstance(it, WeaponUsed) and it.unit == armed.unit.id
    ]
    meant = {
        _numbered(n): f"{_numbered(shots[:n].count(it))} with {it}"
        for n, it in enumerate(shots if armed.names_weapon else (), 1)
    }
    return {it: meant.get(_kind(it), _kind(it)) for it in labels if _kind(it)}


def _own(kept: Mapping[str, str], armed: Armed) -> str | None:
    kinds = (armed.by_weapon, armed.by_order)
    return next((it for kind in kinds for it in kept if kept[it] == kind), None)


def _purpose(armed: Armed) -> str:
    return armed.by_weapon if armed.names_weapon else armed.by_order


def _kind(label: str) -> str:
    """Give a label without its roller's name, or nothing if it is not for a roll to hit."""
    return found[1] if (found := _TO_HIT.search(label)) else ""


def _names_a_weapon(label: str) -> bool:
    return " with " in _kind(label)


def _numbered(nth: int) -> str:
    return "to-hit" if nth == 1 else f"to-hit {nth}"


@form("", example="")
class _Attack(InBattle):
    """What a shot and a blow have in common."""

    phase: ClassVar[str]

    unit: str = argument("Who attacks. Write Reds/Rex if two share a name.", suggests=UNIT)
    target: str = argument("The man, vehicle or building attacked.", suggests=UNIT)
    weapon: str | None = option(
        "Needed if there is more than one to choose from.", offers=("weapon",), default=None
    )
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

    def _weapon(self, clerk: Clerk, field: Battlefield, unit: Unit) -> Listing:
        name = self.weapon
        if name is None:
            name = clerk.once("weapon", lambda: self._obvious_weapon(field, unit))
        carried = [it for it in unit.carried(WEAPON) if it.key == name_key(name)]
        return carried[0] if carried else look_up(clerk, WEAPON, name)

    def _obvious_weapon(self, field: Battlefield, unit: Unit) -> str:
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

    def _roll(self, clerk: Clerk, field: Battlefield, shot: Shot) -> int | None:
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


def must_be_ready(field: Battlefield, unit: Unit, weapon: Listing, phase: str) -> Iterator[Breach]:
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
