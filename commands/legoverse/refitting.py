"""Change the units on a roster. Battles already begun keep them as they were."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from commands.clerk import Clerk
from commands.command import Command, Decision, NothingToDoError
from commands.legoverse.catalogue import look_up
from commands.legoverse.costs import doubts, figures, must_start_modestly, worked_out
from commands.legoverse.enlisting import ARMY, army_total, kit_of, must_differ, squad_name
from commands.legoverse.field import UNIT
from commands.naming import free_name
from ledger.errors import Breach, NotUnderstoodError
from ledger.forms import Access, Role, argument, form, option
from ledger.legoverse.armies import (
    ROSTER,
    UNITS,
    Unit,
    UnitChanged,
    UnitDismissed,
    roster,
    unit_scope,
)
from ledger.legoverse.catalogue import EQUIPMENT, MAN, SKILL, WEAPON, Listing
from ledger.legoverse.veterans import FELL_AT
from ledger.names import Subject, name_key, name_of, named, unknown_name
from ledger.state import State
from ledger.wording import listed


@form(
    "army equip", example="army equip Reds Rex --weapon Sword --drop Club", access=Access.ATTESTED
)
class Equip(Command):
    """Give a man or a vehicle more kit, or take some away."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    unit: str = argument("The man or vehicle.", suggests=UNIT)
    weapon: Sequence[str] = option("A weapon to add.", default=())
    equipment: Sequence[str] = option("Equipment to add to a man.", default=())
    skill: Sequence[str] = option("A skill to add to a man.", default=())
    drop: Sequence[str] = option("Something to take away.", default=(), metavar="ITEM")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        was = enlisted(clerk, army, self.unit)
        name = name_of(state, was.id)
        if not (self.weapon or self.equipment or self.skill or self.drop):
            raise NotUnderstoodError(
                "Nothing would change.", "Give --weapon, --equipment, --skill or --drop."
            )
        if not was.fights or (not was.is_man and (self.equipment or self.skill)):
            raise NotUnderstoodError(
                f"{name} is a {was.kind}.", "A man may have any kit, and a vehicle weapons."
            )
        added = [
            *kit_of(clerk, WEAPON, self.weapon),
            *kit_of(clerk, EQUIPMENT, self.equipment),
            *kit_of(clerk, SKILL, self.skill),
        ]
        now = worked_out(evolve(was, kit=(*self._kept(was, name), *added)))
        return Decision(
            f"{name} of {army.name} is refitted: {figures(now)}.",
            [UnitChanged(now)],
            [
                *must_serve(state, was),
                *must_differ(name, now),
                *(must_start_modestly(name, now) if was.veteran and now.cost > was.cost else ()),
            ],
            list(doubts(now)),
            army_total(army),
        )

    def _kept(self, unit: Unit, name: str) -> list[Listing]:
        kit = list(unit.kit)
        for text in self.drop:
            kit.remove(item_in([it for it in kit if it.section != MAN], text, name))
        return kit


@form("army squad", example="army squad Blues Scouts Al Bea Cy", access=Access.ATTESTED)
class SetSquad(Command):
    """Say which men begin each battle as a squad. Naming none disbands it."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    name: str = argument("The squad.")
    men: Sequence[str] = argument("All its men.", default=(), metavar="MAN", suggests=UNIT)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        units = roster(state, army.id)
        squad = squad_name(self.name, units)
        men = list(dict.fromkeys(enlisted(clerk, army, it) for it in self.men))
        for it in men:
            must_be_a_man(state, it)
        leavers = [it for it in units if it.squad == squad and it not in men]
        if not (men or leavers):
            squads = {it.squad for it in units if it.squad}
            clerk.refuse_when_typed(
                unknown_name(squad, f"squad of {army.name}", squads, "Name its men to start it.")
            )
        who = listed(name_of(state, it.id) for it in men) if men else "disbanded"
        return Decision(
            f"The squad {squad} of {army.name} is {who}.",
            [
                *(UnitChanged(evolve(it, squad=squad)) for it in men),
                *(UnitChanged(evolve(it, squad=None)) for it in leavers),
            ],
            [breach for it in men for breach in must_serve(state, it)],
        )


@form("army remove", example="army remove Blues Al Bea", access=Access.ATTESTED)
class Dismiss(Command):
    """Take units off an army's roster."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    units: Sequence[str] = argument("The units.", metavar="UNIT", suggests=UNIT)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        units = list(dict.fromkeys(enlisted(clerk, army, it) for it in self.units))
        return Decision(
            f"{listed(name_of(state, it.id) for it in units)} left {army.name}.",
            [UnitDismissed(army.id, it.id) for it in units],
            [breach for it in units for breach in must_serve(state, it)],
            details=army_total(army),
        )


@form("army rename", example='army rename Reds "Guard 1" Sarge', access=Access.ATTESTED)
class RenameUnit(Command):
    """Give a unit a new name. For the army itself, use `rename`."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    unit: str = argument("The unit's name now.", suggests=UNIT)
    new: str = argument("Its name from now on.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        unit, scope = enlisted(clerk, army, self.unit), unit_scope(army.id)
        name = free_name(state, self.new, scope, of=unit.id)
        return Decision(
            f"{name_of(state, unit.id)} of {army.name} is now called {name}.",
            [named(unit.id, "unit", name, scope)],
        )


@form("army refit", example="army refit Reds", access=Access.ATTESTED)
class Refit(Command):
    """Bring an army's numbers up to date with the catalogue."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        changed = []
        for was in roster(state, army.id):
            kit = tuple(look_up(clerk, it.section, it.name) for it in was.kit)
            changed += [worked_out(evolve(was, kit=kit))] if kit != was.kit else []
        if not changed:
            clerk.refuse_when_typed(
                NothingToDoError(f"{army.name} have the catalogue's numbers already.")
            )
        names = listed(name_of(state, it.id) for it in changed)
        return Decision(
            f"{army.name} took the catalogue's present numbers, which changed {names}.",
            [UnitChanged(it) for it in changed],
            details=army_total(army),
        )


def enlisted(clerk: Clerk, army: Subject, text: str) -> Unit:
    return clerk.state[UNITS][clerk.find(text, "unit", scope=unit_scope(army.id)).id]


def item_in(kit: Sequence[Listing], text: str, owner: str) -> Listing:
    for item in kit:
        if item.key == name_key(text):
            return item
    has = listed(it.name for it in kit)
    raise NotUnderstoodError(f'{owner} has no "{text}".', f"There is {has} to choose from.")


def must_be_a_man(state: State, unit: Unit) -> None:
    if not unit.is_man:
        raise NotUnderstoodError(f"{name_of(state, unit.id)} is a {unit.kind}.", "Name a man here.")


def must_serve(state: State, unit: Unit) -> Iterator[Breach]:
    name, army = name_of(state, unit.id), unit.army or ""
    if battle := state[FELL_AT].get(unit.id):
        cause = f"{name} fell at {name_of(state, battle)}."
        yield Breach("veteran-fallen", cause, "Veterans, only survivors go on.", "Enlist a new man")
    elif unit.id not in state[ROSTER.of(army)]:
        cause = f"{name} has left {name_of(state, army)}."
        yield Breach("unit-removed", cause, "Armies, only the roster counts.", "Enlist it again")
