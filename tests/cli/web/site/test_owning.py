"""Shares, lent goods, collateral and retiring, as the pages show them."""

from types import SimpleNamespace

from cli.web.html.charts import pie
from tests.cli.web.site.reading import read


def cut(**shares):
    return pie([SimpleNamespace(holder=it, shares=n) for it, n in shares.items()], lambda _: "p0")


def test_a_pie_is_cut_by_holding():
    slices = cut(Zed=2, Bartholomew=1, Bo=1)
    assert slices["Zed"].path == "M0 0L0.0 -50.0A50 50 0 0 1 50.0 -0.0A50 50 0 0 1 0.0 50.0z"
    assert slices["Bartholomew"].path.endswith(" -50.0 0.0z")
    assert [it.label for it in slices.values()] == ["Zed", "Ba", "Bo"]
    assert len({it.tint for it in slices.values()}) == 3
    assert cut(Zed=99, Bo=1)["Bo"].label == ""
    assert "L" not in cut(Zed=1)["Zed"].path


def test_the_pages_show_who_holds_borrows_and_pledges_what(game):
    game.play("""
        rules set collect manual
        entity add Bank --executive Zed
        entity add Shop --executive Zed
        entity shares Bank Zed=3 Bo=1
        pay Zed Bank 8
        entity dividend Bank 8
        entity close Shop
        mine Zed 4 plate
        mine Bo 1 plate
        animal add Star --kind horse --player Mia
        build Bo Hut
        lend Zed Bo 4 plate, Star --terms "by Sunday"
        lend Zed Bo 100 --collateral Hut
        lend Bo Zed 20
        settle
    """)
    owners, debts, contracts, sheets = read(
        game, "owners.html", "debts.html", "print-contracts.html", "print-characters.html"
    )
    assert "Hut pledged for L1 1 Bank share 5 plate 4 borrowed from Zed 1 tool" in owners
    assert "Animals and plants Star borrowed from Zed" in owners
    assert "Zed 3 of 4 75 % Bo 1 of 4 25 %" in owners
    assert "Shop Closed on day 1" in owners
    assert "Collateral: Hut. A payment was missed on day 1, so Zed may take it." in debts
    # Each has had a day's interest and a late fee: 115 less 23.
    assert "on balance Bo owes Zed 92 money Bo owes Zed 4 plate and Star What" in debts
    assert "Bo pledges Hut" in contracts
    assert "Also agreed: by Sunday" in contracts
    assert "4 plate entry 23 Star entry 23 Borrower Bo Lender Zed" in contracts
    assert "Hut (pledged for L1), 1 Bank share, 5 plate (4 borrowed from Zed)" in sheets

    game.play("day open \n seize L1 \n return Bo Zed")
    slip, debts = read(game, "print-slip.html", "debts.html")
    assert "Bo has missed a payment on L1, so Zed may seize Hut." in slip
    assert "Bo must give Zed back 4 plate and Star." in slip
    assert "Bank paid Zed 6, Bo 2." in slip
    assert "Zed seized Hut on day 2, which counted as 125." in debts
    assert "borrowed from" not in debts


def test_a_retired_player_leaves_the_leaderboard_after_the_settled_day(game):
    game.play("convert Bo 100 \n mine Bo 5 brick \n settle \n player retire Dad")
    [page] = read(game, "index.html")
    assert "Dad 90 Has retired" in page
    assert "Mia -10 First of those who play on" in page
    game.play("day open")
    page, sheets = read(game, "index.html", "print-characters.html")
    assert "1 ▲ 1 Mia -5 In the lead!" in page
    assert "Retired: Dad Score, day by day" in page
    assert "Dad 90 on day 1" in page
    assert "Dad" not in page.partition("Awards")[2] + sheets
    game.play("settle \n player return Dad")
    page, sheets = read(game, "index.html", "print-characters.html")
    assert "Has not played" not in page
    assert "Played by Dad" in sheets
