import pytest

from commands.corrections.forms import Void
from tests.commands.legoverse.reading import left, roster, status, summary

PURSE = "SELECT status, earned, spent, points FROM veterans WHERE unit = 'Vic'"


@pytest.fixture
def duel(armies):
    """The veteran Vic, of 10 points, faces Di alone, in turn 1."""
    armies.play("""
        catalogue weapon Lance --to-hit 5 --damage 6 --cost 6 --range 5
        catalogue skill Hardy --cost 1 --hp 2
        army add Greens --player Mia
        army man Greens Vic --type Trooper --weapon Lance --veteran
        army remove Blues Al Bea Cy Kite
        battle start Duel Greens Blues
        battle turn --rolls 8,3
    """)
    return armies


def test_a_veteran_starts_at_15_points_at_most_with_equipment(armies):
    armies.play("catalogue equipment Crown --cost 11")
    armies.refuses("army man Reds Vic --type Trooper --weapon Boomer --veteran", "would cost 16")
    armies.play("army man Reds Vic --type Trooper --equipment Crown --veteran")
    armies.refuses("army equip Reds Vic --weapon Club", "would cost 16")
    armies.play("army equip Reds Rex --equipment Crown")
    armies.refuses("veteran add Reds Rex", "would cost 18")


def test_a_survivor_gains_a_point_for_each_enemy_man_and_for_nothing_else(armies):
    armies.play("""
        catalogue weapon Lance --to-hit 5 --damage 6 --cost 6 --range 5
        army man Reds Vic --type Trooper --weapon Lance --veteran
        battle start Ford Reds Blues
    """)
    for target in ("Al", "Kite", "Rex", "Bea"):
        armies.play(f"battle turn --rolls 8,3\nbattle shoot Vic {target} --roll 9")
    assert summary(armies, "battle end --winner Blues").endswith("survives, and gains 2 points.")


def test_points_come_at_the_end_and_are_spent_on_skills(duel):
    duel.refuses("veteran learn Greens Vic Hardy", "Hardy costs 1 point, and Vic has 0.")
    duel.play("battle shoot Vic Di --roll 5\nveteran learn Greens Vic Hardy")
    assert roster(duel, "Greens") == {"Vic (veteran)": (11, 5, 8)}
    assert "would have Hardy twice" in duel.refuses("veteran learn Greens Vic Hardy", "has 0")
    duel.refuses("veteran learn Blues Di Hardy", "Di is not a veteran")


def test_he_heals_between_battles(duel):
    duel.play("battle shoot Vic Di --roll 1\nbattle shoot Di Vic --roll 9\nbattle end --draw")
    duel.play("battle start Ford Greens Blues")
    assert (left(duel, "Duel")["Vic"], left(duel, "Ford")["Vic"]) == (2, 6)


def test_a_fallen_veteran_gains_nothing_and_fights_no_more(duel):
    duel.play("battle end --draw")
    duel.play("battle record Ford Greens Reds --winner Reds --lost Vic --kills Vic=1")
    assert (roster(duel, "Greens"), duel.rows(PURSE)) == ({}, [("fallen", 0, 0, 0)])
    duel.refuses("veteran learn Greens Vic Hardy", "Vic fell at Ford")


def test_he_is_in_one_battle_at_a_time(duel):
    duel.refuses("battle start Ford Greens Reds", "Vic is still at Duel")


def test_he_plunders_the_destroyed_once_the_battle_is_over(duel):
    plunder = "veteran plunder Greens Vic Zapper --from Di"
    duel.refuses(plunder, "has not come through Duel yet")
    duel.play("battle end --draw")
    duel.refuses(plunder, "Di was not destroyed")
    duel.play("battle record Ford Greens Blues --winner Greens --lost Di")
    duel.rejects("veteran plunder Greens Vic Club --from Di", 'Di has no "Club"')
    duel.play(plunder)
    duel.refuses(plunder, "taken already")
    assert roster(duel, "Greens") == {"Vic (veteran)": (12, 5, 6)}


def test_voiding_a_shot_restates_the_kills_the_winner_and_the_points(duel):
    outcome = """SELECT winner, u.kills, v.points FROM battles, battle_units u, veterans v
                 WHERE u.unit = 'Vic'"""
    duel.play("fix 17 catalogue weapon Lance --to-hit 5 --damage 3 --cost 6 --range 5")
    first = duel.play("battle shoot Vic Di --roll 5")
    duel.play("battle turn --rolls 8,3\nbattle shoot Vic Di --roll 5")
    assert duel.rows(outcome) == [("Greens", 1, 1)]

    receipt = duel.campaign.record(Void([first]))
    assert duel.rows(outcome) == [(None, 0, 0)]
    assert {(it.subject, it.item, it.before, it.after) for it in receipt.differences} == {
        ("Di", "hit points at Duel", 0, 3),
        ("Greens", "Duel victory", 1, 0),
        ("Vic", "Duel kills", 1, 0),
        ("Vic", "veteran points", 1, 0),
    }
    duel.play("undo")
    assert duel.rows(outcome) == [("Greens", 1, 1)]


def test_a_correction_that_takes_back_spent_points_is_a_breach(duel):
    shot = duel.play("battle shoot Vic Di --roll 5")
    duel.play("veteran learn Greens Vic Hardy")
    duel.refuses(f"void {shot}", "Hardy costs 1 point, and Vic has 0.")
    duel.play(f'void {shot} --anyway "he keeps it"')
    assert duel.rows(PURSE) == [("serving", 0, 1, -1)]


def test_a_fix_keeps_the_roll(duel):
    shot = duel.play("battle shoot Vic Di --roll 6")
    duel.play(f"fix {shot} battle shoot Vic Di --cover")
    assert left(duel)["Di"] == 6
    duel.play(f"fix {shot} battle shoot Vic Di")
    assert "Greens won Duel" in status(duel)


def test_a_correction_that_kills_him_earlier_flags_what_he_did_later(duel):
    duel.play("battle end --draw\narmy man Greens Guy --type Trooper")
    fought = duel.play("battle record Ford Greens Reds --draw")
    duel.play("battle start Hill Greens Blues\nbattle turn --rolls 8,3\nbattle move Vic 1")
    duel.refuses(
        f"fix {fought} battle record Ford Greens Reds --winner Reds --lost Vic", "not in Hill"
    )


def test_a_fix_that_brings_the_wipe_out_forward_agrees_with_the_concession(duel):
    shot = duel.play("battle shoot Vic Di --roll 1")
    duel.play("battle end --winner Greens")
    duel.play(f"fix {shot} battle shoot Vic Di --roll 9")
    assert duel.rows("SELECT winner, ended_by, ended_in FROM battles") == [
        ("Greens", "wipe-out", shot)
    ]


HILLTOP = """
    army man Reds Vic --type Elite --weapon Rifle --weapon Sword --veteran
    battle record Hilltop Reds Blues --winner Reds --lost Di
"""


def test_a_veteran_past_15_points_may_swap_kit_for_some_no_dearer(armies):
    armies.play(f"{HILLTOP}\nveteran plunder Reds Vic Zapper --from Di")
    armies.refuses("army equip Reds Vic --drop Sword --weapon Rifle", "would cost 18")
    assert "16 points" in summary(armies, "army equip Reds Vic --drop Sword --weapon Bow")


def test_spoils_may_be_claimed_after_the_next_battle_has_begun(armies):
    armies.play(f"{HILLTOP}\nbattle start Rematch Reds Blues")
    assert "from Di at Hilltop" in summary(armies, "veteran plunder Reds Vic Zapper --from Di")
    armies.refuses("veteran plunder Reds Vic Zapper --from Di", "taken already")


@pytest.fixture
def survivor(armies):
    """Rex, an ordinary man, has killed two at Ford and come through. Al has fallen."""
    armies.play("""
        catalogue skill Hardy --cost 1 --hp 2
        battle record Ford Reds Blues --winner Reds --kills Rex=2 --lost Al --lost Di
        army add Greens --player Mia
    """)
    return armies


CAREER = "SELECT army, battles, kills, earned, points, skills FROM veterans"


def test_a_survivor_who_is_promoted_counts_from_that_battle(survivor):
    survivor.play("veteran add Reds Rex")
    assert survivor.rows(CAREER) == [("Reds", 1, 2, 2, 2, None)]
    survivor.refuses("army equip Reds Rex --skill Hardy", "without spending points")
    survivor.play("veteran plunder Reds Rex Zapper --from Di\nveteran add Blues Al")
    assert survivor.rows("SELECT battles FROM veterans WHERE unit = 'Al'") == [(0,)]


def test_a_promotion_comes_too_late_once_he_fights_again_and_a_bought_skill_bars_it(survivor):
    survivor.play("army equip Reds Rex --skill Hardy")
    survivor.refuses("veteran add Reds Rex", "without spending points")
    survivor.play("battle start Hill Reds Blues\nveteran add Reds Rex")
    assert survivor.value("SELECT earned FROM veterans") == 0


def test_an_earned_skill_is_not_dropped_unawares(survivor):
    survivor.play("veteran add Reds Rex\nveteran learn Reds Rex Hardy")
    survivor.refuses("army equip Reds Rex --drop Hardy", "would lose Hardy, and the 1 point")


def test_a_veteran_moves_with_all_he_has_earned_and_his_skill_works_there(survivor):
    survivor.play("veteran add Reds Rex\nveteran learn Reds Rex Hardy")
    survivor.refuses("veteran move Reds Rex Blues", "not an army of Mia's")
    move = survivor.play("veteran move Reds Rex Greens")
    assert survivor.rows(CAREER) == [("Greens", 1, 2, 2, 1, "Hardy")]
    survivor.play("army man Reds Rex --type Trooper\nbattle start Hill Greens Blues")
    points = "SELECT battle, points FROM battle_units WHERE unit = 'Rex' ORDER BY 1"
    (_, before), (_, now) = survivor.rows(points)
    assert now == before + 2
    for report in ("battle status", "battle report Hill"):
        assert "veteran, Hardy" in survivor.say(report)
    survivor.refuses("veteran move Greens Rex Reds --name Rexy", "still at Hill")
    survivor.refuses(f"void {move}")


def test_no_copy_is_a_veteran_and_each_says_so(armies):
    armies.play("army man Reds Vic --type Trooper --veteran")
    for line in ("army copy Reds Pinks", "army duplicate Reds Vic"):
        result = armies.call(line)
        assert "a copy of Vic is an ordinary man" in " ".join((result.out + result.err).split())
    assert armies.rows("SELECT army, unit FROM veterans") == [("Reds", "Vic")]


def test_an_army_over_its_own_limit_starts_no_battle(armies):
    armies.play("army limits Reds --budget 5")
    armies.refuses("battle start Ford Reds Blues", "a budget of 5 points")
    armies.refuses("battle record Ford Reds Blues --draw", "a budget of 5 points")


def test_a_report_tells_namesakes_apart(armies):
    armies.play("""
        army man Blues Rex --type Trooper
        battle start Ford Reds Blues
        battle turn --rolls 8,3
        battle adjust Blues/Rex --points -4 --reason wounded
        battle shoot Reds/Rex Blues/Rex --roll 10
    """)
    assert "destroyed by Reds/Rex" in armies.say("battle report Ford")
