"""Adding levels, and the starters."""

import re
from pathlib import Path

import pytest
from attrs import evolve

from commands.runners.levels import shelf
from commands.runners.levels.shelf import starter_levels


def test_the_file_is_not_needed_again_even_by_a_correction(puzzles, level_file):
    file = level_file("S.E ###")
    puzzles.play(f"level add {file} --maker mia\npuzzle start Sam Test")
    Path(file.strip('"')).unlink()
    puzzles.play("void 5\nrename Mia Amelia\npuzzle step Sam right right")
    assert "Test, by Amelia" in puzzles.say("level show test")
    assert puzzles.rows("SELECT level, maker, grid FROM levels WHERE maker IS NOT NULL") == [
        ("Test", "Amelia", ["S.E", "###"])
    ]


def test_an_unsolvable_level_is_added_with_a_warning(puzzles, level_file):
    assert "is unsolvable" in puzzles.say(f"level add {level_file('S#E ###', dot='#')}")
    assert "is unsolvable" in puzzles.say("level solve Test")
    assert "unsolvable" not in puzzles.say(f"level add {level_file('S.E ###')} --replace")


def test_a_bad_file_exits_2_with_its_line(puzzles, level_file):
    puzzles.rejects(f"level add {level_file('SSE ###')}", "line 2: The grid has two starts")
    puzzles.rejects("level add nowhere.toml", "nowhere.toml")


def test_past_its_limit_the_solver_says_unknown(puzzles):
    said = puzzles.say("level solve The Wall --seconds 0")
    assert "unknown" in said
    assert "unsolvable" not in said


def test_a_replaced_level_keeps_its_attempts(puzzles, level_file):
    file = level_file("S.E ###", "The Wall")
    puzzles.play("puzzle start Mia The Wall")
    puzzles.rejects(f"level add {file}", "--replace")
    puzzles.play(f"""
        level add {file} --replace
        puzzle start Sam The Wall
        puzzle step Mia right right
        puzzle step Sam right right
    """)
    assert puzzles.rows("SELECT level, status, cell FROM puzzle_attempts") == [
        ("The Wall (old)", "playing", "C3"),
        ("The Wall", "solved", "C1"),
    ]


@pytest.mark.parametrize("before", ["", "puzzle start Sam First Steps"])
def test_a_campaigns_own_level_replaces_a_starter(puzzles, level_file, before):
    puzzles.play(f"{before}\nlevel add {level_file('SE ##', 'first steps')}")
    assert "solved" in puzzles.say('puzzle check Mia "First Steps" right')
    assert re.search(r"first steps +2 by 2", puzzles.say("level list"))


def test_a_starter_is_stored_on_first_use_so_that_no_upgrade_changes_it(puzzles, monkeypatch):
    first = puzzles.play("puzzle start Sam First Steps")
    level = starter_levels()["first steps"]
    upgraded = level._replace(design=evolve(level.design, grid=("SE", "##")))
    monkeypatch.setattr(shelf, "starter_levels", lambda: {"first steps": upgraded})
    puzzles.play('puzzle check Mia "First Steps" dot C3, right x5')
    puzzles.play(f"void {first}")
    assert puzzles.rows("SELECT player, status, cell FROM puzzle_attempts") == [
        ("Mia", "solved", "F3")
    ]
    assert puzzles.rows("SELECT width, added_in FROM levels WHERE starter") == [(6, first + 1)]


def test_there_are_twelve_starters_or_more_and_three_turn_gravity():
    grids = ["".join(level.design.grid) for level in starter_levels().values()]
    assert len(grids) >= 12
    assert sum(bool(set(grid) & set("^v<>")) for grid in grids) >= 3


def test_each_starter_is_solved_and_the_referee_accepts_the_solution(puzzles):
    counts = []
    for _, name, _ in starter_levels().values():
        said = puzzles.say(f"level solve {name} --seconds 100")
        moves = re.search("Moves: (.*)", said)[1]
        counts.append(int(re.search(r"solved with (\d)", said)[1]))
        puzzles.play(f'puzzle check Mia "{name}" {moves}')
    rows = puzzles.rows("SELECT status, blocks_placed FROM puzzle_attempts")
    assert rows == [("solved", count) for count in counts]
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == (1, 4)
