"""Rulings on rare things: a ruin, a vacant bank, carried money, a late birthday, who killed whom."""

import pytest

from commands.universe.common import presence
from commands.universe.people import harm
from ledger.universe.people import Perished

KILL_BO = "fight outcome Zed Bo --loser Bo --health Bo=100"


def carried(game):
    return game.rows("SELECT item, quantity FROM equipment WHERE slot = 'carried' ORDER BY item")


@pytest.mark.parametrize(
    "line",
    [
        'give Zed Bo "Hut, Hut"',
        "give Zed Bo 2 Hut",
        'give Zed Bo "Star, star"',
        "trade Zed Bo --gives Hut --gets Hut",
        "edit Zed Hut --add Cart --remove Cart",
        "accident Cart --die D4 --cargo Cart",
    ],
)
def test_a_named_thing_is_listed_once_even_with_a_reason(game, line):
    game.play("""
        build Zed Hut --enclosed --door
        manufacture Zed Cart --in Hut
        animal add Star --kind horse --player Mia
        plant add Oak --player Mia --count 3
        give Zed Bo "Oak, Oak"
    """)
    game.rejects(f"{line} --anyway twice", "There is only one")


def test_a_building_that_loses_its_last_piece_is_gone(game):
    game.play('mine Zed 10 brick\nbuild Zed Shed --from "10 brick"\ndamage Shed --lost "9 brick"')
    assert game.owns("Zed")["Shed"] == 1
    assert "has left the game" in game.say('damage Shed --lost "1 brick"')
    assert game.owns("Zed") == {"money": 200, "tool": 1}
    game.play("build Zed Shed")  # Its name is free.


def test_a_vacant_entity_receives_and_its_loans_run_on_but_it_cannot_act(game):
    game.play(f"""
        entity add Bank --executive Bo
        entity add Branch --executive Bank
        lend Zed Bank 100
        lend Bank Zed 10
        {KILL_BO}
        pay Zed Branch 5
        repay L2 1
    """)
    for line in (
        "pay Bank Zed 5",
        "pay Branch Zed 5",
        'trade Zed Bank --gives tool --gets "1 money"',
        "lend Zed Bank 5",
        "repay L1 5",
        "forgive L2",
    ):
        game.refuses(line, "is vacant")
    game.play("settle\nday open")
    assert game.value("SELECT balance FROM debt_balances WHERE loan = 'L1'") == 110 - 1 + 10
    game.play("entity appoint Bank --executive Zed\npay Bank Zed 5\npay Branch Zed 5")


def test_a_council_acts_while_any_of_it_lives(game):
    game.play(f"entity add Club --council Zed,Bo\npay Zed Club 5\n{KILL_BO}\npay Club Zed 5")


def test_the_loser_of_a_fight_loses_the_money_that_they_carry(game):
    game.play("mine Zed backpack\nequip Zed backpack\nequip Zed 20.50 money --carry")
    assert carried(game) == [("20.50 money", 1)]
    reply = game.say("fight outcome Bo Zed --loser Zed --energy Zed=10")
    assert "Destroyed, so take it from Zed: 20.50 money." in reply
    assert (game.owns("Zed")["money"], carried(game)) == (179.5, [])


def test_any_amount_of_money_is_one_item(game):
    game.refuses("equip Zed 5 money --carry", "no room for 5 money")
    game.play(
        "mine Zed backpack, 10 brick\nequip Zed backpack\nequip Zed 9 brick, 50 money --carry"
    )
    game.play("equip Zed 100 money --carry\nunequip Zed 30 money")
    assert carried(game) == [("120 money", 1), ("brick", 9)]
    game.refuses("equip Zed brick --carry", "no room for 1 brick")
    game.refuses("equip Zed 81 money", "only 200 money")
    game.refuses("unequip Zed 121 money", "only 120 money equipped")
    game.play("give Zed Bo backpack")
    assert carried(game) == []


def test_money_on_the_planet_is_spent_before_what_is_carried(game):
    game.play("mine Zed backpack\nequip Zed backpack\nequip Zed 150 money --carry\npay Zed Bo 50")
    assert carried(game) == [("150 money", 1)]
    game.play("convert Zed 10\nlend Zed Bo 10\nlend Bo Zed 100\nlend Bo Zed 100\npay Zed Bo 199")
    assert carried(game) == [("130 money", 1)]
    game.play("repay L1 1\npay Zed Bo 1\nsettle")  # Two payments of 1, with 1 on the planet.
    assert carried(game) == [("129 money", 1)]


def test_a_late_birthday_counts_from_that_days_opening(game):
    game.play("convert Zed 100\nsettle\nday open\nconvert Zed 10\nplayer age Mia 11 --day 1")
    assert game.rows("SELECT age, points FROM conversions ORDER BY day") == [(11, 170), (11, 17)]
    game.play("player age Mia 13 --day 2\nplayer age Mia 12 --day 2")  # The newer counts.
    assert game.rows("SELECT age, points FROM conversions ORDER BY day") == [(11, 170), (12, 16)]


def test_a_late_birthday_never_comes_before_the_player_joined(game):
    game.play("player add Leo --age 7\ncharacter add Rex --player Leo\npay Zed Rex 10")
    game.play("convert Rex 10\nsettle\nplayer age Leo 8 --day 1\nplayer age Mia 11 --day 0")
    assert game.rows("SELECT age, points FROM conversions") == [(8, 20)]


@pytest.mark.parametrize(("age", "warning"), [(9, "younger"), (12, "2 years older"), (11, None)])
def test_an_age_that_is_no_birthday_gets_a_warning(game, age, warning):
    [receipt] = game.campaign.run(f"player age Mia {age}")
    assert [warning in it for it in receipt.warnings] == ([True] if warning else [])


def test_an_animal_moves_to_a_planet_that_suits_it(game):
    game.play("""
        animal add Snap --kind crocodile --player Mia
        animal add Jaws --kind shark --player Mia
        planet add Luna --no-atmosphere
        planet add Aqua
        say Mia sent Snap to Luna
        say Jaws went from Terra to Aqua
    """)
    assert dict(game.rows("SELECT name, planet FROM animals")) == {"Snap": "Luna", "Jaws": "Aqua"}
    game.refuses("move Jaws --to Luna", "no water")
    game.rejects("move Snap", "Where does Snap go?")
    game.rejects("move Snap --to Terra --riding Jaws", "rides nothing")


def test_of_two_fighters_the_other_is_the_killer(game):
    game.play(f"""
        character add Kit --player Mia
        animal add Snap --kind crocodile --player Dad
        fight outcome Snap Zed --loser Snap
        fight outcome Zed Bo Kit --loser Kit --health Kit=100
        {KILL_BO}
    """)
    deaths = dict(game.rows("SELECT name, killer FROM deaths"))
    assert deaths == {"Snap": "Zed", "Kit": None, "Bo": "Zed"}


def test_an_outcome_says_how_to_name_the_losers_weapon(game):
    reply = " ".join(game.say("fight outcome Zed Bo --loser Bo").split())
    assert "Nothing of Bo's was destroyed" in reply
    assert "`fix 12 --set weapon=Bo=tool`" in reply
    game.play("fix 12 --set weapon=Bo=tool")
    assert "tool" not in game.owns("Bo")


def test_a_weapon_that_is_set_by_a_fix_replaces_the_one_that_was_chosen(game):
    game.play("mine Zed gun\nattack Zed Bo --rolls 5,1,2\nfix 13 --set weapon=tool")
    assert game.rows("SELECT weapon, attack_die FROM attacks") == [("tool", 6)]


def test_a_fight_that_was_ended_before_its_attack_was_recorded_is_over(game):
    game.play("fight end --anyway early\nattack Zed Bo --rolls 1,4,2 --before 12")
    assert game.rows("SELECT ended_in FROM fights") == [(12,)]
    assert game.rows("FROM flags") == []


def test_a_fight_is_over_though_its_attack_is_fixed_to_other_fighters(game):
    game.play("character add Kit --player Mia\ncharacter add Pip --player Dad")
    game.play("attack Zed Bo --rolls 1,4,2\nfight end\nfix 14 attack Kit Pip")
    assert game.rows("SELECT fighters, ended_in FROM fights") == [(["Kit", "Pip"], 15)]


def test_an_older_outcome_that_stored_no_killer_still_shows_one(game, monkeypatch):
    monkeypatch.setattr(harm, "Perished", lambda who, cause, _: Perished(who, cause, None))
    game.play(KILL_BO)
    assert game.rows("SELECT name, killer FROM deaths") == [("Bo", "Zed")]


def test_a_correction_keeps_a_newer_rule_off_entries_that_it_does_not_change(game, monkeypatch):
    game.play(f"entity add Bank --executive Bo\npay Bo Bank 50\n{KILL_BO}")
    with monkeypatch.context() as older:
        older.setattr(presence, "vacancy", lambda state, id: None)
        game.play("pay Bank Zed 5")
    game.play("fix 13 --set amount=40")
    assert game.rows("SELECT rule FROM flags") == [("vacant",)]
