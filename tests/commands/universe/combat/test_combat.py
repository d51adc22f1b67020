import json

import pytest

MISS = "--rolls 1,1,2"


def last_attack(game, columns):
    return game.rows(f"SELECT {columns} FROM attacks ORDER BY entry")[-1]


def odds(game, words):
    return json.loads(game.say(f"odds {words} --format json"))["tables"][0]["rows"][0]


@pytest.mark.parametrize(
    ("weapon", "die", "inches", "ammunition"),
    [
        ("automatic", 20, 12, None),
        ("bow", 8, 12, None),
        ("cannon", 20, 36, "dynamite"),
        ("gun", 12, 12, None),
        ("laser", 20, 36, None),
        ("melee", 10, 1, None),
        ("tool", 6, 1, None),
        ("unarmed", 4, 1, None),
        ("wand", 8, 36, "potion"),
    ],
)
def test_the_weapon_table(game, weapon, die, inches, ammunition):
    attack = f"attack Zed Bo --weapon {weapon}"
    if weapon != "unarmed":
        game.play(f"mine Zed {weapon}")
    if ammunition:
        game.refuses(attack, f"no {ammunition}")
        game.play(f"mine Zed {ammunition}")
    game.refuses(f"{attack} --distance {inches}.5", "inches away")
    game.rejects(f"{attack} --rolls {die + 1}", f"A D{die} cannot show")
    assert f"1 on a D{die} against 1 on a D4, a miss" in game.say(
        f"{attack} --distance {inches} {MISS}"
    )
    game.play("fight end")
    assert (game.call(f"{attack} {MISS}").status == 1) == bool(ammunition)


@pytest.mark.parametrize(
    ("equipped", "seen", "die"),
    [
        ("tool", "", 4),
        ("helmet", "", 6),
        ("armour", "", 6),
        ("shield", "", 6),
        ("tool", "--cover", 6),
        ("jet pack", "", 4),
        ("jet pack", "--flying", 8),
        ("shield", "--behind", 4),
        ("armour, helmet", "--behind", 8),
        ("armour, shield", "--no-armour", 6),
        ("armour, helmet, shield", "--cover", 12),
        ("armour, helmet, shield, jet pack", "--cover --flying", 20),
    ],
)
def test_the_defence_ladder(game, equipped, seen, die):
    game.play(f"mine Bo helmet, armour, shield, jet pack\nequip Bo {equipped}")
    assert odds(game, f"Zed Bo {seen}")["defence_die"] == die


def test_what_cannot_be_attacked_or_attacked_with(game):
    game.refuses("attack Zed Bo --in-mine", "in a mine")
    game.refuses("attack Zed Bo --flying", "nothing to fly with")
    game.refuses("attack Zed Bo --weapon gun", "Zed has no gun")
    game.rejects("attack Zed Bo --weapon brick", "not a weapon")
    game.rejects("attack Zed Mia", "cannot attack Zed")
    game.play("planet add Luna\nmove Bo --to Luna")
    game.refuses("attack Zed Bo", "Bo is on Luna")


def test_the_default_weapon_is_the_best_held_then_the_best_owned(game):
    game.play("piece allow sword --as melee\nmine Zed gun, sword, cannon")
    assert odds(game, "Zed Bo")["attack_die"] == 12  # The cannon has no dynamite.
    assert odds(game, "Zed Bo --weapon melee")["attack_die"] == 10
    game.play("rules set gear_checks equipped")
    assert odds(game, "Zed Bo")["attack_die"] == 4
    game.play("rules set gear_checks owned\nequip Zed tool, sword")
    assert odds(game, "Zed Bo")["attack_die"] == 10


def test_melee_against_a_bare_defender(game):
    row = odds(game, "Zed Bo --weapon melee")
    assert (row["percent_to_hit"], row["mean_damage"]) == (75, 3.25)


@pytest.mark.parametrize(
    ("rule", "roll", "energy"), [("odd", 3, 9), ("odd", 4, 10), ("one", 3, 10), ("one", 1, 9)]
)
def test_damage_is_the_difference_and_the_d10_may_use_energy(game, rule, roll, energy):
    game.play(f"rules set combat_energy {rule}\nattack Zed Bo --rolls 6,2,{roll}")
    assert game.rows("SELECT health, energy FROM character_sheets ORDER BY name") == [
        (96, 10),
        (100, energy),
    ]


def test_the_initiator_then_the_defender_then_others(game):
    game.play(f"character add Kit --player Mia\nattack Zed Bo {MISS}")
    game.refuses(f"attack Zed Bo {MISS}", "It is Bo's turn")
    game.refuses(f"attack Kit Bo {MISS}", "It is Bo's turn")
    game.refuses("fight pass Zed", "It is Bo's turn")
    game.play(f"fight pass Bo\nattack Kit Bo {MISS}\nattack Zed Bo {MISS}\nattack Bo Kit {MISS}")
    game.refuses(f"attack Zed Bo {MISS}", "It is Kit's turn")
    game.play("fight leave Kit\nfight leave Zed")
    assert game.rows("SELECT fighters, losers, attacks, ended_in FROM fights") == [
        (["Bo", "Kit", "Zed"], [], 4, game.entries)
    ]
    game.refuses("fight end", "No fight is on")


def test_two_fights_can_be_on_at_once_and_settlement_ends_them(game):
    game.play(
        f"character add Kit --player Mia\ncharacter add Al --player Dad\nattack Zed Bo {MISS}"
    )
    game.play(f"attack Kit Al {MISS}")
    game.refuses(f"attack Al Zed {MISS}", "in another fight")
    game.rejects("fight end", "2 fights are on")
    settled = game.play("settle")
    assert game.rows("SELECT losers, ended_in FROM fights") == [([], settled)] * 2


def test_the_loser_by_exhaustion_loses_what_they_hold_carry_or_used(game):
    game.play("""
        mine Bo helmet, shield, 2 melee, whip, backpack, 5 brick
        equip Bo helmet, shield, backpack, 3 brick
        adjust Bo --energy -9 --reason "a long swim"
        attack Bo Zed --weapon melee --rolls 10,1,7
    """)
    assert game.owns("Bo") == {
        "money": 200,
        "tool": 1,
        "helmet": 1,
        "backpack": 1,
        "whip": 1,
        "melee": 1,
        "brick": 2,
    }
    assert game.rows("SELECT slot FROM equipment") == [("worn",)] * 2
    assert game.rows("SELECT winners, losers FROM fights") == [(["Zed"], ["Bo"])]


def test_running_out_of_energy_loses_only_to_someone_who_has_some(game):
    game.play("adjust Bo --energy -10 --reason x\nadjust Zed --energy -9 --reason x")
    game.play("attack Zed Bo --rolls 1,1,1\nattack Bo Zed --rolls 1,1,1")
    assert game.rows("SELECT losers, ended_in FROM fights") == [([], None)]
    assert game.value("SELECT health FROM character_sheets WHERE name = 'Bo'") == 90


def test_void_the_killing_blow_and_they_live_with_their_gear(game):
    game.play("mine Bo shield, helmet\nequip Bo shield\nadjust Bo --health -97 --reason x")
    blow = game.play("attack Zed Bo --rolls 6,1,2")
    assert "shield" not in game.owns("Bo")
    why = game.say("why health Bo")
    assert f"Bo perished by combat on day 1 (entry {blow}), at the hands of Zed." in why
    assert "shield; helmet not equipped" in why
    game.play(f"void {blow}")
    assert game.rows("SELECT alive, health FROM character_sheets WHERE name = 'Bo'") == [(True, 3)]
    assert game.rows("FROM equipment") == [("Bo", "held", "shield", 1)]
    assert game.rows("SELECT roll FROM dice WHERE voided ORDER BY roll") == [(1,), (2,), (6,)]


def test_a_whole_fight_in_one_line(game):
    game.play("mine Bo gun\nequip Bo tool")
    game.rejects("fight outcome Zed Bo --health 14", "Zed=14")
    game.play(
        "fight outcome Zed Bo --loser Bo --health Bo=14 --energy Zed=2 --energy Bo=11 --weapon Bo=gun"
    )
    assert game.rows("SELECT health, energy FROM character_sheets ORDER BY name") == [
        (76, 0),
        (100, 8),
    ]
    assert game.owns("Bo") == {"money": 200}
    assert game.rows("SELECT winners, losers, attacks FROM fights") == [(["Zed"], ["Bo"], 0)]


def test_the_ledger_rolls_what_is_left_out_and_says_which(game):
    game.play("attack Zed Bo --rolls 5,,0")
    assert game.rows("SELECT purpose, die, source FROM dice ORDER BY purpose") == [
        ("attack", 6, "table"),
        ("defence", 4, "ledger"),
        ("energy", 10, "table"),
    ]
    assert last_attack(game, "attack_roll, energy_roll") == (5, 10)


def test_a_dry_run_does_not_foretell_the_dice(game):
    def rolls(options):
        return [
            roll["value"]
            for roll in json.loads(game.say(f"swim Zed --inches 20 --json {options}"))["rolls"]
        ]

    assert rolls("--dry-run") != rolls("")  # They agree by chance once in 10**20.


def test_rolls_outlive_corrections_and_one_too_big_is_a_breach(game):
    helmet = game.play("mine Bo helmet\nequip Bo helmet")
    attack = game.play("attack Zed Bo --rolls ,6")
    rolled = last_attack(game, "attack_roll, defence_roll, energy_roll")
    game.refuses(f"void {helmet}", "its die is now a D4")
    game.play(f"fix {attack} attack Zed Bo --cover")
    assert last_attack(game, "attack_roll, defence_roll, energy_roll, defence_die") == (*rolled, 8)


def test_a_newly_needed_roll_is_made_once_and_kept(game):
    jacket = game.play("mine Zed life jacket\nequip Zed life jacket")
    game.play("swim Zed --inches 8")
    game.play(f"void {jacket}")
    first = game.rows("SELECT purpose, roll FROM dice ORDER BY 1")
    game.play(f"undo\nvoid {jacket}")
    assert len(first) == 8
    assert game.rows("SELECT purpose, roll FROM dice WHERE NOT voided ORDER BY 1") == first


def test_a_told_fight_is_lost_by_exhaustion_and_leaves_others_fighting(game):
    game.play(
        f"character add Kit --player Mia\nattack Zed Bo {MISS}\nattack Bo Zed {MISS}\nattack Kit Zed {MISS}"
    )
    game.play("equip Bo tool\nfight outcome Kit Bo --energy Bo=10 --energy Kit=2")
    assert game.rows("SELECT losers, ended_in FROM fights") == [(["Bo"], None)]
    assert "tool" not in game.owns("Bo")
