"""Contests, and moderators' verdicts."""

import re

import pytest

from brickledger.runners import ShowContest

ONE_BLOCK = '"The Wall" dot C3, right x4'
RESULTS = "SELECT player, rank, blocks FROM contest_results ORDER BY player"
ATTEMPTS = "SELECT level, status, blocks_placed, cell FROM puzzle_attempts"


def test_the_fewest_blocks_wins_and_ties_are_shared(puzzles):
    puzzles.play(f"""
        player add Ivy --age 7
        player add Dad --age 41
        contest start Cup "The Wall" Mia Sam Ivy Dad --fewest-blocks
        puzzle check Ivy "The Wall" dot C3, dot E2 --anyway "on top of the end"
        puzzle verdict Ivy "The Wall" solved
        puzzle verdict Mia "The Wall" solved --blocks 3
        puzzle check Mia {ONE_BLOCK}
        puzzle check Sam "The Wall" right, dot C3, right x3
    """)
    assert "Mia and Sam share the win, with 1 block" in puzzles.say("contest end")
    assert puzzles.rows(RESULTS) == [
        ("Dad", None, None),
        ("Ivy", 3, 2),
        ("Mia", 1, 1),
        ("Sam", 1, 1),
    ]
    puzzles.refuses("puzzle step Dad right", "The contest ended before Dad had finished")


def test_in_a_race_the_first_to_solve_wins_even_when_confirmed_later(puzzles):
    puzzles.play(f"""
        contest start Race "The Wall" Mia Sam
        puzzle check Sam "The Wall" dot C3, right x2, bar B2 turn 90, right x2
        puzzle check Mia {ONE_BLOCK}
        puzzle verdict Sam "The Wall" solved
    """)
    assert "Sam won, with 2 blocks" in puzzles.say("contest end race")
    assert puzzles.rows(RESULTS) == [("Mia", 2, 1), ("Sam", 1, 2)]


def test_a_solution_that_is_struck_out_or_late_or_with_other_blocks_does_not_count(puzzles):
    puzzles.play(f"""
        contest start Race "The Wall" Mia Sam
        puzzle check Sam {ONE_BLOCK}
        puzzle verdict Sam "The Wall" failed
        puzzle check Mia {ONE_BLOCK} --fewest-blocks
    """)
    assert "Nobody solved" in puzzles.say("contest end")
    puzzles.play(f"puzzle check Mia {ONE_BLOCK}")
    assert puzzles.rows(RESULTS) == [("Mia", None, None), ("Sam", None, None)]


def test_a_contest_has_one_to_six_players(puzzles):
    puzzles.play("\n".join(f"player add {name} --age 9" for name in "ABCDE"))
    puzzles.refuses("contest start Cup Updraft Mia Sam A B C D E", "1 to 6 players")
    puzzles.rejects("contest start Cup Updraft Mia mia", "named twice")
    puzzles.rejects("contest start Cup Updraft")
    puzzles.play("contest start Cup Updraft Sam A B C D E\ncontest start Solo Islands Mia")
    puzzles.rejects("contest end", "Name Cup or Solo")


def test_a_verdict_alone_is_an_attempt_and_is_final(puzzles):
    puzzles.play("puzzle start Mia Updraft")
    puzzles.rejects('puzzle verdict Mia "The Wall" solved', "--blocks")
    puzzles.rejects('puzzle verdict Mia "The Wall" solved --blocks=-1', "cannot hold")
    puzzles.refuses('puzzle verdict Mia "The Wall" solved --blocks 3', "only 2 blocks")
    puzzles.play('puzzle verdict Mia "The Wall" failed')
    puzzles.refuses('puzzle verdict Mia "The Wall" solved --blocks 1', "final")
    puzzles.play('puzzle verdict Mia "The Wall" solved --blocks 1 --new\npuzzle step Mia right')
    assert puzzles.rows(ATTEMPTS) == [
        ("Updraft", "playing", 0, "B4"),
        ("The Wall", "failed", 0, None),
        ("The Wall", "solved", 1, None),
    ]


def test_a_verdict_overrules_the_referee_and_says_so(puzzles):
    puzzles.play(f"puzzle check Mia {ONE_BLOCK}")
    assert "overrules" in puzzles.say('puzzle verdict Mia "The Wall" failed')
    assert puzzles.rows(ATTEMPTS) == [("The Wall", "failed", 1, "E3")]


ENDINGS = "SELECT player, status, ending FROM puzzle_attempts ORDER BY player, attempt"


def test_a_solution_from_paper_is_the_contests_own_attempt_and_nobody_gave_up(puzzles):
    puzzles.play('contest start Cup "The Wall" Mia Sam')
    assert "gives up" not in puzzles.say(f"puzzle check Mia {ONE_BLOCK}")
    puzzles.play("contest end")
    assert puzzles.rows(ENDINGS) == [
        ("Mia", "solved", "reached the end"),
        ("Sam", "failed", "contest ended"),
    ]


@pytest.mark.parametrize(
    ("between", "paper", "attempts"),
    [
        ("", f"puzzle check Mia {ONE_BLOCK}", 1),
        ("", f"puzzle check Mia {ONE_BLOCK} --fewest-blocks", 1),
        ("", 'puzzle verdict Mia "The Wall" solved --blocks 1 --new', 1),
        ("puzzle hint Mia", f"puzzle check Mia {ONE_BLOCK}", 1),
        ("puzzle step Mia right", f"puzzle check Mia {ONE_BLOCK}", 2),
        ("puzzle place Mia dot C3", f"puzzle check Mia {ONE_BLOCK}", 2),
    ],
)
def test_paper_takes_the_place_only_of_an_attempt_with_no_move(puzzles, between, paper, attempts):
    puzzles.play(f'puzzle start Mia "The Wall"\n{between}\n{paper}')
    assert puzzles.rows("SELECT count(*), sum(hints), last(status) FROM puzzle_attempts") == [
        (attempts, "hint" in between, "solved")
    ]


def test_a_verdict_below_the_proven_fewest_is_warned_of(puzzles):
    assert "at least 4 blocks, not 0" in puzzles.say(
        'puzzle verdict Mia "The Keep" solved --blocks 0'
    )
    assert "solver" not in puzzles.say('puzzle verdict Sam "The Keep" solved --blocks 4')
    puzzles.play('level draw Sealed "S#E/###"')
    assert "cannot be solved" in puzzles.say("puzzle verdict Sam Sealed solved --blocks 0")


def test_a_verdict_that_changes_the_winner_of_a_finished_contest_says_so(puzzles):
    puzzles.play(f"""
        contest start Race "The Wall" Mia Sam
        puzzle check Sam {ONE_BLOCK}
        puzzle check Mia {ONE_BLOCK}
        contest end
    """)
    assert "changes the winner" not in puzzles.say('puzzle verdict Mia "The Wall" solved')
    said = " ".join(puzzles.say('puzzle verdict Sam "The Wall" failed').split())
    assert "changes the winner of Race" in said
    assert "Before: Sam won, with 1 block. Now: Mia won" in said
    assert puzzles.rows(RESULTS) == [("Mia", 1, 1), ("Sam", None, None)]


def test_a_race_shows_who_finished_when(puzzles):
    puzzles.play('contest start Race "The Wall" Mia Sam')
    sam, mia = (puzzles.play(f"puzzle check {who} {ONE_BLOCK}") for who in ("Sam", "Mia"))
    [table] = puzzles.campaign.ask(ShowContest()).tables
    assert [(it["player"], it["solved_in"]) for it in table.dicts()] == [("Sam", sam), ("Mia", mia)]
    assert all(re.fullmatch(r"\d+:\d\d", it["time"]) for it in table.dicts())


@pytest.mark.parametrize("then", ["", "contest end"])
def test_a_verdict_that_misses_a_contests_solution_says_how_to_reach_it(puzzles, then):
    puzzles.play(f'contest start Race "The Wall" Mia Sam\npuzzle check Sam {ONE_BLOCK}\n{then}')
    again = puzzles.play('puzzle start Sam "The Wall"')
    verdict = 'puzzle verdict Sam "The Wall" failed'
    assert f"add --before {again}." in " ".join(puzzles.say(verdict).split())
    puzzles.play(f"undo\n{verdict} --before {again}")
    assert puzzles.rows(RESULTS) == [("Mia", None, None), ("Sam", None, None)]


def test_what_will_not_count_in_a_contest_under_way_says_so(puzzles):
    puzzles.play('contest start Race "The Wall" Mia Sam')
    assert "not count" not in puzzles.say('puzzle start Mia "The Wall"')
    for line in (
        'puzzle start Mia "The Wall" --fewest-blocks',
        f"puzzle check Sam {ONE_BLOCK} --fewest-blocks",
        'puzzle verdict Sam "The Wall" solved',
    ):
        assert "does not count in Race" in puzzles.say(line)
    assert "Race goes on at The Wall (old)" in puzzles.say(
        'level draw "The Wall" S.E/### --replace'
    )


def test_a_hint_in_a_contest_is_a_breach_unless_it_was_started_with_them(family):
    family.play('contest start Cup "First Steps" Mia Dad')
    family.refuses("puzzle hint Mia", "Cup is played without hints")
    family.play('puzzle start Mia "First Steps" --fewest-blocks')
    family.refuses("puzzle hint Mia", "Cup is played without hints")
    assert "Hints" not in family.say("contest end")
    family.play('contest start Plate "First Steps" Mia Dad --hints\npuzzle hint Mia')
    family.play('puzzle start Mia "First Steps"\npuzzle hint Mia')
    assert "Hints: Mia 2, Dad 0." in family.say("contest end")
