"""The armies of a battle as cards, for a phone and for the table screen."""

from typing import NamedTuple

from cli.app import battles
from cli.app.recent import recent_entries
from commands.legoverse.field import Field
from ledger.legoverse.armies import ARMIES, Unit, oldest_first
from ledger.legoverse.battles import BATTLES, UNDER_WAY, BattleEvent
from ledger.legoverse.turns import WeaponUsed
from ledger.postings import Id
from ledger.state import State
from ledger.store.log import Log


class Side(NamedTuple):
    army: Id | None  # None for the scenery.
    name: str
    player: Id | None
    groups: list[list[Unit]]  # All who are in no squad, and then each squad.
    standing: int
    brought: int


class Latest(NamedTuple):
    entry: int
    words: str
    shots: list[WeaponUsed]


def sides_of(field: Field) -> list[Side]:
    sides = []
    for army in (*field.battle.sides, None):
        units = [it for it in field.units.values() if it.army == army]
        if army or units:
            squads = battles.groups([it for it in units if it.squad])
            groups = [*filter(None, [[it for it in units if not it.squad]]), *squads]
            name, player = (
                (field.called(army), field.state[ARMIES][army]) if army else ("Scenery", None)
            )
            standing = sum(not field.is_destroyed(it) for it in units)
            sides.append(Side(army, name, player, groups, standing, len(units)))
    return sides


def latest_in(field: Field, log: Log) -> Latest | None:
    """Give the newest thing to have happened in a battle, if it was lately."""
    for entry, statement in recent_entries(log, log.length()):
        own = [
            it for it in statement.events if isinstance(it, BattleEvent) and it.battle == field.id
        ]
        if own:
            return Latest(
                entry.number, statement.summary, [it for it in own if isinstance(it, WeaponUsed)]
            )
    return None


def on_the_screen(state: State, log: Log) -> dict[str, object] | None:
    """Give the battle that the room is watching: that of the newest entry, or else the newest under way."""
    head = log.length()
    newest = (event for it in recent_entries(log, head, 1) for event in it.statement.events)
    ids = [it.battle for it in newest if isinstance(it, BattleEvent)] or oldest_first(
        state[UNDER_WAY]
    )
    if not ids or ids[-1] not in state[BATTLES]:
        return None
    field = Field(state, ids[-1])
    return {"field": field, "sides": sides_of(field), "due": battles.next_go(field)}
