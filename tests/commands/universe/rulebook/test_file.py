import tomllib

import pytest

from brickledger import Campaign
from commands.engine.house_rules import RULES
from ledger.universe.rulebook import classic
from tests.support import Game, brickledger

OWN = """
    rules set loan_interest 2.5
    rules set mining_cap 40
    rename gun blaster
    piece allow "Zoë's pebble" --accessory
    piece allow slingshot --attack D8 --range 24 --uses "Zoë's pebble" --picture bow --inventor Mia
    piece allow catapult --as slingshot
    piece allow buckler --defence 1 --held --guards front
    piece allow melee --attack D12
    piece ban laser
    piece catalogue "3001=long brick"
    species add unicorn --die D12 --lives land,air --tamed ridden --inventor Mia
    species ban shark
"""
TABLES = (
    "SELECT * EXCLUDE (inventor) FROM pieces WHERE kind <> 'long brick' ORDER BY 1",
    "SELECT * EXCLUDE (inventor) FROM species ORDER BY 1",
    "SELECT rule, value FROM house_rules WHERE in_force ORDER BY 1",
)


def test_a_second_table_gets_the_same_rules_and_none_of_the_players(game, tmp_path):
    file, second = tmp_path / "ours.toml", tmp_path / "second"
    game.play(OWN)
    game.say(f"rulebook export {file}")
    assert "Mia" not in file.read_text("utf-8")
    assert "so already" in game.say(f"rulebook import {file}")
    assert brickledger("init", second, "--rulebook", file).status == 0
    with Campaign(second) as campaign:
        other = Game(second, campaign)
        assert [other.rows(it) for it in TABLES] == [game.rows(it) for it in TABLES]
        assert ("so already" in other.say(f"rulebook import {file}"), other.entries) == (True, 1)


def test_an_import_is_one_entry_that_needs_its_file_no_more(game, tmp_path):
    (file := tmp_path / "ours.toml").write_text(
        '[rules]\nanimal_cost = 1\n[species]\nyeti = { die = 10, lives = "land" }'
    )
    assert "animal_cost is 1" in game.say(f"rulebook import {file} --dry-run")
    imported = game.play(f"rulebook import {file}\nanimal add Fluff --player Mia --kind yeti") - 1
    file.unlink()
    game.play(f"rules set animal_cost 3 --before {imported}")
    assert game.value("SELECT points FROM score_per_day WHERE player = 'Mia'") == -11
    game.refuses(f"void {imported}", "no species called")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (
            '[rules]\nloan_interest = 1\n[pieces]\nzap = { attack = "D7" }',
            'Line 4 of {}: attack cannot be "D7"',
        ),
        (
            "[rules]\n\nloan_intrest = 1",
            'Line 3 of {}: There is no house rule called "loan_intrest"',
        ),
        ("[pieces]\nzap = { attack = D8 }", "Line 2 of {}: Invalid value"),
        ("[pieces]\nzap = {}\nZap = {}", "Line 3 of {}: This name is given twice"),
        ("[pieces]\nzap = { power = 3 }", 'Line 2 of {}: "power" means nothing'),
        ('[pieces]\n"a b" = {}\nZed = {}', "Line 3 of {}: There is already a character"),
        ('[species]\n[species.yeti]\ndie = "D6"', "Line 2 of {}: `species add` needs lives"),
        ("\n[players]\nMia = 1", 'Line 2 of {}: "players" is not one of its tables'),
        ("# Nothing", "Line 1 of {}: A rulebook has from 1"),
    ],
)
def test_a_bad_file_changes_nothing_and_its_error_names_the_line(game, tmp_path, text, why):
    (file := tmp_path / "bad.toml").write_text(text)
    assert why.format(file) in " ".join(game.rejects(f"rulebook import {file}").split())


def test_classic_is_what_a_campaign_starts_with_and_undoes_a_preset(empty):
    assert {key: str(it) for key, it in classic()["rules"].items()} == {
        key: RULES[key].default for key in classic()["rules"]
    }
    assert {*RULES} - {*classic()["rules"]} <= {"enforcement", "puzzle_support"}
    assert "so already" in empty.say("rulebook import classic")
    before = [empty.rows(it) for it in TABLES]
    empty.play("rulebook import gentle\nrulebook import club")
    assert [empty.rows(it) for it in TABLES] != before
    empty.play("rulebook import classic")
    assert [empty.rows(it) for it in TABLES] == before


def test_a_rule_given_to_init_wins_over_its_rulebook(tmp_path):
    brickledger("init", tmp_path, "--rulebook", "gentle", "--rule", "loan_interest=3")
    brickledger("-C", tmp_path, "rulebook", "export", tmp_path / "ours.toml")
    rules = tomllib.loads((tmp_path / "ours.toml").read_text("utf-8"))["rules"]
    assert (rules["loan_interest"], rules["money_step"]) == (3, 1)


def test_the_printed_rules_have_the_figures_in_force_and_the_credit(game, tmp_path):
    game.play(OWN)
    game.say(f"rulebook print {tmp_path / 'ours.html'}")
    page = (tmp_path / "ours.html").read_text("utf-8")
    for part in (
        "<b>2.50 %</b>",
        "<b>40</b> money a day",
        "Invented by <bdi>Mia",
        "geocities.ws/abejones",
    ):
        assert part in page


def test_a_row_for_a_classic_piece_means_what_it_has_been_renamed(game):
    game.play("rename gun blaster\nrename dynamite TNT\npiece allow blaster --attack D6")
    kinds = game.value("SELECT count(*) FROM pieces")
    game.say("rulebook import club")
    assert game.rows("SELECT allowed, attack FROM pieces WHERE kind = 'blaster'") == [(False, 6)]
    game.say("rulebook import classic")
    assert game.rows("SELECT allowed, attack FROM pieces WHERE kind = 'blaster'") == [(True, 12)]
    assert game.value("SELECT uses FROM pieces WHERE kind = 'cannon'") == "TNT"
    assert game.value("SELECT count(*) FROM pieces") == kinds


def test_renamed_pieces_come_out_of_a_second_table_as_they_went_in(game, tmp_path):
    game.play(
        "piece allow drill --as tool\nrename tool pickaxe\nrename dynamite TNT\n"
        "rename gun blaster\npiece allow gun --attack D4"
    )
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    game.say(f"rulebook export {first}")
    assert brickledger("init", tmp_path / "next", "--rulebook", first).status == 0
    assert brickledger("-C", tmp_path / "next", "rulebook", "export", second).status == 0
    assert second.read_text("utf-8") == first.read_text("utf-8")


def test_a_row_that_only_bans_takes_no_power_and_any_other_says_what_was_lost(game, tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text(
        "[pieces]\ngun = { banned = true }\nbackpack = { holds = 20 }\n[species]\ndragon = { banned = true }"
    )
    told = " ".join(game.say(f"rulebook import {file}").split())
    assert "It holds 20 items. The old one holds 10 items and is worn." in told
    assert game.rows("SELECT allowed, attack FROM pieces WHERE kind = 'gun'") == [(False, 12)]
    assert game.rows("SELECT allowed, die FROM species WHERE name = 'dragon'") == [(False, 20)]
    game.say("rulebook import classic")
    assert game.value("SELECT allowed FROM species WHERE name = 'dragon'")


def test_a_table_given_twice_and_a_misspelt_preset_are_named(game, tmp_path):
    (file := tmp_path / "ours.toml").write_text("[Rules]\nhands=3\n[rules]\nloan_interest=3")
    assert "Line 3" in game.rejects(f"rulebook import {file}", "given twice")
    game.rejects("rulebook import gentel", "classic, club or gentle")
