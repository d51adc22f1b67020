"""Find a solution with the fewest blocks, or prove that there is none.

It tries no blocks, then one, then two. Between placements the character may go anywhere that it
can walk, so a stage of the search is a board and all those places at once. Every step and
placement is judged by the referee's own `Board`.

Two things keep the search small without losing a solution. The optimist drops stages from which
the blocks left cannot be enough. And any solution can put off each placement until the step that
first meets the block, or meets one that it holds up, or turns gravity: so only those are tried.
"""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.runners.rules.board import Board, Journey, Move, Placement, Runner
from commands.runners.rules.referee import any_block, empty_board
from commands.runners.solver.bounds import Bits, Optimist, Spread, Stencil
from ledger.base.services import Searcher
from ledger.base.workers import Task
from ledger.runners.attempts import REACHED_END
from ledger.runners.boards import SIDEWAYS, Block, Cell, turnings
from ledger.runners.levels import Level

SOLVABLE, UNSOLVABLE, UNKNOWN = "solvable", "unsolvable", "unknown"
_GRACE_SECONDS = 10  # For a search to notice that its time is up, before its worker is stopped.
_CHECK_SECONDS = 5  # For a search that nobody asked for, and that only leads to a warning.


class Finding(NamedTuple):
    verdict: str
    blocks: int = 0  # The fewest that solve it. If that is unknown, fewer than this cannot.
    moves: tuple[Move, ...] = ()


def solve_level(
    board: Board,
    blocks: Sequence[Block],
    *,
    reuse: bool,
    seconds: float,
    search: Searcher = Task.run,
) -> Finding:
    _, runner, ending = board.start()
    if ending:
        return Finding(SOLVABLE if ending == REACHED_END else UNSOLVABLE)
    return solve(board, runner, blocks, reuse=reuse, seconds=seconds, search=search)


def solve(
    board: Board,
    runner: Runner,
    blocks: Sequence[Block],
    *,
    reuse: bool,
    seconds: float,
    search: Searcher = Task.run,
) -> Finding:
    """Solve from any position. With `reuse`, each block may be placed any number of times."""
    position = tuple(board.symbols.items()), board.solid, board.touching, runner
    finding: Finding = search(
        Task(
            f"{__name__}:_solve_in_time",
            (*position, tuple(blocks), reuse, seconds),
            seconds + _GRACE_SECONDS,
        )
    )
    return finding


def solve_within(
    board: Board, runner: Runner, blocks: Sequence[Block], most: int, *, reuse: bool, effort: int
) -> Finding:
    """Find any solution with at most `most` blocks.

    Its work is counted and not timed, so every machine gives the same answer.
    """
    spent = itertools.count()
    try:
        search = _Search(board, blocks, reuse, lambda: next(spent) >= effort)
        start = search.first_stage(runner)
        plan = None if search.blocks_needed(start, most) is None else search.plan(start, most)
    except TimeoutError:
        return Finding(UNKNOWN)
    if plan is None:
        return Finding(UNSOLVABLE)
    return Finding(SOLVABLE, len(plan), _route(board, runner, plan))


def is_plainly_beyond(board: Board, runner: Runner, blocks: Sequence[Block], most: int) -> bool:
    """Say whether the optimist alone, with no search, rules out so many of any of the blocks."""
    search = _Search(board, blocks, True, lambda: False)
    return search.blocks_needed(search.first_stage(runner), most) is None


def _solve_in_time(
    symbols: tuple[tuple[Cell, str], ...],
    solid: frozenset[Cell],
    touching: bool,
    runner: Runner,
    blocks: tuple[Block, ...],
    reuse: bool,
    seconds: float,
) -> Finding:
    board, deadline = Board(dict(symbols), solid, touching), time.monotonic() + seconds
    most = len(symbols) - len(solid) if reuse and blocks else len(blocks)
    count = 0
    try:
        search = _Search(board, blocks, reuse, lambda: time.monotonic() >= deadline)
        start = search.first_stage(runner)
        if search.blocks_needed(start, most) is not None:
            for count in range(most + 1):
                plan = search.plan(start, count)
                if plan is not None:
                    return Finding(SOLVABLE, count, _route(board, runner, plan))
    except TimeoutError:
        return Finding(UNKNOWN, count)
    return Finding(UNSOLVABLE)


class _Way(NamedTuple):
    """One way that a block can lie."""

    turn: int
    cells: tuple[Cell, ...]
    stencil: Stencil


class _Stage(NamedTuple):
    """A board just after a placement, and everywhere the character may have been for it."""

    solid: Bits
    spread: Spread
    left: tuple[int, ...]  # The blocks in hand, by number.
    plan: tuple[Placement, ...]
    placed: tuple[Cell, ...]


class _Walk(NamedTuple):
    """All that the character can do without another block."""

    wins: bool
    runners: set[Runner]
    passed: dict[str, set[Cell]]  # The cells that steps enter, by the gravity they begin in.
    turning: set[str]  # The gravities that some step turns.


class _Search:
    def __init__(
        self, board: Board, blocks: Sequence[Block], reuse: bool, must_stop: Callable[[], bool]
    ) -> None:
        self._board, self._blocks, self._reuse, self._must_stop = board, blocks, reuse, must_stop
        self._optimist = Optimist(board, self._tick)
        self._ways = [list(self._ways_of(block)) for block in blocks]
        # Blocks of one shape are interchangeable, so only the first in hand is tried.
        self._shapes = [frozenset(frozenset(way.cells) for way in ways) for ways in self._ways]
        self._stencils: dict[tuple[int, ...], list[Stencil]] = {}
        self._tried: dict[tuple[Bits, tuple[int, ...], int, str], Bits] = {}

    def first_stage(self, runner: Runner) -> _Stage:
        solid, spread = self._optimist.bits(self._board.solid), self._optimist.spread_of([runner])
        return _Stage(solid, spread, tuple(range(len(self._blocks))), (), ())

    def blocks_needed(self, stage: _Stage, most: int) -> int | None:
        return self._optimist.blocks_needed(
            stage.solid, stage.spread, self._stencils_of(stage.left), most
        )

    def plan(self, start: _Stage, count: int) -> tuple[Placement, ...] | None:
        """Give placements, at most `count`, that solve the level in this order."""
        self._tried.clear()
        pending = [start]
        while pending:
            stage = pending.pop()
            board = self._board.adding(stage.placed)
            walk = self._walk(board, stage.spread)
            if walk.wins:
                return stage.plan
            if spare := count - len(stage.plan):
                rated = (
                    (needed, following)
                    for following in self._following(stage, board, walk, spare)
                    if (needed := self.blocks_needed(following, spare - 1)) is not None
                )
                pending += [it for _, it in sorted(rated, key=lambda pair: -pair[0])]
        return None

    def _walk(self, board: Board, spread: Spread) -> _Walk:
        self._tick()
        queue = [
            Runner(at, way) for way, bits in spread.items() for at in self._optimist.cells(bits)
        ]
        walk = _Walk(False, set(queue), {}, set())
        for runner in queue:
            for _, journey in _steps(board, runner):
                if journey.ending == REACHED_END:
                    return walk._replace(wins=True)
                walk.passed.setdefault(runner.gravity, set()).update(journey.path)
                if journey.ending:
                    continue
                if journey.runner.gravity != runner.gravity:
                    walk.turning.add(runner.gravity)
                if journey.runner not in walk.runners:
                    walk.runners.add(journey.runner)
                    queue.append(journey.runner)
        return walk

    def _following(self, stage: _Stage, board: Board, walk: _Walk, spare: int) -> Iterator[_Stage]:
        """Give the stage after each placement that is worth trying."""
        optimist = self._optimist
        for gravity, standing in sorted(optimist.spread_of(walk.runners).items()):
            wanted = self._wanted(stage, walk, gravity, spare)
            for number, left in self._choices(stage.left):
                for turn, shape, stencil in self._ways[number]:
                    corners = optimist.corners(stage.solid, stencil, gravity, wanted)
                    for x, y in optimist.cells(corners):
                        cells = tuple((x + across, y + down) for across, down in shape)
                        solid = stage.solid | optimist.bits(cells)
                        untried = self._untried((solid, left, spare, gravity), standing & ~solid)
                        if untried and not board.fault_in_placing(
                            cells, Runner(next(optimist.cells(untried)), gravity)
                        ):
                            plan = (*stage.plan, Placement(self._blocks[number], (x, y), turn))
                            yield _Stage(
                                solid, {gravity: untried}, left, plan, stage.placed + cells
                            )

    def _wanted(self, stage: _Stage, walk: _Walk, gravity: str, spare: int) -> Bits:
        """Give the cells of which the next block must cover one, if placed under this gravity."""
        optimist = self._optimist
        if gravity in walk.turning:
            return ~stage.solid
        passed = optimist.bits(walk.passed.get(gravity, ()))
        stencils = self._stencils_of(stage.left)
        return optimist.foundations(stage.solid, stencils, gravity, passed, spare - 1)

    def _untried(self, key: tuple[Bits, tuple[int, ...], int, str], standing: Bits) -> Bits:
        """Give the places not yet tried on a board, which another order of blocks may have made."""
        tried = self._tried.get(key, 0)
        self._tried[key] = tried | standing
        return standing & ~tried

    def _choices(self, left: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Give each shape in hand, with the blocks that placing it would leave."""
        for number in {self._shapes[it]: it for it in reversed(left)}.values():
            yield number, left if self._reuse else tuple(it for it in left if it != number)

    def _stencils_of(self, left: tuple[int, ...]) -> list[Stencil]:
        if left not in self._stencils:
            self._stencils[left] = list({way.stencil for it in left for way in self._ways[it]})
        return self._stencils[left]

    def _ways_of(self, block: Block) -> Iterator[_Way]:
        for shape, turn in turnings(block.shape).items():
            if stencil := self._optimist.stencil(shape):
                yield _Way(turn, tuple(shape), stencil)

    def _tick(self) -> None:
        if self._must_stop():
            raise TimeoutError


def _steps(board: Board, runner: Runner) -> Iterable[tuple[str, Journey]]:
    for direction in SIDEWAYS[runner.gravity]:
        if isinstance(journey := board.step(runner, direction), Journey):
            yield direction, journey


def _route(board: Board, runner: Runner, plan: Sequence[Placement]) -> tuple[Move, ...]:
    """Give the shortest run of moves that makes a plan's placements in order, and wins."""
    boards = [board]
    for placement in plan:
        boards.append(boards[-1].adding(placement.cells))
    routes: dict[tuple[int, Runner], tuple[Move, ...]] = {(0, runner): ()}
    queue = deque(routes)
    while True:
        done, runner = here = queue.popleft()
        onward: list[tuple[Move, tuple[int, Runner]]] = []
        if done < len(plan) and not boards[done].fault_in_placing(plan[done].cells, runner):
            onward.append((plan[done], (done + 1, runner)))
        for direction, journey in _steps(boards[done], runner):
            if journey.ending == REACHED_END:
                return (*routes[here], direction)
            if not journey.ending:
                onward.append((direction, (done, journey.runner)))
        for move, there in onward:
            if there not in routes:
                routes[there] = (*routes[here], move)
                queue.append(there)


def best_solution(
    clerk: Clerk, level: Level, *, fewest_blocks: bool = False, seconds: float = _CHECK_SECONDS
) -> Finding:
    blocks = any_block(level) if fewest_blocks else level.blocks
    return solve_level(
        empty_board(clerk.state, level),
        blocks,
        reuse=fewest_blocks,
        seconds=seconds,
        search=clerk.search,
    )
