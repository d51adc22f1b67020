"""An attempt as plain data to draw and animate. A cell is its column and row, from 0."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from cli.app.puzzles.ghosts import grip_of
from commands.clerk import Clerk
from commands.dice import Dice
from commands.runners.board import Placement
from commands.runners.notation import read_moves
from commands.runners.referee import any_block, blocks_left
from ledger.codec import Data
from ledger.events import Event
from ledger.names import name_of
from ledger.runners.attempts import Attempt, AttemptStarted, BlockPlaced, HintGiven, StepTaken
from ledger.runners.blocks import TURNS, turned
from ledger.runners.cells import SIDEWAYS, cell_at
from ledger.runners.levels import GRAVITY_BLOCKS, LEVELS, Level
from ledger.state import State


def scene_of(state: State, attempt: Attempt) -> Data:
    level, left = state[LEVELS][attempt.level], blocks_left(state, attempt)
    blocks = any_block(level) if attempt.fewest_blocks else level.blocks
    return {
        "attempt": attempt.id,
        "level": name_of(state, attempt.level),
        "grid": level.grid,
        "placed": list(_placed(level, attempt)),
        "runner": cell_at(attempt.cell),
        "gravity": attempt.gravity,
        "ways": SIDEWAYS[attempt.gravity],
        "status": attempt.status,
        "ending": attempt.ending,
        "used": attempt.blocks,
        "hints": attempt.hints,
        "is_untouched": attempt.is_untouched,
        "blocks": [
            {
                "name": it.name,
                "is_left": it in left,
                "turns": {turn: sorted(turned(it.shape, turn)) for turn in TURNS},
            }
            for it in blocks
        ],
    }


def _placed(level: Level, attempt: Attempt) -> Iterator[Data]:
    """Part the filled cells into their blocks, each numbered as it is among those on offer."""
    known = {it.name: (n, len(it.shape)) for n, it in enumerate(any_block(level))}
    cells = map(cell_at, attempt.placed)
    for name in attempt.used:
        number, size = known.get(name, (0, len(attempt.placed)))
        yield {"block": number, "cells": list(islice(cells, size))}


def moves_in(state: State, attempt: Attempt, events: Iterable[Event]) -> Iterator[Data]:
    """Give what some events did in an attempt. A walk goes by the path that was stored."""
    level = state[LEVELS][attempt.level]
    for event in events:
        if getattr(event, "attempt", None) != attempt.id:
            continue
        if isinstance(event, AttemptStarted | StepTaken):
            yield walk(level.grid, event.path)
        elif isinstance(event, BlockPlaced):
            yield {"do": "place", "cells": list(map(cell_at, event.cells))}
        elif isinstance(event, HintGiven):
            yield {"do": "hint", **_advice(state, level, event.move)}


def walk(grid: Sequence[str], path: Sequence[str]) -> Data:
    """Give a path, with the way that gravity turns at each cell that turns it."""
    cells = map(cell_at, path)
    return {"do": "walk", "path": [(x, y, GRAVITY_BLOCKS.get(grid[y][x])) for x, y in cells]}


def _advice(state: State, level: Level, hint: str | None) -> Data:
    if hint is None:
        return {}
    move, *_ = read_moves(Clerk(state, 0, Dice()), level, hint)
    if isinstance(move, Placement):
        return {"block": move.block.name, "turn": move.turn, "at": grip_of(move.cells)}
    return {"way": move}
