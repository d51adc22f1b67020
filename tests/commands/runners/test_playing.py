"""Attempts, refereed through the commands."""

import pytest

ATTEMPTS = "SELECT status, blocks_placed, cell FROM puzzle_attempts"


def test_support_climbing_falling_and_a_gravity_block(puzzles):
    puzzles.play('puzzle start Mia "The Wall"')
    puzzles.refuses("puzzle place Mia dot B1", "B1 would have no support")
    puzzles.refuses("puzzle place Mia dot A3", "A3, where the character is")
    puzzles.refuses("puzzle place Mia bar C3", "D3, which is solid")
    puzzles.play("puzzle step Mia right\npuzzle place Mia dot C3")
    puzzles.refuses("puzzle place Mia dot C2", "placed already")
    puzzles.play("puzzle step Mia right right")
    assert puzzles.rows(ATTEMPTS) == [("playing", 1, "D1")]
    puzzles.play("puzzle step Mia right")
    assert puzzles.rows(ATTEMPTS) == [("solved", 1, "E3")]

    puzzles.play("puzzle start Mia Updraft\npuzzle step Mia right right")
    assert puzzles.rows(ATTEMPTS)[1] == ("playing", 0, "C2")
    puzzles.refuses("puzzle place Mia dot D4", "gravity pulling up")
    puzzles.play("puzzle step Mia right right")
    assert puzzles.rows(ATTEMPTS)[1] == ("solved", 0, "E2")


def test_a_reply_draws_the_board_with_its_addresses(puzzles):
    puzzles.play("puzzle start Mia The Wall\npuzzle step Mia right")
    board = "    A B C D E\n 1  . . . . .\n 2  . . . # .\n 3  S @ o # E\n 4  # # # # #\n"
    assert board in puzzles.say("puzzle place Mia DOT c3")
    assert board in puzzles.say("puzzle show Mia")


def test_what_is_not_understood(puzzles):
    puzzles.play("puzzle start Mia The Wall")
    puzzles.rejects("puzzle place Mia dott C3", "Did you mean dot")
    puzzles.rejects("puzzle place Mia dot 3C", "not a cell")
    puzzles.rejects("puzzle place Mia dot C0", "not a cell")
    puzzles.rejects("puzzle place Mia bar C2 --turn 45", "90, 180 or 270")
    puzzles.rejects("puzzle step Mia sideways")
    puzzles.rejects("puzzle start Mia First Step", "Did you mean First Steps")
    puzzles.rejects('puzzle check Mia "The Wall" right, jump', "Move 2 cannot be read")


def test_steps_are_recorded_all_or_none(puzzles):
    puzzles.play("puzzle start Mia The Wall")
    puzzles.refuses(
        "puzzle step Mia right right right",
        "Move 3 (right) is illegal. The character at C3 cannot step right: the wall at D3",
    )


def test_no_move_follows_the_end_of_an_attempt(puzzles):
    puzzles.refuses("puzzle step Mia right", "no attempt under way")
    puzzles.play("puzzle start Mia Updraft")
    puzzles.refuses("puzzle step Mia right right right right right", "Stop after move 4")
    puzzles.play("puzzle step Mia right right right right")
    puzzles.refuses("puzzle place Mia dot B2", "Mia solved Updraft")


def test_each_player_has_their_own_attempt_and_starting_gives_up_the_last(puzzles):
    puzzles.play("""
        puzzle start Mia The Wall
        puzzle start Sam The Wall
        puzzle place Mia dot C3
        puzzle step Sam right right
        puzzle start Mia Mind the Gap
        puzzle step Mia right right right
        puzzle start Mia Updraft
        puzzle quit Mia
    """)
    assert puzzles.rows("SELECT player, status, ending, cell FROM puzzle_attempts") == [
        ("Mia", "failed", "gave up", "A3"),
        ("Sam", "playing", None, "C3"),
        ("Mia", "failed", "fell out", "D5"),
        ("Mia", "failed", "gave up", "A4"),
    ]


def test_the_house_rule_lets_any_shared_edge_support_a_block(puzzles):
    puzzles.play("puzzle start Mia The Wall")
    puzzles.refuses("puzzle place Mia dot C2", "no support")
    puzzles.play("rules set puzzle_support touching")
    puzzles.refuses("puzzle place Mia dot B1", "touches nothing solid")
    assert "2  . . o # ." in puzzles.say("puzzle place Mia dot C2")


def test_fewest_blocks_mode_allows_any_block_any_number_of_times(puzzles):
    puzzles.play("puzzle start Mia The Wall")
    puzzles.refuses("puzzle place Mia hook B2", "has no hook in its set")
    puzzles.play("""
        puzzle start Mia "The Wall" --fewest-blocks
        puzzle place Mia hook B2
        puzzle place Mia dot C2
        puzzle place Mia dot C1
    """)
    assert puzzles.rows(ATTEMPTS)[1] == ("playing", 3, "A3")


def test_a_solution_from_paper_is_checked_in_one_go(puzzles):
    error = puzzles.refuses('puzzle check Mia "The Wall" right, dot C2, up', "Move 2 (dot C2) is")
    assert "Move 3" not in error
    puzzles.play("""
        puzzle check Mia "The Wall" step right, place dot at C3, R x3
        puzzle check Sam "About Turn" hook C3 270 right x2
    """)
    assert puzzles.rows(ATTEMPTS) == [("solved", 1, "E3"), ("playing", 1, "C3")]


def test_a_block_may_be_named_like_a_move(puzzles, level_file):
    file = level_file("..... ..... S...E #####", **{"left hook": "#", "L": "#"})
    puzzles.play(f"level add {file}\npuzzle check Mia Test left hook B3, L C3, r x4")
    assert puzzles.rows(ATTEMPTS) == [("solved", 2, "E3")]


def test_illegal_moves_that_are_let_stand(puzzles):
    puzzles.play("""
        puzzle start Mia The Wall
        puzzle step Mia left --anyway "she insists"
        puzzle place Mia bar B2 --anyway "it is taped on"
        puzzle place Mia dot Z99 --anyway "under the sofa"
    """)
    assert puzzles.rows("SELECT cell, placed FROM puzzle_moves")[-1] == ("A3", ["B2", "C2"])
    assert puzzles.value("SELECT count(*) FROM entries WHERE command LIKE 'puzzle%'") == 4


def test_a_correction_referees_the_later_moves_again(puzzles):
    puzzles.play("puzzle start Mia The Wall")
    placed = puzzles.play("puzzle place Mia dot C3")
    puzzles.play("puzzle step Mia right right right right")
    puzzles.refuses(f"void {placed}", "more than one high")
    puzzles.play(f'void {placed} --anyway "it was never there"')
    assert puzzles.rows(ATTEMPTS) == [("playing", 0, "C3")]
    puzzles.play("undo")
    assert puzzles.rows(ATTEMPTS) == [("solved", 1, "E3")]


def test_following_the_hints_solves_a_level_and_each_is_recorded(puzzles):
    puzzles.play("puzzle start Mia Up the Wall")
    for hints in range(1, 30):
        hint = puzzles.campaign.run("puzzle hint Mia")[0].summary
        verb, move = hint.removeprefix("Hint for Mia: ").rstrip(".").split(" ", 1)
        made = puzzles.campaign.run(f"puzzle {verb} Mia {move.replace(' turn', ' --turn')}")
        if "solved" in made[0].summary:
            assert puzzles.rows("SELECT blocks_placed, hints FROM puzzle_attempts") == [(2, hints)]
            return
    raise AssertionError("The hints went round in circles.")


def test_a_hint_says_when_the_end_is_out_of_reach(puzzles):
    puzzles.play("puzzle start Mia First Steps\npuzzle place Mia dot D1")
    assert "cannot be reached from here" in puzzles.say("puzzle hint Mia")


@pytest.mark.parametrize("steps", ["r r", "right x2", "R, right", "r*2"])
def test_a_step_is_typed_as_in_a_solution(puzzles, steps):
    puzzles.play(f'puzzle start Mia "The Wall"\npuzzle step Mia {steps}')
    assert puzzles.rows("SELECT cell, steps FROM puzzle_attempts") == [("C3", 2)]
    puzzles.rejects("puzzle step Mia sideways", "cannot be read")


def test_a_refused_move_draws_the_board_as_it_stood_then(puzzles):
    puzzles.play('puzzle start Mia "The Wall"')
    assert " 3  S . @ x E" in puzzles.refuses("puzzle step Mia right x3")
    assert " 2  . . x # ." in puzzles.refuses("puzzle place Mia dot C2")
    assert " 3  S @ o x E" in puzzles.refuses(
        'puzzle check Sam "The Wall" r, dot C3, bar D3 turn 90'
    )


def test_an_unplayed_starter_has_no_attempts_and_that_is_no_error(puzzles):
    assert "No attempts yet" in puzzles.say("level ranking islands")
    assert "No attempts yet" in puzzles.say("puzzle attempts --level Islands")
    puzzles.rejects("puzzle replay Mia Islands", "has made no attempt at Islands")
    puzzles.rejects("level ranking Ilands", "Did you mean Islands")
