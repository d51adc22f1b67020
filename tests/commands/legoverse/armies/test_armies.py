import pytest

from commands.legoverse.armies import catalogue
from commands.legoverse.armies.catalogue import ShowCatalogue
from commands.legoverse.armies.rosters import Compare
from tests.commands.legoverse.reading import left, roster


def test_the_starter_set_has_every_section_and_says_whose_numbers_they_are(empty):
    answer = empty.campaign.ask(ShowCatalogue())
    rows = answer.tables[0].dicts()
    assert [it["name"] for it in rows if it["section"] == "man"] == ["Man", "Fighting Man", "Elite"]
    assert {it["section"] for it in rows} == {"man", "weapon", "mount", "equipment", "skill"}
    assert "Brickledger's own" in answer.text[0]


def test_a_campaigns_own_entry_replaces_a_starter_one(armies):
    armies.play("catalogue man ELITE --move 1 --hp 2 --cost 3\narmy man Reds Ace --type elite")
    assert roster(armies, "Reds")["Ace"] == (3, 1, 2)
    men = armies.campaign.ask(ShowCatalogue("man")).tables[0].dicts()
    assert [it["source"] for it in men if it["name"].lower() == "elite"] == ["own"]


def test_changing_the_catalogue_changes_no_army_or_battle(battle):
    battle.play("""
        catalogue man Trooper --move 9 --hp 20 --cost 10
        catalogue weapon Zapper --to-hit 1 --damage 50 --cost 2 --range 10
        battle shoot Rex Di --roll 6
    """)
    assert (roster(battle, "Reds")["Rex"], left(battle)["Di"]) == ((7, 5, 6), 2)


def test_a_refit_takes_the_new_numbers_into_later_battles_only(battle):
    battle.play("""
        catalogue man Trooper --move 9 --hp 20 --cost 10
        army refit Reds
        battle start Ford Reds Blues
    """)
    assert roster(battle, "Reds")["Rex"] == (13, 9, 20)
    assert (left(battle, "Crossroads")["Rex"], left(battle, "Ford")["Rex"]) == (6, 20)
    assert "already" in battle.say("army refit Reds")


def test_an_army_outlives_the_starter_set_that_it_was_made_from(armies, monkeypatch):
    armies.play("army man Reds Ace --type Elite --weapon Zapper")
    cost, move, hp = roster(armies, "Reds")["Ace"]
    monkeypatch.setattr(catalogue, "_starter", lambda section: {})
    armies.play("fix 5 catalogue weapon Zapper --to-hit 6 --damage 4 --cost 3 --range 10")
    assert roster(armies, "Reds")["Ace"] == (cost + 1, move, hp)


def test_a_man_costs_his_type_and_all_his_kit(armies):
    armies.play("""
        catalogue equipment Plate --cost 3 --hp 4 --move -1
        catalogue skill Runner --cost 2 --move 3
        catalogue mount Camel --move 11 --cost 5 --hp 2
        army man Reds Ace --type Trooper --weapon Zapper --equipment Plate --skill Runner
        army man Reds Rider --type Trooper --mount Camel
        army man Reds Gunner --type Trooper --weapon Boomer
    """)
    reds = roster(armies, "Reds")
    assert (reds["Ace"], reds["Rider"], reds["Gunner"]) == ((11, 7, 10), (9, 11, 8), (16, 5, 6))
    assert "Trooper 4 + Zapper 2 + Plate 3 + Runner 2" in armies.say("army roster Reds")


def test_a_heavy_weapon_slows_a_vehicle_but_does_not_cheapen_it(armies):
    said = armies.say("army vehicle Reds Tub --sp 1 --land 2 --weapon Boomer")
    assert "cannot move at all" in said
    reds = roster(armies, "Reds")
    assert (reds["Truck"], reds["Tub"]) == ((30 + 2 + 1 + 15 + 12, 12, 30), (15, 0, 1))


def test_a_mount_pulls_at_half_its_movement_rounded_down(armies):
    armies.play("""
        catalogue mount Camel --move 11 --cost 5 --hp 2
        army vehicle Reds Cart --sp 4 --mount Camel
    """)
    assert roster(armies, "Reds")["Cart"] == (9, 5, 4)


@pytest.mark.parametrize(
    ("speed", "warned"),
    [("--land 20", False), ("--land 21", True), ("--air 50", False), ("--air 51", True)],
)
def test_an_unusual_speed_gets_only_a_warning(armies, speed, warned):
    [receipt] = armies.campaign.run(f"army vehicle Reds Dart --sp 1 {speed}")
    assert (receipt.recorded, receipt.flags, bool(receipt.warnings)) == (True, (), warned)


def test_ten_identical_men_take_one_line(armies):
    armies.play("army man Reds Guard --type Trooper --weapon Club --count 10")
    assert roster(armies, "Reds")["Guard 1 to 10"] == (5, 5, 6)
    armies.play('army equip Reds "Guard 9" --weapon Zapper --drop Club')
    assert list(roster(armies, "Reds").items())[2:] == [
        ("Guard 1 to 8", (5, 5, 6)),
        ("Guard 9", (6, 5, 6)),
        ("Guard 10", (5, 5, 6)),
    ]


def test_a_building_costs_its_structure_points(armies):
    armies.play("army building Reds Fort --sp 40\narmy building Reds Rock")
    reds = roster(armies, "Reds")
    assert (reds["Fort"], reds["Rock"]) == ((40, 0, 40), (0, 0, None))


def test_units_can_be_renamed_and_removed(armies):
    armies.play("army rename Blues Al Alf\narmy remove Blues Bea Cy")
    armies.refuses("army equip Blues Cy --weapon Club", "Cy has left Blues.")
    armies.play("army man Blues Bea --type Trooper")
    assert list(roster(armies, "Blues")) == ["Alf", "Di", "Kite", "Bea"]


def test_two_armies_are_compared(armies):
    answer = armies.campaign.ask(Compare(["Reds", "Blues"]))
    assert {("points", 67, 64), ("men", 1, 4), ("heavy weapons", 1, 0)} <= {*answer.tables[0].rows}
    assert answer.text == ["Reds outweigh Blues by 3 points."]


def test_nonsense_is_not_understood(armies):
    for line, saying in {
        "catalogue man Ghost --move 5 --hp 0 --cost 1": "--hp cannot be 0",
        "catalogue weapon Dud --to-hit 11 --damage 1 --cost 1": "--to-hit cannot be 11",
        "catalogue skill Gift --cost -1": "--cost cannot be -1",
        "army add Reds --player Dad": "Dad's Reds",
        "army man Reds Ace --type Troper": "Did you mean Trooper?",
        "army man Reds Ace --type Trooper --weapon Trooper": "no weapon called",
        "army man Reds rex --type Trooper": "already a unit",
        "army man Reds Ace --type Trooper --count 0": "--count cannot be 0",
        "army vehicle Reds Cart --sp 4 --land 3 --mount Horse": "from its mounts",
        "army equip Reds Rex": "Nothing would change",
        "army equip Reds Rex --drop Boomer": "Zapper and Club",
        "army equip Reds Truck --skill Tough": "Truck is a vehicle",
        "army squad Reds Alpha Rex Truck": "Truck is a vehicle",
        "army squad Reds Alpha": "no squad of Reds",
        "army compare Reds reds": "two or more",
    }.items():
        armies.rejects(line, saying)


def test_more_men_of_one_name_carry_on_the_numbers(armies):
    armies.play("army man Reds Guard --type Trooper --count 3")
    assert "Guard 4 to Guard 5" in armies.say("army man Reds Guard --type Trooper --count 2")
    assert "Guard 1 to Guard 2" in armies.say("army man Blues Guard --type Trooper --count 2")


def test_a_catalogue_change_speaks_of_old_numbers_only_if_a_unit_has_them(armies):
    assert "refit" not in armies.say("catalogue weapon Sword --to-hit 2 --damage 9 --cost 5")
    assert "refit" in armies.say("catalogue weapon Club --to-hit 2 --damage 9 --cost 5")
