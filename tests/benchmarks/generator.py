"""Time `level generate`, by CPU time: `python tests/benchmarks/generator.py [SEEDS] [touching]`.

Each level is then solved afresh, as `level solve` would, with its own set.
"""

import statistics
import sys
import time

from commands.runners.levels.design import MOST_BLOCKS
from commands.runners.play.hints import HINT_SECONDS
from commands.runners.rules.board import Board
from commands.runners.solver.generator import generate
from commands.runners.solver.search import SOLVABLE, solve_level


def timed(function, *arguments, **options):
    began = time.process_time()
    return function(*arguments, **options), time.process_time() - began


def row(blocks, gravity, seeds, touching):
    levels, times = zip(
        *(timed(generate, blocks, seed, gravity, touching) for seed in range(seeds)), strict=True
    )
    solving = []
    for level in levels:
        board = Board.of(level.grid, touching=touching)
        best, seconds = timed(solve_level, board, level.blocks, reuse=False, seconds=HINT_SECONDS)
        assert (best.verdict, best.blocks) == (SOLVABLE, blocks), level
        solving.append(seconds)
    middle, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    return (
        f"| {blocks} | {'yes' if gravity else 'no'} | {middle:.2f} | {slow:.2f} | {max(times):.2f} "
        f"| {len({it.grid for it in levels})} | {max(solving):.2f} |"
    )


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 50
    print(
        "| Blocks | Gravity | Median | 90% within | Longest | Different grids | Longest to solve |"
    )
    print("|---|---|---|---|---|---|---|")
    for blocks in range(1, MOST_BLOCKS + 1):
        for gravity in (False, True):
            print(row(blocks, gravity, seeds, "touching" in sys.argv), flush=True)
