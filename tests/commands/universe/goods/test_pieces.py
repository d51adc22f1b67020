NUMBERS = "SELECT kind, part_number FROM part_numbers ORDER BY 2"


def test_a_part_number_finds_its_kind_under_any_name(game):
    game.play("""
        piece catalogue "3001=part 3001" 3020=plate 3021=plate
        mine Zed 2 3001
        piece allow "Long brick" --number 3001
        rename "Long brick" Beam
        mine Zed part 3001, 4 3021
        piece ban 3020
    """)
    assert game.owns("Zed") == {"money": 200, "tool": 1, "Beam": 3, "plate": 4}
    assert game.rows(NUMBERS) == [("Beam", "3001"), ("plate", "3020"), ("plate", "3021")]
    assert game.rows("SELECT kind FROM pieces WHERE NOT allowed") == [("plate",)]


def test_a_number_stays_with_its_first_kind_and_a_banned_kind_stays_banned(game):
    game.play("piece ban plate")
    assert "1 stays with plate" in game.say("piece catalogue 1=plate 1=cloak")
    assert game.rows(NUMBERS) == [("plate", "1")]
    game.refuses("mine Zed plate")
    game.rejects('piece allow cloak --number "1 2"', "not a part number")


def test_a_comma_that_may_be_part_of_a_name_is_not_guessed(game):
    game.play('piece catalogue Figure "Figure Wand"')
    for line in ('mine Zed "2 Figure, Wand"', "say Zed mined 2 Figure, Wand"):
        assert "2 Figure, 1 wand" in game.rejects(line, "2 Figure Wand")


def test_a_slip_among_many_names_gets_the_same_guess(game):
    game.play("piece catalogue " + " ".join(f'"Slope {n} Zebra{n}"' for n in range(300)))
    game.rejects("mine Zed 2 brik", "Did you mean brick")
    game.rejects("mine Zeed 2 brick", "Did you mean Zed?")
    game.rejects("mine Zed 2 Slop 17 Zebra17", "Did you mean Slope 17 Zebra17")
    game.rejects("mine Zed 2 xyzzy", 'called "xyzzy"')
    assert "Zed mined 2 brick" in game.say("mine Zed 2 bricks today")
    game.rejects("say Zeed mined 2 bricks", "Did you mean Zed?")
