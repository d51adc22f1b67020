"""Moves as they are typed: `right x2, hook C3 turn 90, right`."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from commands.engine.clerk import Clerk
from commands.runners.rules.board import Move, Placement
from ledger.base.errors import NotUnderstoodError
from ledger.base.wording import listed
from ledger.runners.boards import ADDRESS, DIRECTIONS, STANDARD_BLOCKS, TURNS, Block, Cell, cell_at
from ledger.runners.levels import Level
from ledger.state.names import name_key, unknown_name

MAX_MOVES = 5000

_STEP = re.compile(rf"(?:step )?({'|'.join(DIRECTIONS)}|[lrud])(?: ?[x*\xd7] ?([1-9]\d{{0,2}}))? ")
_PLACE = r"(?:place )?({block}) (?:at )?([a-z]{{1,3}}\d+) (?:(?:turn |turned )?(\d{{1,9}}) )?"


def read_cell(text: str) -> Cell:
    if not ADDRESS.fullmatch(text.strip()):
        raise NotUnderstoodError(
            f'"{text}" is not a cell.', "Give its column and row, such as C3. A1 is top left."
        )
    return cell_at(text.strip())


def read_turn(degrees: int) -> int:
    if degrees not in TURNS:
        raise NotUnderstoodError(
            f"A block cannot be turned by {degrees}.", "Give 90, 180 or 270 degrees, clockwise."
        )
    return degrees


def read_block(clerk: Clerk, level: Level, text: str) -> Block:
    """Find a block of the level's, or else a standard one, whose shape is kept with the entry."""
    key = name_key(text)
    if own := next((block for block in level.blocks if name_key(block.name) == key), None):
        return own
    return Block(key, tuple(clerk.once(f"block:{key}", lambda: _standard_rows(level, text))))


def _standard_rows(level: Level, text: str) -> list[str]:
    for block in STANDARD_BLOCKS:
        if block.name == name_key(text):
            return list(block.rows)
    own = [block.name for block in level.blocks]
    remedy = f"This level has {listed(own)}. `level blocks` shows the standard set."
    raise unknown_name(text, "block", [*own, *(it.name for it in STANDARD_BLOCKS)], remedy)


def read_steps(typed: str) -> list[Move]:
    """Read steps alone, as `read_moves` would."""
    steps = _read(typed, [_STEP], _steps_in, "Write steps like this: right x2, left")
    if not steps:
        raise NotUnderstoodError("No step was given.", "Give left, right, up or down.")
    return steps


def read_moves(clerk: Clerk, level: Level, typed: str) -> list[Move]:
    """Read steps and placements. Commas between them are welcome, but not needed."""
    # A block's own name is tried first, since it may be "left hook" or "L".
    names = sorted((name_key(block.name) for block in level.blocks), key=len, reverse=True)
    own = re.compile(_PLACE.format(block="|".join(map(re.escape, names)) or "(?!)"))
    other = re.compile(_PLACE.format(block=r"\S+"))

    def moves_in(found: re.Match[str]) -> list[Move]:
        if found.re is _STEP:
            return _steps_in(found)
        block = read_block(clerk, level, found[1])
        return [Placement(block, read_cell(found[2]), read_turn(int(found[3] or 0)))]

    advice = "Write moves like this: right x2, hook C3 turn 90, right"
    return _read(typed, [own, _STEP, other], moves_in, advice)


def _read(
    typed: str,
    patterns: Sequence[re.Pattern[str]],
    moves_in: Callable[[re.Match[str]], list[Move]],
    advice: str,
) -> list[Move]:
    text = "".join(f"{word} " for word in name_key(re.sub("[,;]", " ", typed)).split())
    moves: list[Move] = []
    at = 0
    while at < len(text) and len(moves) <= MAX_MOVES:
        found = next(filter(None, (pattern.match(text, at) for pattern in patterns)), None)
        if found is None:
            raise NotUnderstoodError(
                f'Move {len(moves) + 1} cannot be read, from "{text[at : at + 30].strip()}".',
                advice,
            )
        moves += moves_in(found)
        at = found.end()
    if len(moves) > MAX_MOVES:
        raise NotUnderstoodError(f"That is over {MAX_MOVES:,} moves.", "Give a shorter solution.")
    return moves


def _steps_in(found: re.Match[str]) -> list[Move]:
    direction = next(it for it in DIRECTIONS if it.startswith(found[1]))
    return [direction] * int(found[2] or 1)


def written(moves: Sequence[Move]) -> str:
    """Write moves as `read_moves` reads them."""
    return ", ".join(_runs(moves))


def _runs(moves: Sequence[Move]) -> Iterator[str]:
    for move, run in groupby(moves):
        count = len(list(run))
        if isinstance(move, str) and count > 1:
            yield f"{move} x{count}"
        else:
            yield from [str(move)] * count
