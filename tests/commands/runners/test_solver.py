"""The solver, against a search that skips nothing."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.runners.levels.shelf import starter_levels
from commands.runners.rules.board import Board, Journey, Placement
from commands.runners.solver.search import SOLVABLE, UNKNOWN, UNSOLVABLE, solve_level
from ledger.runners.boards import DIRECTIONS, STANDARD_BLOCKS, TURNS

BLOCKS = {block.name: block for block in STANDARD_BLOCKS}
NO_LIMIT = float("inf")


def brute_force(board, blocks):
    """Try every move in every position, and give the fewest blocks that win, or None."""
    start = board.start()
    if start.ending:
        return 0 if start.ending == "reached the end" else None
    lies = [
        {tuple(Placement(block, *how).cells) for how in product(board.symbols, TURNS)}
        for block in blocks
    ]
    positions = {(board.solid, frozenset(range(len(blocks))), start.runner)}
    for count in range(len(blocks) + 1):
        queue, following = list(positions), set()
        for solid, left, runner in queue:
            now = board._replace(solid=solid)
            for direction in DIRECTIONS:
                step = now.step(runner, direction)
                if not isinstance(step, Journey):
                    continue
                if step.ending == "reached the end":
                    return count
                if not step.ending and (solid, left, step.runner) not in positions:
                    positions.add((solid, left, step.runner))
                    queue.append((solid, left, step.runner))
            following.update(
                (solid.union(cells), left - {number}, runner)
                for number in left
                for cells in lies[number]
                if not now.fault_in_placing(cells, runner)
            )
        positions = following
    return None


def ending_of(board, moves):
    """Play moves that must all be legal."""
    _, runner, ending = board.start()
    for move in moves:
        assert ending is None
        if isinstance(move, str):
            _, runner, ending = board.step(runner, move)
        else:
            assert board.fault_in_placing(move.cells, runner) is None
            board = board.adding(move.cells)
    return ending


def random_level(chance):
    """Make a small level whose start has a floor, so that most of them call for blocks."""
    width, height = chance.randint(4, 6), chance.randint(4, 5)
    symbols = "." * 24 + "#" * 4 + chance.choice(["", "^v<>", "^^"])
    cells = [chance.choices(symbols, k=width) for _ in range(height - 1)]
    cells.append(chance.choices("##.", k=width))
    x = chance.randrange(width)
    cells[-2][x], cells[-1][x] = "S", "#"
    cells[chance.randrange(height - 2)][chance.randrange(width)] = "E"
    names = chance.choices(["dot", "dot", "bar", "plank", "hook", "ess"], k=chance.randint(1, 3))
    board = Board.of(["".join(row) for row in cells], touching=chance.random() < 0.2)
    return board, [BLOCKS[name] for name in names]


def solved(picture, names, *, reuse=False, seconds=NO_LIMIT):
    board = Board.of(picture.split())
    finding = solve_level(board, [BLOCKS[it] for it in names.split()], reuse=reuse, seconds=seconds)
    if finding.verdict == SOLVABLE:
        assert ending_of(board, finding.moves) == "reached the end"
    return finding


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_agrees_with_brute_force_on_small_levels(chance):
    board, blocks = random_level(chance)
    fewest = brute_force(board, blocks)
    finding = solve_level(board, blocks, reuse=False, seconds=NO_LIMIT)
    if fewest is None:
        assert finding.verdict == UNSOLVABLE
    else:
        assert (finding.verdict, finding.blocks) == (SOLVABLE, fewest)
        assert ending_of(board, finding.moves) == "reached the end"
        assert sum(isinstance(move, Placement) for move in finding.moves) == fewest


def test_places_a_block_on_the_ceiling_once_gravity_has_turned():
    finding = solved("##### ..#.E ..#.. S^... ##...", "dot")
    assert finding.blocks == 1
    assert finding.moves[0] == "right"


@pytest.mark.parametrize(
    ("picture", "names", "touching"),
    [
        # A block must be placed before gravity turns, though it is met only after.
        (".E... ...#. ...^S ##.##", "ess plank", False),
        ("....^ .E... ...#^ ..S^. ###..", "dot plank", False),
        # A block is there only to hold up another.
        (".#E.. ^.... ..S^. #####", "bar dot", False),
        ("...E. ..^.. ...S. ##.##", "plank plank dot", False),
        ("...E ..#. .... #S.. .###", "dot dot", True),
    ],
)
def test_agrees_with_brute_force_where_a_shortcut_would_not(picture, names, touching):
    board = Board.of(picture.split(), touching=touching)
    blocks = [BLOCKS[name] for name in names.split()]
    finding = solve_level(board, blocks, reuse=False, seconds=NO_LIMIT)
    assert (finding.verdict, finding.blocks) == (SOLVABLE, brute_force(board, blocks))
    assert ending_of(board, finding.moves) == "reached the end"


def test_walks_past_a_cell_before_filling_it():
    # The step must go at C3, which is also the only way out from under the ledge.
    finding = solved("E... ##.. S... ####", "dot")
    assert finding.blocks == 1
    assert finding.moves[:3] == ("right", "right", "right")


def test_fills_a_deep_pit_with_one_block_on_another():
    assert solved("S.E #.# #.# #.# #.# ###", "dot bar").blocks == 2


def test_never_mirrors_a_block():
    picture = " ".join(starter_levels()["left hand"].design.grid)
    assert solved(picture, "ell").blocks == 1
    assert solved(picture, "jay").verdict == UNSOLVABLE


def test_any_block_may_be_used_again_in_fewest_blocks_mode():
    cliff = "...E ...# ...# S..# ####"
    assert solved(cliff, "dot").verdict == UNSOLVABLE
    assert solved(cliff, "dot", reuse=True).blocks == 3


@pytest.mark.parametrize("reuse", [False, True])
def test_proves_that_a_walled_off_end_cannot_be_reached(reuse):
    assert solved("...#. S..#E #####", "dot bar", reuse=reuse).verdict == UNSOLVABLE


def test_says_unknown_and_never_unsolvable_when_out_of_time():
    assert solved("...#. S..#E #####", "dot bar", seconds=0).verdict == UNKNOWN
