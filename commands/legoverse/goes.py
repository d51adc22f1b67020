"""Whose go it is: the phases in order, and within each the sides by turns."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from commands.engine.clerk import Clerk
from commands.engine.command import Draft
from commands.legoverse.battlefield import (
    Battlefield,
    battles_in_play,
    must_be_here,
    must_be_under_way,
)
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import quoted
from ledger.base.wording import listed
from ledger.legoverse.armies import WEAPON, Listing, Unit
from ledger.legoverse.turns import HAND_TO_HAND, MOVEMENT, PHASES, SHOOTING, GoTaken, SidePassed
from ledger.log.postings import Id
from ledger.state.names import name_key
from ledger.state.records import State

VERBS = {MOVEMENT: "move", SHOOTING: "shoot", HAND_TO_HAND: "strike"}
_NAMES_SHOWN = 8
_OUT_OF_TURN = "out-of-turn"


def phase_of(weapon: Listing) -> str:
    return SHOOTING if weapon.range else HAND_TO_HAND


def group_of(unit: Unit) -> str:
    """Give what takes a go: a squad, or a unit by itself."""
    return f"{unit.army}/{name_key(unit.squad)}" if unit.squad else unit.id


def has_moved(field: Battlefield, unit: Unit) -> bool:
    return any(id == unit.id for id, _ in field.turn.moves)


def used_by(field: Battlefield, unit: Unit) -> list[str]:
    return [key for id, key in field.turn.attacks if id == unit.id]


def ready_weapons(field: Battlefield, unit: Unit, phase: str) -> list[Listing]:
    """Give the weapons that a unit may still use: any one for a man, and each once for a vehicle."""
    used = used_by(field, unit)
    if unit.is_man and (used or unit.id in field.turn.dodged):
        return []
    ready = []
    for weapon in unit.carried(WEAPON):
        if weapon.key in used:
            used.remove(weapon.key)
        elif phase_of(weapon) == phase:
            ready.append(weapon)
    return ready


def waiting(field: Battlefield, army: Id, phase: str) -> list[Unit]:
    """Give a side's units that could begin a go in a phase."""
    gone = {group for _, group in _goes(field, phase)}
    return [it for it in _able(field, army, phase) if group_of(it) not in gone]


def still_going(field: Battlefield) -> list[Unit]:
    """Give those who have yet to act in the go that was taken last."""
    return [
        it
        for army, group in field.turn.goes[-1:]
        for it in _able(field, army, field.turn.phase)
        if group_of(it) == group
    ]


def may_yet_act(field: Battlefield, army: Id, phase: str) -> list[Unit]:
    """Give all of a side's units that have not had their chance in a phase."""
    going = still_going(field) if field.turn.phase == phase else []
    return [*(it for it in going if it.army == army), *waiting(field, army, phase)]


def whose_go(field: Battlefield, phase: str) -> Id | None:
    """Give the next side that has somebody waiting, after the one that went last."""
    order, goes = field.order, _goes(field, phase)
    start = order.index(goes[-1][0]) + 1 if goes and goes[-1][0] in order else 0
    return next((it for it in (*order[start:], *order[:start]) if waiting(field, it, phase)), None)


def phase_in_play(field: Battlefield) -> str | None:
    """Give the first phase in which anyone has a go left."""
    return next((it for it in PHASES if not is_past(field, it) and whose_go(field, it)), None)


def take_go(
    clerk: Clerk, field: Battlefield, unit: Unit, phase: str, own: list[Breach]
) -> tuple[Draft, list[Breach]]:
    """Begin or carry on a unit's go. Its `own` breaches are those of the act itself."""
    if not (unit.fights and unit.army):
        raise NotUnderstoodError(f"{field.name(unit)} is a building.", "Name a man or a vehicle.")
    draft = Draft(field.state)
    draft.add(*_passes_carried_on(field, unit, phase))
    now = Battlefield(draft.state, field.id) if draft.events else field
    hindrances = [*must_be_under_way(now)] or [*must_be_here(now, unit)] or [*must_have_begun(now)]
    go = (unit.army, group_of(unit))
    carries_on = _goes(now, phase)[-1:] == (go,)
    breaches = [*hindrances, *own]
    if not hindrances:
        breaches += _must_be_in_turn(now, unit, phase, carries_on=carries_on, acted=bool(own))
    # A correction that takes away a go, or brings a unit back, leaves a go that nobody took. That puts
    # no later one out of turn, as a change of initiative would.
    order = list(field.turn.order)
    if clerk.once("order", lambda: order) == order and not clerk.judges_afresh(_OUT_OF_TURN):
        breaches = [it for it in breaches if it.rule != _OUT_OF_TURN]
    if not carries_on and not is_past(now, phase):
        draft.add(GoTaken(field.id, *go, phase))
    return draft, breaches


def goes_lost(field: Battlefield, army: Id | None, phase: str | None) -> str | None:
    """Say what the other sides lose if one side acts in a phase, or with None to the next turn."""
    if field.battle.ended_by or not field.turn.number:
        return None
    # Men who are out of reach never strike, so a turn mostly ends with such goes left.
    ended = [it for it in PHASES[: PHASES.index(phase or HAND_TO_HAND)] if not is_past(field, it)]
    lost = [(side, it, may_yet_act(field, side, it)) for it in ended for side in field.order]
    if phase == field.turn.phase:  # A go ends as soon as somebody else acts.
        lost += [(side, phase, still_going(field)) for side, _ in field.turn.goes[-1:]]
    losses = [
        f"{field.called(side)} have yet to {VERBS[it]} ({_some(field, left)})"
        for side, it, left in lost
        if side != army and left
    ]
    return f"{listed(losses)}. Going on takes that away, for this turn." if losses else None


def must_have_begun(field: Battlefield) -> Iterator[Breach]:
    if not field.turn.number:
        yield Breach(
            "no-initiative",
            "Nobody has rolled for initiative yet.",
            "Game turn, initiative comes first.",
            "Roll for it first",
            how=f"Begin the turn with `battle turn{_which(field)}`",
        )


def prompt(field: Battlefield) -> Iterator[str]:
    """Say what may happen next."""
    if field.battle.ended_by:
        return
    if not field.turn.number:
        yield f"Deploy, then roll for initiative with `battle turn{_which(field)}`."
        return
    if going := still_going(field):
        yield f"Still to {VERBS[field.turn.phase]} in this go: {_some(field, going)}."
    phase = phase_in_play(field)
    if phase and (army := whose_go(field, phase)):
        who = _some(field, waiting(field, army, phase))
        yield f"Turn {field.turn.number}, {phase}: {field.called(army)} to {VERBS[phase]} ({who})."
    elif not going:
        begin = f"`battle turn{_which(field)}`"
        yield f"Turn {field.turn.number} has no more goes. Begin the next with {begin}."


def what_next(field: Battlefield) -> Callable[[State], list[str]]:
    return lambda after: [f"  {line}" for line in prompt(Battlefield(after, field.id))]


def _goes(field: Battlefield, phase: str) -> tuple[tuple[Id, str], ...]:
    return field.turn.goes if field.turn.phase == phase else ()


def is_past(field: Battlefield, phase: str) -> bool:
    return PHASES.index(phase) < PHASES.index(field.turn.phase)


def _able(field: Battlefield, army: Id, phase: str) -> list[Unit]:
    if army not in field.standing or (army, phase) in field.turn.passes:
        return []
    if phase == MOVEMENT:
        return [it for it in field.survivors(army) if it.move and not has_moved(field, it)]
    return [it for it in field.survivors(army) if ready_weapons(field, it, phase)]


def _passes_carried_on(field: Battlefield, unit: Unit, phase: str) -> list[SidePassed]:
    """Let "you go first" hold when the table skips a phase in which nobody had acted."""
    skipped = phase_in_play(field) if field.turn.passes else None
    if not skipped or _goes(field, skipped) or PHASES.index(skipped) >= PHASES.index(phase):
        return []
    return [
        SidePassed(field.id, army, field.turn.number, phase)
        for army in takewhile(lambda it: it != unit.army, field.order)
        if (army, skipped) in field.turn.passes and (army, phase) not in field.turn.passes
    ]


def _must_be_in_turn(
    field: Battlefield, unit: Unit, phase: str, *, carries_on: bool, acted: bool
) -> Iterator[Breach]:
    by_turns = "Game turn, the sides take turns, a unit or a squad at a time."
    next_turn = "Wait for the next turn"
    if is_past(field, phase):
        yield Breach(
            "phase-over",
            f"It is too late to {VERBS[phase]}: turn {field.turn.number} has reached {field.turn.phase}.",
            "Game turn, movement, then all shooting, then hand to hand.",
            next_turn,
            how=f"Begin the next turn with `battle turn{_which(field)}`",
        )
    elif (unit.army, phase) in field.turn.passes:
        cause = f"{field.called(unit.army or '')} have passed in this turn's {phase}."
        yield Breach("side-passed", cause, "Game turn, a pass holds for the phase.", next_turn)
    elif carries_on:
        return
    elif any(group == group_of(unit) for _, group in _goes(field, phase)):
        if not acted:
            who = f"The squad {unit.squad}" if unit.squad else field.name(unit)
            yield Breach("go-taken", f"{who} has had its go at {phase}.", by_turns, next_turn)
    elif (army := whose_go(field, phase)) not in (None, unit.army) and army:
        when = "" if phase == phase_in_play(field) else f" --phase {phase}"
        yield Breach(
            _OUT_OF_TURN,
            f"It is the go of {field.called(army)} to {VERBS[phase]}, not of {field.name(unit)}.",
            by_turns,
            "Wait for their go",
            how=f"Record their go or `battle pass {quoted(field.called(army))}{when}{_which(field)}`",
        )


def _which(field: Battlefield) -> str:
    """Name the battle in a suggested command, if another is under way too."""
    is_alone = all(it == field.id for it in battles_in_play(field.state))
    return "" if is_alone else f" --battle {quoted(field.called(field.id))}"


def _some(field: Battlefield, units: list[Unit]) -> str:
    """Name units, with a squad in place of its men if more than one group is among them."""
    many = len({group_of(it) for it in units}) > 1
    names = list(
        dict.fromkeys(f"squad {it.squad}" if it.squad and many else field.name(it) for it in units)
    )
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names) if more < 2 else listed([*names[:_NAMES_SHOWN], f"{more} more"])
