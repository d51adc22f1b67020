import pytest

from cli.app.syntax.scripts import read_command, split_words
from commands.legoverse.armies.edits import CHANGES, as_change, read_change
from commands.legoverse.armies.rosters import Roster
from tests.commands.legoverse.reading import roster, summary


def warnings(game, line):
    [receipt] = game.campaign.run(line)
    assert (receipt.recorded, receipt.flags) == (True, ())
    return " ".join(receipt.warnings)


def squads(game, army):
    rows = game.campaign.ask(Roster(army)).tables[0].dicts()
    return {row["unit"]: row["squad"] for row in rows if row["squad"]}


@pytest.fixture
def watch(armies):
    """Reds also have the squad Watch: three Guards of 5 points. The next entry is 18."""
    armies.play("army man Reds Guard --type Trooper --weapon Club --count 3 --squad Watch")
    return armies


@pytest.fixture
def veteran(armies):
    """Vic, of 6 points, has come through a battle with no kills."""
    armies.play("""
        army man Reds Vic --type Trooper --weapon Zapper --veteran
        battle record Ford Reds Blues --draw
    """)
    return armies


def test_each_change_gives_the_total_against_the_budget_and_any_limit_that_is_broken(watch):
    assert "5 units, 82 of 90 points" in watch.say(
        "army limits Reds --budget 90 --heavy-per-squad 1"
    )
    said = watch.say("army equip Reds Watch --weapon Boomer")
    assert "118 of 90 points" in said
    for text in (said, watch.say("army roster Reds")):
        assert "Reds cost 118 points, 28 too many." in " ".join(text.split())
        assert "the squad Watch has 3 heavy weapons" in " ".join(text.split())
    assert "Over a limit" not in watch.say("army equip Reds Watch --drop Boomer")
    assert watch.rows("SELECT army, budget, heavy_per_squad FROM armies WHERE budget") == [
        ("Reds", 90, 1)
    ]
    assert "5 units, 82 points" in watch.say("army limits Reds")


def test_a_squad_is_equipped_at_once_and_only_those_who_have_a_thing_drop_it(watch):
    watch.play("""
        army equip Reds "Guard 3" --drop Club
        army equip Reds watch --drop Club --weapon Zapper --equipment Shield --also Rex
    """)
    assert roster(watch, "Reds") == {
        "Truck": (60, 12, 30),
        "Rex": (9, 5, 7),
        "Guard 1 to 3": (7, 5, 7),
    }
    watch.rejects("army equip Reds Watch --drop Club", 'Guard 1 to 3 have no "Club"')
    watch.rejects("army equip Reds Watch --drop Zapper --drop Zapper", 'have no "Zapper"')


def test_a_mans_mount_and_type_are_replaced_and_a_carts_mounts_add_up(armies):
    armies.play("army equip Reds Rex --mount Horse\narmy equip Reds Rex --mount Ox --type Elite")
    armies.play("army vehicle Reds Cart --sp 4 --mount Horse\narmy equip Reds Cart --mount Ox")
    reds = roster(armies, "Reds")
    assert (reds["Rex"], reds["Cart"]) == ((8 + 2 + 1 + 3, 6, 8 + 4), (4 + 5 + 3, 3, 4))


def test_a_vehicle_or_building_keeps_the_figures_that_are_not_retyped(armies):
    armies.play("""
        army rebuild Reds Truck --sp 20 --land 0 --air 10
        army building Reds Fort --sp 40
        army rebuild Reds Fort --sp 0
    """)
    reds = roster(armies, "Reds")
    assert (reds["Truck"], reds["Fort"]) == ((20 + 2 + 1 + 20 + 12, 7, 20), (0, 0, None))


def test_men_join_and_leave_a_squad(watch):
    watch.play('army squad Reds Watch Rex --join\narmy squad Reds Watch "Guard 1" --leave')
    assert squads(watch, "Reds") == {"Rex": "Watch", "Guard 2 to 3": "Watch"}


def test_a_copy_of_an_army_has_its_units_squads_and_limits_and_is_its_own(watch):
    watch.play("army limits Reds --budget 90\narmy copy Reds Pinks --player Dad")
    assert watch.say("army roster Pinks") == watch.say("army roster Reds").replace(
        "Reds, played by Mia", "Pinks, played by Dad"
    )
    watch.play("army remove Pinks Rex")
    assert "Rex" in roster(watch, "Reds")


def test_copies_of_units_and_squads_carry_on_the_numbers(watch):
    watch.play("""
        army duplicate Reds "Guard 1" --count 2
        army duplicate Reds Rex
        army duplicate Reds Watch
        army duplicate Reds Kite --from Blues
        army duplicate Reds Truck Lorry
    """)
    assert list(roster(watch, "Reds")) == [
        *("Truck", "Rex", "Guard 1 to 5", "Rex 2", "Guard 6 to 10", "Kite", "Lorry")
    ]
    assert squads(watch, "Reds") == {"Guard 1 to 5": "Watch", "Guard 6 to 10": "Watch 2"}


def test_a_career_is_not_copied(veteran):
    veteran.play("army man Reds New --type Trooper --veteran")
    assert "copy of Vic or New is an ordinary man" in warnings(veteran, "army copy Reds Pinks")
    assert list(roster(veteran, "Pinks"))[2:] == ["Vic", "New"]


def test_a_correction_to_the_model_leaves_later_entries_with_the_same_copies(armies):
    armies.play("army copy Blues Navy\narmy equip Navy Bea --weapon Club\nvoid 12")
    assert {name: cost for name, (cost, *_) in roster(armies, "Navy").items()} == {
        "Bea": 5,
        "Cy": 4,
        "Di": 6,
        "Kite": 46,
    }


def test_an_edit_is_one_entry_that_says_what_it_all_comes_to(armies):
    changes = [
        "limits --budget 20",
        "man Elf --type Trooper --count 3 --squad Wood",
        "man Oops --type Trooper",
        "equip Wood --weapon=Club",
        "remove Oops",
    ]
    said = armies.say("army edit Greens --player Mia " + " ".join(f'"{it}"' for it in changes))
    assert " ".join(said.split()) == (
        "Entry 17: Mia raised the army Greens: 3 units, 15 of 20 points. Limits: a budget of 20 points "
        "a side. New: Elf 1 to 3, in Wood, 5 points each (Trooper 4 + Club 1)."
    )
    armies.play("undo")
    armies.rejects("army roster Greens", "no army")


def test_an_edit_is_all_or_nothing_and_says_which_change_is_at_fault(veteran):
    veteran.rejects('army edit Reds "remove Rex" "equip Rx --weapon Club"', "Change 2 (equip Rx")
    veteran.refuses('army edit Reds "remove Rex" "equip Vic --skill Swift"', "only way to a skill")
    assert "Rex" in roster(veteran, "Reds")


def test_fixing_an_edit_leaves_later_entries_with_the_same_men(armies):
    armies.play("""
        army edit Reds "man Ann --type Trooper" "man Ben --type Trooper" "man Cal --type Trooper"
        army equip Reds Ben --weapon Club
        fix 17 army edit Reds "man Ben --type Trooper" "man Cal --type Trooper"
    """)
    assert [roster(armies, "Reds")[it][0] for it in ("Ben", "Cal")] == [5, 4]


@pytest.mark.parametrize("kind", CHANGES.values(), ids=list(CHANGES))
def test_any_change_is_read_back_as_it_is_written(kind):
    command = read_command(split_words(kind.example)).form.replace(army="The Reds")
    assert read_change("The Reds", as_change(command)) == command


@pytest.mark.parametrize(
    ("unit", "saying"),
    [
        ("vehicle Reds X --sp 50 --mount Horse", "50 SP is a lot for 1 mount to pull."),
        ("vehicle Reds X --sp 41 --mount Horse --mount Ox", "it needs 3"),
        ("vehicle Reds X --sp 40 --mount Horse --mount Ox", ""),
        ("vehicle Reds X --sp 5 --land 9 --weapon Cannon", "no crew to work its Cannon"),
        ("vehicle Reds X --sp 5 --land 9 --weapon Cannon --crew 1", ""),
        ("rebuild Reds Truck --crew 0", "no crew to work its Boomer"),
        ("man Reds X --type Man --equipment Scope,Scope", "Only the best of his 2 pieces"),
        ('man Reds X --type Man --equipment Scope --skill "Sharp Eye"', ""),
        ("equip Reds Rex --equipment Scope,Scope,Scope", "counts: Scope, at +1."),
        ("equip Reds Rex --mount Horse --skill Swift", "whatever Swift would add"),
        ('edit Reds "rebuild Truck --crew 0"', "Truck: It has no crew"),
        ('edit Reds "rebuild Truck --crew 0" "equip Truck --drop Boomer"', ""),
    ],
)
def test_what_is_unusual_or_wasted_gets_a_warning(armies, unit, saying):
    warned = warnings(armies, f"army {unit}")
    assert saying in warned if saying else not warned


def test_only_the_best_aiming_equipment_counts_and_skills_add_to_it(armies):
    armies.play("""
        catalogue equipment Laser --cost 3 --aim 2
        army equip Reds Rex --equipment Scope,Laser,Scope --skill "Sharp Eye"
        battle start Ford Reds Blues
        battle turn --rolls 8,3
    """)
    assert "= 5 against ToHit 6" in summary(armies, "battle shoot Rex Al --roll 2")


def test_after_his_first_battle_a_veteran_gets_no_skill_by_a_swap(veteran):
    veteran.refuses(
        "army equip Reds Vic --drop Zapper --skill Tough", "veteran learn Reds Vic Tough"
    )
    veteran.play("army squad Reds Pair Rex Vic")
    veteran.refuses("army equip Reds Pair --skill Swift", "Vic would gain Swift")
    veteran.play("army equip Reds Vic --drop Zapper --weapon Sword")


def test_a_veteran_may_be_given_a_skill_only_until_his_first_battle_begins(armies):
    armies.play("army man Reds Vic --type Trooper --veteran\narmy equip Reds Vic --skill Swift")
    armies.play("battle start Ford Reds Blues")
    armies.refuses("army equip Reds Vic --skill Tough", "only way to a skill")


def test_a_veteran_from_elsewhere_may_cost_more_and_keeps_his_points(armies):
    armies.play("army man Reds Vic --type Elite --weapon Boomer\nveteran add Reds Vic --earned 2")
    armies.refuses("army equip Reds Vic --drop Boomer --skill Tough", "only way to a skill")
    assert "0 points to spend" in armies.say("veteran learn Reds Vic Tough")


def test_nonsense_is_not_understood(watch):
    for line, saying in {
        "army copy Reds Blues": "already an army",
        "army duplicate Reds Rex Truck": "already a unit",
        "army duplicate Reds Watch watch": "already a squad",
        "army duplicate Reds Watch --count 70": "--count cannot be 70",
        "army equip Reds Rex --mount Horse --mount Ox": "only one mount",
        "army equip Reds Truck --mount Horse": "from its mounts",
        "army equip Reds Truck --type Elite": "Truck is a vehicle",
        "army rebuild Reds Rex --sp 3": "Rex is a man",
        "army rebuild Reds Truck": "Nothing would change",
        "army rebuild Reds Truck --sp 0": "--sp cannot be 0",
        "army limits Reds --budget -1": "--budget cannot be -1",
        "army squad Reds Watch Rex --leave": "Rex is not in Watch",
        "army squad Reds Watch Rex --join --leave": "both",
        "army edit Reds" + ' "man A --type Man --count 200"' * 6: "over 1,000 units",
        "army edit Reds": "0 changes",
        'army edit Reds "pay Zed Bo 1"': "no change to an army",
        'army edit Reds "equip Rex --wepon Club"': "No such option: --wepon",
        'army edit Reds "equip Rex --weapon"': "requires an argument",
        'army edit Reds "rename Guard 1 Sarge"': "no use for Sarge",
    }.items():
        watch.rejects(line, saying)


def test_a_squad_is_renamed_or_removed_by_its_name(watch):
    watch.play("army duplicate Reds Watch Picket")
    watch.rejects("army rename Reds Watch picket", 'already a squad "Picket"')
    watch.rejects("army remove Reds Wach", "Did you mean Watch?")
    watch.play("army rename Reds watch Patrol")
    assert squads(watch, "Reds") == {"Guard 1 to 3": "Patrol", "Guard 4 to 6": "Picket"}
    watch.play("army remove Reds Patrol Rex")
    assert list(roster(watch, "Reds")) == ["Truck", "Guard 4 to 6"]


def test_nobody_drops_more_of_a_thing_than_he_has(watch):
    watch.rejects("army equip Reds Rex --drop Club --drop Club", 'Rex has no "Club"')


def test_a_correction_says_what_it_does_to_the_cost_of_an_army_and_of_its_copy(watch):
    watch.play("army copy Reds Pinks")
    said = " ".join(watch.say("fix 17 --set count=2").split())
    assert "Reds army points 82 77 Pinks army points 82 77" in said


def test_a_unit_that_one_entry_adds_and_renames_has_its_last_name_in_the_views(armies):
    armies.play('army edit Reds "man Elf --type Trooper" "rename Elf Legs"')
    assert (
        armies.value("SELECT unit FROM army_units WHERE army = 'Reds' AND position = 3") == "Legs"
    )
