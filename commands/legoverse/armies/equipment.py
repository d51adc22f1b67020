"""Change what units are made of: a man's kit, a squad's, or a vehicle's figures."""

from collections.abc import Iterator, Sequence

from attrs import evolve, fields_dict

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision
from commands.legoverse.armies.catalogue import figure
from commands.legoverse.armies.costs import figures, must_start_modestly, worked_out
from commands.legoverse.armies.enlistment import ARMY, kit_of, must_differ, must_have_one_drive
from commands.legoverse.armies.limits import alike, army_total, doubts_of
from commands.legoverse.armies.refits import (
    enlisted,
    has_fought,
    lacking,
    must_serve,
    units_or_squads,
)
from commands.legoverse.battlefield import UNIT
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option, quoted
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import (
    EQUIPMENT,
    MAN,
    MOUNT,
    SKILL,
    WEAPON,
    Frame,
    Listing,
    Unit,
    UnitChanged,
)
from ledger.legoverse.battles import LEARNED
from ledger.state.names import Subject, name_key, name_of
from ledger.state.records import State


@form(
    "army equip", example="army equip Reds Rex --weapon Sword --drop Club", access=Access.ATTESTED
)
class Equip(Command):
    """Change the kit or mount of a man, a vehicle or every man in a squad."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    unit: str = argument("The man, vehicle or squad.", suggests=UNIT)
    weapon: Sequence[str] = option("A weapon to add.", offers=("weapon",), default=())
    equipment: Sequence[str] = option(
        "Equipment to add to a man.", offers=("equipment",), default=()
    )
    skill: Sequence[str] = option("A skill to add to a man.", offers=("skill",), default=())
    drop: Sequence[str] = option("Something to take away.", default=(), metavar="ITEM")
    mount: Sequence[str] = option(
        "A man's mount, in place of any that he has, or one more to pull a vehicle.",
        offers=("mount",),
        default=(),
    )
    type: str | None = option("A man's type from now on.", offers=("man",), default=None)
    also: Sequence[str] = option(
        "Another unit or squad to change alike.", default=(), metavar="UNIT", suggests=UNIT
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        units = units_or_squads(clerk, army, (self.unit, *self.also))
        if not (self._is_for_men or self.weapon or self.drop or self.mount):
            raise NotUnderstoodError(
                "Nothing would change.",
                "Give --weapon, --equipment, --skill, --mount, --type or --drop.",
            )
        _must_have(state, units, self.drop)
        changes = {it: self._equipped(clerk, it) for it in units}
        decision = _refitted(state, army, changes)
        if not (self.drop and clerk.is_under("skills kept")):
            return decision
        lost = (it for was, now in changes.items() for it in _must_keep_skills(state, was, now))
        return decision._replace(breaches=[*decision.breaches, *lost])

    @property
    def _is_for_men(self) -> bool:
        return bool(self.equipment or self.skill or self.type is not None)

    def _equipped(self, clerk: Clerk, was: Unit) -> Unit:
        name = name_of(clerk.state, was.id)
        if not was.fights or (not was.is_man and self._is_for_men):
            raise NotUnderstoodError(
                f"{name} is a {was.kind}.",
                "A man may have any kit, and a vehicle weapons and mounts.",
            )
        if was.is_man and len(self.mount) > 1:
            raise NotUnderstoodError(f"{name} can ride only one mount.", "Give --mount once.")
        added = [
            *kit_of(clerk, MAN, [] if self.type is None else [self.type]),
            *kit_of(clerk, WEAPON, self.weapon),
            *kit_of(clerk, EQUIPMENT, self.equipment),
            *kit_of(clerk, SKILL, self.skill),
            *kit_of(clerk, MOUNT, self.mount),
        ]
        kept = _gear(was)
        for text in self.drop:  # In a squad, from those who have it.
            if item := next((it for it in kept if it.key == name_key(text)), None):
                kept.remove(item)
        replaced = {MAN, MOUNT} & {it.section for it in added} if was.is_man else set()
        kit = [it for it in (*was.carried(MAN), *kept) if it.section not in replaced]
        now = worked_out(evolve(was, kit=(*kit, *added)))
        must_have_one_drive(now, "Take its inches away first: `army rebuild --land 0 --air 0`.")
        return now


@form("army rebuild", example="army rebuild Reds Truck --sp 20 --crew 3", access=Access.ATTESTED)
class Rebuild(Command):
    """Change a vehicle's figures, or a building's. Those that are left out stay as they are."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    unit: str = argument("The vehicle or building.", suggests=UNIT)
    sp: int | None = option(
        "Structure points. With 0, a building is indestructible.", default=None, metavar="N"
    )
    crew: int | None = option("Crew members.", default=None, metavar="N")
    cargo: int | None = option("2x2 spaces of cargo.", default=None, metavar="N")
    land: int | None = option("Inches a turn on land.", default=None, metavar="N")
    air: int | None = option("Inches a turn by air.", default=None, metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        was = enlisted(clerk, army, self.unit)
        told = {key: it for key, it in self.data().items() if key in fields_dict(Frame)}
        if not told:
            raise NotUnderstoodError(
                "Nothing would change.", "Give --sp, --crew, --cargo, --land or --air."
            )
        if was.frame is None or not (was.fights or told.keys() == {"sp"}):
            raise NotUnderstoodError(
                f"{name_of(state, was.id)} is a {was.kind}.",
                "A vehicle has all these figures, a building only --sp, and a man none.",
            )
        for key, value in told.items():
            figure(value, f"--{key}", least=int(key == "sp" and was.fights))
        frame = evolve(was.frame, **told)
        now = worked_out(evolve(was, frame=evolve(frame, sp=frame.sp or None)))
        must_have_one_drive(now, "Take its mounts away first, with `army equip --drop`.")
        return _refitted(state, army, {was: now})


def _gear(unit: Unit) -> list[Listing]:
    return [it for it in unit.kit if it.section != MAN]


def _must_have(state: State, units: Sequence[Unit], dropped: Sequence[str]) -> None:
    """At least one of the units must have as many of an item as are dropped."""
    owner = listed(it.name for it in alike(state, units))
    for text in dropped:
        key = name_key(text)
        most = max(sum(it.key == key for it in _gear(unit)) for unit in units)
        if most < sum(name_key(it) == key for it in dropped):
            rest = [it for unit in units for it in _gear(unit) if it.key != key]
            raise lacking(rest, text, f"{owner} have" if units[1:] else f"{owner} has")


def _refitted(state: State, army: Subject, changes: dict[Unit, Unit]) -> Decision:
    told = (
        f"{it.name} of {army.name} {'are refitted, each' if it.units[1:] else 'is refitted'}: "
        f"{figures(it.each)}."
        for it in alike(state, changes.values())
    )
    return Decision(
        " ".join(told),
        [UnitChanged(it) for it in changes.values()],
        [it for was, now in changes.items() for it in _must_be_allowed(state, was, now)],
        doubts_of(state, list(changes.values()), is_named=len(changes) > 1),
        army_total(army.id),
    )


def _must_be_allowed(state: State, was: Unit, now: Unit) -> Iterator[Breach]:
    name = name_of(state, was.id)
    yield from must_serve(state, was)
    yield from must_differ(name, now)
    if has_fought(state, was):
        yield from must_earn_skills(state, was, now)
    if was.veteran and now.cost > was.cost:
        yield from must_start_modestly(name, now)


def _must_keep_skills(state: State, was: Unit, now: Unit) -> Iterator[Breach]:
    kept = {it.key for it in now.carried(SKILL)}
    for it in was.carried(SKILL):
        if it.key not in kept and it.key in state[LEARNED.of(was.id)]:
            cause = f"{name_of(state, was.id)} would lose {it.name}, and the {counted(it.cost, 'point')} spent on it."
            yield Breach(
                "skill-earned", cause, "Veterans, he keeps what he has earned.", "Let him keep it"
            )


def must_earn_skills(state: State, was: Unit, now: Unit) -> Iterator[Breach]:
    known = {it.key for it in was.carried(SKILL)}
    if new := [it.name for it in now.carried(SKILL) if it.key not in known]:
        name, army = name_of(state, was.id), name_of(state, was.army or "")
        yield Breach(
            "skill-unearned",
            f"{name} would gain {listed(new)} without spending points.",
            "Veterans, after his first battle his kills are his only way to a skill.",
            "Let him learn it with points that he has earned",
            how=f"`veteran learn {' '.join(map(quoted, (army, name, new[0])))}` does that",
        )
