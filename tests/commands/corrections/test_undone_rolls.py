"""Undoing is no free reroll."""

import itertools

import pytest

from commands.engine.dice import Dice


@pytest.fixture(autouse=True)
def counting_dice(monkeypatch):
    """Each new roll shows the next of 1, 2, 3 and 4, so that no two attacks in a row agree."""
    faces = itertools.cycle([1, 2, 3, 4])
    monkeypatch.setattr(Dice, "roll", lambda self, entry, purpose, die: next(faces))


def rolled(game, line):
    return [roll.value for roll in game.campaign.run(line)[-1].rolls]


def test_an_undone_attack_comes_back_with_its_dice_and_says_so(game):
    assert rolled(game, "attack Zed Bo") == [1, 2, 3]
    entry = game.entries
    game.play("undo\nmine Bo 1 brick")
    said = game.say("attack Zed Bo")
    assert "1 on a D6 against 2 on a D4" in said
    assert f"the 1 for attack, 2 for defence and 3 for energy of entry {entry}." in said
    assert rolled(game, "undo\nattack Zed Bo") == [1, 2, 3]
    assert rolled(game, "attack Bo Zed") == [4, 1, 2]
    assert rolled(game, "attack Zed Bo") == [3, 4, 1]


def test_only_the_same_roller_purpose_and_die_meet_an_undone_roll(game):
    game.play("attack Zed Bo\nundo")
    assert rolled(game, "attack Bo Zed") == [4, 1, 2]
    assert rolled(game, "attack Zed Bo --cover") == [1, 3, 3]  # The defence is now a D6.


def test_several_undone_rolls_come_back_in_their_order(game):
    game.play("attack Zed Bo\nfight pass Bo\nattack Zed Bo\nundo\nundo\nundo")
    assert rolled(game, "attack Zed Bo") == [1, 2, 3]
    assert rolled(game, "fight pass Bo\nattack Zed Bo") == [4, 1, 2]


def test_the_tables_own_dice_are_not_kept_and_set_none_aside(game):
    game.play("attack Zed Bo --rolls 2,4,6\nundo")
    assert rolled(game, "attack Zed Bo") == [1, 2, 3]
    game.play("undo\nattack Zed Bo --rolls 2,4,6\nundo")
    assert rolled(game, "attack Zed Bo") == [1, 2, 3]


def test_a_reroll_is_fresh_and_stays_marked_through_a_correction(game):
    game.play("attack Zed Bo\nundo")
    assert rolled(game, "attack Zed Bo --reroll") == [4, 1, 2]
    entry = game.entries
    game.play(f"fix {entry} --set cover=true")
    summary = game.value(f"SELECT summary FROM entries WHERE entry = {entry}")
    assert summary.endswith("The gamemaster rerolled the dice.")
    assert rolled(game, "fight pass Bo\nattack Zed Bo") == [3, 4, 1]


def test_a_fix_may_reroll_and_voiding_it_brings_the_old_dice_back(game):
    entry = game.play("attack Zed Bo")
    assert rolled(game, f"fix {entry} attack Zed Bo --reroll") == [4, 1, 2]
    game.play("undo")
    assert "1 on a D6 against 2" in game.value(f"SELECT summary FROM entries WHERE entry = {entry}")


def test_a_reroll_with_nothing_to_set_aside_says_so_and_marks_nothing(game):
    said = game.say("attack Zed Bo --reroll")
    assert "--reroll changed nothing" in said
    assert "rerolled" not in said


def test_an_entry_that_is_brought_back_keeps_its_dice_to_itself(game):
    undo = game.play("attack Zed Bo\nundo")
    assert rolled(game, f"void {undo}\nfight pass Bo\nattack Zed Bo") == [4, 1, 2]


def test_a_late_entry_of_the_same_day_is_no_way_round(game):
    mined = game.play("mine Bo 1 brick")
    game.play("attack Zed Bo\nundo")
    assert rolled(game, f"attack Zed Bo --before {mined}") == [1, 2, 3]


def test_undoing_the_days_opening_is_no_way_round(game):
    game.play("settle\nday open\nattack Zed Bo\nundo\nundo\nday open")
    assert rolled(game, "attack Zed Bo") == [1, 2, 3]


def test_only_the_entry_that_rerolled_says_so(game):
    game.play("attack Zed Bo\nundo\nattack Zed Bo --reroll\nundo")
    assert "rerolled" not in game.say("attack Zed Bo")


def test_the_dice_are_free_again_once_the_day_is_settled(game):
    game.play("attack Zed Bo\nundo\nsettle\nday open")
    assert rolled(game, "attack Zed Bo") == [4, 1, 2]


def test_a_late_entry_on_a_settled_day_is_no_way_round(game):
    game.play("settle\nday open")
    assert rolled(game, "attack Zed Bo --day 1") == [1, 2, 3]
    assert rolled(game, "undo\nattack Zed Bo --day 1") == [1, 2, 3]
