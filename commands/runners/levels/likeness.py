"""Which levels are so alike that the solution of one gives away the other's."""

from collections.abc import Iterator
from math import dist

from commands.runners.levels.shelf import NamedLevel, starter_levels, stored_level
from ledger.log.postings import Id, entry_of
from ledger.runners.boards import Cell, symbols_in
from ledger.runners.levels import END, FREE, LEVELS, START, Level
from ledger.state.records import State

_FEW, _ONE_IN = 2, 4  # So many cells may differ, or else one for so many that are not free.
_NEAR = 2  # Cells by which the way from start to end may differ.
_MIRRORED = {"<": ">", ">": "<"}
Cells = dict[Cell, str]


def difference(level: Level, original: Level) -> int | None:
    """Count the original's cells that a level has changed, if they are few. Margins and mirrors hide nothing."""
    theirs, own = dict(symbols_in(original.grid)), dict(symbols_in(level.grid))
    mirrored = {(-x, y): _MIRRORED.get(it, it) for (x, y), it in own.items()}
    most = max(_FEW, sum(it != FREE for it in theirs.values()) // _ONE_IN)
    counts = (it for cells in (own, mirrored) for it in _changes(cells, theirs))
    return min((it for it in counts if it <= most), default=None)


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


def _changes(own: Cells, theirs: Cells) -> Iterator[int]:
    """Lay one on the other by their starts, and then by their ends."""
    here, there = ({it: at for at, it in cells.items()} for cells in (own, theirs))
    shifts = [(here[it][0] - there[it][0], here[it][1] - there[it][1]) for it in (START, END)]
    for right, down in shifts if dist(*shifts) <= _NEAR else ():
        yield sum(own.get((x + right, y + down), FREE) != it for (x, y), it in theirs.items())
