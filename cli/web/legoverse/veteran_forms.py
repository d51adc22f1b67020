"""The builder's forms for a career: what a survivor may have of a battle, and a move to another army."""

from collections.abc import Iterator

from cli.web.legoverse.army_forms import ArmyForm, Seen, name_box, units_named
from cli.web.server.controls import Choice, Control
from cli.web.server.routes import Visit
from commands.engine.command import Command
from commands.legoverse.armies.catalogue import described, listings
from commands.legoverse.armies.costs import must_start_modestly
from commands.legoverse.armies.edits import ArmyEdit
from commands.legoverse.armies.veterans import (
    AddVeteran,
    Learn,
    Plunder,
    Transfer,
    just_survived,
    spoils,
)
from ledger.base.errors import StaleError
from ledger.base.wording import counted
from ledger.legoverse.armies import ARMIES, SKILL, Unit, oldest_first
from ledger.legoverse.battles import FIGHTERS, points_to_spend
from ledger.state.names import name_key, name_of
from ledger.state.records import State


def points_in_reach(state: State, man: Unit) -> int:
    """Give what a veteran has to spend, or what a survivor would have as one."""
    field = None if man.veteran else just_survived(state, man)
    return (
        state[FIGHTERS.of(field.id)][man.id].men_killed if field else points_to_spend(state, man.id)
    )


def _rewards_shown(visit: Visit, edit: ArmyEdit) -> Seen:
    name, state = visit.query.get("unit", ""), edit.state
    [man] = units_named(edit, [name])
    points, field = points_in_reach(state, man), just_survived(state, man)
    known = {it.key for it in man.carried(SKILL)}
    skills = [
        Choice(it.name, it.name, ", ".join(described(it)))
        for key, it in listings(state, SKILL).items()
        if key not in known and it.cost <= points
    ]
    plunder = [
        Choice(it.name, it.name, f"from {field.name(victim)}")
        for field in filter(None, [field])
        for it, victim in spoils(field).values()
    ]
    purse = f"{name} has {counted(points, 'point')} to spend{'' if skills else ', too few for a skill'}."
    risk = "" if man.veteran else _promotion(name, man)
    controls = [Control("skill", "chips", "Skills", purse + risk, choices=skills, many=True)]
    controls += [Control("plunder", "chips", "Plunder", choices=plunder, many=True)] * bool(plunder)
    title, button = (
        (name, "Reward him") if man.veteran else (f"Make {name} a veteran", "Promote him")
    )
    return Seen(title, button, controls, [("unit", name)])


def _promotion(name: str, man: Unit) -> str:
    if breach := next(iter(must_start_modestly(name, man)), None):
        return f" {breach.cause} That is too dear for a new veteran, so go back and change his kit first."
    return " If a veteran falls, he is gone. Tap Finished on the next page, before he fights again."


def _rewards_meant(visit: Visit, edit: ArmyEdit) -> Iterator[Command]:
    army, name = name_of(edit.state, edit.army), visit.text("unit") or ""
    [man] = units_named(edit, [name])
    if not man.veteran:
        yield AddVeteran(army, name)
    yield from (Learn(army, name, str(it)) for it in visit.form.getlist("skill") if it)
    field = just_survived(edit.state, man)
    for item in map(str, filter(None, visit.form.getlist("plunder"))):
        if not (field and (found := spoils(field).get(name_key(item)))):
            raise StaleError(f"The {item} has been taken already.", "Choose something else.")
        yield Plunder(army, name, item, from_=field.name(found[1]))


def other_armies(state: State, army: str) -> list[str]:
    own = (it for it in oldest_first(state[ARMIES]) if state[ARMIES][it] == state[ARMIES][army])
    return [name_of(state, it) for it in own if it != army]


def _move_shown(visit: Visit, edit: ArmyEdit) -> Seen:
    name, armies = visit.query.get("unit", ""), other_armies(edit.state, edit.army)
    choices, kept = [Choice(it, it) for it in armies], "He takes all that he has earned."
    to = Control("f.to", "chips", "To which army?", kept, armies[:1], choices, required=True)
    hidden = [("command", Transfer.words), ("f.man", name)]
    return Seen(f"Move {name}", "Move him", [to, name_box("f.name", name)], hidden)


FORMS = {"rewards": ArmyForm(_rewards_shown, _rewards_meant), "move": ArmyForm(_move_shown)}
