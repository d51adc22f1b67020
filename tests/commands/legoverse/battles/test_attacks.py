import pytest

from tests.commands.legoverse.reading import left, summary


@pytest.mark.parametrize(
    ("told", "hp"),
    [
        ("--roll 5", 6),
        ("--roll 6", 2),
        ("--roll 7 --cover", 6),
        ("--roll 8 --cover", 2),
        ("--roll 0 --distance 10", 2),
    ],
)
def test_a_hit_is_to_hit_or_more_after_cover(battle, told, hp):
    battle.play(f"battle shoot Rex Di --weapon Zapper {told}")
    assert left(battle)["Di"] == hp


def test_the_summary_explains_the_hit(battle):
    assert summary(battle, "battle shoot Truck Di --roll 9 --cover --distance 15") == (
        "Truck shot at Di with Boomer at 15 inches: rolled 9 - 2 for cover = 7 against ToHit 7. "
        "Hit for 30: Di is destroyed."
    )


def test_aim_is_added_to_the_roll(armies):
    armies.play("""
        catalogue skill Sniper --cost 1 --aim 2
        army equip Reds Rex --skill Sniper
        battle start Ford Reds Blues
        battle turn --rolls 8,3
    """)
    assert "4 + 2 for aim = 6 against ToHit 6. Hit" in summary(
        armies, "battle shoot Rex Di --roll 4"
    )


def test_the_ledger_rolls_when_no_roll_is_given(battle):
    [receipt] = battle.campaign.run("battle shoot Rex Di")
    [roll] = receipt.rolls
    assert (roll.source, roll.die) == ("ledger", 10)
    assert left(battle)["Di"] == (2 if roll.value >= 6 else 6)


def test_only_a_still_target_is_hit_at_point_blank_without_a_roll(battle):
    battle.play("battle move Rex 1\nbattle move Al 0")
    [receipt] = battle.campaign.run("battle shoot Rex Al --point-blank --cover")
    battle.play("battle shoot Di Rex --point-blank --roll 5")
    assert (receipt.rolls, left(battle)["Al"], left(battle)["Rex"]) == ((), 2, 6)


def test_damage_does_not_pass_on_and_the_destroyed_are_out_at_once(battle):
    battle.play("battle squad All Al Bea Cy Di\nbattle shoot Truck Di --roll 7")
    assert left(battle) == {"Truck": 30, "Rex": 6, "Al": 6, "Bea": 6, "Cy": 6, "Kite": 5}
    battle.refuses("battle shoot Di Rex", "Di has been destroyed")
    battle.refuses("battle shoot Rex Di", "Di has been destroyed")


def test_each_of_a_vehicles_weapons_fires_once_in_its_go(armies):
    armies.play("""
        army equip Reds Truck --weapon Zapper --weapon Zapper
        battle start Ford Reds Blues
        battle turn --rolls 8,3
    """)
    armies.rejects("battle shoot Truck Al", "Boomer and Zapper")
    armies.play("battle shoot Truck Al --weapon Boomer --roll 1")
    armies.refuses("battle shoot Truck Al --weapon Boomer", "fires once a turn")
    armies.play("battle shoot Truck Al --roll 6\nbattle shoot Truck Bea --roll 6")
    armies.refuses("battle shoot Truck Al --weapon Zapper", "fires once a turn")
    assert (left(armies)["Al"], left(armies)["Bea"]) == (2, 2)


def test_a_unit_uses_only_its_own_weapons_for_what_they_are(battle):
    battle.refuses("battle shoot Rex Di --weapon Boomer", "Rex has no Boomer")
    battle.refuses("battle shoot Rex Di --weapon Club", "Use `battle strike`")
    battle.refuses("battle strike Rex Di --weapon Zapper", "Use `battle shoot`")
    battle.refuses("battle strike Rex Di --distance 1.5", "Club reaches 1 inch")
    battle.play("battle strike Rex Di --roll 4")
    assert left(battle)["Di"] == 4


def test_a_building_falls_only_if_it_has_structure_points(battle):
    battle.play("battle building Rock\nbattle building Shed --sp 4")
    assert "Rock is indestructible" in summary(battle, "battle shoot Truck Rock --point-blank")
    assert "Shed is destroyed" in summary(battle, "battle shoot Di Shed --roll 6")
    battle.rejects("battle move Rock 0", "Rock is a building")
    battle.rejects("battle building Rex", "already a unit")


def test_nonsense_is_not_understood(battle):
    for line, saying in {
        "battle shoot Rexx Di": "Did you mean Rex?",
        "battle shoot Rex Di --weapon Zaper": "Did you mean Zapper",
        "battle shoot Rex Di --roll 11": "A D10 cannot show 11",
        "battle shoot Rex Di --roll 11 --point-blank": "cannot be 11",
        "battle shoot Rex Di --distance far": "--distance cannot be",
        "battle shoot Rex Rex": "named twice",
        "battle shoot Al Rex": "Al has no weapon",
    }.items():
        battle.rejects(line, saying)


def test_a_breach_is_recorded_as_told_with_a_reason(battle):
    battle.play("battle shoot Truck Di --roll 7")
    [receipt] = battle.campaign.run('battle shoot Di Rex --roll 9 --anyway "last gasp"')
    assert [(it.rule, it.reason) for it in receipt.flags] == [("unit-destroyed", "last gasp")]
    assert left(battle)["Rex"] == 2
