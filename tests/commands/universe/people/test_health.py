import pytest


def body(game, who="Zed"):
    return game.rows(f"SELECT health, energy FROM character_sheets WHERE name = '{who}'")[0]


@pytest.mark.parametrize(
    ("health", "options", "energy"),
    [
        (100, "--roll 3", 7),
        (71, "--roll 3", 5),  # Health rounds up to 80.
        (70, "--roll 3", 4),
        (100, "--roll 3 --outside", 3),
        (20, "--roll 5", 0),
        (100, "--roll 0", 0),  # A D10 shows 10 as 0.
    ],
)
def test_rest_restores_a_tenth_of_health_less_a_d10(game, health, options, energy):
    game.play(
        f"adjust Zed --energy -10 --health {health - 100} --reason x\nsettle\nday open\nrest Zed {options}"
    )
    assert body(game) == (health, energy)


def test_rest_is_once_a_day_and_stops_at_10(game):
    game.play("adjust Zed --energy -2 --reason x\nsettle\nday open\nrest Zed --roll 1")
    assert body(game) == (100, 10)
    game.refuses("rest Zed --roll 1", "has rested today")
    game.rejects("rest Bo --roll 11", "A D10 cannot show 11")


def test_rest_counts_from_the_days_opening_even_if_typed_later(game):
    game.play("adjust Zed --energy -10 --reason x\nsettle\nday open")
    game.play("swim Zed --inches 2 --rolls 1,3\nswim Bo --inches 2 --rolls 1,3")
    assert body(game) == (80, 0)
    game.play("rest Zed --roll 4\nrest Bo --roll 1")
    assert (body(game), body(game, "Bo")) == ((100, 4), (100, 8))


def test_in_water_each_odd_roll_uses_energy(game):
    game.play("swim Zed --inches 4 --rolls 1,2,9,0\nswim Zed --minutes 1 --rolls 7")
    assert body(game) == (100, 7)
    game.rejects("swim Zed --inches 1 --rolls 1,1", "2 rolls")
    game.rejects("swim Zed", "--inches or --minutes")


@pytest.mark.parametrize(
    ("planet", "gear", "energy"),
    [
        ("Terra", "equip Zed life jacket", 10),
        ("Terra", "equip Zed air tank", 10),
        ("Terra", "", 9),
        ("Luna", "equip Zed life jacket", 9),
        ("Luna", "equip Zed air tank", 10),
    ],
)
def test_what_protects_in_water_and_in_vacuum(game, planet, gear, energy):
    game.play(f"planet add Luna --no-atmosphere\nmine Zed life jacket, air tank\n{gear}")
    game.play(f"move Zed --to {planet}\nswim Zed --inches 1 --rolls 1")
    assert body(game) == (100, energy)


def test_at_no_energy_each_use_costs_10_health_and_each_move_1(game):
    game.play(
        "move Zed\nadjust Zed --energy -9 --reason x\nswim Zed --inches 3 --rolls 1,1,1\nmove Zed"
    )
    assert body(game) == (79, 0)


def test_at_no_health_a_character_perishes(game):
    game.play("adjust Zed --energy -10 --health -95 --reason x\nswim Zed --inches 1 --rolls 1")
    assert game.rows("SELECT alive, health FROM character_sheets WHERE name = 'Zed'") == [
        (False, 0)
    ]
    assert game.rows("SELECT name, cause FROM deaths") == [("Zed", "water")]
    assert game.owns("Zed") == {"money": 200, "tool": 1}
    for line in ("mine Zed brick", "pay Bo Zed 1", "heal Bo Zed"):
        game.refuses(line, "Zed has perished")
    game.play("character add Kit --player Mia\nmine Mia tool")


def test_a_potion_restores_10_and_uses_the_providers_energy(game):
    game.refuses("heal Zed Bo", "no potion")
    game.play("mine Zed 2 potion\nadjust Bo --health -14 --reason x\nheal Zed Bo")
    assert body(game, "Bo") == (96, 10)
    game.play("heal Zed Bo")
    assert (body(game), body(game, "Bo")) == ((100, 8), (100, 10))
    assert "potion" not in game.owns("Zed")


def test_an_accident_is_a_1_on_the_gamemasters_die(game):
    game.play(
        'manufacture Zed Rover --existing --from "4 wheel"\nmine Zed 5 brick\nmine Bo helmet\nequip Bo helmet'
    )
    game.rejects("accident Rover --die D7", "D4, D6")
    game.rejects("accident Rover --die D4 --roll 5", "cannot show 5")
    game.play("accident Rover --die d20 --roll 2 --aboard Bo")
    assert "Rover" in game.owns("Zed")
    game.play('accident Rover --die 6 --roll 1 --aboard Bo --cargo "3 brick"')
    assert game.owns("Zed") == {"money": 200, "tool": 1, "brick": 2}
    assert game.owns("Bo") == {"money": 200, "tool": 1}
    assert body(game, "Bo") == (0, 10)


def test_the_gamemaster_states_damage_to_things(game):
    game.play(
        'manufacture Zed Rover --existing --from "4 wheel"\nbuild Zed Hut --existing --from brick'
    )
    game.refuses('damage Rover --lost "5 wheel"', "only 4 wheel")
    game.play(
        "damage Rover --lost wheel --attacker Bo\ndismantle Zed Rover\ndamage Hut --destroyed"
    )
    assert game.owns("Zed") == {"money": 200, "tool": 1, "wheel": 3}


@pytest.mark.parametrize("since", ["", "settle\nday open"])
def test_a_rest_recorded_for_a_day_also_counts_from_its_opening(game, since):
    game.play("adjust Zed --energy -10 --health -80 --reason x\nsettle\nday open")
    game.play(f"swim Zed --inches 2 --rolls 1,1\n{since}\nrest Zed --roll 1 --day 2")
    assert body(game) == (10, 0)


def test_a_late_arrival_rests_though_attacked_while_away(game):
    game.play("adjust Bo --energy -8 --reason x\nsettle\nday open --absent Dad")
    game.play("attack Zed Bo --rolls 5,1,2\nday arrive Dad\nrest Bo --roll 7")
    assert body(game, "Bo") == (96, 5)
