"""Squads that attack in one entry, and their odds."""

from collections import Counter
from decimal import Decimal
from itertools import product

import pytest

from brickledger.legoverse import BattleOdds
from commands.legoverse.battles.attacks import Armed

SHOTS = "SELECT unit, target, roll, hit, destroyed FROM battle_shots ORDER BY place, shot"


@pytest.fixture
def squads(armies):
    """Three Guards with Zapper (6 or more, 4 damage) and Club face Al, Bea and Cy, who have 6 HP each."""
    armies.play("""
        army man Reds Guard --type Trooper --weapon Zapper --weapon Club --count 3 --squad Watch
        army squad Blues Mob Al Bea Cy
        battle start Crossroads Reds Blues
        battle turn --rolls 8,3
    """)
    return armies


def test_each_man_fires_at_the_first_target_still_standing(squads):
    squads.play("battle volley Watch Bea Al --rolls 6,0,7")
    assert squads.rows(SHOTS) == [
        ("Guard 1", "Bea", 6, True, False),
        ("Guard 2", "Bea", 10, True, True),
        ("Guard 3", "Al", 7, True, False),
    ]
    squads.refuses("battle volley Watch Al", "has used a weapon already")
    squads.refuses("battle shoot Rex Al", "the go of Blues")


def test_a_man_with_no_target_left_keeps_his_shot(squads):
    assert "No target was left for 1 more attack" in " ".join(
        squads.say("battle volley Watch Al --rolls 9,9,9").split()
    )
    squads.play("battle volley Watch Mob --rolls 2")
    assert squads.rows(SHOTS)[2:] == [("Guard 3", "Bea", 2, False, False)]


def test_a_squad_strikes_hand_to_hand_and_the_ledger_rolls_what_is_left_out(squads):
    [receipt] = squads.campaign.run("battle melee Watch Kite --rolls 3,,4")
    assert [(it.purpose, it.source) for it in receipt.rolls] == [
        ("Guard 1 to-hit", "table"),
        ("Guard 2 to-hit", "ledger"),
        ("Guard 3 to-hit", "table"),
    ]
    assert squads.rows("SELECT DISTINCT phase, weapon FROM battle_shots") == [
        ("hand-to-hand", "Club")
    ]


def test_a_vehicle_fires_all_its_weapons(armies):
    armies.play("""
        army vehicle Reds Tank --sp 9 --crew 2 --land 9 --weapon Boomer --weapon Zapper --weapon Zapper
        battle start Crossroads Reds Blues
        battle turn --rolls 8,3
        battle volley Tank Al Bea --rolls 7,6,5
    """)
    assert armies.rows("SELECT weapon, target, damage FROM battle_shots ORDER BY shot") == [
        ("Boomer", "Al", 30),
        ("Zapper", "Bea", 4),
        ("Zapper", "Bea", 0),
    ]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("Watch Al --rolls 1,2,3,4", "only 3"),
        ("Watch Al --rolls 9,9,11", "cannot be 11"),
        ("Watch Watch", "among the attackers"),
        ("Watch Al --weapon Club", "for shooting"),
        ("Mob Rex", "no weapon to shoot with"),
        ("Watch Nobody", "no unit"),
    ],
)
def test_a_volley_that_makes_no_sense(squads, rest, cause):
    squads.rejects(f"battle volley {rest}", cause)


def test_a_volley_is_held_to_range_and_cover(squads):
    squads.refuses("battle volley Watch Al --distance 11", "reaches 10 inches")
    squads.play("battle volley Watch Al --cover --rolls 7,8,7")
    assert [hit for *_, hit, _ in squads.rows(SHOTS)] == [False, True, False]


def test_each_roll_stays_with_its_man_when_a_correction_takes_one_from_the_line(squads):
    volley = squads.play("battle volley Watch Kite Al --rolls 1,2,9")
    squads.play(f'battle adjust "Guard 1" --points -6 --reason landslide --before {volley}')
    assert [row[:3] for row in squads.rows(SHOTS)] == [
        ("Guard 2", "Kite", 2),
        ("Guard 3", "Kite", 9),
    ]


def test_shooting_alone_is_no_free_reroll_of_an_undone_volley(squads):
    [volley] = squads.campaign.run("day open\nbattle volley Watch Truck")[1:]
    [shot] = squads.campaign.run('undo\nbattle shoot "Guard 2" Al')[1:]
    assert (shot.rolls[0].value, shot.rolls[0].reused) == (volley.rolls[1].value, volley.entry)


def odds(game, *arguments, **options):
    answer = game.campaign.ask(BattleOdds(*arguments, **options))
    return {table.title.split()[0]: table.rows for table in answer.tables}


@pytest.mark.parametrize(
    ("targets", "cover"), [(["Mob"], False), (["Kite", "Al"], True), (["Al"], True)]
)
def test_the_spread_of_kills_is_that_of_all_the_thousand_ways(squads, targets, cover):
    units = {"Mob": [(6, True)] * 3, "Kite": [(5, False)], "Al": [(6, True)]}
    kills = Counter()
    for rolls in product(range(1, 11), repeat=3):
        left = [list(it) for name in targets for it in units[name]]
        for roll in rolls:
            if target := next((it for it in left if it[0] > 0), None):
                target[0] -= 4 * (roll - 2 * (cover and target[1]) >= 6)
        kills[sum(points <= 0 for points, _ in left)] += 1
    spread = odds(squads, "Watch", targets, cover=cover)["Kills"]
    assert [row[:2] for row in spread] == [(n, Decimal(kills[n]) / 10) for n in sorted(kills)]


def test_the_odds_to_hit_and_to_dodge(squads):
    squads.play(
        "battle adjust Al --points -2 --reason bruised\nbattle move Watch 1\nbattle move Kite 1"
    )
    found = odds(squads, "Rex", ["Al"], cover=True)
    assert found["Attacks"] == (("Rex", "Zapper", "8 or more", 30, 4),)
    assert found["Kills"] == ((0, 70, 100), (1, 30, 30))
    assert found["Dodging"] == (("Al", "4 or less", 40),)
    assert odds(squads, "Rex", ["Al"], melee=True)["Attacks"][0][1:4] == ("Club", "4 or more", 70)
    assert odds(squads, "Rex", ["Al"], distance=1)["Kills"] == ((0, 0, 100), (1, 100, 100))
    assert odds(squads, "Rex", ["Kite"], point_blank=True)["Attacks"][0][3] == 50
    assert "reaches 10 inches" in squads.say("battle odds Rex Al --distance 12")


def test_a_roll_stays_with_its_man_when_the_target_is_fixed_too(squads):
    volley = squads.play("battle volley Watch Kite --rolls 1,2")
    squads.play(f'battle adjust "Guard 1" --points -6 --reason landslide --before {volley}')
    squads.play(f"fix {volley} --set targets=Mob")
    assert squads.rows(SHOTS)[0][:3] == ("Guard 2", "Al", 2)


def test_the_entry_sums_a_volley_up_and_the_reply_tells_each_shot(squads):
    said = " ".join(squads.say("battle volley Watch Mob --rolls 6,9,7").split())
    assert squads.value("SELECT summary FROM entries ORDER BY entry DESC LIMIT 1") == (
        "Watch shot at Al and Bea with Zapper: 3 hits of 3, destroying Al. "
        "Bea has 2 HP left. Rolled 6, 9 and 7."
    )
    assert "Guard 2 with Zapper: rolled 9 against ToHit 6. Hit for 4: Al is destroyed." in said


def test_those_out_of_range_keep_their_attacks(armies):
    armies.play("""
        army vehicle Reds Tank --sp 9 --crew 2 --land 9 --weapon Zapper --weapon Boomer
        battle start Crossroads Reds Blues
        battle turn --rolls 8,3
    """)
    assert "too far off to use Zapper" in armies.say(
        "battle volley Tank Al --distance 15 --rolls 2"
    )
    armies.play("battle volley Tank Bea --distance 9 --rolls 3")
    assert armies.rows("SELECT weapon, roll FROM battle_shots ORDER BY place") == [
        ("Boomer", 2),
        ("Zapper", 3),
    ]


def test_a_man_keeps_his_roll_when_a_volley_is_fixed_into_a_shot_and_back(squads):
    volley = squads.play("battle volley Watch Mob --rolls 1,2,3")
    squads.play(f'fix {volley} battle shoot "Guard 2" Al')
    assert squads.rows("SELECT roll FROM battle_shots") == [(2,)]
    squads.play(f"fix {volley} battle volley Watch Mob")
    assert [it[2] for it in squads.rows(SHOTS)] == [1, 2, 3]
    assert squads.value(f"SELECT count(*) FROM dice WHERE entry = {volley}") == 3


def test_a_man_keeps_his_roll_when_his_shot_is_fixed_into_a_volley(squads):
    shot = squads.play('battle shoot "Guard 2" Al --roll 2')
    squads.play(f"fix {shot} battle volley Watch Mob --rolls 1,,3")
    assert squads.rows(
        f"SELECT roll, source FROM dice WHERE entry = {shot} AND roller = 'Guard 2'"
    ) == [(2, "table")]


@pytest.fixture
def tank(armies):
    """The Tank has a Boomer and two Zappers, and the Wall outlasts them all."""
    armies.play("""
        army vehicle Reds Tank --sp 9 --crew 3 --land 9 --weapon Boomer --weapon Zapper --weapon Zapper
        battle start Crossroads Reds Blues
        battle building Wall --sp 99
        day open
        battle turn --rolls 8,3
    """)
    return armies


def dice_by_weapon(game):
    return game.rows("SELECT weapon, roll FROM battle_shots ORDER BY place, shot")


def test_a_weapon_keeps_its_roll_when_a_volley_is_fixed_into_a_shot_and_back(tank):
    volley = tank.play("battle volley Tank Wall --rolls 1,2,3")
    tank.play(f"fix {volley} battle shoot Tank Wall --weapon Zapper")
    assert dice_by_weapon(tank) == [("Zapper", 2)]
    tank.play(f"fix {volley} battle volley Tank Wall --weapon Zapper")
    assert dice_by_weapon(tank) == [("Zapper", 2), ("Zapper", 3)]
    tank.play(f"fix {volley} battle volley Tank Wall")
    assert dice_by_weapon(tank) == [("Boomer", 1), ("Zapper", 2), ("Zapper", 3)]


def test_a_shot_keeps_its_roll_whatever_it_is_fixed_into(tank):
    shot = tank.play("battle shoot Tank Wall --weapon Boomer --roll 4")
    tank.play(f"fix {shot} battle shoot Rex Wall")
    tank.play(f"fix {shot} battle shoot Tank Wall --weapon Boomer")
    tank.play(f"fix {shot} --set weapon=Zapper")
    tank.play(f"fix {shot} battle volley Tank Wall --rolls 1,,3")
    assert dice_by_weapon(tank) == [("Boomer", 1), ("Zapper", 4), ("Zapper", 3)]


def test_a_typed_roll_stays_with_its_weapon_when_another_turns_out_to_have_fired(tank):
    volley = tank.play("battle volley Tank Wall --rolls 1,2,3")
    tank.play(f"battle shoot Tank Wall --weapon Boomer --roll 5 --before {volley}")
    assert dice_by_weapon(tank) == [("Boomer", 5), ("Zapper", 2), ("Zapper", 3)]


def test_an_undone_volleys_dice_wait_for_their_own_weapons(tank):
    [volley] = tank.campaign.run("battle volley Tank Wall")
    shots = "undo\nbattle shoot Tank Wall --weapon Zapper\nbattle shoot Tank Wall --weapon Boomer"
    met = [(it.rolls[0].value, it.rolls[0].reused) for it in tank.campaign.run(shots)[1:]]
    assert met == [(volley.rolls[n].value, volley.entry) for n in (1, 0)]


def test_an_older_volley_whose_dice_name_no_weapon_keeps_them_by_their_order(tank, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(Armed, "names_weapon", False)
        volley = tank.play("battle volley Tank Wall --rolls 1,2,3")
    tank.play(f"fix {volley} battle shoot Tank Wall --weapon Zapper")
    assert dice_by_weapon(tank) == [("Zapper", 2)]


def test_an_older_shots_die_stays_with_its_weapon_in_a_volley(tank, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(Armed, "names_weapon", False)
        shot = tank.play("battle shoot Tank Wall --weapon Zapper --roll 2")
    tank.play(f"fix {shot} battle volley Tank Wall")
    assert dice_by_weapon(tank)[1] == ("Zapper", 2)
    assert "Tank to-hit with Zapper" in tank.say(f"show {shot}")
