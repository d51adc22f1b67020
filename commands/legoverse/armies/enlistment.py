"""Raise an army, and put men, vehicles and buildings on its roster."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision
from commands.engine.notation import valid_name, within
from commands.legoverse.armies.catalogue import figure, look_up
from commands.legoverse.armies.costs import (
    doubts,
    figures,
    must_start_modestly,
    split_number,
    worked_out,
)
from commands.legoverse.armies.limits import army_total
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.legoverse.armies import (
    BUILDING,
    EQUIPMENT,
    MAN,
    MOUNT,
    SKILL,
    VEHICLE,
    WEAPON,
    ArmyRaised,
    Frame,
    Listing,
    Unit,
    UnitEnlisted,
    roster,
    unit_scope,
)
from ledger.log.events import Event
from ledger.log.postings import Id
from ledger.state.names import Subject, name_key
from ledger.state.records import State

ARMY = ("army",)
MOST_AT_ONCE = 200


@form("army add", example="army add Reds --player Mia", access=Access.ATTESTED)
class AddArmy(Command):
    """Start an army list."""

    name: str = argument("The army's name.")
    player: str = option("Whose it is.", suggests=("player",), role=Role.ACTOR)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.find(self.player, "player")
        army = clerk.name_new("army", self.name, owner=player.name)
        return Decision(
            f"{player.name} raised the army {army.name}.", [army, ArmyRaised(army.id, player.id)]
        )


@form(
    "army man",
    example='army man Reds Guard --type "Fighting Man" --weapon Rifle --count 10',
    access=Access.ATTESTED,
)
class AddMan(Command):
    """Put a man, or many alike, in an army."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    name: str = argument("His name. With --count they are numbered: Guard 1, Guard 2, ...")
    type: str = option("A type of man from the catalogue, such as Elite.", offers=("man",))
    weapon: Sequence[str] = option("A weapon.", offers=("weapon",), default=())
    equipment: Sequence[str] = option("A piece of equipment.", offers=("equipment",), default=())
    skill: Sequence[str] = option("A skill.", offers=("skill",), default=())
    mount: str | None = option("What he rides.", offers=("mount",), default=None)
    count: int = option("How many such men.", default=1, metavar="N")
    squad: str | None = option("The squad to join or start.", default=None, metavar="NAME")
    veteran: bool = option(
        "He carries over from battle to battle, and earns skills.", default=False
    )

    def unit(self, clerk: Clerk) -> Unit:
        kit = (
            look_up(clerk, MAN, self.type),
            *kit_of(clerk, WEAPON, self.weapon),
            *kit_of(clerk, EQUIPMENT, self.equipment),
            *kit_of(clerk, SKILL, self.skill),
            *kit_of(clerk, MOUNT, [] if self.mount is None else [self.mount]),
        )
        return worked_out(
            Unit(id="", army=None, kind=MAN, kit=kit, squad=self.squad, veteran=self.veteran)
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army, man = clerk.find(self.army, "army"), self.unit(clerk)
        squad = None if self.squad is None else squad_name(self.squad, roster(state, army.id))
        man = evolve(man, squad=squad)
        name, count = valid_name(self.name), within(self.count, 1, MOST_AT_ONCE, "--count")
        names = [name] if count == 1 else _numbered(clerk, army, name, count)
        who = name if count == 1 else f"{names[0]} to {names[-1]}"
        how = f" in the squad {squad}" if squad else ""
        if self.veteran:
            how += " as a veteran" if count == 1 else " as veterans"
        return Decision(
            f"{who} joined {army.name}{how}{'' if count == 1 else ', each'}: {figures(man)}.",
            [event for each in names for event in enlist(clerk, army.id, each, man)],
            [*(must_start_modestly(name, man) if self.veteran else ()), *must_differ(name, man)],
            list(doubts(man)),
            army_total(army.id),
        )


@form(
    "army vehicle",
    example="army vehicle Reds Truck --sp 30 --crew 2 --land 15 --weapon Cannon",
    access=Access.ATTESTED,
)
class AddVehicle(Command):
    """Put a vehicle in an army."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    name: str = argument("Its name.")
    sp: int = option("Structure points, at 1 point each.", metavar="N")
    crew: int = option("Crew members, at 1 point each.", default=0, metavar="N")
    cargo: int = option("2x2 spaces of cargo, at 1 point each.", default=0, metavar="N")
    land: int = option("Inches a turn on land, at 1 point each.", default=0, metavar="N")
    air: int = option("Inches a turn by air, at 2 points each.", default=0, metavar="N")
    weapon: Sequence[str] = option("A mounted weapon.", offers=("weapon",), default=())
    mount: Sequence[str] = option(
        "An animal that pulls it, at half its movement.", offers=("mount",), default=()
    )

    def unit(self, clerk: Clerk) -> Unit:
        frame = Frame(
            figure(self.sp, "--sp", least=1),
            figure(self.crew, "--crew"),
            figure(self.cargo, "--cargo"),
            figure(self.land, "--land"),
            figure(self.air, "--air"),
        )
        kit = (*kit_of(clerk, WEAPON, self.weapon), *kit_of(clerk, MOUNT, self.mount))
        vehicle = Unit(id="", army=None, kind=VEHICLE, kit=kit, frame=frame)
        must_have_one_drive(vehicle, "Leave out --land and --air, or --mount.")
        return worked_out(vehicle)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        return _build(clerk, clerk.find(self.army, "army"), self.name, self.unit(clerk))


@form("army building", example="army building Reds Fort --sp 40", access=Access.ATTESTED)
class AddBuilding(Command):
    """Put a base in an army. For one that belongs to no side, see `battle building`."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    name: str = argument("Its name.")
    sp: int | None = option(
        "Structure points, at 1 point each. With none it is indestructible.",
        default=None,
        metavar="N",
    )

    def unit(self, clerk: Clerk) -> Unit:
        return building(self.sp)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        return _build(clerk, clerk.find(self.army, "army"), self.name, self.unit(clerk))


def building(sp: int | None) -> Unit:
    frame = Frame(None if sp is None else figure(sp, "--sp", least=1))
    return worked_out(Unit(id="", army=None, kind=BUILDING, frame=frame))


def kit_of(clerk: Clerk, section: str, names: Iterable[str]) -> list[Listing]:
    return [look_up(clerk, section, name) for name in names]


def squad_name(text: str, comrades: Iterable[Unit]) -> str:
    """Give a squad's name as it was first spelt."""
    name = valid_name(text)
    known = (it.squad for it in comrades if it.squad and name_key(it.squad) == name_key(name))
    return next(known, name)


def must_differ(name: str, man: Unit) -> Iterator[Breach]:
    skills = [it.key for it in man.carried(SKILL)]
    if twice := next((it for it in man.carried(SKILL) if skills.count(it.key) > 1), None):
        yield Breach(
            "skill-twice",
            f"{name} would have {twice.name} twice.",
            "Skills, a man has each only once.",
            "Choose another skill",
        )


def highest_number(stem: str, names: Iterable[str]) -> int:
    numbered = map(split_number, names)
    return max((n for it, n in numbered if n and name_key(it) == name_key(stem)), default=0)


def enlist(clerk: Clerk, army: Id, name: str, unit: Unit, key: str = "") -> list[Event]:
    named = clerk.name_new("unit", name, scope=unit_scope(army), key=key)
    return [named, UnitEnlisted(evolve(unit, id=named.id, army=army))]


def must_have_one_drive(vehicle: Unit, how: str) -> None:
    if vehicle.frame and vehicle.carried(MOUNT) and (vehicle.frame.land or vehicle.frame.air):
        raise NotUnderstoodError(
            "A vehicle that is pulled gets its movement from its mounts.",
            "Give it no inches, or no mounts.",
            how,
        )


def _numbered(clerk: Clerk, army: Subject, name: str, count: int) -> list[str]:
    """Number men who are alike, carrying on from any of that name on the roster."""

    def highest() -> int:
        units = roster(clerk.state, army.id)
        return highest_number(name, (clerk.lookup.name(it.id) for it in units))

    last = clerk.once("numbered from", highest)
    return [f"{name} {last + n}" for n in range(1, count + 1)]


def _build(clerk: Clerk, army: Subject, name: str, unit: Unit) -> Decision:
    return Decision(
        f"The {unit.kind} {valid_name(name)} joined {army.name}: {figures(unit)}.",
        enlist(clerk, army.id, name, unit),
        warnings=list(doubts(unit)),
        details=army_total(army.id),
    )
