"""Combat before any die is rolled: the weapon, the defences, and the odds."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import StateReport
from commands.engine.house_rules import house_count, house_rule
from commands.engine.notation import read_hundredths
from commands.universe.common.gear import (
    equipped_count,
    gear_of,
    in_use,
    is_to_hand,
    lacking,
    must_have,
    role_name,
    to_hand,
)
from commands.universe.common.ownership import must_be_allowed
from commands.universe.common.presence import FIGHTERS, must_be_alive, must_be_on, planet_of
from commands.universe.common.tables import can_fly, species_of, stepped
from ledger.base.answers import Answer, Table
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Form, Number, Role, argument, form, option
from ledger.base.wording import amount, counted, listed, number
from ledger.general.people import is_dead
from ledger.log.postings import DIE, HELD, Id
from ledger.state.lookup import ITEMS
from ledger.state.names import Subject, name_key, name_of
from ledger.state.records import State
from ledger.universe.people import ANIMALS, RIDING
from ledger.universe.rulebook import FRONT, ONE_SIDE, Powers, powers_of


class Clash(NamedTuple):
    """Two fighters about to roll."""

    attacker: Subject
    defender: Subject
    item: Id | None
    weapon: Powers
    defence_die: int
    defences: tuple[str, ...]
    of_no_help: tuple[str, ...]
    breaches: list[Breach]

    def armed_with(self, state: State) -> str:
        if self.item:
            return f" with {name_of(state, self.item)}"
        return "" if self.attacker.sort == "animal" else " bare-handed"

    def defended_by(self) -> str:
        return f" ({listed(self.defences)})" if self.defences else ""


@form("", example="")
class Engagement(Form):
    """Who attacks whom, and all that only eyes can see."""

    attacker: str = argument("A character or an animal.", suggests=FIGHTERS, role=Role.ACTOR)
    defender: str = argument("A character or an animal.", suggests=FIGHTERS)
    weapon: str | None = option(
        "A weapon, or unarmed. Default: the best held, else the best owned.",
        default=None,
        metavar="KIND",
        suggests=("kind", "thing"),
    )
    distance: Number | None = option("How far apart they are.", default=None, metavar="INCHES")
    cover: bool = option("The defender is behind cover.", default=False)
    behind: bool = option("It comes from behind, where no shield counts.", default=False)
    no_armour: bool = option("The defender's armour does not face this way.", default=False)
    flying: bool = option("The defender is in flight.", default=False)
    in_mine: bool = option("The defender is in a mine.", default=False)

    def _clash(self, state: State, clerk: Clerk) -> Clash:
        attacker, defender = (
            clerk.find(name, *FIGHTERS) for name in (self.attacker, self.defender)
        )
        if attacker == defender:
            raise NotUnderstoodError(
                f"{attacker.name} cannot attack {attacker.name}.", "Name two fighters."
            )
        if attacker.sort == "animal" and self.weapon is not None:
            raise NotUnderstoodError(
                f"{attacker.name} is an animal, and has no weapon.", "Leave out --weapon."
            )
        item = None if attacker.sort == "animal" else chosen_weapon(clerk, attacker.id, self.weapon)
        weapon = Powers(_own_die(state, attacker.id)) if item is None else weapon_of(state, item)
        defences, of_no_help = self._defences(state, defender.id)
        die = stepped(_own_die(state, defender.id), sum(defences.values()))
        breaches = [
            *must_be_alive(state, defender.id),
            *must_be_on(state, attacker.id, planet_of(state, defender.id), defender.id),
            *(must_be_armed(state, attacker.id, item) if item else ()),
            *self._must_be_in_reach(defender, weapon),
            *(_must_have_wings(state, defender) if self.flying else ()),
        ]
        return Clash(attacker, defender, item, weapon, die, (*defences,), of_no_help, breaches)

    def _defences(self, state: State, defender: Id) -> tuple[dict[str, int], tuple[str, ...]]:
        """Give the steps that each defence is worth, and why any is of no help. Two of one role count once."""
        steps, excuses = dict[str, int](), dict[str, str]()
        is_bypassed = {FRONT: self.behind, ONE_SIDE: self.no_armour}
        for item, it in gear_of(state, defender).items():
            role = role_name(state, item)
            if not it.defence:
                continue
            if not equipped_count(state, defender, item):
                excuses.setdefault(role, "not equipped")
            elif is_bypassed.get(it.guards):
                excuses[role] = "facing the other way"
            else:
                steps[role] = max(it.defence, steps.get(role, 0))
        animal = state[ANIMALS].get(defender)
        in_flight = self.flying and not (animal and species_of(state, animal).wings)
        for name, applies in (("cover", self.cover), ("flight", in_flight)):
            steps |= {name: house_count(state, f"{name}_steps")} if applies else {}
        return steps, tuple(f"{role} {why}" for role, why in excuses.items() if role not in steps)

    def _must_be_in_reach(self, defender: Subject, weapon: Powers) -> Iterator[Breach]:
        if self.in_mine:
            rule = "Mining, nobody can be attacked in a mine."
            yield Breach(
                "target-in-mine", f"{defender.name} is in a mine.", rule, "Wait until they come out"
            )
        distance = (
            0 if self.distance is None else read_hundredths(self.distance, "--distance", zero=True)
        )
        if distance > weapon.range * 100:
            yield Breach(
                "out-of-range",
                f"{defender.name} is {amount(distance)} inches away.",
                f"Combat, this attack has a range of {counted(weapon.range, 'inch', 'inches')}.",
                "Move closer, or name another --weapon",
            )


@form("odds", example="odds Zed Bo --cover", access=Access.PLAYERS)
class Odds(Engagement, StateReport):
    """Give the exact chance that an attack hits, and its mean damage."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        clash = self._clash(state, clerk)
        attack, defence = clash.weapon.attack, clash.defence_die
        hits = [a - d for a in range(1, attack + 1) for d in range(1, defence + 1) if a > d]
        chance, mean = (Decimal(n) / (attack * defence) for n in (100 * len(hits), sum(hits)))
        return Answer(
            [
                f"{clash.attacker.name}{clash.armed_with(state)} rolls a D{attack} against "
                f"{clash.defender.name}'s D{defence}{clash.defended_by()}.",
                f"The chance to hit is {Fraction(len(hits), attack * defence)}, or {number(chance)} %. "
                f"The mean damage is {number(mean)}.",
                *(f"But it would break a rule: {breach.cause}" for breach in clash.breaches),
                Table(
                    ("attack_die", "defence_die", "percent_to_hit", "mean_damage"),
                    [(attack, defence, round(chance, 4), round(mean, 4))],
                ),
            ]
        )


def chosen_weapon(clerk: Clerk, character: Id, name: str | None) -> Id | None:
    """Give the weapon named, or else the best there was when the attack was typed."""
    chosen = clerk.once(
        f"weapon:{character}",
        lambda: (
            best_weapon(clerk.state, character)
            if name is None
            else _named_weapon(clerk, character, name)
        ),
    )
    return chosen and clerk.existing(chosen, "Its weapon", *ITEMS).id


def weapon_of(state: State, item: Id) -> Powers:
    if not (weapon := powers_of(state, item)).attack:
        raise NotUnderstoodError(
            f"{name_of(state, item)} is not a weapon.",
            "Name one that `piece list` gives an attack, or unarmed.",
        )
    return weapon


def must_be_armed(state: State, character: Id, item: Id) -> Iterator[Breach]:
    name = name_of(state, item)
    yield from must_be_allowed(state, {item: 1})
    if not is_to_hand(state, character, item):
        yield lacking(state, character, "weapon", "Combat, a fighter uses their own weapon.", name)
    if ammunition := weapon_of(state, item).uses:
        yield from must_have(
            state,
            character,
            ammunition,
            f"Combat, each shot of {name} uses up one {name_of(state, ammunition)}.",
        )


def _named_weapon(clerk: Clerk, character: Id, name: str) -> Id | None:
    if name_key(name) in ("unarmed", "none") and not clerk.lookup.exact(name, "world"):
        return None
    item = clerk.lookup.find(name, ("kind", "thing"), also=["unarmed"]).id
    if is_to_hand(clerk.state, character, item):
        return item
    # A weapon's name also stands for whatever acts as one.
    return (
        to_hand(clerk.state, character, name_key(name))
        or to_hand(clerk.state, character, item)
        or item
    )


def best_weapon(state: State, character: Id) -> Id | None:
    def merit(item: Id) -> tuple[bool, int, bool, int]:
        weapon = weapon_of(state, item)
        return (
            state.balance(HELD, character, item) > 0,
            weapon.attack,
            not weapon.uses,
            weapon.range,
        )

    usable = [
        item
        for item, it in gear_of(state, character).items()
        if it.attack and not any(must_be_armed(state, character, item))
    ]
    if house_rule(state, "gear_checks") == "equipped":
        usable = [item for item in usable if state.balance(HELD, character, item) > 0]
    return max(usable, key=merit, default=None)


def _own_die(state: State, fighter: Id) -> int:
    """Give an animal's strength as it now stands, or a character's bare hands."""
    return state.balance(DIE, fighter, DIE) or int(house_rule(state, "unarmed_die")[1:])


def _must_have_wings(state: State, flyer: Subject) -> Iterator[Breach]:
    animal = state[ANIMALS].get(state[RIDING].get(flyer.id) or flyer.id)
    is_here = animal is not None and animal.planet == planet_of(state, flyer.id)
    if not (
        in_use(state, flyer.id, "jet pack")
        or (animal and is_here and can_fly(state, animal) and not is_dead(state, animal.id))
    ):
        yield Breach(
            "cannot-fly",
            f"{flyer.name} has nothing to fly with.",
            "Accessories, flight takes an equipped jet pack, or wings, or riding an animal that has them.",
            "Leave out --flying",
        )
