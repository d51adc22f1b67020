import pytest


def standing(game, player="Mia"):
    query = f"SELECT points, days_played, score, rank FROM score_per_day WHERE player = '{player}' ORDER BY day"
    return game.rows(query)[-1]


@pytest.mark.parametrize(
    ("age", "money", "rule", "points"),
    [
        (10, 100, "total", 180),
        (10, 100, "on_top", 280),
        (17, 100, "total", 110),
        (18, 100, "on_top", 100),
        (13, 0.01, "total", 0.02),  # 0.015 rounds half up
        (14, 0.01, "total", 0.01),
    ],
)
def test_the_youth_bonus(game, age, money, rule, points):
    game.play(f"player age Mia {age}\nrules set youth_bonus {rule}\nconvert Zed {money}")
    assert game.value("SELECT points FROM conversions") == points


def test_a_birthday_leaves_earlier_conversions_alone(game):
    game.play("convert Zed 10\nplayer age Mia 11\nconvert Zed 10")
    assert standing(game)[0] == 18 + 17 - 10


def test_the_cap_is_for_a_player_and_a_day_and_counts_money(game):
    first = game.play("character add Kit --player Mia\npay Zed Kit 100\nconvert Zed 60")
    assert f"converted 60 in entry {first}" in game.refuses("convert Kit 41", "only 40 more today")
    game.play("convert Kit 40\nconvert Bo 100\nsettle\nday open\nconvert Kit 60")
    game.play("rules set conversion_cap 70")
    game.refuses("convert Zed 11", "only 10 more")
    assert game.owns("Zed")["money"] == 40


def test_entities_cannot_convert(game):
    game.play("entity add Bank --executive Bo\npay Bo Bank 10")
    game.rejects("convert Bank 10", "Bank is an entity")


@pytest.mark.parametrize(("rule", "points", "score"), [("points", 790, 98.75), ("score", 800, 90)])
def test_800_points_with_one_character_in_8_days(empty, rule, points, score):
    empty.play(f"""
        rules set penalties {rule}
        planet add Terra
        player add Dad --age 41
        character add Bo --player Dad
        adjust Bo --add "800 money" --reason "opening balance"
    """)
    empty.play("day open\nconvert Bo 100\nsettle\n" * 8)
    assert standing(empty, "Dad") == (points, 8, score, 1)


def test_ties_share_a_rank_and_rank_is_on_the_exact_score(empty):
    for name, points, days in (("A", 100, 2), ("B", 200, 5), ("C", 33.33, 0), ("D", -1, 0)):
        empty.play(
            f"player add {name} --age 30\nadjust {name} --points {points} --days {days} --reason paper"
        )
    empty.play("day open")  # 100/3 and 200/6 tie, just ahead of 33.33.
    assert empty.rows("SELECT player, rank FROM score_per_day ORDER BY 1") == [
        ("A", 1),
        ("B", 1),
        ("C", 3),
        ("D", 4),
    ]


def test_joining_mid_campaign_charges_nothing_again(family):
    family.play("""
        player add Sam --age 12
        character add Kit --player Sam --existing
        animal add Star --kind horse --player Sam --existing
        build Kit Hut --from "9 brick" --existing
        adjust Kit --add "35 money, tool" --points 420 --days 6 --reason "from the paper sheet"
        lend Bo Kit 100 --balance 130
        day open
    """)
    assert standing(family, "Sam") == (420, 7, 60, 1)
    assert family.owns("Kit") == {"money": 35, "tool": 1, "Hut": 1}
    assert family.owns("Bo") == {}
    assert family.rows("SELECT principal, balance FROM debt_balances") == [(100, 140)]
