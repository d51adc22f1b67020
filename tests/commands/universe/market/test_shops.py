import pytest

from commands.universe.market import shops

LISTINGS = "SELECT seller, item, price, remaining FROM listings ORDER BY ALL"


@pytest.fixture
def shop(town):
    town.play("mine Zed 20 brick\nsell Zed brick --price 2 --limit 8")
    return town


def test_a_purchase_is_an_ordinary_trade_within_the_limit(shop):
    shop.play("buy Bo Zed 5 bricks")
    assert shop.money("Zed", "Bo") == [210, 190]
    assert shop.rows("SELECT kind, giver, item, quantity FROM trades ORDER BY item") == [
        ("trade", "Zed", "brick", 5),
        ("trade", "Bo", "money", 10),
    ]
    shop.refuses("buy Bo Zed 4 brick", "only 3 more")
    shop.play("buy Bo Zed 3 brick")
    assert shop.rows(LISTINGS) == [("Zed", "brick", 2, 0)]
    shop.refuses("buy Bo Zed 1 brick", "no more")


def test_listing_again_replaces_it_and_nothing_is_set_aside(shop):
    shop.play("buy Bo Zed 5 brick\nsell Zed brick --price 0.5\ngive Zed Rex 13 brick")
    assert shop.rows(LISTINGS) == [("Zed", "brick", 0.5, None)]
    shop.refuses("buy Bo Zed 3 brick", "only 2 brick")
    shop.play("sell Zed brick --stop")
    assert shop.rows(LISTINGS) == []
    shop.rejects("buy Bo Zed 1 brick", "not selling brick")


def test_several_items_are_each_a_sale_at_their_own_price(shop):
    shop.play(
        "entity shares Town Zed=9\nsell Zed Town share --price 7\nbuy Bo Zed 2 brick, 3 Town shares"
    )
    assert shop.money("Bo") == [200 - 4 - 21]
    prices = shop.say("market").partition("Prices")[2].split()
    assert prices[-5:] == ["Town", "share", "7", "brick", "2"]


def test_a_named_things_listing_ends_when_it_changes_hands_even_if_it_comes_back(shop):
    shop.play('build Zed Hut --from "2 brick"\nsell Zed Hut --price 9')
    assert ("Zed", "Hut", 9, None) in shop.rows(LISTINGS)
    shop.play("lend Zed Rex Hut\nreturn Rex Zed")
    assert shop.rows(LISTINGS) == [("Zed", "brick", 2, 8)]
    shop.rejects("buy Bo Zed Hut", "not selling Hut")
    shop.refuses("sell Bo Hut --price 9", "Zed has it")


def test_an_animal_is_sold_from_one_player_to_another(shop):
    shop.play(
        "animal add Star --kind horse --player Mia\nsell Zed Star --price 30\nbuy Bo Zed Star"
    )
    assert (shop.owns("Dad"), len(shop.rows(LISTINGS))) == ({"Star": 1}, 1)


def test_the_buyer_agrees_to_the_price_that_she_saw(shop):
    shop.play("sell Zed brick --price 3")
    shop.refuses("buy Bo Zed 1 brick --price 2", "is 3, not 2")


def test_a_fix_of_the_price_reaches_each_purchase_made_at_it(shop):
    listed = shop.entries
    shop.play("buy Bo Zed 5 brick --price 2\nsell Zed brick --price 4\nbuy Bo Zed 1 brick")
    assert "Bo hands Zed 5 money" in shop.say(f"fix {listed} --set price=3")
    assert shop.money("Bo") == [200 - 15 - 4]
    shop.play(f"buy Bo Zed 1 brick --before {listed + 1}")
    assert shop.money("Bo") == [200 - 15 - 4 - 3]
    shop.refuses(f"void {listed}", "making no sense")


def test_nobody_buys_from_the_absent_or_the_dead_and_an_heir_has_no_shop(shop):
    shop.play("settle\nday open --absent Mia")
    shop.refuses("buy Bo Zed 1 brick", "absent")
    shop.play("day arrive Mia\nadjust Zed --health -100 --reason fell")
    shop.refuses("buy Bo Zed 1 brick", "perished")
    assert shop.rows(LISTINGS) == []
    shop.play("inherit Zed Rex")
    shop.rejects("buy Bo Rex 1 brick", "not selling")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("sell Zed brick", "--price N or --stop"),
        ("sell Zed brick --price 1 --stop", "--price N or --stop"),
        ("sell Zed brick --price 0", "above zero"),
        ("sell Zed brick --price 1 --limit 0", "from 1"),
        ("sell Zed money --price 1", "Money cannot be sold"),
        ("sell Zed 5 brick --price 1", "--limit 5"),
        ("buy Bo Zed tool", "not selling tool"),
        ("buy Bo Rex 1 brick", "Buy it from Zed"),
        ("buy Zed Zed 1 brick", "two different"),
        ("buy Bo Zed 999999999999 brick", "Buy fewer"),
    ],
)
def test_nonsense_is_not_understood(shop, line, saying):
    shop.rejects(line, saying)


def test_listings_have_a_limit_which_a_new_price_does_not_count_towards(shop, monkeypatch):
    monkeypatch.setattr(shops, "MAX_LISTINGS", 1)
    shop.refuses("sell Zed tool --price 1", "the most there can be")
    shop.play("sell Zed brick --price 5\nsell Zed brick --stop\nsell Zed tool --price 1")
