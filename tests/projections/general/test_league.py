"""The league, over contests and battles."""

import pytest

SOLVE = '"First Steps" dot C3, right x5'


@pytest.fixture
def services(in_memory):
    return in_memory


def test_a_win_earns_three_and_a_draw_or_a_solution_one(game):
    game.play(f"""
        player add Sam --age 12
        contest start Race "First Steps" Mia Dad Sam
        puzzle check Sam {SOLVE}
        puzzle check Mia {SOLVE}
        contest end
        contest start Tie "First Steps" Mia Dad --fewest-blocks
        puzzle check Dad {SOLVE}
        puzzle check Mia {SOLVE}
        contest end
        contest start Alone "First Steps" Dad
        puzzle check Dad {SOLVE}
        contest end
        contest start Unfinished "First Steps" Dad Sam
        puzzle check Dad {SOLVE}
        army add Reds --player Mia
        army add Blues --player Dad
        army add Greys --player Dad
        army man Reds Rex --type Man
        army man Blues Di --type Man
        army man Greys Al --type Man
        battle record Hill Reds Blues Greys --winner Greys
        battle record Ford Reds Blues --draw
        battle record Drill Blues Greys --winner Blues
    """)
    assert game.rows("FROM league") == [
        (1, "Dad", 7, 4, 2, 1, 0, 1, 1, 1),
        (2, "Mia", 5, 4, 1, 1, 1, 1, 1, 0),
        (3, "Sam", 3, 1, 1, 0, 0, 0, 1, 0),
    ]
    assert "Race" in game.say("league Sam")
    assert "Hill" not in game.say("league Sam")


def test_an_empty_league_says_so(game):
    assert "No contest or battle" in game.say("league")
