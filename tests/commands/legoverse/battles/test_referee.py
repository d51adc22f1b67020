"""The referee's adjustments and reinforcements, and what the ledger says of a battle's course."""

import pytest

from cli.app.jobs.lost_entries import Retelling

UNITS = "SELECT points_left, destroyed FROM battle_units WHERE unit = '{}'"


def said(game, line):
    return " ".join(game.say(line).split())


def test_points_are_adjusted_with_a_reason(battle):
    battle.play('battle adjust Al --points -9 --reason "a landslide"')
    assert battle.rows(UNITS.format("Al")) == [(0, True)]
    battle.play("battle adjust Al --points 2 --reason dug-out")
    assert battle.rows(UNITS.format("Al")) == [(2, False)]
    battle.refuses("battle adjust Al --points 5 --reason magic", "began with 6")
    battle.rejects("battle adjust Al --points 0 --reason none", "needs a change")
    battle.play("battle shoot Rex Al --roll 9")
    assert battle.rows("SELECT destroyed_by FROM battle_units WHERE unit = 'Al'") == [("Rex",)]
    assert battle.rows("SELECT points, reason FROM battle_adjustments ORDER BY entry") == [
        (-6, "a landslide"),
        (2, "dug-out"),
    ]


def test_an_adjustment_can_end_the_battle(battle):
    battle.play("battle adjust Rex --points -6 --reason lava")
    assert "Blues won" in said(battle, "battle adjust Truck --points -30 --reason lava")


def test_reinforcements_come_from_the_roster_and_take_part(armies):
    armies.play("""
        battle start Crossroads Reds Blues --without Truck --without Kite --budget 20
        battle turn --rolls 8,3
        army man Reds Late --type Trooper --weapon Zapper --count 2 --squad Relief
    """)
    armies.rejects("battle reinforce Reds Rex", "not among the reserves")
    armies.rejects("battle reinforce Reds Kite", "no unit")
    assert "agreed" not in said(armies, "battle reinforce Reds Relief")
    assert "past what was agreed" in said(armies, "battle reinforce Reds")
    assert "All of Reds are here" in said(armies, "battle reinforce Reds")
    armies.play("battle volley Relief Al --rolls 9,9")
    assert armies.rows("SELECT units, kills FROM battle_sides WHERE army = 'Reds'") == [(4, 1)]


def test_point_blank_is_an_inch_or_less(battle):
    battle.refuses("battle shoot Rex Al --point-blank --distance 1.5", "is not point blank")
    battle.play("battle shoot Rex Al --distance 1")
    assert battle.rows("SELECT roll, hit, point_blank FROM battle_shots") == [(None, True, True)]


@pytest.mark.parametrize(("target", "hit"), [("Kite", True), ("Barn", True), ("Al", False)])
def test_only_a_man_gets_cover(battle, target, hit):
    battle.play("battle building Barn --sp 9")
    assert (
        "only men get cover" in said(battle, f"battle shoot Rex {target} --cover --roll 6")
    ) == hit
    assert battle.rows("SELECT hit, cover FROM battle_shots") == [(hit, not hit)]


def test_a_tie_for_initiative_is_rolled_again_at_the_table(battle):
    assert "(Blues 5 then 2 then 9, Reds 5 then 2 then 4)" in said(
        battle, "battle turn --rolls 5,5,2,2,4,9"
    )


def test_going_on_to_a_later_phase_says_what_the_other_side_loses(battle):
    assert "Blues have yet to move (Al, Bea" in said(battle, "battle shoot Rex Al --dry-run")
    battle.play("battle pass Blues")
    assert "have yet to" not in said(battle, "battle shoot Rex Al --dry-run")
    assert "Blues have yet to shoot (Di)" in said(battle, "battle strike Rex Al --dry-run")
    assert "Blues have yet to shoot (Di)" in said(battle, "battle turn --dry-run")


def test_a_turn_has_goes_left_until_the_last_weapon_is_fired(armies):
    armies.play("""
        army add Golds --player Mia
        army vehicle Golds Tank --sp 9 --crew 2 --land 9 --weapon Zapper --weapon Zapper
        battle start Crossroads Golds Blues --without Di
        battle turn --rolls 8,3
    """)
    first, last = (said(armies, "battle shoot Tank Al --roll 1") for _ in range(2))
    assert ("Still to shoot" in first, "no more goes" in first) == (True, False)
    assert ("Still to shoot" in last, "no more goes" in last) == (False, True)


def test_a_shot_is_voided_in_mid_turn_but_initiative_is_not_turned_round_unasked(battle):
    turn = battle.entries
    battle.play("battle shoot Rex Al --roll 1")
    shot = battle.play("battle shoot Di Rex --roll 1")
    battle.play(f"battle shoot Truck Al --roll 1\nvoid {shot}")
    assert battle.rows("FROM flags") == []
    battle.refuses(f"fix {turn} battle turn --rolls 3,8", "It is the go of Blues")


def test_a_shot_that_was_out_of_turn_stays_flagged_through_a_correction(battle):
    early = battle.play("battle shoot Di Rex --roll 9 --anyway hasty")
    battle.play(f"battle adjust Rex --points -1 --reason tripped --before {early}")
    assert battle.rows("SELECT entry, rule FROM flags") == [(early, "out-of-turn")]


def test_a_correction_says_that_it_reopens_or_ends_a_battle(battle):
    battle.play(
        "battle adjust Truck --points -30 --reason lava\nbattle adjust Rex --points -2 --reason lava"
    )
    shot = battle.play("battle pass Reds --phase shooting\nbattle shoot Di Rex --roll 9")
    assert "This reopens Crossroads" in said(battle, f"fix {shot} --set roll=1")
    told = said(battle, f"fix {shot} --set roll=9")
    assert "This ends Crossroads. Blues won" in told
    assert "hit points at Crossroads" in told


def test_a_correction_says_that_it_reopens_a_fight_or_a_contest(game):
    game.play("attack Zed Bo --weapon unarmed --rolls 1,1,2\nfight end")
    assert "reopens the fight of Bo and Zed" in said(game, "undo")
    game.play("contest start Cup Islands Mia\ncontest end")
    assert "reopens Cup" in said(game, "undo")


def test_an_empty_army_is_out_once_the_fighting_begins(armies):
    armies.play("army add Ghosts --player Dad\nbattle start Three Reds Blues Ghosts")
    assert "wiped out" in said(armies, "battle turn --rolls 1,2,3")
    assert armies.rows("SELECT result FROM battle_sides ORDER BY position") == [
        ("fighting",),
        ("fighting",),
        ("lost",),
    ]
    armies.play("battle concede Blues\nbattle start Two Reds Ghosts\nbattle turn")
    assert armies.rows("SELECT winner, ended_by FROM battles ORDER BY started_in") == [
        ("Reds", "concession"),
        ("Reds", "wipe-out"),
    ]


def test_kills_are_squared_with_the_veterans_who_survive(armies):
    armies.play("army add Greens --player Dad\narmy man Greens Vic --type Trooper --veteran")
    outcome = "battle record Ford Reds Greens --winner Reds --kills Rex=1"
    armies.refuses(outcome, "Vic would survive")
    armies.refuses("battle record Ford Reds Blues Greens --draw --kills Rex=5", "Vic would survive")
    assert "Vic has fallen" in said(armies, f"{outcome} --lost Vic")


def test_a_battle_in_play_is_told_of_as_it_is(battle):
    status = said(battle, "status")
    assert "The battle Crossroads is under way: Reds against Blues, turn 1" in status
    assert "setting up" not in status
    battle.refuses("battle deploy Reds", "too late for Reds to deploy")


def test_a_side_that_comes_back_in_mid_turn_has_its_go_last(armies):
    armies.play("""
        army add Greens --player Mia
        battle start Ford Reds Blues Greens
        battle turn --rolls 3,2,1
        battle turn --rolls 8,3
        army man Greens Gus --type Trooper
        battle reinforce Greens
        battle move Rex 1
    """)
    assert "Greens to move" in said(armies, "battle move Al 1")
    armies.play("battle move Gus 1")


def test_reinforcements_who_were_never_enlisted(battle):
    enlisted = battle.play("army man Reds Late --type Trooper")
    battle.play("battle reinforce Reds")
    assert "Reds had nobody to bring" in battle.say(f"void {enlisted}")


@pytest.mark.parametrize(
    ("first", "second", "loss"),
    [
        ('move "Guard 1" 2', "move Al 2", "move (Guard 2)"),
        ('move "Guard 1" 2', "collide Kite Rex --inches 2", "move (Guard 2)"),
        ('shoot "Guard 1" Al --roll 1', "shoot Di Rex --roll 1", "shoot (Guard 2)"),
    ],
)
def test_cutting_the_other_sides_go_short_is_told(armies, first, second, loss):
    armies.play(f"""
        army man Reds Guard --type Trooper --weapon Zapper --count 2 --squad Watch
        battle start Crossroads Reds Blues
        battle turn --rolls 8,3
        battle {first}
    """)
    assert f"Reds have yet to {loss}" in said(armies, f"battle {second}")


def test_a_history_told_again_has_each_die_in_its_place(armies):
    armies.play("""
        army man Reds Guard --type Trooper --weapon Zapper --count 3 --squad Watch
        battle start Crossroads Reds Blues
    """)
    log = armies.campaign._store.log
    shared = log.length()
    armies.play("""
        battle turn --rolls 8,3
        battle move Rex 1
        battle move Bea 1
        battle volley Watch Al Bea --point-blank
        battle turn --rolls 5,5
    """)
    roll = armies.value("SELECT roll FROM battle_shots WHERE unit = 'Guard 3'")
    script = "\n".join(Retelling(log, shared, log.lines(shared)).lines())
    assert f"battle volley Watch Al Bea --rolls ,,{roll} --point-blank" in script
    assert "battle turn --rolls 5,5," in script
