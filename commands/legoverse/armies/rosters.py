"""Reports on armies as they stand, and on a battle in play."""

from collections.abc import Callable, Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import StateReport
from commands.legoverse.armies.enlistment import ARMY
from commands.legoverse.armies.limits import Alike, against_limits, alike, doubts_of, total
from commands.legoverse.battlefield import Battlefield, battles_in_play
from commands.legoverse.goes import has_moved, prompt, used_by
from ledger.base.answers import Answer, Section, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, argument, form, option
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import (
    ARMIES,
    BUILDING,
    SKILL,
    VEHICLE,
    WEAPON,
    Unit,
    oldest_first,
    roster,
)
from ledger.legoverse.battles import KILLS
from ledger.state.records import State

_MEASURES: dict[str, Callable[[Unit], int]] = {
    "points": lambda it: it.cost,
    "men": lambda it: it.is_man,
    "vehicles": lambda it: it.kind == VEHICLE,
    "buildings": lambda it: it.kind == BUILDING,
    "hit points": lambda it: (it.points or 0) * it.is_man,
    "structure points": lambda it: (it.points or 0) * (not it.is_man),
    "ranged weapons": lambda it: sum(bool(each.range) for each in it.carried(WEAPON)),
    "hand weapons": lambda it: sum(not each.range for each in it.carried(WEAPON)),
    "heavy weapons": lambda it: sum(each.is_heavy for each in it.kit),
    "artifacts": lambda it: sum(each.artifact for each in it.kit),
    "skilled men": lambda it: bool(it.carried(SKILL)),
    "veterans": lambda it: it.veteran,
}


@form("army list", example="army list", access=Access.PLAYERS)
class ListArmies(StateReport):
    """List the armies, with their players and costs."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        called, rows = clerk.lookup.name, []
        for army in oldest_first(state[ARMIES]):
            units = roster(state, army)
            cost = sum(it.cost for it in units)
            rows.append((called(army), called(state[ARMIES][army]), len(units), cost))
        empty = "No armies yet. Start one with `army add`."
        return Answer([Table(("army", "player", "units", "cost"), rows, empty=empty)])


@form("army roster", example="army roster Reds", access=Access.PLAYERS)
class Roster(StateReport):
    """Show an army's units, with each cost worked out."""

    army: str = argument("The army.", suggests=ARMY)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        army, called = clerk.find(self.army, "army").id, clerk.lookup.name
        units = roster(state, army)
        return Answer(
            [
                f"{called(army)}, played by {called(state[ARMIES][army])}: {total(state, army)}.",
                Table(
                    ("unit", "squad", "move", "hp_or_sp", "made_of", "each", "count", "cost"),
                    [_line(it) for it in alike(state, units)],
                    empty="Add to it with `army man` or `army vehicle`.",
                ),
                *against_limits(state, army),
                *doubts_of(state, units),
            ]
        )


@form("army compare", example="army compare Reds Blues", access=Access.PLAYERS)
class Compare(StateReport):
    """Set armies side by side, to see whether a battle would be fair."""

    armies: Sequence[str] = argument("Two or more armies.", metavar="ARMY", suggests=ARMY)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        ids = dict.fromkeys(clerk.find(name, "army").id for name in self.armies)
        if len(ids) < 2:
            raise NotUnderstoodError("There is nothing to compare.", "Name two or more armies.")
        rosters = {clerk.lookup.name(id): roster(state, id) for id in ids}
        rows = [
            (what, *(sum(map(measure, units)) for units in rosters.values()))
            for what, measure in _MEASURES.items()
        ]
        costs = {name: sum(it.cost for it in units) for name, units in rosters.items()}
        dearest = max(costs, key=costs.__getitem__)
        behind = [
            f"{name} by {counted(costs[dearest] - cost, 'point')}"
            for name, cost in costs.items()
            if cost < costs[dearest]
        ]
        verdict = f"{dearest} outweigh {listed(behind)}." if behind else "They are evenly matched."
        return Answer([Table(("measure", *rosters), rows), verdict])


@form("battle status", example="battle status", access=Access.PLAYERS)
class BattleStatus(StateReport):
    """Say whose go it is, and who is still standing."""

    name: str | None = argument(
        "The battle. Default: all that are under way.", default=None, suggests=("battle",)
    )
    battle: str | None = option(
        "The same as NAME.", default=None, metavar="NAME", suggests=("battle",)
    )

    def answer(self, state: State, clerk: Clerk) -> Answer:
        named = [clerk.find(it, "battle").id for it in (self.name, self.battle) if it is not None]
        fields = [
            Battlefield(state, id, clerk.lookup.name)
            for id in dict.fromkeys(named) or battles_in_play(state)
        ]
        sections = [section for field in fields for section in _status(field)]
        return Answer(sections or ["No battle is under way. Begin one with `battle start`."])


def _line(units: Alike) -> tuple[object, ...]:
    it, count = units.each, len(units.units)
    name = units.name + (" (veteran)" if it.veteran else "")
    return name, it.squad, it.move, it.points, it.working, it.cost, count, count * it.cost


def _status(field: Battlefield) -> Iterator[Section]:
    sides = field.battle.sides
    yield f"{field.called(field.id)}: {' against '.join(map(field.called, sides))}."
    yield f"It is over: {field.result()}." if field.battle.ended_by else ""
    yield from prompt(field)
    gone = () if field.battle.ended_by else field.battle.conceded
    standing = [
        it for it in field.units.values() if not (field.is_destroyed(it) or it.army in gone)
    ]
    yield Table(
        ("army", "unit", "squad", "left", "of", "move", "weapons", "kills", "this_turn", "honours"),
        [_row(field, it) for it in standing],
        "Still standing",
        "Nobody is standing.",
    )
    for army in (*sides, None):
        lost = [it for it in field.units.values() if it.army == army and field.is_destroyed(it)]
        if lost:
            who = f"{field.called(army)} have lost" if army else "In ruins:"
            yield f"{who} {listed(map(field.name, lost))}."
        if army and army in field.battle.conceded:
            yield f"{field.called(army)} have conceded."


def _row(field: Battlefield, unit: Unit) -> tuple[object, ...]:
    done = {
        "moved": has_moved(field, unit),
        "dodged": unit.id in field.turn.dodged,
        "attacked": bool(used_by(field, unit)),
    }
    return (
        unit.army and field.called(unit.army),
        field.name(unit),
        unit.squad,
        field.points_left(unit),
        unit.points,
        unit.move if unit.fights else None,
        ", ".join(it.name for it in unit.carried(WEAPON)),
        field.state.balance(KILLS, unit.id, field.id) or None,
        ", ".join(word for word, did in done.items() if did),
        ", ".join(unit.honours),
    )
