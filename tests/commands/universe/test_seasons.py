import pytest

SCORES = (
    "SELECT day, season, player, points, days_played, rank FROM score_per_day ORDER BY day, player"
)
FIRST = [(1, 1, "Dad", 40, 1, 2), (1, 1, "Mia", 80, 1, 1)]


@pytest.fixture
def spring(game):
    """On day 1, Mia has 80 points and Dad 40. Then Spring begins."""
    game.play("convert Zed 50\nconvert Bo 50\nlend Bo Zed 10\nsettle\nseason start Spring")
    return game


def table(game, line):
    return [it.split()[:3] for it in game.say(line).splitlines() if "Mia" in it or "Dad" in it]


def test_scores_start_again_and_all_else_carries_on(spring):
    spring.play("character add Zip --player Mia\nrules set ranked_after 2\nplayer add Leo --age 7")
    assert spring.rows(SCORES) == FIRST
    spring.play("day open\nconvert Bo 60\nsettle\nday open")
    assert [it for it in spring.rows(SCORES) if it[2] != "Leo"] == [
        *FIRST,
        *((2, 2, "Dad", 60, 1, None), (2, 2, "Mia", -10, 1, None)),
        *((3, 2, "Dad", 60, 2, 1), (3, 2, "Mia", -10, 2, 3)),
    ]
    assert spring.rows("FROM seasons ORDER BY 1") == [
        (1, None, 1, 1, ["Mia"]),
        (2, "Spring", 2, None, []),
    ]
    assert spring.value("SELECT status FROM debt_balances") == "open"
    assert "-10 points / 2 days" in " ".join(spring.say("why score Mia").split())


def test_an_old_seasons_standings_change_only_by_a_correction_to_it(spring):
    was = [["1", "Mia", "80"], ["2", "Dad", "40"]]
    spring.play("adjust Dad --points 500 --reason prize")
    assert table(spring, "standings --season 1") == table(spring, "standings --day 1") == was
    spring.play("convert Bo 50 --day 1")
    assert table(spring, "standings --season 1") == [["1", "Dad", "90"], ["2", "Mia", "80"]]
    assert spring.value("SELECT winners FROM seasons WHERE season = 1") == ["Dad"]
    spring.play("day open")
    assert table(spring, "standings --season spring") == [["1", "Dad", "500"], ["2", "Mia", "0"]]
    spring.refuses("season start", "a season starts between days")
    spring.rejects("standings --season 3", "up to 2")


def test_the_books_the_recap_and_the_league_go_by_season(spring):
    spring.play("""
        day open
        mine Zed 2000 money
        contest start Cup "First Steps" Mia Dad
        puzzle verdict Mia "First Steps" solved --blocks 1
        contest end Cup
    """)
    for line, sign in (("books Mia", "2000"), ("recap", "Mia holds"), ("league", "Mia")):
        assert [sign in " ".join(spring.say(f"{line} --season {n}").split()) for n in (1, 2)] == [
            False,
            True,
        ]


@pytest.mark.parametrize("asked", ["--day 1", "--season 1"])
def test_why_explains_an_old_seasons_score(spring, asked):
    spring.play("adjust Mia --points 500 --reason prize\nday open")
    told = " ".join(spring.say(f"why score Mia {asked}").split())
    assert "ranked 1: 80 points / 1 day" in told
    assert "500" not in told


def test_a_season_in_which_nobody_had_a_rank_still_has_scores(game):
    game.play("rules set ranked_after 3\nconvert Zed 50\nsettle\nseason start")
    assert "nobody" in game.say("season list")
    assert "score in season 1" in game.say("adjust Mia --points 5 --reason prize --day 1")
