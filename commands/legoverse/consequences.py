"""What a correction does to battles and armies."""

from collections.abc import Iterator
from decimal import Decimal

from commands.corrections.consequences import Consequences
from commands.engine.receipts import Difference
from commands.legoverse.battlefield import Battlefield
from ledger.legoverse.armies import UNITS, UnitChanged, UnitDismissed, UnitEnlisted, army_cost
from ledger.legoverse.battles import BATTLES, BattleEnded, VeteranFell, VeteranTransferred
from ledger.log.events import Event
from ledger.log.postings import Id
from ledger.state.records import State


def changed_battles(it: Consequences) -> Iterator[str]:
    ended = (event.battle for event in it.events if isinstance(event, BattleEnded))
    return it.endings(dict.fromkeys(ended), _result)


def changed_costs(it: Consequences) -> Iterator[Difference]:
    """An army's cost is no posting, and a copy's may change with no change in its summary."""
    for army in dict.fromkeys(filter(None, map(_army_changed_by, it.events))):
        was, now = (Decimal(army_cost(state, army)) for state in (it.before, it.after))
        if was != now:
            yield Difference(it.name(army), "army points", was, now)


def points_label(it: Consequences, subject: Id, battle: Id) -> str:
    unit = it.knowing(subject)[UNITS].get(subject)
    return f"{'hit' if unit and unit.is_man else 'structure'} points at {it.name(battle)}"


def _result(state: State, id: Id) -> str | None:
    if (battle := state[BATTLES].get(id)) is None:
        return None
    return f"{Battlefield(state, id).result()}." if battle.ended_by else ""


def _army_changed_by(event: Event) -> Id | None:
    if isinstance(event, UnitEnlisted | UnitChanged):
        return event.unit.army
    return (
        event.army if isinstance(event, UnitDismissed | VeteranFell | VeteranTransferred) else None
    )
