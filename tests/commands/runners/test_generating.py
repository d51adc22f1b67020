"""`level generate`."""

import re
from itertools import product

import pytest

from commands.runners.rules.board import Board, Placement
from commands.runners.solver import generator as proving
from commands.runners.solver.generator import generate
from commands.runners.solver.search import SOLVABLE, UNSOLVABLE, solve_level
from ledger.runners.boards import STANDARD_BLOCKS
from tests.commands.runners.test_solver import NO_LIMIT, brute_force, ending_of


def best(board, blocks, *, reuse=False):
    return solve_level(board, blocks, reuse=reuse, seconds=NO_LIMIT)


def drawing(game, name):
    return game.say(f"level show {name}").partition("\n")[2]


@pytest.mark.parametrize(
    ("blocks", "gravity", "touching"),
    [*product((1, 2), (False, True), (False, True)), (3, True, False), (4, False, False)],
)
def test_the_best_solution_takes_just_the_blocks_asked_for(blocks, gravity, touching):
    level = generate(blocks, 1, gravity, touching)
    board = Board.of(level.grid, touching=touching)
    own = best(board, level.blocks)
    assert ending_of(board, own.moves) == "reached the end"
    assert sum(isinstance(it, Placement) for it in own.moves) == blocks
    assert best(board, STANDARD_BLOCKS, reuse=True)[:2] == (SOLVABLE, blocks)
    assert len(level.blocks) in (blocks, blocks + 1)
    assert bool(re.search("[v^<>]", "".join(level.grid))) == gravity


def test_five_blocks_take_five():
    level = generate(5, 0, False, False)
    assert best(Board.of(level.grid), level.blocks)[:2] == (SOLVABLE, 5)


@pytest.mark.parametrize(("blocks", "seed"), [*product([1], range(6)), (2, 0)])
def test_a_search_that_skips_nothing_agrees(blocks, seed):
    level = generate(blocks, seed, seed % 2 == 1, False)
    assert brute_force(Board.of(level.grid), level.blocks) == blocks


@pytest.mark.parametrize("seed", range(8))
def test_no_gravity_block_can_be_done_without(seed):
    level = generate(2, seed, True, False)
    picture = " ".join(level.grid)
    arrows = list(re.finditer("[v^<>]", picture))
    assert arrows
    for arrow in arrows:
        grid = f"{picture[: arrow.start()]}.{picture[arrow.end() :]}".split()
        assert best(Board.of(grid), level.blocks).verdict == UNSOLVABLE


def test_seeds_give_different_levels_and_use_every_block():
    levels = [generate(2, seed, False, False) for seed in range(30)]
    assert len({it.grid for it in levels}) == 30
    assert {block for it in levels for block in it.blocks} == set(STANDARD_BLOCKS)
    assert {len(it.blocks) for it in levels} == {2, 3}


def test_a_seed_makes_the_same_level_on_any_machine_with_no_clock(monkeypatch):
    """This is frozen on purpose: a change to it changes what every seed that was shared makes."""
    monkeypatch.setattr("commands.runners.solver.search.time", None)
    level = generate(3, 7, True, False)
    assert " ".join(level.grid) == (
        "##E............ #.............. ###............ #.............. "
        "#.............. #....<......... ......#........ ......#........ "
        "......#........ ......#.##..##S ......#.##..###"
    )
    assert [it.name for it in level.blocks] == ["bar", "plank", "zed"]


def test_the_reply_names_a_seed_that_repeats_the_level(empty):
    seed = re.search(r"its seed is (\d+)", empty.say("level generate One --blocks 2"))[1]
    empty.play(f"level generate Two --blocks 2 --seed {seed}")
    assert drawing(empty, "One") == drawing(empty, "Two")
    assert "with 2 blocks, and no fewer" in empty.say("level solve One")


def test_it_is_proven_under_the_house_rule(empty):
    empty.play("rules set puzzle_support touching")
    for seed in range(3):
        empty.play(f"level generate N{seed} --blocks 2 --seed {seed}")
        assert "with 2 blocks, and no fewer" in empty.say(f"level solve N{seed} --fewest-blocks")


def test_a_correction_never_makes_it_again(empty, monkeypatch):
    empty.play("rules set puzzle_support touching\nlevel generate Maze --blocks 2")
    before = drawing(empty, "Maze")
    monkeypatch.setattr(proving, "generate", None)
    empty.play("void 2 --reason slip\nfix 3 --set name=Labyrinth --set maker=")
    assert drawing(empty, "Labyrinth") == before


def test_a_fix_of_what_was_asked_for_makes_that(empty):
    empty.play("level generate Maze --blocks 1 --seed 3\nfix 2 --set blocks=2")
    assert "with 2 blocks, and no fewer" in empty.say("level solve Maze")


def test_a_fix_of_a_drawn_level_draws_that(empty):
    empty.play("level draw Hop SE/##\nfix 2 --set rows=S.E/###")
    assert "3 by 2" in empty.say("level show Hop")


def test_what_cannot_be_made_is_explained(puzzles, monkeypatch):
    puzzles.rejects("level generate Maze --blocks 0", "from 1 to 5")
    puzzles.rejects("level generate Maze --blocks 6", "from 1 to 5")
    puzzles.rejects("level generate Maze --blocks 1 --seed=-1", "0 or more")
    puzzles.rejects("level generate Updraft --blocks 1", "--replace")
    monkeypatch.setattr(proving, "_COURSES", 0)
    puzzles.refuses("level generate Maze --blocks 1 --seed 424242", "Try another seed")
