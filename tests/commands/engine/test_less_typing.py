"""Ordinary wording as commands, `fix --set`, `convert all` and `fight finish`."""

import json

import pytest


@pytest.mark.parametrize(
    ("line", "summary"),
    [
        ("mine Zed a tool", "Zed mined 1 tool."),
        ("mine Zed 80 coins", "Zed mined 80 money."),
        ("mine Zed 80 money and 30 bricks", "Zed mined 80 money and 30 brick."),
        ("sell Zed tool to Bo for 40", "Zed traded 1 tool to Bo for 40 money."),
        ("pay Zed 5 to Bo", "Zed paid Bo 5 money."),
        ("pay Zed Bo five", "Zed paid Bo 5 money."),
        ("give Zed a tool to Bo", "Zed gave Bo 1 tool."),
        (
            "attack Zed Bo 5 2 4 --cover",
            "Zed attacked Bo with tool: 5 on a D6 against 2 on a D6 (cover), for 3 damage.",
        ),
        ("entity add Bank --council Zed,Bo", "Bank was founded, run by a council of Zed and Bo."),
        ("say Mia mined twelve bricks", "Zed mined 12 brick."),
    ],
)
def test_ordinary_wording_works_in_the_shell_and_in_a_script(game, line, summary):
    assert json.loads(game.say(f"{line} --dry-run --json"))["summary"] == summary
    assert game.campaign.run(line)[0].summary == summary


def test_a_sentence_is_stored_as_its_command_and_a_key_stands_for_its_words(game):
    game.play("lend Zed Bo 10")
    assert "Read as: forgive L1" in game.say("say Zed forgave Bo's loan --key k")
    assert "Already recorded" in game.say("say Zed forgave Bo's loan --key k")
    game.play("fix 10 say Zed mined ninety coins")
    commands = game.rows("SELECT command FROM entries WHERE entry IN (10, 13) ORDER BY entry")
    assert commands == [('mine Zed "90 money"',), ("forgive L1",)]


def test_a_name_that_sounds_like_speech_keeps_its_meaning(game):
    game.play('piece allow coin\npiece allow "salt and pepper"\nmine Zed 2 coins, salt and pepper')
    game.play("say Zed mined 3 coins")
    assert game.owns("Zed") == {"tool": 1, "money": 200, "coin": 5, "salt and pepper": 1}


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("make", "Did you mean manufacture"),
        ("end day", "Did you mean settle?"),
        ("score", "Did you mean standings?"),
        ("borrow", "Did you mean lend?"),
        ("pay Zed Bo 5 please and thanks", "has no use for"),
        ("Zed mined 5 bricks", 'There is no command "Zed"'),
    ],
)
def test_suggestions_go_by_meaning(game, line, saying):
    game.rejects(line, saying)


def test_all_is_what_the_cap_allows_less_what_is_due_and_is_worked_out_again(game):
    game.play("pay Zed Bo 170\nlend Bo Zed 50 --minimum 10\nconvert Zed all")
    assert game.owns("Zed")["money"] == 5
    assert "no money that can be converted" in game.say("convert Zed all")
    game.play("void 12")
    assert game.rows("SELECT money FROM conversions") == [(100,)]


def test_set_changes_one_field_and_keeps_what_the_others_meant(game):
    game.play('trade Zed Bo --gives tool --gets "40 money"\nrename Zed Zorro\nrename Bo Zed')
    game.play('fix 12 --set gets="30 money"')
    assert (game.owns("Zorro"), game.owns("Zed")) == ({"money": 230}, {"money": 170, "tool": 2})
    game.play(
        "lend Zed Zorro 100 --compound --interest 5\nfix 16 --set compound=no --set interest= --set late-fee=1"
    )
    assert (
        game.value("SELECT command FROM entries WHERE entry = 16")
        == "lend Zed Zorro 100 --late-fee 1"
    )
    game.play("pay Zed Zorro 1\nfix 18 --set FROM=Zorro --set to=Zed")
    assert game.value("SELECT summary FROM entries WHERE entry = 18") == "Zorro paid Zed 1 money."


@pytest.mark.parametrize(
    ("rest", "saying"),
    [
        ("--set price=5", "Its fields are who, goods and for"),
        ("--set goods", "FIELD=VALUE"),
        ("--set goods=", "needs goods"),
        ("mine Zed tool --set who=Bo", "or else --set"),
        ("", "or else --set"),
    ],
)
def test_a_bad_set_says_what_would_do(game, rest, saying):
    game.rejects(f"fix 10 {rest}", saying)


def test_the_ledger_rolls_a_fight_to_its_end_as_ordinary_attacks(game):
    game.play("mine Zed gun\nattack Zed Bo --weapon tool --rolls 1,4,2")
    assert "rolled" not in game.say("fight finish --dry-run")
    game.say("fight finish --key once")
    blows = game.rows("SELECT command FROM entries WHERE entry > 13 ORDER BY entry")
    assert blows[:2] == [("attack Bo Zed",), ("attack Zed Bo --weapon tool",)]
    assert game.rows("SELECT DISTINCT source FROM dice WHERE entry > 13") == [("ledger",)]
    assert game.value("SELECT min(energy) = 0 OR min(health) = 0 FROM character_sheets")
    assert "Already recorded" in game.say("fight finish --key once")
    game.refuses("fight finish", "no such fight")
