"""Time the puzzle solver, by CPU time: `python tests/benchmarks/solver.py [RANDOM_LEVELS]`.

The starter levels were drawn to be solvable. The random ones, of 16 by 10 cells with 4 blocks,
show what to expect of a level that nobody has tuned.
"""

import random
import statistics
import sys
import time

from commands.runners.levels.shelf import starter_levels
from commands.runners.play.hints import SOLVE_SECONDS
from commands.runners.rules.board import Board
from commands.runners.rules.referee import any_block
from commands.runners.solver.search import SOLVABLE, UNKNOWN, UNSOLVABLE, solve_level
from ledger.runners.boards import STANDARD_BLOCKS

WIDTH, HEIGHT = 16, 10


def timed(grid, blocks, *, reuse=False):
    began = time.process_time()
    finding = solve_level(Board.of(grid), blocks, reuse=reuse, seconds=SOLVE_SECONDS)
    return finding, time.process_time() - began


def random_grid(chance):
    """Make rough ground with pits and towers, some ledges, and now and then gravity blocks."""
    cells = [["."] * WIDTH for _ in range(HEIGHT)]
    heights = [1, *chance.choices([0, 1, 2, 4, 6], [3, 8, 2, 2, 1], k=WIDTH - 2)]
    heights.append(chance.randint(1, 8))
    for x, height in enumerate(heights):
        for y in range(HEIGHT - height, HEIGHT):
            cells[y][x] = "#"
    for symbol in "######" + chance.choice(["", "", "^", "^>"]):
        cells[chance.randrange(HEIGHT - 1)][chance.randrange(1, WIDTH - 1)] = symbol
    cells[HEIGHT - 2][0], cells[HEIGHT - 1 - heights[-1]][-1] = "S", "E"
    return ["".join(row) for row in cells]


def starters():
    print("| Level | Size | Fewest of its set | Seconds | Fewest of any | Seconds |")
    print("|---|---|---|---|---|---|")
    for _, name, level in starter_levels().values():
        runs = timed(level.grid, level.blocks), timed(level.grid, any_block(level), reuse=True)
        figures = (
            f"{it.blocks if it.verdict == SOLVABLE else it.verdict} | {s:.3f}" for it, s in runs
        )
        print(f"| {name} | {len(level.grid[0])} by {len(level.grid)} | {' | '.join(figures)} |")


def random_levels(count):
    chance = random.Random(1)
    runs = [timed(random_grid(chance), chance.sample(STANDARD_BLOCKS, 4)) for _ in range(count)]
    print("\n| Answer | Levels | Median seconds | Longest |\n|---|---|---|---|")
    for verdict in (SOLVABLE, UNSOLVABLE, UNKNOWN):
        if times := [seconds for finding, seconds in runs if finding.verdict == verdict]:
            print(
                f"| {verdict} | {len(times)} | {statistics.median(times):.2f} | {max(times):.2f} |"
            )


if __name__ == "__main__":
    starters()
    random_levels(int(sys.argv[1]) if sys.argv[1:] else 200)
