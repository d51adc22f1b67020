"""The books' views and accounts. Each figure is worked out by hand from the definitions."""

import random

import pytest

from projections.universe.books.accounts import Ledgers, total
from tests.cli.web.site.reading import on_views
from tests.improviser import improvise
from tests.scenes import SCENES

WORTH = (
    "SELECT who, net_worth FROM net_worth WHERE day = (SELECT max(day) FROM days) AND kind = '{}'"
)


@pytest.fixture
def market(town):
    """Bricks cost 1 on day 1 and 3 on day 2. Zed has 3 of Works' 4 shares, and Rex owes Bo 22."""
    town.play("""
        mine Zed 30 brick
        trade Zed Bo --gives "10 brick" --gets "10 money"
        settle
        day open
        trade Zed Bo --gives "1 brick" --gets "5 money"
        trade Zed Bo --gives "4 brick" --gets "10 money"
        entity add Works --executive Zed
        entity shares Works Zed=3 Bo=1
        pay Zed Works 40
        lend Bo Rex 20
        pay Rex Town 20
        settle
    """)
    return town


def test_prices_net_worth_and_the_economy(market):
    assert market.rows("SELECT day, quantity, price, sales FROM prices ORDER BY 1") == [
        (1, 10, 1, 1),
        (2, 5, 3, 2),
    ]
    [(owed,)] = market.rows("SELECT balance FROM debt_balances")
    mia, dad = 185 + 15 * 3 + 30, 155 + 15 * 3 + 10 + owed + 20  # Town is Dad's alone.
    assert dict(market.rows(WORTH.format("player"))) == {"Mia": mia, "Dad": dad, "Leo": -owed}
    gini = 2 * (abs(mia - dad) + mia + dad) / (2 * 3 * (mia + dad))
    assert market.rows(
        "SELECT money, traded, debt, gini, price_index FROM economy WHERE day = 2"
    ) == [(400, 15, owed, pytest.approx(gini), 300)]


def test_an_entity_that_taxes_is_nobodys_and_lent_goods_stay_the_lenders(market):
    before = dict(market.rows(WORTH.format("player")))
    market.play("day open\nlend Zed Rex 5 brick\nrules set loan_interest 0\ntax set Town sales 1")
    after = dict(market.rows(WORTH.format("player")))
    [(interest,)] = market.rows("SELECT sum(amount) FROM postings WHERE day = 3 AND book = 'debt'")
    assert (after["Mia"], after["Dad"]) == (
        before["Mia"],
        pytest.approx(before["Dad"] - 20 + interest),
    )


def test_the_views_look_back_and_follow_corrections(market):
    index, known = "SELECT arg_max(price_index, day) FROM economy", market.entries
    dear = market.value("SELECT min(entry) FROM cash_flow WHERE day = 2 AND category = 'trade'")
    market.play(f"void {dear}")
    assert [market.value(index, **it) for it in ({}, {"day": 1}, {"known_at": known})] == [
        250,
        100,
        300,
    ]


def test_a_companys_books_give_its_profit_and_each_holders_return(market):
    market.play("day open\nmine Zed 20 money --for Works\nentity dividend Works 8")
    shown = " ".join(market.say("books Works --since 3").split())
    assert "Works is worth 52, which is up 12 on day 3." in shown
    assert "Profit 20" in shown
    # Zed's three quarters were worth 30. They are worth 39, and paid her 6.
    assert "Zed 3 30 0 6 39 15 50" in shown
    market.play("give Zed Works 2 brick")
    assert "Profit 20" in " ".join(market.say("books Works --since 3").split())
    market.rejects("books Works --since 4", "no day 4")


def test_a_fare_is_earned_and_what_moves_between_ones_own_is_not(town):
    town.play("pay Bo Town 50\npay Zed Town 40\ncharacter add Zip --player Mia\npay Zed Zip 70")
    assert "Profit 40" in " ".join(town.say("books Town").split())
    mias = town.say("books Mia")
    assert ("came in: 200" in mias, "went out: 40" in mias) == (True, True)


def test_a_price_that_rests_on_few_sales_says_so(market):
    assert "rests on only 2 sales" in " ".join(market.say("economy").split())


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(it, marks=pytest.mark.slow) for it in (1, 2, 3))]
)
def test_opening_worth_and_the_lines_shown_make_the_closing_worth(empty, seed):
    chance = random.Random(seed)
    empty.play("\n".join(improvise(chance, 150, SCENES[seed::4])))
    worth = {
        (it.day, it.kind, it.who): it.net_worth
        for it in on_views(empty, lambda views: views.rows("FROM net_worth"))
    }
    money = dict(
        empty.campaign.sql("SELECT owner, quantity FROM ownership WHERE item = 'money'").rows
    )
    last = max(day for day, _, _ in worth)
    for since in (0, chance.randint(1, last), last):
        ledgers = on_views(
            empty, lambda views, since=since: _everyones(Ledgers(views, since=since))
        )
        assert len(ledgers) > 5
        for it in ledgers:
            key = it.who.sort, it.who.name
            assert (it.opening, it.closing) == (worth.get((since - 1, *key), 0), worth[last, *key])
            assert it.opening + total(it.changes) == it.closing, it.who
            if not since and it.who.sort != "player":
                assert total(it.came) + total(it.went) == money.get(it.who.name, 0), it.who


def _everyones(ledgers):
    sorts = ("player", "character", "entity")
    return [ledgers.of(id) for id, it in ledgers.cast.items() if it.sort in sorts]
