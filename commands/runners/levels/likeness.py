"""Which levels are so alike that the solution of one gives away the other's."""

from collections.abc import Iterator

from commands.runners.levels.shelf import NamedLevel, starter_levels, stored_level
from ledger.log.postings import Id, entry_of
from ledger.runners.boards import symbols_in
from ledger.runners.levels import FREE, LEVELS, START, Level
from ledger.state.records import State

_FEW, _ONE_IN = 2, 10  # So many cells may differ, or else one in so many.
_MIRRORED = {"<": ">", ">": "<"}


def difference(level: Level, original: Level) -> int | None:
    """Count the original's cells that a level has changed, if they are few. Margins and mirrors hide nothing."""
    theirs, own = _from_the_start(original), _from_the_start(level)
    mirrored = {(-x, y): _MIRRORED.get(it, it) for (x, y), it in own.items()}
    changed = min(
        sum(cells.get(at, FREE) != it for at, it in theirs.items()) for cells in (own, mirrored)
    )
    return changed if changed <= max(_FEW, len(theirs) // _ONE_IN) else None


def is_alike(one: Level, other: Level) -> bool:
    return difference(one, other) is not None


def forerunners(
    state: State, level: Level, id: Id | None = None
) -> Iterator[tuple[NamedLevel, int]]:
    """Give the older levels that one resembles, and by how many cells it differs from each."""
    own = sorted((it for it in state[LEVELS] if not state[LEVELS][it].starter), key=entry_of)
    for other in (*starter_levels().values(), *(stored_level(state, it) for it in own)):
        if other.id == id:
            return
        if (cells := difference(level, other.design)) is not None:
            yield other, cells


def _from_the_start(level: Level) -> dict[tuple[int, int], str]:
    cells = dict(symbols_in(level.grid))
    left, top = next(at for at, it in cells.items() if it == START)
    return {(x - left, y - top): it for (x, y), it in cells.items()}
