"""Drawing, copying, exporting and retiring levels."""

import pytest

from ledger.base.forms import quoted

TWO_WALLS = """level draw Twins "...#..#. S..#..#E ########" --block dot --block dot --maker Mia"""


def test_a_drawn_level_may_have_the_same_block_twice(puzzles):
    puzzles.play(f"{TWO_WALLS}\npuzzle start Sam Twins")
    puzzles.play("puzzle place Sam dot C2\npuzzle place Sam dot F2")
    puzzles.refuses("puzzle place Sam dot B2", "placed already")
    assert puzzles.rows("SELECT block FROM puzzle_placements") == [("dot",), ("dot 2",)]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("S../###", "The grid has no end"),
        ("S.E/##", "ragged"),
        ("S?E/###", "unknown symbol"),
        ("S.E/### --block dott", "Did you mean dot"),
        ("S.E/### --block gap=#.#", "in two parts"),
    ],
)
def test_a_drawn_level_is_held_to_the_rules_of_a_file(puzzles, rest, cause):
    assert "line" not in puzzles.rejects(f"level draw Bad {rest}", cause)


def test_a_level_comes_back_whole_from_its_file(puzzles, tmp_path):
    name, file = quoted("Mia's \\ [Own] 🧱"), quoted(str(tmp_path / "out.toml"))
    puzzles.play(
        f'level draw {name} ".^./S.E/###" --block hook --block name=#./## --maker "Mum \\"'
    )
    before = puzzles.say(f"level show {name}")
    puzzles.say(f"level export {name} {file}")
    puzzles.play("undo")
    puzzles.play(f"level add {file}")
    assert puzzles.say(f"level show {name}") == before


def test_a_copy_has_the_design_and_none_of_the_attempts(puzzles):
    puzzles.play('puzzle check Mia "First Steps" right, dot C3, right x4')
    puzzles.play('level copy "First Steps" Mine --maker Sam')
    assert (
        puzzles.value(
            "SELECT count(DISTINCT grid) FROM levels WHERE level IN ('Mine', 'First Steps')"
        )
        == 1
    )
    assert puzzles.rows("SELECT maker, starter FROM levels WHERE level = 'Mine'") == [
        ("Sam", False)
    ]
    assert "No attempts" in puzzles.say("level ranking Mine")
    puzzles.rejects("level copy Islands Mine", "already a level")


def test_a_retired_level_keeps_its_attempts_and_is_not_played(puzzles):
    puzzles.play("puzzle start Mia Islands\nlevel retire Islands\npuzzle step Mia right")
    assert "Islands" not in puzzles.say("level list")
    assert "Islands" in puzzles.say("level list --retired")
    assert puzzles.rows("SELECT level FROM levels WHERE retired") == [("Islands",)]
    for line in (
        "puzzle start Sam Islands",
        "contest start Cup Islands Sam",
        "puzzle check Sam Islands r",
    ):
        puzzles.refuses(line, "has been retired")
    puzzles.play("level return Islands\npuzzle start Sam Islands")
    assert puzzles.rows("FROM levels WHERE retired") == []


def test_only_what_could_be_taken_for_a_loan_cannot_be_called_like_one(game):
    game.play("level draw L1 S.E/###\ncontest start L2 L1 Mia\narmy add L3 --player Mia")
    game.rejects("character add L4 --player Mia", "loan's number")
    game.rejects("player add L4 --age 9", "loan's number")
    game.play("mine Bo tool\nmine Bo 50 money\nlend Bo Zed 10")
    assert "lent" in game.say("log --about L1")
    assert "Added the level" in game.say("log --about level:L1")
