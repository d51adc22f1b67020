"""The puzzle views and the reports on them, read from the demo."""

import pytest

MOAT = "level = 'Mia''s Moat'"


@pytest.fixture
def services(in_memory):
    return in_memory


def test_each_move_has_its_whole_frame(demo):
    frames = demo.rows("""SELECT move, action, path, cell, gravity, placed, ending FROM puzzle_moves
                          WHERE level = 'Ceiling Walk' AND move IN (0, 3, 4, 10)""")
    assert frames == [
        (0, "start", ["A5"], "A5", "down", [], None),
        (3, "step", ["C5", "D5", "D4", "D3", "D2"], "D2", "up", [], None),
        (4, "place", None, "D2", "up", ["E2"], None),
        (10, "step", ["I2", "J2"], "J2", "up", ["E2"], "reached the end"),
    ]


def test_placements_and_blocks_are_typed(demo):
    assert demo.rows(
        "SELECT attempt, block, cell, turn, cells FROM puzzle_placements WHERE player = 'Dad'"
    ) == [(2, "plank", "C4", 0, ["C4", "D4", "E4"]), (2, "dot", "G4", 0, ["G4"])]
    assert demo.rows(f"SELECT block, shape FROM level_blocks WHERE {MOAT} ORDER BY 1") == [
        ("bar", ["##"]),
        ("dot", ["#"]),
        ("plank", ["###"]),
    ]


def test_a_level_ranks_each_players_best_and_ties_share(demo):
    assert demo.rows(
        f"SELECT rank, player, blocks, attempts FROM level_rankings WHERE {MOAT} ORDER BY 1, 2"
    ) == [
        (1, "Mia", 1, 1),
        (1, "Sam", 1, 1),
        (3, "Dad", 2, 2),
        (3, "Mum", 2, 1),
        (None, "Ivy", None, 1),
    ]
    assert "First Steps,own set,1,Ivy,1,1,1" in demo.say("level ranking first steps --format csv")


def test_the_views_obey_known_at(demo):
    started = demo.value("SELECT min(started_in) FROM contest_results")
    query = f"SELECT status, count(*) FROM puzzle_attempts WHERE {MOAT} GROUP BY 1"
    assert demo.rows(query, known_at=started) == [("playing", 5)]
    assert "Under way. Not solved." in demo.say(f"contest show --known-at {started}")
    assert "Over. Won by Mia and Sam." in demo.say("contest show moat cup")


def test_any_attempt_is_replayed_a_board_a_move(demo):
    replay = demo.say("puzzle replay Dad --attempt 1")
    assert replay.count("A B C D E F G H I J") == 4
    assert "Move 3: step right. The character falls out of the grid." in replay
    assert "Move 7: the dot at G4." in demo.say("puzzle replay Dad")
    assert "Gravity now pulls up." in demo.say("puzzle replay Mia Ceiling Walk")
    assert "no moves to show" in demo.say("puzzle replay Mum")


def test_a_replay_of_what_never_was_says_so(demo):
    demo.rejects("puzzle replay Dad --attempt 3", "has made 2 attempts")
    demo.rejects("puzzle replay Dad First Steps", "no attempt at First Steps")
    demo.rejects("puzzle replay Dad Islands", "no attempt at Islands")


def test_attempts_are_listed_in_order_of_play(demo):
    assert demo.say("puzzle attempts Ivy --format csv").splitlines()[1:] == [
        "Ivy,First Steps,1,solved,reached the end,1,5,1",
        "Ivy,Mia's Moat,1,failed,contest ended,1,3,0",
    ]
