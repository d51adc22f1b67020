"""Draw courses until the solver proves that one takes exactly the blocks asked for.

No clock is read. Each search is given so much effort, and a course that needs more is dropped.
"""

from collections.abc import Iterator, Sequence

from commands.runners.board import Board, Placement, Runner
from commands.runners.generator.chance import Chance
from commands.runners.generator.course import Course, Leg, draw_course
from commands.runners.solver import SOLVABLE, UNSOLVABLE, is_plainly_beyond, solve_within
from ledger.runners.blocks import STANDARD_BLOCKS, Block
from ledger.runners.levels import END, FREE, GRAVITY_BLOCKS, START, Level

_COURSES = 50_000
_DEALS, _HAND = 4, 4
_LEG_EFFORT, _PROOF_EFFORT = 600, 6000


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
