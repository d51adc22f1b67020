"""A player's board as plain data to draw and animate. A cell is its column and row, from 0."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from attrs import evolve

from cli.app.requests.actions import Requests
from cli.app.requests.players import waiting
from cli.app.requests.request import Request
from cli.app.runners.moves import grip_of
from commands.engine.clerk import Clerk
from commands.engine.dice import Dice
from commands.runners.levels.shelf import all_levels
from commands.runners.rules.board import Placement
from commands.runners.rules.notation import read_moves
from commands.runners.rules.referee import any_block, blocks_left
from ledger.base.codec import Data
from ledger.base.errors import MissingError
from ledger.log.entries import Seal
from ledger.log.events import Event
from ledger.log.history import in_order_of_play
from ledger.log.places import place_of
from ledger.log.postings import Id, entry_of
from ledger.runners.attempts import (
    CONTESTS,
    SOLVED,
    Attempt,
    AttemptStarted,
    BlockPlaced,
    HintGiven,
    StepTaken,
    current_attempt,
    rivals_among,
)
from ledger.runners.boards import SIDEWAYS, TURNS, cell_at, turned
from ledger.runners.levels import GRAVITY_BLOCKS, LEVELS, Level
from ledger.state.fold import Fold
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.store.snapshots import Snapshots
from ledger.store.store import Store

_LOOK_BACK = 100  # Entries. A board that is further behind than this is drawn with no animation.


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
        return {"block": move.block.name, "turn": move.turn, "spot": grip_of(move.cells)}
    return {"way": move}


def attempt_of(state: State, player: Id) -> Attempt:
    if attempt := current_attempt(state, player):
        return attempt
    raise MissingError(f"{name_of(state, player)} has not started a level.", "Pick one first.")


def board_since(
    store: Store, requests: Requests, player: Id, after: int, sharers: Sequence[Id]
) -> Data:
    """Give a player's scene, and their moves in the entries that follow one."""
    # This is read first, lest a move be in neither it nor the log.
    asked = waiting(requests, player, "puzzle")

    def read(snapshots: Snapshots, head: Seal) -> Data:
        state = Fold(snapshots).state
        attempt = attempt_of(state, player)
        first = max(after, entry_of(attempt.id) - 1, head.entry - _LOOK_BACK, 0)
        played = in_order_of_play(store.log, head.entry, place_of(min(first, head.entry)))
        events = (event for statement in played for event in statement.events)
        may_go_on = attempt.status == SOLVED and (attempt.contest or "") not in state[CONTESTS]
        # A solution is seen as it is made, and then no more on a device that a rival shares.
        is_covered = (
            attempt.status == SOLVED and not after and rivals_among(state, attempt, sharers)
        )
        return {
            **scene_of(state, evolve(attempt, placed=(), used=()) if is_covered else attempt),
            "moves": [] if is_covered else list(moves_in(state, attempt, events)),
            "entry": head.entry,
            "stamp": stamp_of(attempt, asked),
            "is_waiting": bool(asked),
            "next": _level_after(state, attempt.level) if may_go_on else None,
        }

    return store.read(read)


def _level_after(state: State, level: Id) -> str | None:
    return next((after.name for it, after in pairwise(all_levels(state)) if it.id == level), None)


def stamp_of(attempt: Attempt | None, asked: Sequence[Request]) -> str:
    """Give a word that changes when a player's own board does, whatever the others are doing."""
    return f"{zlib.crc32(repr((attempt, [it.id for it in asked])).encode()):08x}"
