"""Change the units on a roster. Battles already begun keep them as they were."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError
from commands.engine.notation import free_name
from commands.legoverse.armies.catalogue import look_up
from commands.legoverse.armies.costs import worked_out
from commands.legoverse.armies.enlistment import ARMY, squad_name
from commands.legoverse.armies.limits import (
    Limited,
    army_total,
    doubts_of,
    limits_broken,
    limits_in_words,
)
from commands.legoverse.battlefield import UNIT, battles_with
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.wording import listed
from ledger.legoverse.armies import (
    ROSTER,
    UNITS,
    Listing,
    Unit,
    UnitChanged,
    UnitDismissed,
    roster,
    unit_scope,
)
from ledger.legoverse.battles import (
    BROUGHT_IN,
    FELL_AT,
    FIGHTERS,
    LAST_SURVIVED,
    ArmyLimited,
    limits_of,
)
from ledger.state.names import Subject, name_key, name_of, named, unknown_name
from ledger.state.records import State


@form("army limits", example="army limits Reds --budget 100", access=Access.ATTESTED)
class SetLimits(Limited):
    """Say what limits an army is being built to, in place of any before. Each change is checked."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army, limits = clerk.find(self.army, "army"), self.limits()
        if limits == limits_of(state, army.id):
            clerk.refuse_when_typed(NothingToDoError(f"The limits of {army.name} are so already."))
        return Decision(
            f"Limits for {army.name}: {limits_in_words(limits)}.",
            [ArmyLimited(army.id, limits)],
            details=army_total(army.id),
        )


@form("army squad", example="army squad Blues Scouts Al Bea Cy", access=Access.ATTESTED)
class SetSquad(Command):
    """Say which men begin each battle as a squad. Naming none disbands it."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    name: str = argument("The squad.")
    men: Sequence[str] = argument("All its men.", default=(), metavar="MAN", suggests=UNIT)
    join: bool = option("These join it, and those in it stay.", default=False)
    leave: bool = option("These leave it, and the rest stay.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        units = roster(state, army.id)
        squad = squad_name(self.name, units)
        men = list(dict.fromkeys(enlisted(clerk, army, it) for it in self.men))
        for it in men:
            must_be_a_man(state, it)
        members = [it for it in units if it.squad == squad]
        if self.join and self.leave:
            raise NotUnderstoodError("Nobody can both join and leave.", "Give --join or --leave.")
        if self.leave and (stranger := next((it for it in men if it not in members), None)):
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f"{name_of(state, stranger.id)} is not in {squad}.", "Name only its own men."
                )
            )
        if self.join or self.leave:
            men = [it for it in members if it not in men] + (men if self.join else [])
        leavers = [it for it in members if it not in men]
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
            details=limits_broken(army.id),
        )


@form("army remove", example="army remove Blues Al Bea", access=Access.ATTESTED)
class Dismiss(Command):
    """Take units, or whole squads, off an army's roster."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    units: Sequence[str] = argument("The units or squads.", metavar="UNIT", suggests=UNIT)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        units = units_or_squads(clerk, army, self.units)
        return Decision(
            f"{listed(name_of(state, it.id) for it in units)} left {army.name}.",
            [UnitDismissed(army.id, it.id) for it in units],
            [breach for it in units for breach in must_serve(state, it)],
            details=army_total(army.id),
        )


@form("army rename", example='army rename Reds "Guard 1" Sarge', access=Access.ATTESTED)
class RenameUnit(Command):
    """Give a unit or a squad a new name. For the army itself, use `rename`."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    unit: str = argument("The unit's or squad's name now.", suggests=UNIT)
    new: str = argument("Its name from now on.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        squad, units = unit_or_squad(clerk, army, self.unit)
        if squad:
            others = (it for it in roster(state, army.id) if it.squad != squad)
            name = new_squad_name(clerk, self.new, others)
            return Decision(
                f"The squad {squad} of {army.name} is now called {name}.",
                [UnitChanged(evolve(it, squad=name)) for it in units],
            )
        unit, scope = units[0], unit_scope(army.id)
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
            warnings=doubts_of(state, changed),
            details=army_total(army.id),
        )


def enlisted(clerk: Clerk, army: Subject, text: str) -> Unit:
    return clerk.state[UNITS][clerk.find(text, "unit", scope=unit_scope(army.id)).id]


def unit_or_squad(clerk: Clerk, army: Subject, text: str) -> tuple[str | None, list[Unit]]:
    """Give the unit of this name, or else the squad and its men."""
    scope = unit_scope(army.id)
    squads = {it: it.squad for it in roster(clerk.state, army.id) if it.squad}
    men = [it for it, squad in squads.items() if name_key(squad) == name_key(text)]

    def is_a_squad() -> bool:
        if not men and clerk.is_typed:  # So that a misspelt squad is suggested too.
            clerk.lookup.find(text, ["unit"], scope, also=list(squads.values()))
        namesake = clerk.lookup.exact(text, scope)
        return bool(men) and (namesake is None or namesake.gone)

    if not clerk.once(f"is a squad:{text}", is_a_squad):
        return None, [enlisted(clerk, army, text)]
    if not men:
        raise NotUnderstoodError(f"The squad {text} would have no men at that point in play.")
    return men[0].squad, men


def units_or_squads(clerk: Clerk, army: Subject, texts: Iterable[str]) -> list[Unit]:
    return list(dict.fromkeys(it for text in texts for it in unit_or_squad(clerk, army, text)[1]))


def new_squad_name(clerk: Clerk, text: str, comrades: Iterable[Unit]) -> str:
    others = list(comrades)
    name = squad_name(text, others)
    if any(it.squad == name for it in others):
        clerk.refuse_when_typed(
            NotUnderstoodError(f'There is already a squad "{name}".', "Choose another name.")
        )
    return name


def has_fought(state: State, man: Unit) -> bool:
    """Say whether a veteran's career has begun."""
    fighters = (state[FIGHTERS.of(it)][man.id] for it in battles_with(state, man))
    return man.veteran and (
        any(man.id in state[it] for it in (LAST_SURVIVED, BROUGHT_IN, FELL_AT))
        or any(it.unit.veteran for it in fighters)
    )


def item_in(kit: Sequence[Listing], text: str, owner: str) -> Listing:
    for item in kit:
        if item.key == name_key(text):
            return item
    raise lacking(kit, text, f"{owner} has")


def lacking(kit: Sequence[Listing], text: str, who_has: str) -> NotUnderstoodError:
    rest = listed(dict.fromkeys(it.name for it in kit))
    return NotUnderstoodError(f'{who_has} no "{text}".', f"There is {rest} to choose from.")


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
