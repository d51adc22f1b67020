import pytest

BLOWS = "SELECT attack_die, defence_die, damage FROM attacks ORDER BY entry"


def words(game, line):
    return " ".join(game.say(line).split())


def test_a_weapon_has_its_die_range_and_ammunition_from_its_place_on(game):
    game.play("""
        piece allow pebble --accessory
        piece allow slingshot --attack D8 --range 24 --uses pebble
        piece allow cape --defence 2
        mine Zed slingshot, 2 pebble
        mine Bo cape
        equip Bo cape
    """)
    game.refuses("attack Zed Bo --distance 25", "a range of 24 inches")
    first = game.play("say Zed shot Bo and rolled 8, 3, 2")
    game.play(
        "fight end\npiece allow slingshot --attack D10\nattack Zed Bo --rolls 10,3,2\nfight end"
    )
    game.refuses("attack Zed Bo --weapon slingshot", "Zed has no pebble")
    game.play(f"fix {first} --set rolls=7,3,2")
    assert game.rows(BLOWS) == [(8, 8, 4), (10, 8, 7)]
    assert game.rows("SELECT item FROM equipment WHERE slot = 'worn'") == [("cape",)]
    assert game.rows(
        "SELECT attack, range, uses, accessory FROM pieces WHERE kind = 'slingshot'"
    ) == [(10, 24, "pebble", True)]


def test_a_change_to_a_rulebook_piece_reaches_what_acts_as_it_but_not_what_differs(game):
    game.play(
        "piece allow sword --as melee\npiece allow sabre --as melee --range 2\npiece allow melee --attack D12"
    )
    query = "SELECT kind, attack, range FROM pieces WHERE acts_as = 'melee' ORDER BY 1"
    assert game.rows(query) == [("melee", 12, 1), ("sabre", 10, 2), ("sword", 12, 1)]
    game.play("mine Zed sword, sabre")
    assert "with sword rolls a D12" in words(game, "odds Zed Bo")


def test_bags_and_medicine(game):
    game.play("""
        piece allow trunk --holds 3
        piece allow elixir --heals 25
        mine Zed trunk, elixir, potion, 9 brick
        equip Zed trunk, 4 brick
        adjust Bo --health -60 --reason fall
    """)
    game.refuses("equip Zed brick", "a held trunk takes 3 items")
    game.play("heal Zed Bo\nsay Zed used a potion on Bo")
    assert game.value("SELECT health FROM character_sheets WHERE name = 'Bo'") == 40 + 25 + 10
    game.rejects("heal Zed Bo --with brick", "does not heal")


def test_an_invention_is_compared_exactly(game):
    shown = words(game, "piece allow zapper --attack D12 --inventor Mia")
    # Of the 120 pairs, a D12 wins 45 with 1 to 10, and 20 with 11 and 12.
    assert "It beats melee (D10) 13 times in 24." in shown
    game.play("piece allow zapper --attack D6 --inventor Dad")
    assert game.value("SELECT inventor FROM pieces WHERE kind = 'zapper'") == "Mia"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("piece allow blaster --attack D7", "Choose from: D4, D6"),
        ("piece allow blaster --range 9", "Only a weapon has a range"),
        ("piece allow blaster --attack D8 --uses nothing", "no kind called"),
        ("piece allow cape --defence 6", "--defence"),
        ("species add money --die D6 --lives land", "cannot be called"),
        ("species add yeti --die D6 --lives snow", "Choose from: land"),
        ("animal add Fluff --player Mia --kind dragn", "Did you mean dragon?"),
        ("rules set full_health 0", "full_health"),
        ("rules set piece_cap 1.5", "whole number"),
    ],
)
def test_what_makes_no_sense_is_refused(game, line, why):
    game.rejects(line, why)


def test_a_species_is_placed_tamed_ridden_stocked_and_banned(game):
    game.play(
        "species add Unicorn --die D12 --lives land --tamed ridden\nstock Terra 1 unicorn, 5 brick\nmine Zed whip"
    )
    game.refuses("animal add Dazzle --player Mia --kind unicorn --on water", "cannot live in water")
    game.play("say Mia placed a unicorn called Dazzle\ntame Zed Dazzle\nmove Zed --riding Dazzle")
    assert game.rows("SELECT kind, die FROM animals") == [("Unicorn", 12)]
    assert dict(game.rows("SELECT item, quantity FROM mine_stock")) == {"unicorn": 0, "brick": 5}
    game.refuses("animal add Flash --player Dad --kind unicorn", "has 0 unicorn left")
    game.play("species ban dragon")
    game.refuses("animal add Smog --player Dad --kind dragon", "has banned the dragon")
    assert game.rows("SELECT name FROM species WHERE NOT allowed") == [("dragon",)]


def test_an_air_pack_is_an_air_tank(game):
    game.play(
        "mine Zed air pack, flag, clothes, arrows, computer\nsay Zed put on her air pack\nswim Zed --inches 9"
    )
    assert {"air tank", "flag", "clothes", "arrows", "computer"} < {*game.owns("Zed")}
    assert game.value("SELECT energy FROM character_sheets WHERE name = 'Zed'") == 10


def test_a_vehicle_is_ridden_by_its_owner_borrower_or_tenant(town):
    town.play(
        "manufacture Zed Rover --existing\nmanufacture Zed Van --existing\nsay Zed rode Rover"
    )
    town.refuses("move Bo --riding Rover", "Rover")
    town.play(
        "lend Zed Bo Rover\nmove Bo --riding Rover\ncontract add Rex Zed 1 --for rent --thing Van"
    )
    assert "Rex rode Van" in town.say("move Rex --riding Van")
    town.play("contract end C1")
    town.refuses("move Rex --riding Van", "Van")


def test_the_rulebooks_figures_are_house_rules(game):
    game.play("""
        rules set character_cost 2.5
        rules set plant_cost 1
        rules set adult_age 12
        rules set youth_rate 25
        rules set full_health 30
        character add Zip --player Mia
        plant add Oak --player Mia --count 3
        convert Zed 10
        adjust Zed --health -1 --reason scratch
    """)
    assert game.value("SELECT points FROM score_per_day WHERE player = 'Mia'") == -10 - 2.5 - 3 + 15
    assert dict(game.rows("SELECT name, health FROM character_sheets")) == {
        "Zed": 99,
        "Bo": 100,
        "Zip": 30,
    }
    assert "under 12 gets 25 % more" in words(game, "why score Mia")
    worth = words(game, "why rules")
    # At 18 the bonus would be 20, at 10 % it would be 2, and the character cost 7.50 less.
    assert all(it in worth for it in ("Mia -15 points", "Mia +3 points", "Mia +7.50 points"))


def test_mining_caps_count_all_that_a_player_mines_that_day_for_anyone(town):
    town.play(
        "rules set mining_cap 250\nrules set piece_cap 5\nmine Bo 30 money --for Town\nmine Bo 4 brick"
    )
    town.refuses("mine Bo 21 money", "Dad can mine only 20 more money today")
    town.refuses("mine Bo 1 brick", "no more pieces")
    town.play("settle\nday open\nmine Bo 250 money\nrules set mining_cap none\nmine Bo 1 money")


def test_a_scarce_mine_has_only_what_is_put_in(game):
    game.play("rules set mines scarce\nstock Terra 3 brick\nmine Zed 3 brick")
    game.refuses("mine Zed 1 money", "has 0 money left")


def test_a_vote_can_allow_an_invention(town):
    town.play(
        'vote open "A zapper?" --motion "piece allow zapper --attack D8"\nvote cast Mia yes\nvote close\nvote enact'
    )
    assert town.value("SELECT attack FROM pieces WHERE kind = 'zapper'") == 8


@pytest.mark.parametrize(("points", "left"), [("", -4), (",points", 0)])
def test_a_roster_with_no_points_is_a_new_group(empty, tmp_path, points, left):
    (file := tmp_path / "roster.csv").write_text(f"player,age,character{points}\nMia,10,Zed\n")
    empty.play("rules set character_cost 4")
    for _ in range(2):
        empty.say(f"import roster {file}")
    empty.play("day open")
    assert empty.value("SELECT points FROM score_per_day") == left


def test_no_ban_is_lifted_without_a_word(game):
    game.play("species ban dragon\npiece ban gun")
    assert "It stays banned." in " ".join(
        game.say("species add dragon --die D12 --lives land").split()
    )
    assert game.rows("SELECT allowed, die FROM species WHERE name = 'dragon'") == [(False, 12)]
    assert "allowed again" in game.say("piece allow gun --range 6")


def test_an_invention_takes_over_no_plural(game):
    game.rejects("piece allow bricks --attack D20", "more than one brick")
    game.play('species add wolf --die D8 --lives land\nstock Terra "2 wolves"')


def test_whoever_is_left_above_full_health_is_counted(game):
    result = game.call("rules set full_health 20")
    assert "2 characters have more health" in result.out + result.err
