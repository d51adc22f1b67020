"""Shares, lent goods, collateral and retiring, as the reports tell them."""

import pytest

from ledger.state.figures import figure_named
from projections.general.workings import working
from tests.cli.web.site.reading import on_views
from tests.projections.general.test_answers import column


@pytest.fixture
def services(in_memory):
    return in_memory


def test_thats_my_plate_i_only_lent_it(game):
    game.play("""
        mine Zed 9 plate                  # 12
        lend Zed Bo 2 plate               # 13
        return Bo Zed                     # 14, so 13 is over and done with
        lend Zed Bo 4 plate               # 15
        return Bo Zed 1 plate
        build Zed Hut --from "2 plate"    # 17
        lend Zed Bo Hut                   # 18
    """)
    plates = "Bo must give Zed back 3 plate, lent in entry 15."
    assert plates in game.say("trace plate")
    assert plates in game.say("statement Zed plate")
    assert "Hut is with Bo, but was only lent.\nBo must give Zed back Hut" in game.say("trace Hut")
    assert "back Hut and 3 plate, lent in entries 15 and 18." in game.say("sheet Bo")
    assert "1 loan of goods" in game.say("status")
    figure = on_views(
        game, lambda it: working(it, figure_named(it.find, "borrowed", "Bo", "plate"))
    )
    assert figure.sections[:2] == ["6 borrowed and 3 cleared, which leaves 3.", plates]
    game.play("waive Zed Bo Hut \n adjust Bo --health -100 --reason fell")
    assert "Hut belongs to Bo." in game.say("trace Hut")
    assert column(game, "trace Hut", "entry", "went_to")[-2:] == [(18, "Bo"), (19, None)]
    assert "must give Zed back 3 plate. `inherit Bo HEIR` passes it on, or `waive Zed Bo`" in (
        game.say("status")
    )


def test_collateral_is_followed_from_its_pledging_to_its_seizing(game):
    game.play("""
        rules set collect manual
        build Bo Hut                      # 13
        mine Bo 2 plate
        lend Zed Bo 100 --collateral Hut  # 15
    """)
    assert "is Hut, which Zed may seize if Bo misses a payment." in game.say("sheet Zed")
    game.play('settle \n day open \n repay L1 5 --with "2 plate"')
    assert "missed on day 1 (entry 16), so Zed may take it: `seize L1`." in game.say("status")
    game.play("seize L1")
    # Two days' interest and one late fee make 125.
    assert column(game, "why debt L1", "what", "change")[-2:] == [
        ("Paid with 2 plate", -5),
        ("Collateral seized: Hut", -120),
    ]
    assert "seized in entry 19 because a payment was missed on day 1" in game.say("why debt L1")
    assert column(game, "trace Hut", "entry", "went_to") == [
        (13, "Bo"),
        (15, None),
        (16, None),
        (19, "Zed"),
    ]


def test_where_is_my_share(game):
    game.play("""
        entity add Bank --executive Zed
        entity shares Bank Zed=2 Bo=1     # 13
        mine Zed 20 money --for Bank
        entity dividend Bank 10
    """)
    holders = "Of 3 shares in Bank, Zed holds 2 (66.67 %) and Bo holds 1 (33.33 %)."
    assert holders in game.say("sheet Bank")
    assert holders in game.say("trace Bank share")
    game.play("entity close Bank")
    assert ("Zed, working for it", 20) in column(game, "why entity Bank", "who", "put_in", number=1)
    assert column(game, "why entity Bank", "holder", "working", "amount", number=3) == [
        ("Zed", "10 x 2 / 3, rounded down", 6.66),
        ("Bo", "10 x 1 / 3, rounded down", 3.33),
        ("Zed", "10.01 x 2 / 3, and the remainder at closing", 6.68),
        ("Bo", "10.01 x 1 / 3, rounded down", 3.33),
    ]
    assert column(game, "trace Bank share", "entry", "went_to") == [(13, "Bo, Zed"), (16, None)]
    assert "Bank was closed on day 1 (entry 16)." in game.say("sheet Bank")
    assert "Runs" not in game.say("sheet Zed")


def test_a_retired_player_keeps_their_score_but_has_no_rank(game):
    game.play("settle \n day open \n convert Bo 50 \n player retire Dad \n settle \n day open")
    assert "40 points in 2 days: score 20, not ranked.\nDad retired on day 2" in game.say(
        "sheet Dad"
    )
    assert "left out of day 3's standings: 40 points / 2 days" in game.say("why score Dad")
    assert "Mia is ranked 1" in game.say("why score Mia")
    assert column(game, "status", "player") == ["Mia"]
    game.play("player return Dad")
    assert "(entry 15), and came back on day 3 (entry 18)." in game.say("why absent Dad")
    assert "40 points in 3 days: score 13.33, rank 1." in game.say("sheet Dad")
