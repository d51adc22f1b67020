"""Join stretches into courses, until the solver proves that one takes exactly the blocks asked for.

No clock is read. Each search is given so much effort, and a course that needs more is dropped.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from commands.runners.rules.board import Board, Placement, Runner
from commands.runners.solver.search import SOLVABLE, UNSOLVABLE, is_plainly_beyond, solve_within
from commands.runners.solver.stretches import (
    GRAVITY_TURNS,
    OBSTACLES,
    PATHS,
    TURNS_BACK,
    Stretch,
)
from ledger.runners.boards import (
    DIRECTIONS,
    OPPOSITE,
    STANDARD_BLOCKS,
    Block,
    Cell,
    beside,
    symbols_in,
)
from ledger.runners.levels import END, FREE, GRAVITY_BLOCKS, PERMANENT, START, Level

T = TypeVar("T")
_WIDEST, _TALLEST = 16, 11  # One printed page.
_WIDEST_FOR_FIVE = 22
_ARROWS = {way: symbol for symbol, way in GRAVITY_BLOCKS.items()}
_COURSES = 50_000
_DEALS, _HAND = 4, 4
_LEG_EFFORT, _PROOF_EFFORT = 600, 6000


class Chance:
    """Uses only `random()`, the one method whose results Python promises never to change."""

    def __init__(self, seed: int) -> None:
        self._fraction = random.Random(seed).random

    def happens(self, likelihood: float) -> bool:
        return self._fraction() < likelihood

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._fraction() * len(choices))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._fraction())


class Leg(NamedTuple):
    """The way past one obstacle: how it leaves the character, and how many blocks it should take."""

    goal: Runner
    blocks: int


class Course(NamedTuple):
    grid: tuple[str, ...]
    legs: tuple[Leg, ...]


class _Draft(NamedTuple):
    """A course so far, and how the character stands at the end of it."""

    symbols: dict[Cell, str]
    roots: tuple[tuple[Cell, str], ...]  # Solid cells, each with the way that it may be thickened.
    at: Cell
    heading: str
    gravity: str


def draw_course(chance: Chance, blocks: int, *, gravity: bool) -> Course | None:
    """Draw a course that should take so many blocks, or give None if it ran out of room."""
    widest = _WIDEST if blocks < 5 else _WIDEST_FOR_FIVE
    heading = "left" if chance.happens(0.25) else "right"
    draft, legs = _Draft({(0, 0): START}, (), (0, 0), heading, "down"), []
    for choices in _plan(chance, blocks, gravity):
        longer = (_extended(draft, it, widest) for it in chance.shuffled(choices))
        if (fitting := next(filter(None, longer), None)) is None:
            return None
        draft = fitting
        if choices[0].blocks:
            legs.append(Leg(Runner(draft.at, draft.gravity), choices[0].blocks))
    return _finished(draft, legs)


def _plan(chance: Chance, blocks: int, gravity: bool) -> Iterator[Sequence[Stretch]]:
    """Give the stretches to choose from at each point. No kind of obstacle comes twice running."""
    turns: list[Sequence[Stretch]] = []
    if gravity:
        turns += [GRAVITY_TURNS] * (2 if blocks > 1 and chance.happens(0.5) else 1)
    elif chance.happens(0.1 + 0.15 * blocks):
        turns.append(
            _like(chance.pick([it for it in TURNS_BACK if it.blocks <= blocks]), TURNS_BACK)
        )
    plan: list[Sequence[Stretch]] = []
    left = blocks - sum(it[0].blocks for it in turns)
    while left:
        last = plan[-1][0].kind if plan else None
        model = chance.pick([it for it in OBSTACLES if it.blocks <= left and it.kind != last])
        plan.append(_like(model, OBSTACLES))
        left -= model.blocks
    for turn in turns:
        plan.insert(chance.pick(range(len(plan) > 1, max(len(plan), 1))), turn)
    for choices in plan:
        yield from [PATHS] * chance.pick((0, 0, 1) if blocks > 2 else (0, 1, 1, 2))
        yield choices
    yield from [PATHS] * chance.pick((0, 1) if blocks > 2 else (1, 2))


def _like(model: Stretch, stretches: Sequence[Stretch]) -> list[Stretch]:
    return [it for it in stretches if (it.kind, it.blocks) == (model.kind, model.blocks)]


def _extended(draft: _Draft, stretch: Stretch, widest: int) -> _Draft | None:
    """Add a stretch, turned to suit the character, unless it clashes or makes the grid too big."""
    down, up = draft.gravity, OPPOSITE[draft.gravity]
    symbols, roots = dict(draft.symbols), list(draft.roots)
    at, heading, gravity = draft.at, draft.heading, draft.gravity
    for cell, drawn in _laid(stretch, draft):
        symbol = PERMANENT if drawn in "#T" else FREE
        if drawn in "#T":
            roots.append((cell, down if drawn == "#" else up))
        elif drawn in "^>":
            gravity, heading = (up, heading) if drawn == "^" else (draft.heading, up)
            symbol = _ARROWS[gravity]
        elif drawn in "zb":
            at = cell
        if drawn != "a" and symbols.setdefault(cell, symbol) != symbol:
            return None
    if any("b" in row for row in stretch.rows):
        heading = OPPOSITE[heading]
    if gravity != down:
        added = roots[len(draft.roots) :]
        roots[len(draft.roots) :] = [
            (cell, gravity if _depth(cell, gravity) > _depth(at, gravity) else way)
            for cell, way in added
        ]
    columns, rows = _extent(symbols)
    fits = len(columns) <= widest and len(rows) <= _TALLEST
    return _Draft(symbols, tuple(roots), at, heading, gravity) if fits else None


def _laid(stretch: Stretch, draft: _Draft) -> Iterator[tuple[Cell, str]]:
    """Give the cells of a stretch that begins where a course ends."""
    drawn = [(cell, it) for cell, it in symbols_in(stretch.rows) if it != "_"]
    left, top = next(cell for cell, it in drawn if it == "a")
    (x, y), ahead, below = draft.at, DIRECTIONS[draft.heading], DIRECTIONS[draft.gravity]
    for (column, row), symbol in drawn:
        on, under = column - left, row - top
        yield (x + on * ahead[0] + under * below[0], y + on * ahead[1] + under * below[1]), symbol


def _depth(cell: Cell, gravity: str) -> int:
    across, down = DIRECTIONS[gravity]
    return cell[0] * across + cell[1] * down


def _extent(symbols: dict[Cell, str]) -> tuple[range, range]:
    xs, ys = zip(*symbols, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def _finished(draft: _Draft, legs: Sequence[Leg]) -> Course:
    """Thicken floors and ceilings out to the grid's edge, wherever nothing else is in the way."""
    symbols = draft.symbols | {draft.at: END}
    columns, rows = _extent(symbols)
    if len(rows) < _TALLEST and PERMANENT not in (symbols.get((x, rows[0])) for x in columns):
        rows = range(rows.start - 1, rows.stop)  # Some sky.
    for cell, way in draft.roots:
        line = []
        while (cell := beside(cell, way))[0] in columns and cell[1] in rows:
            line.append(cell)
        if all(symbols.get(it, PERMANENT) == PERMANENT for it in line):
            symbols.update(dict.fromkeys(line, PERMANENT))
    return Course(
        tuple("".join(symbols.get((x, y), FREE) for x in columns) for y in rows),
        tuple(
            Leg(Runner((x - columns.start, y - rows.start), gravity), blocks)
            for ((x, y), gravity), blocks in legs
        ),
    )


def generate(blocks: int, seed: int, gravity: bool, touching: bool) -> Level | None:
    """Give a level that its own set solves with so many blocks, and no standard ones with fewer."""
    chance = Chance(seed)
    for _ in range(_COURSES):
        course = draw_course(chance, blocks, gravity=gravity)
        if course and (level := _proven(chance, course, blocks, touching)):
            return level
    return None


def _proven(chance: Chance, course: Course, blocks: int, touching: bool) -> Level | None:
    """Give a course its set, if it passes every test. The cheaper tests come first."""
    board = Board.of(course.grid, touching=touching)
    start = board.start().runner
    # A long proof is seldom within reach, unless the optimist can all but make it alone.
    plainly = blocks - (1 if touching and blocks > 4 else 2)
    if blocks > 3 and not is_plainly_beyond(board, start, STANDARD_BLOCKS, plainly):
        return None
    if not (chosen := _set_for(chance, board, course.legs)):
        return None

    def verdict(on: Board, hand: Sequence[Block], most: int, *, reuse: bool = False) -> str:
        return solve_within(on, start, hand, most, reuse=reuse, effort=_PROOF_EFFORT).verdict

    is_proven = (
        verdict(board, STANDARD_BLOCKS, blocks - 1, reuse=True) == UNSOLVABLE
        and verdict(board, chosen, blocks) == SOLVABLE
        and all(verdict(it, chosen, len(chosen)) == UNSOLVABLE for it in _without_an_arrow(board))
    )
    return Level(course.grid, chosen) if is_proven else None


def _set_for(chance: Chance, board: Board, legs: Sequence[Leg]) -> tuple[Block, ...] | None:
    """Give different blocks that get past each obstacle in turn, and sometimes a decoy."""
    runner, unused, placed = board.start().runner, list(STANDARD_BLOCKS), list[Placement]()
    for leg in legs:
        if not (more := _placed_for(chance, board, runner, leg, unused)):
            return None
        placed += more
        board, runner = board.adding(cell for it in more for cell in it.cells), leg.goal
        unused = [block for block in unused if all(block != it.block for it in more)]
    is_single = len(placed) == 1
    if not (any(it.turn for it in placed) or (is_single and chance.happens(0.3))):
        return None
    if chance.happens(0.6 if is_single else 0.35):
        unused.remove(chance.pick(unused))
    # In the standard order, which gives nothing away.
    return tuple(it for it in STANDARD_BLOCKS if it not in unused)


def _placed_for(
    chance: Chance, board: Board, runner: Runner, leg: Leg, blocks: Sequence[Block]
) -> list[Placement] | None:
    """Deal hands until one gets past an obstacle. Give None too if it is easier than it should be."""
    # The true end keeps a mark, so that nothing is placed on it.
    marks = {cell: START for cell, it in board.symbols.items() if it == END} | {leg.goal.cell: END}
    board = board._replace(symbols=board.symbols | marks)
    easier = solve_within(board, runner, blocks, leg.blocks - 1, reuse=True, effort=_LEG_EFFORT)
    for _ in range(0 if easier.verdict == SOLVABLE else _DEALS):
        hand = chance.shuffled(blocks)[:_HAND]
        finding = solve_within(board, runner, hand, leg.blocks, reuse=False, effort=_LEG_EFFORT)
        if finding.verdict == SOLVABLE:
            return [it for it in finding.moves if isinstance(it, Placement)]
    return None


def _without_an_arrow(board: Board) -> Iterator[Board]:
    arrows = (cell for cell, it in board.symbols.items() if it in GRAVITY_BLOCKS)
    return (board._replace(symbols=board.symbols | {cell: FREE}) for cell in arrows)
