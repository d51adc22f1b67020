from tests.commands.legoverse.reading import left, status, summary


def test_twelve_inches_deal_12_to_a_building_and_24_to_the_vehicle(battle):
    battle.play("battle building Barn --sp 20\nbattle collide Truck Barn --inches 12")
    assert (left(battle)["Barn"], left(battle)["Truck"]) == (20 - 12, 30 - 24)


def test_twelve_inches_deal_24_to_each_of_three_men_and_18_to_the_vehicle(armies):
    armies.play("""
        catalogue man Ogre --move 3 --hp 25 --cost 9
        army man Blues Ogre --type Ogre --count 3
        battle start Ford Reds Blues
        battle turn --rolls 8,3
        battle collide Truck "Ogre 1" "Ogre 2" "Ogre 3" --inches 12
    """)
    now = left(armies)
    assert [now[it] for it in ("Ogre 1", "Ogre 2", "Ogre 3", "Truck")] == [1, 1, 1, 30 - 18]


def test_the_vehicle_takes_half_for_each_man_rounded_down(battle):
    said = summary(battle, "battle collide Truck Al Bea --inches 5")
    assert said.endswith("Truck took 4 (2 + 2) and has 26 SP left.")


def test_another_vehicle_is_hit_as_a_building_is(battle):
    battle.play("battle collide Truck Kite --inches 4.75")
    assert (left(battle)["Kite"], left(battle)["Truck"]) == (1, 22)


def test_an_indestructible_building_still_hurts(battle):
    battle.play("battle building Rock\nbattle collide Truck Rock --inches 10")
    assert (left(battle)["Rock"], left(battle)["Truck"]) == (None, 10)


def test_a_dodge_needs_current_hit_points_or_less(battle):
    battle.play("battle shoot Rex Di --roll 6\nbattle turn --rolls 8,3")
    assert "failed to dodge (rolled 3, needing 2 or less)" in battle.say(
        "battle collide Truck Di --inches 12 --dodge Di=3 --dry-run"
    )
    battle.play("battle collide Truck Di --inches 12 --dodge Di=2")
    assert (left(battle)["Di"], left(battle)["Truck"]) == (2, 30)


def test_only_a_dodge_that_succeeds_costs_the_attack(battle):
    battle.play("battle collide Truck Di --inches 2 --dodge Di=7\nbattle shoot Rex Al --roll 1")
    battle.play("battle shoot Di Rex --roll 6")
    assert (left(battle)["Di"], left(battle)["Rex"]) == (2, 2)


def test_only_those_named_dodge_and_the_ledger_rolls_for_them(battle):
    [receipt] = battle.campaign.run("battle collide Truck Al Bea --inches 12 --dodge Bea")
    [roll] = receipt.rolls
    assert (roll.purpose, roll.source) == ("Bea dodge", "ledger")
    assert ("Al" in left(battle), "Bea" in left(battle)) == (False, roll.value <= 6)


def test_a_collision_is_the_vehicles_move(battle):
    battle.refuses("battle collide Truck Al --inches 13", "can move 12 inches")
    battle.play("battle collide Truck Al --inches 1\nbattle move Bea 1")
    battle.refuses("battle move Truck 1", "moved already")


def test_a_flyer_that_collides_is_destroyed(battle):
    battle.play("battle move Rex 1\nbattle collide Kite Rex --inches 1")
    assert (left(battle)["Rex"], "Kite" in left(battle)) == (4, False)


def test_a_collision_that_leaves_nobody_is_a_draw(armies):
    armies.play("""
        battle start Ford Blues Reds --without Truck --without Al --without Bea --without Cy --without Di
        battle turn --rolls 8,3
        battle collide Kite Rex --inches 3
    """)
    assert "Ford was a draw" in status(armies)


def test_nonsense_is_not_understood(battle):
    for line, saying in {
        "battle collide Rex Al --inches 2": "Rex is a man",
        "battle collide Truck Al Al --inches 2": "named twice",
        "battle collide Truck Al --inches 0": "above zero",
        "battle collide Truck Al --inches 2 --dodge Bea": "not in the vehicle's way",
        "battle collide Truck Kite --inches 2 --dodge Kite": "Only men can dodge",
        "battle collide Truck Al --inches 2 --dodge Al=11": "A D10 cannot show 11",
    }.items():
        battle.rejects(line, saying)
