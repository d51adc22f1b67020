import json
from decimal import Decimal

import pytest

from commands.universe.goods.trades import Pay
from ledger.base.errors import NotUnderstoodError


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("pay Zde Bo 1", "Did you mean Zed?"),
        ("pay Zed Bo 0", "above zero"),
        ("pay Zed Bo -5", "negative"),
        ("pay Zed Bo -- -5", "above zero"),
        ("pay Zed Bo nan", "digits"),
        ("pay Zed Bo 1e99", "digits"),
        ("pay Zed Bo 1.005", "two decimals"),
        ("pay Zed Mia 1", "Zed cannot pay Zed"),
        ("pay Zed tool 1", "tool is a kind"),
        ("pay Zed Bo", "needs AMOUNT"),
        ("pay Zed Bo 1 2", "no use for 2"),
        ("pay Zed Bo 1 --anyway", "requires an argument"),
        ('pay Zed Bo 1 --anyway " "', "--anyway is empty"),
        ("pay Zed Bo 1 --note a --note b", "more than once"),
        ("pay Zed Bo 0 --anyway please", "above zero"),
        ("pya Zed Bo 1", "Did you mean pay"),
        ("player add Sam --age 9.5", "whole number"),
        ("player add Sam --age -1", "from 0 to"),
        ("player add MIA --age 9", "already a player"),
        ("character add zed --player Dad", "Dad's zed"),
        ("rules set loan_intrest 5", "loan_interest"),
        ("rules set collect sometimes", "automatic, manual"),
        ("rules set loan_minimum 101", "0 to 100"),
        ("adjust Zed --reason nothing", "adjusts nothing"),
    ],
)
def test_bad_input_is_explained_and_records_nothing(game, line, saying):
    assert len(game.rejects(line, saying).splitlines()) >= 2  # A cause, and a remedy.


def test_names_that_cannot_be(family):
    for name in (
        "a,b",
        'a""b',
        "-a",
        "12",
        "1.5",
        "L1",
        "l22",
        " ",
        "x" * 251,
        "a\x1b[2J",
        "player:x",
        "Money",
    ):
        family.rejects(f'character add --player Mia -- "{name}"')


def test_names_match_ignoring_case_and_composition(family):
    family.play(
        'character add "Zoe\u0308 O\'Hara" --player Mia\nentity add 龍の店 --executive "ZO\u00cb o\u2019hara"'
    )
    assert family.rows("SELECT name, executive FROM entities") == [("龍の店", "Zo\u00eb O'Hara")]


def test_a_name_with_two_meanings_needs_a_prefix(game):
    game.play("character add Mia --player Dad")
    game.rejects("mine Mia helmet", "character:Mia or player:Mia")
    game.rejects("mine Dad helmet", "more than one character")
    game.play("mine player:Mia helmet\nmine character:Mia whip\nrename player:Mia Amelia")
    assert (game.owns("Zed")["helmet"], game.owns("Mia")) == (1, {"whip": 1})


def test_a_character_may_have_its_own_players_name(game):
    game.play("player add Sam --age 9\ncharacter add Sam --player Sam\nmine Sam tool")
    game.rejects("rename Sam Samuel", "two different things")


def test_views_show_current_names_and_summaries_keep_the_old(game):
    game.play("rename Zed Zeddy")
    assert game.owns("Zeddy")["money"] == 200
    assert game.value("SELECT summary FROM entries WHERE entry = 8") == "Zed mined 1 tool."
    game.rejects("mine Zed brick", "Did you mean Zeddy")


def test_a_reply_gives_the_number_the_words_and_the_balances(game):
    assert game.say("pay Zed Bo 12.5") == (
        "Entry 12: Zed paid Bo 12.50 money.\n  Now Zed: 187.50 money; Bo: 212.50 money.\n"
    )
    reply = json.loads(game.say('pay Zed Bo 1 --json --note "for sweets" --by Gran'))
    assert (reply["entry"], reply["balances"][0]) == (
        13,
        {"subject": "Zed", "item": "money", "amount": 186.5},
    )
    assert game.rows("SELECT note, recorded_by FROM entries WHERE entry = 13") == [
        ("for sweets", "Gran")
    ]


def test_a_dry_run_shows_the_outcome_and_records_nothing(game):
    assert "Zed: 195 money" in game.say("pay Zed Bo 5 --dry-run")
    game.refuses("pay Zed Bo 500 --dry-run", "only 200")
    assert game.entries == 11


def test_the_same_key_records_once(game):
    game.play("pay Zed Bo 15 --key deposit\npay Zed Bo 15 --key deposit")
    game.refuses("pay Zed Bo 15 --key deposit", status=0)
    game.rejects("pay Zed Bo 16 --key deposit", "entry 12")
    game.play("undo --key oops\nundo --key oops")
    assert (game.entries, game.owns("Bo")["money"]) == (13, 200)


def test_a_scripts_key_stands_for_all_of_it(game):
    game.play("settle")
    script = "settle\nday open\npay Zed Bo 1"
    for _ in range(2):
        game.campaign.run(script, key="tuesday")
    for other in (script + "\npay Zed Bo 1", "settle\nday open"):
        with pytest.raises(NotUnderstoodError, match="used for something else"):
            game.campaign.run(other, key="tuesday")
    assert game.entries == 14


def test_the_house_may_flag_breaches_and_not_refuse_them(game):
    game.play("rules set enforcement flag\npay Zed Bo 500")
    assert game.rows("SELECT entry, rule FROM flags") == [(13, "overdrawn")]
    game.rejects("pay Zed Bo 0")


@pytest.mark.parametrize("amount", [None, True, float("nan"), 0.1 + 0.2, [1], Decimal("1e999999")])
def test_python_values_are_checked_not_coerced(game, amount):
    with pytest.raises(NotUnderstoodError):
        game.campaign.record(Pay("Zed", "Bo", amount))


def test_a_count_adjusts_only_when_told_to(game):
    agreed = game.play("count Zed 200 money, 0 brick")
    refusal = game.refuses(
        "count Zed 237 money", "expected 200 money, counted 237, a difference of +37"
    )
    assert f"agreed is entry {agreed}" in refusal
    game.play("count Zed 237 money --anyway unsolved")
    assert game.owns("Zed")["money"] == 200
    game.play("count Zed 237 money, 0 tool --adjust")
    assert game.owns("Zed") == {"money": 237}


def test_a_dispute_is_linked_to_its_entries_and_corrections(game):
    game.play(
        'pay Zed Bo 50\ndispute open Mia "It was 5" --against Dad --entry 12\nfix 12 pay Zed Bo 5'
    )
    game.rejects("dispute rule D1 yes --correction 99", "no entry 99")
    assert "It was 5" in game.say("dispute list --open")
    game.play("dispute rule D1 She is right --correction 14\nnote Peace at last --about Mia")
    assert game.rows(
        "SELECT claimant, against, entries, status, ruling, corrections FROM disputes"
    ) == [("Mia", "Dad", [12], "ruled", "She is right", [14])]
    assert "No disputes" in game.say("dispute list --open")
    assert "Peace at last" in game.say("log --about Mia")


@pytest.mark.parametrize(
    ("correction", "reversal"),
    [("fix 12 pay Zed Bo 5", "fix 12 pay Zed Bo 50"), ("pay Bo Zed 45", "fix 14 pay Bo Zed 1")],
)
def test_a_ruling_falls_when_a_fix_undoes_its_correction(game, correction, reversal):
    game.play(f"pay Zed Bo 50\ndispute open Mia wrong --entry 12\n{correction}")
    game.play("dispute rule D1 It was 5 --correction 14")
    assert "This reopens dispute D1" in game.say(f"{reversal} --dry-run")
    game.play(reversal)
    assert game.value("SELECT status FROM disputes") == "open"
    game.play("undo")
    assert game.rows("SELECT status, ruling FROM disputes") == [("ruled", "It was 5")]
