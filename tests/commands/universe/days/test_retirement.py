"""A player retires, and comes back."""

import pytest

from brickledger.universe import Standings

DADS = "SELECT day, days_played FROM score_per_day WHERE player = 'Dad' ORDER BY day"


def ranked(game, **moment):
    return [row[1] for row in game.campaign.ask(Standings(), **moment).tables[0].rows]


@pytest.mark.parametrize("rule", ["attended", "since_joining"])
def test_the_retired_gain_no_days_and_their_past_stands(game, rule):
    game.play(
        f"rules set days_played {rule}\nconvert Bo 100\nsettle\nplayer retire Dad\nday open\nsettle\nday open"
    )
    assert (ranked(game), ranked(game, day=1)) == (["Mia"], ["Dad", "Mia"])
    assert game.rows("SELECT rank FROM score_per_day WHERE player = 'Mia' ORDER BY day") == [
        (2,),
        (1,),
        (1,),
    ]
    for line in ("mine Bo 1 brick", "lend Zed Bo 5", "day arrive Dad"):
        game.refuses(line, "Dad has retired")
    game.play("player return Dad\nmine Bo 1 brick")
    assert (game.rows(DADS), ranked(game)) == ([(1, 1), (3, 2)], ["Dad", "Mia"])


def test_retiring_and_returning_in_one_day_counts_it_once(game):
    game.play("player retire Dad")
    assert (ranked(game), game.rows(DADS)) == (["Mia"], [])
    game.refuses("pay Bo Zed 1", "has retired")
    game.play("player return Dad\nplayer retire Dad\nplayer return Dad")
    assert game.rows(DADS) == [(1, 1)]
    assert game.rows("SELECT present FROM attendance WHERE player = 'Dad'") == [(True,)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lend Zed Bo 10", "Bo owes Zed 11 on L1"),
        ("lend Zed Bo tool", "Bo has yet to return 1 tool"),
        ("entity add Bank --council Zed,Bo", "Bo runs Bank"),
    ],
)
def test_nobody_retires_in_debt_or_in_office(game, line, cause):
    game.play(line)
    game.refuses("player retire Dad", cause)


def test_the_retired_are_given_no_debt_and_no_office(game):
    game.play("""
        character add Kit --player Mia
        entity add Bank --executive Zed
        lend Zed Kit 10
        adjust Kit --health -100 --reason fell
        player retire Dad
    """)
    for line in (
        "entity appoint Bank --council Zed,Bo",
        "entity add Shop --executive Bo",
        "lend Zed Bo 5 --balance 5",
        "inherit Kit Bo",
    ):
        game.refuses(line, "Dad has retired")
    game.play("forgive L1\ninherit Kit Bo")
