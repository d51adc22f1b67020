import pytest

RESULTS = "SELECT auction, status, winner, price FROM auctions ORDER BY auction"


@pytest.fixture
def sale(town):
    town.play("""
        pay Bo Rex 20
        mine Zed 9 brick
        build Zed Hut --from "5 brick"
        auction open Zed Hut --reserve 10
    """)
    return town


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("bid Bo 12", "Rex has bid 12 already"),
        ("bid Rex 20.01", "only 20"),
        ("bid Zed 13", "is the seller"),
        ("give Zed Bo Hut", "Auction A1 is for Hut"),
        ("dismantle Zed Hut", "Auction A1"),
        ("auction open Zed Hut", "Auction A1"),
        ("lend Bo Zed 5 --collateral Hut", "Auction A1"),
        ("contract add Bo Zed 1 --for rent --thing Hut", "Auction A1"),
    ],
)
def test_breaches(sale, line, saying):
    sale.refuses("bid Rex 9.99", "reserve is 10")
    sale.play("bid Rex 12")
    sale.refuses(line, saying)


def test_the_highest_bidder_who_can_pay_pays_their_own_highest_bid(sale):
    sale.play("bid Rex 10\nbid Bo 11\nbid Rex 12\nbid Bo 100\nconvert Bo 81")
    assert "Rex won Hut from Zed for 12 money (A1). Bo could not pay." in sale.say("settle")
    assert sale.rows(RESULTS) == [("A1", "sold", "Rex", 12)]
    assert (sale.money("Zed", "Rex", "Bo"), sale.owns("Rex")["Hut"]) == ([212, 8, 99], 1)
    assert "Rex won Hut from Zed for 12 money (A1)." in " ".join(sale.say("statement Rex").split())
    assert "passed over" in sale.say("why auction A1")
    sale.play("day open")
    sale.refuses("bid Bo 13 --auction A1", "has closed")


def test_auctions_close_oldest_first_so_one_purse_wins_only_what_it_can(sale):
    sale.play("auction open Zed 3 brick")
    sale.rejects("bid Rex 15", "A1 (Hut) or A2 (3 brick)")
    sale.refuses("give Zed Bo 2 brick", "A2")
    sale.play("give Zed Bo 1 brick\nbid Rex 15 --auction A2\nbid Rex 15 --auction a1\nsettle")
    assert sale.rows(RESULTS) == [("A1", "sold", "Rex", 15), ("A2", "unsold", None, None)]


@pytest.mark.parametrize(
    "mishap",
    [
        "damage Hut --destroyed",
        "adjust Zed --health -100 --reason fell",
        "adjust Rex --health -100 --reason fell",
    ],
)
def test_it_is_unsold_without_its_lot_its_seller_or_a_living_bidder(sale, mishap):
    sale.play(f"bid Rex 12\n{mishap}\nsettle")
    assert (sale.rows(RESULTS), sale.money("Rex")) == ([("A1", "unsold", None, None)], [20])


def test_voiding_the_winning_bid_sells_to_the_next(sale):
    winning = sale.play("bid Rex 12\nbid Bo 15")
    sale.play("auction close\nsettle")
    assert "Bo hands Rex 1 Hut" in sale.say(f"void {winning}")
    assert sale.rows(RESULTS) == [("A1", "sold", "Rex", 12)]


def test_a_character_may_have_an_auctions_or_a_contracts_name(sale):
    sale.play("""
        rename Rex A1
        rename Bo C1
        bid A1 12 --auction A1
        contract add C1 A1 3 --for wage
        contract end C1
        settle
    """)
    assert sale.money("A1", "C1") == [20 - 12 + 3, 180 - 3]
