"""The builder's forms: what each asks in a child's words, and the commands that it stands for."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from attrs import asdict, evolve

from cli.app.legoverse.drafts import author_for
from cli.app.legoverse.rows import ENLISTING, differences
from cli.web.server.controls import Choice, Control, listed_values, picked_goods, values_in
from cli.web.server.routes import Visit
from commands.engine.clerk import Clerk
from commands.engine.command import Command
from commands.engine.dice import Dice
from commands.engine.notation import within
from commands.legoverse.armies.catalogue import described, listings
from commands.legoverse.armies.copies import careers_left
from commands.legoverse.armies.costs import split_number
from commands.legoverse.armies.edits import ArmyEdit
from commands.legoverse.armies.equipment import Equip
from commands.legoverse.armies.refits import (
    RenameUnit,
    SetLimits,
    SetSquad,
    enlisted,
    has_fought,
    unit_or_squad,
)
from commands.legoverse.armies.veterans import Learn, just_survived
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import form_fields, whole_number
from ledger.base.wording import counted
from ledger.general.people import PLAYERS
from ledger.legoverse.armies import (
    ARMIES,
    BUILDING,
    EQUIPMENT,
    MAN,
    MOUNT,
    SKILL,
    VEHICLE,
    WEAPON,
    Frame,
    Listing,
    Unit,
    oldest_first,
    roster,
)
from ledger.legoverse.battles import limits_of, points_to_spend
from ledger.state.names import SUBJECTS, name_key, name_of

_MOST_OF_ONE = 20
_APART = 4  # Names, between one player's first idea and the next's.
_NAMES = {
    MAN: "Soldier Guard Knight Scout Ranger Pirate Viking Ninja Robot Archer Pilot Raider Wizard",
    VEHICLE: "Truck Tank Buggy Wagon Rover Crawler Chariot Racer Cruiser Digger Hauler",
    BUILDING: "Fort Tower Bunker Castle Barn Keep Outpost",
    "squad": "Alpha Bravo Charlie Delta Echo Falcon Ghost Hawk Iron Jaguar Kestrel Lion Moon",
}
_FIGURES = {
    "sp": ("How many structure points?", (5, 10, 20, 30)),
    "crew": ("How many crew?", (0, 1, 2, 3)),
    "land": ("Inches on land?", (0, 5, 10, 20)),
    "air": ("Inches by air? They cost double", (0, 10, 20, 30)),
    "cargo": ("Cargo, in 2x2 spaces?", (0, 1, 2, 4)),
}
_KIT = {WEAPON: "Weapons", EQUIPMENT: "Equipment", SKILL: "Skills"}


def had(unit: Unit, section: str) -> Counter[str]:
    return Counter(it.key for it in unit.carried(section))


def _choices(edit: ArmyEdit, unit: Unit, section: str) -> dict[str, Choice]:
    """What a unit has is shown with its own numbers, which may be older than the catalogue's."""
    items: dict[str, Listing] = listings(edit.state, section)
    items |= {it.key: it for it in unit.carried(section)}
    return {key: Choice(it.name, it.name, _figures(it)) for key, it in items.items()}


def one_of(edit: ArmyEdit, unit: Unit, section: str, name: str, label: str) -> Control:
    chosen = [it.name for it in unit.carried(section)]
    return Control(name, "chips", label, "", chosen, list(_choices(edit, unit, section).values()))


def some_of(edit: ArmyEdit, unit: Unit, section: str, label: str) -> Control:
    """A vehicle is asked how many of each. So is a man who has several already."""
    held, choices = had(unit, section), _choices(edit, unit, section)
    counted_choices = [
        it._replace(amounts=("1", "2", "3") if held[key] > 1 or not unit.is_man else ())
        for key, it in choices.items()
    ]
    counts = [str(held[key] or "") for key in choices]
    return Control(section, "goods", label, "", [*counts, ""], counted_choices, example="Its name")


def picked(visit: Visit, section: str) -> list[str]:
    names = [str(it) for it in visit.form.getlist(section) if str(it).strip()]
    for goods in picked_goods(visit.form, section):
        number, _, name = goods.partition(" ")
        how_many = f"The number of {name}"
        names += [name] * within(whole_number(number, how_many), 0, _MOST_OF_ONE, how_many)
    return names


def name_box(name: str, value: str) -> Control:
    return Control(name, "text", "Name", values=[value], required=True)


def amount(key: str, label: str, usual: Sequence[int], value: int | None) -> Control:
    choices = [Choice(str(it), str(it)) for it in usual]
    return Control(f"f.{key}", "amount", label, "", listed_values(value), choices)


def optional(
    key: str, label: str, usual: Sequence[int], value: int | None, without: str = "Any"
) -> Control:
    """Ask for an amount that may be left out."""
    control = amount(key, label, usual, value)
    return control._replace(choices=[Choice("", without), *control.choices])


def _figures(item: Listing) -> str:
    *rest, cost = described(item)
    rest += ["heavy"] if item.is_heavy else []
    return "\n".join((cost, ("\n" if item.section == WEAPON else ", ").join(rest))).strip()


class Seen(NamedTuple):
    title: str
    button: str
    controls: list[Control]
    hidden: Sequence[tuple[str, str]] = ()


class ArmyForm(NamedTuple):
    """With no `meant`, its answers are the fields of one command."""

    shown: Callable[[Visit, ArmyEdit], Seen]
    meant: Callable[[Visit, ArmyEdit], Iterable[Command]] | None = None


def _unit_shown(kind: str, visit: Visit, edit: ArmyEdit) -> Seen:
    """Ask for a new unit, or show some that are alike as they are."""
    names = visit.query.getlist("unit")
    units = units_named(edit, names)
    was = units[0] if units else _blank(edit, kind)
    controls = _man_controls(edit, was) if kind == MAN else _frame_controls(edit, was)
    if not units:
        lead = [name_box("f.name", _free(edit, kind))]
        lead += [amount("count", "How many?", (1, 2, 5, 10), 1)] if kind == MAN else []
        return Seen("Add men" if kind == MAN else f"Add a {kind}", "Add", [*lead, *controls])
    if len(units) == 1:
        return Seen(
            names[0], "Change", [name_box("f.name", names[0]), *controls], [("unit", names[0])]
        )
    who = Control(
        "unit", "chips", "Which of them?", "", names, [Choice(it, it) for it in names], True
    )
    return Seen(f"{names[0]} to {names[-1]}", "Change", [who, *controls], [("several", "yes")])


def _unit_meant(kind: str, visit: Visit, edit: ArmyEdit) -> Iterator[Command]:
    state, army = edit.state, name_of(edit.state, edit.army)
    units = units_named(edit, [str(it) for it in visit.form.getlist("unit")])
    if visit.text("several") and not units:
        raise NotUnderstoodError("Which of them?", "Tap at least one.")
    kit = {it.key: picked(visit, it.key) for it in form_fields(ENLISTING[kind]) if it.many}
    values = {"army": army, "name": kind, **kit, **values_in(visit.form, ENLISTING[kind])}
    command = ENLISTING[kind].from_data(values)
    if not units:
        yield command
        return
    was, wanted = units[0], command.unit(_clerk(edit))
    name = name_of(state, was.id)
    is_seasoned = has_fought(state, was) or (wanted.veteran and just_survived(state, was))
    learnt = [it for it in wanted.carried(SKILL) if is_seasoned and it.key not in had(was, SKILL)]
    kit_without = tuple(it for it in wanted.kit if it not in learnt)
    wanted = evolve(wanted, kit=kit_without, veteran=wanted.veteran or was.veteran)
    yield from differences(state, units, wanted)
    yield from (Learn(army, name_of(state, it.id), skill.name) for it in units for skill in learnt)
    if visit.text("f.name") not in (None, name):
        yield RenameUnit(army, name, command.name)


def _man_controls(edit: ArmyEdit, man: Unit) -> list[Control]:
    squads = list(dict.fromkeys(it.squad for it in roster(edit.state, edit.army) if it.squad))
    new_squad = _free(edit, "squad")
    choices = [*(Choice(it, it) for it in squads), Choice(new_squad, new_squad, "a new squad")]
    labels = dict(_KIT)
    if has_fought(edit.state, man):
        points = points_to_spend(edit.state, man.id)
        labels[SKILL] += f". {name_of(edit.state, man.id)} has {counted(points, 'point')} to spend"
    veteran = Control(
        "f.veteran", "tick", "A veteran", "He earns skills, but if he falls he is gone."
    )
    return [
        one_of(edit, man, MAN, "f.type", "What type?")._replace(required=True),
        *(some_of(edit, man, section, label) for section, label in labels.items()),
        one_of(edit, man, MOUNT, "f.mount", "What does he ride?"),
        Control("f.squad", "chips", "In a squad?", "", listed_values(man.squad), choices),
        *([] if man.veteran else [veteran]),
    ]


def _frame_controls(edit: ArmyEdit, unit: Unit) -> list[Control]:
    frame = asdict(unit.frame or Frame())
    if unit.kind == BUILDING:
        label = "How many structure points? With none, nothing can knock it down"
        return [optional("sp", label, (10, 20, 40), frame["sp"], without="None")]
    sp, *rest = (amount(key, *asked, frame[key]) for key, asked in _FIGURES.items())
    return [
        sp._replace(required=True),
        *rest,
        some_of(edit, unit, WEAPON, "Weapons"),
        some_of(edit, unit, MOUNT, "Is it pulled? Then it has no inches of its own"),
    ]


def _kit_shown(visit: Visit, edit: ArmyEdit) -> Seen:
    squad = visit.query.get("squad", "")
    men = unit_or_squad(_clerk(edit), edit.state[SUBJECTS][edit.army], squad)[1]
    owners = Counter(it for man in men for it in {it.name for it in man.kit if it.section != MAN})
    drops = [Choice(name, name, f"{n} of {len(men)}") for name, n in sorted(owners.items())]
    nobody = evolve(men[0], kit=())
    controls = [
        one_of(edit, nobody, section, f"f.{section}", f"{label} for each")._replace(many=True)
        for section, label in _KIT.items()
    ]
    controls.append(one_of(edit, nobody, MOUNT, "f.mount", "A new mount for each"))
    controls += [Control("f.drop", "chips", "Take away", choices=drops, many=True)] if drops else []
    return Seen(f"Equip all of {squad}", "Equip them", controls, [("f.unit", squad)])


def _kit_meant(visit: Visit, edit: ArmyEdit) -> Iterator[Command]:
    if len(values := values_in(visit.form, Equip)) > 1:
        yield Equip.from_data({**values, "army": name_of(edit.state, edit.army)})


def _squad_shown(visit: Visit, edit: ArmyEdit) -> Seen:
    squad, state = visit.query.get("squad"), edit.state
    men = {name_of(state, it.id): it for it in roster(state, edit.army) if it.is_man}
    choices = [Choice(name, name, it.squad or "") for name, it in men.items()]
    members = [name for name, it in men.items() if squad and it.squad == squad]
    name = name_box("f.name", squad or _free(edit, "squad"))
    who = Control("f.men", "chips", "Who is in it?", "", members, choices, many=True)
    return Seen(squad or "Make a squad", "Done", [name, who], [("squad", squad or "")])


def _squad_meant(visit: Visit, edit: ArmyEdit) -> Iterator[Command]:
    army, old = name_of(edit.state, edit.army), visit.text("squad")
    command = SetSquad.from_data({"army": army, **values_in(visit.form, SetSquad)})
    if not (old or command.men):
        raise NotUnderstoodError("Who is in it?", "Tap at least one man.")
    if old:
        yield SetSquad(army, old)
    if command.men:  # Another squad of this name keeps its men.
        yield command.replace(join=True)


def _limits_shown(visit: Visit, edit: ArmyEdit) -> Seen:
    now = limits_of(edit.state, edit.army)
    skills = listed_values(now.one_skilled_in_five)
    controls = [
        optional("budget", "Most points for the army", (50, 100, 200), now.budget),
        optional("points_per_man", "Most points for one man", (10, 15), now.points_per_man),
        optional("points_per_five", "Most points for five men", (50, 75), now.points_per_five),
        optional(
            "heavy_per_squad", "Most heavy weapons in a squad", (0, 1, 2), now.heavy_per_squad
        ),
        optional("artifacts_per_side", "Most artifacts", (0, 1, 2), now.artifacts_per_side),
        Control("f.one_skilled_in_five", "tick", "Only one man in five has skills", values=skills),
    ]
    return Seen("Limits", "Set the limits", controls, [("command", SetLimits.words)])


def _copy_shown(visit: Visit, edit: ArmyEdit) -> Seen:
    state = edit.state
    players = (it for it in oldest_first(state[PLAYERS]) if author_for(visit.user, it))
    owners = [name_of(state, it) for it in players]
    whose = Control(
        "f.player", "chips", "Whose is it?", "", owners[:1], [Choice(it, it) for it in owners]
    )
    name = name_box("f.name", f"{name_of(state, edit.army)} 2")
    veterans = " ".join(careers_left(state, roster(state, edit.army)))
    controls = [name._replace(help=veterans), whose._replace(required=True)]
    return Seen("Copy the army", "Copy it", controls, [("command", "army copy")])


def _clerk(edit: ArmyEdit) -> Clerk:
    return Clerk(edit.state, 0, Dice())


def units_named(edit: ArmyEdit, names: Sequence[str]) -> list[Unit]:
    return [enlisted(_clerk(edit), edit.state[SUBJECTS][edit.army], it) for it in names]


def _blank(edit: ArmyEdit, kind: str) -> Unit:
    """Give what a new unit's form begins as."""
    frame = {VEHICLE: Frame(sp=10, crew=1, land=10), BUILDING: Frame(sp=20)}.get(kind)
    kit = () if frame else (next(iter(listings(edit.state, MAN).values())),)
    return Unit(id="", army=edit.army, kind=kind, kit=kit, frame=frame)


def _free(edit: ArmyEdit, kind: str) -> str:
    """Suggest a name that no army has. Each player's ideas differ, since drafts cannot see each other."""
    state, names = edit.state, _NAMES[kind].split()
    nth = oldest_first(state[PLAYERS]).index(state[ARMIES][edit.army])
    start = nth * _APART % len(names)
    units = (it for army in state[ARMIES] for it in roster(state, army))
    taken = (it.squad or "" if kind == "squad" else name_of(state, it.id) for it in units)
    used = {name_key(name) for it in taken for name in (it, split_number(it)[0])}
    ideas = chain(names[start:], names[:start], (f"{names[start]} No{n}" for n in count(2)))
    return next(it for it in ideas if name_key(it) not in used)


FORMS = {
    **{it: ArmyForm(partial(_unit_shown, it), partial(_unit_meant, it)) for it in ENLISTING},
    "kit": ArmyForm(_kit_shown, _kit_meant),
    "squad": ArmyForm(_squad_shown, _squad_meant),
    "limits": ArmyForm(_limits_shown),
    "copy": ArmyForm(_copy_shown),
}
