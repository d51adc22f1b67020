import pytest


def animal(game, columns):
    return game.rows(f"SELECT {columns} FROM animals WHERE name = 'Pet'")[0]


@pytest.mark.parametrize(
    ("kind", "die", "habitats", "offensive", "use"),
    [
        ("crocodile", 10, "land water", True, None),
        ("dragon", 20, "land", True, "ride"),
        ("dragon --wings", 20, "land air", True, "ride"),
        ("horse", 8, "land", False, "ride"),
        ("horse --wings", 8, "land air", False, "ride"),
        ("octopus", 8, "water", False, "attack"),
        ("parrot", 4, "land air", False, "attack"),
        ("shark", 12, "water", True, None),
        ("snake", 6, "land", True, None),
    ],
)
def test_the_animal_table(game, kind, die, habitats, offensive, use):
    def allowed(line):
        return game.call(f"{line} --dry-run").status == 0

    add = f"animal add Pet --kind {kind} --player Mia"
    assert [
        on for on in ("land", "water", "air") if allowed(f"{add} --on {on}")
    ] == habitats.split()
    game.play(f"{add}\nmine Zed whip")
    assert f"rolls a D{die} against" in game.say("odds Pet Bo")
    assert f"Pet's D{die}" in game.say("odds Bo Pet")
    assert allowed("attack Pet Bo") == offensive
    assert not allowed("move Zed --riding Pet")
    assert allowed("tame Zed Pet") == bool(use)
    game.play("tame Zed Pet --anyway trying")
    assert allowed("move Zed --riding Pet") == (use == "ride")
    assert allowed("attack Pet Bo") == (offensive or use == "attack")


def test_an_animal_costs_5_points_and_a_plant_none_and_neither_needs_a_character(game):
    game.play(
        "player add Sam --age 9\nanimal add Pet --kind snake --player Sam\nplant add Oak --player Sam --count 3"
    )
    assert game.value("SELECT points FROM score_per_day WHERE player = 'Sam'") == -5
    assert game.owns("Sam") == {"Pet": 1, "Oak": 3}
    game.refuses("plant add Fern --player Sam --on air", "cannot live in the air")
    game.play("planet add Luna --no-atmosphere")
    game.refuses("animal add Jaws --kind shark --player Sam --planet Luna", "no water")


def test_each_lost_roll_shrinks_its_die_until_the_fight_ends(game):
    game.play("animal add Pet --kind shark --player Dad\nattack Zed Pet --rolls 5,4,2")
    assert animal(game, "die") == (10,)
    game.play("attack Pet Zed --rolls 1,2\nattack Zed Pet --rolls 3,3,2")
    assert animal(game, "die") == (8,)
    game.play("attack Pet Zed --rolls 8,1\nfight end")
    assert animal(game, "die") == (12,)
    assert game.value("SELECT health FROM character_sheets WHERE name = 'Zed'") == 93


def test_losing_at_a_d4_kills_it_and_a_defensive_animal_fights_back(game):
    game.play(
        "animal add Pet --kind parrot --player Dad\nattack Zed Pet --rolls 1,1,2\nattack Pet Zed --rolls 1,2"
    )
    assert animal(game, "alive, player") == (False, "Dad")
    assert game.owns("Dad") == {}
    game.refuses("attack Zed Pet", "Pet has perished")


@pytest.mark.parametrize(("kind", "die"), [("horse --wings", 8), ("parrot", 8)])
def test_only_a_parrot_gains_by_flight(game, kind, die):
    game.play(f"animal add Pet --kind {kind} --player Dad\nattack Zed Pet --flying --rolls 1,1,2")
    assert game.value("SELECT defence_die FROM attacks") == die


def test_a_rider_travels_and_flies_with_their_mount(game):
    game.play(
        "animal add Pet --kind dragon --wings --player Mia\nmine Zed whip\ntame Zed Pet\nplanet add Luna"
    )
    game.play(
        "move Zed --riding Pet --to Luna\nmove Bo --to Luna\nattack Bo Zed --flying --rolls 1,1,2"
    )
    assert animal(game, "planet") == ("Luna",)
    assert game.value("SELECT defence_die FROM attacks") == 8


def test_taming_takes_a_whip_and_ones_own_animal(game):
    game.play("animal add Pet --kind horse --player Dad")
    game.refuses("tame Bo Pet", "no whip")
    game.play("mine Zed whip")
    game.refuses("tame Zed Pet", "belongs to Dad")
    game.play("tame Zed Pet --anyway agreed")
    assert animal(game, "player, tame") == ("Mia", True)


def test_any_of_a_players_characters_trades_their_animals_and_plants(game):
    game.play("character add Kit --player Mia\nanimal add Pet --kind horse --player Mia")
    game.play(
        'plant add Oak --player Mia --count 3\ntrade Kit Bo --gives "Pet, 2 Oaks" --gets "9 money"'
    )
    assert (game.owns("Mia"), game.owns("Dad")) == ({"Oak": 1}, {"Pet": 1, "Oak": 2})
    game.refuses("give Zed Bo Pet", "Dad has it")


def test_an_animal_has_no_energy_but_a_roll_typed_for_it_must_be_possible(game):
    game.play("animal add Pet --kind dragon --player Mia")
    game.rejects("attack Pet Bo --rolls 3,1,77", "cannot show 77")
    assert "It cost" not in game.say("attack Pet Bo --rolls 3,1,7")
