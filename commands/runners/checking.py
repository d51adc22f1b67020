"""Ask the solver about a whole level, under the campaign's house rule."""

from commands.runners.referee import any_block, empty_board
from commands.runners.solver import Finding, solve_level
from ledger.runners.levels import Level
from ledger.state import State

_CHECK_SECONDS = 5  # For a search that nobody asked for, and that only leads to a warning.


def best_solution(
    state: State, level: Level, *, fewest_blocks: bool = False, seconds: float = _CHECK_SECONDS
) -> Finding:
    blocks = any_block(level) if fewest_blocks else level.blocks
    return solve_level(empty_board(state, level), blocks, reuse=fewest_blocks, seconds=seconds)
