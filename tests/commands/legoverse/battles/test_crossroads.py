"""One whole skirmish, with the rulebook's own collision in it."""


def test_the_battle_at_the_crossroads(battle):
    assert battle.rows(
        "SELECT unit, cost, move FROM army_units WHERE unit IN ('Truck', 'Rex', 'Kite') ORDER BY unit"
    ) == [("Kite", 46, 20), ("Rex", 7, 5), ("Truck", 60, 12)]

    battle.refuses("battle move Truck 13", "Truck can move 12 inches, not 13.")
    battle.play("""
        battle collide Truck Al Bea Cy Di --inches 12 --dodge Di=6 --dodge Cy=7
        battle shoot Rex Di --weapon Zapper --roll 7 --cover
    """)
    battle.refuses("battle shoot Di Rex --weapon Zapper --roll 9", "dodges loses his attack")
    battle.refuses("battle strike Rex Di --weapon Club --roll 9", "one weapon a turn")
    battle.play("""
        battle turn --rolls 2,9
        battle shoot Di Rex --weapon Zapper --roll 6
    """)
    battle.refuses("battle shoot Rex Di --weapon Zapper --roll 9 --distance 11", "in range")
    battle.play("battle shoot Rex Di --weapon Zapper --roll 8 --cover")
    battle.refuses("battle move Kite 5", "too late to move")

    assert battle.rows(
        "SELECT unit, points_left, destroyed, kills FROM battle_units ORDER BY unit"
    ) == [
        ("Al", 0, True, 0),
        ("Bea", 0, True, 0),
        ("Cy", 0, True, 0),
        ("Di", 2, False, 0),
        ("Kite", 5, False, 0),
        ("Rex", 2, False, 0),
        ("Truck", 12, False, 3),
    ]
