"""Two children and a gamemaster run an economy, each in a browser."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import SMALL_PHONE, answer, begin, press, send, unfold
from tests.cli.web.browser.test_looks import faults

pytestmark = pytest.mark.browser


def night(desk, day):
    desk.goto("/settle")
    press(desk, "Preview the settlement")
    expect(desk.locator("#settled")).to_contain_text(f"Day {day} is settled")
    press(desk, "Record this")
    press(desk, f"Open day {day + 1}")
    press(desk, "Everyone is here")
    expect(desk.locator(".masthead")).to_contain_text(f"Day {day + 1}")
    desk.goto("/")


def act_as(page, name):
    press(page.locator("#actors"), name)
    expect(page.locator("#card h1")).to_have_text(name)


def test_a_shop_takes_five_taps_and_a_purchase_three(game, playing):
    game.play("mine Zed 20 brick\nmine Bo 3 plate\nsell Bo plate --price 9")
    mia, dad = playing.player("Mia"), playing.player("Dad", size=SMALL_PHONE)
    press(dad, "Market")
    press(mia, "Market")
    press(mia, "Sell")
    answer(mia, "What do you sell?", "brick")
    answer(mia, "How much for each one?", 2)
    send(mia)
    unfold(dad, "brick")
    press(dad, "Buy 5 for 10")
    expect(dad.locator("#purse")).to_have_text("Money: 190")
    expect(dad.locator("#wares")).to_contain_text("15 left. Last sold for 2.")
    expect(mia.locator("#latest")).to_contain_text("You got 10 money.")
    assert faults(dad) == []
    press(dad, "Stop selling")
    expect(dad.locator("#own")).not_to_contain_text("plate")


def test_an_auction_is_live_and_of_two_like_bids_at_once_one_stands(game, playing):
    game.play(
        'player add Leo --age 7\ncharacter add Rex --player Leo\nadjust Rex --add "9 brick" --reason x'
    )
    mia, dad, leo = (playing.player(it) for it in ("Mia", "Dad", "Leo"))
    screen = playing.television()
    begin(leo, "Auction")
    answer(leo, "What do you auction?", "brick", 5)
    answer(leo, "The least that you will take", 10)
    send(leo)
    expect(screen.locator("#auctions")).to_contain_text("Who will bid 10?")
    for it in (mia, dad):
        press(it, "Auction!")
        expect(it.get_by_role("button", name="Bid 10")).to_be_enabled()
    for it in (mia, dad):
        it.evaluate("setTimeout(() => document.getElementById('bid-A1-1000')?.click(), 50)")
    expect(screen.locator("#auctions")).to_contain_text("bids 10")
    [(first,)] = game.rows("SELECT bidder FROM bids")
    leader, other = (mia, dad) if first == "Zed" else (dad, mia)
    press(leader, "Back")
    press(other, "Bid 12")
    expect(leader.locator("#latest")).to_contain_text("You were outbid!")
    expect(other.locator("#auctions")).to_contain_text("You are winning.")
    assert faults(other) == faults(screen) == []
    press(leo, "Auction!")
    press(leo, "Sell it for 12")
    expect(other.locator("#latest")).to_contain_text("You won 5 brick for 12!")
    expect(screen.locator("#auctions")).to_contain_text("Sold to")
    assert game.money("Rex") == [12]


def test_a_week_of_work_rent_savings_and_tax(game, playing):
    game.play(
        "entity add Town --executive Bo\nentity add Bank --executive Zed\nbuild Bo Cottage --existing"
    )
    mia, dad = playing.player("Mia"), playing.player("Dad")
    desk, screen = playing.gamemaster(), playing.television()

    begin(dad, "Hire")
    answer(dad, "How much a day?", 5)
    expect(dad.locator(".quote")).to_contain_text("In 10 days that comes to 50.")
    send(dad)
    expect(mia.locator("#offers")).to_contain_text("In 10 days that comes to 50.")
    press(mia.locator("#offers"), "Yes")
    begin(mia, "Rent")
    press(mia, "Bo Dad")
    answer(mia, "What do you rent?", "Cottage")
    answer(mia, "How much a day?", 3)
    send(mia)
    press(dad.locator("#offers"), "Yes")
    expect(mia.locator("#tonight")).to_contain_text("Wage from Bo+5")
    expect(mia.locator("#tonight")).to_contain_text("Rent to Bo\N{MINUS SIGN}3")
    begin(mia, "Mine at work")
    answer(mia, "What did you dig up?", "brick", 4)
    send(mia)
    press(desk, "Accept")
    act_as(mia, "Bank")
    begin(mia, "Be a bank")
    answer(mia, "What percent a day do savers earn?", 2)
    send(mia)
    begin(dad, "Save")
    answer(dad, "How much do you put in?", 100)
    send(dad)
    night(desk, 1)
    expect(dad.locator("#history")).to_contain_text("You paid Zed 5 wage. Zed paid you 3 rent.")
    expect(dad.locator(".savings")).to_contain_text("in 10 days it will be 121.89")

    begin(dad, "Ask for a tax")
    press(dad, "Mining a part of money mined")
    answer(dad, "Who gets the money?", "Town")
    press(dad, "10 %")
    expect(dad.locator(".quote")).to_contain_text("it would have raised 40: from Zed 20 and Bo 20")
    send(dad)
    press(desk, "Put it to the vote")
    expect(screen.locator("#vote")).to_contain_text("from Zed 20 and Bo 20")
    for it in (mia, dad):
        press(it, "Vote!")
        expect(it.locator("main")).to_contain_text("from Zed 20 and Bo 20")
        press(it, "yes")
    expect(screen.locator("#vote")).to_contain_text("2 of 2")
    assert faults(mia) == faults(screen) == []
    press(desk, "Count the votes")
    expect(screen.locator("#vote")).to_contain_text("The answer is yes.")
    press(desk, "Enact it")
    for it in (mia, dad):
        expect(it.locator("#taxes")).to_contain_text("Town takes 10 % of the money that each mines")
        press(it, "Back")

    begin(mia, "Lend")
    answer(mia, "Who do you lend to?", "Zed")
    answer(mia, "How much?", 50)
    send(mia)
    expect(mia.locator("#bank")).to_contain_text("a run on the bank")
    begin(dad, "Take out")
    press(dad, "All 100")
    expect(dad.locator(".quote")).to_contain_text("owes its savers 100, and has 50 in cash")
    press(dad, "Back")
    act_as(mia, "Zed")
    begin(mia, "Mine")
    answer(mia, "What did you dig up?", "money", 50)
    send(mia)
    press(desk, "Accept")
    assert faults(mia) == faults(dad) == []
    for day in range(2, 8):
        night(desk, day)
    # Seven wages less seven rents, a loan of 50 with six minimums, and 50 mined less its tax.
    assert game.money("Zed", "Town") == [200 + 7 * (5 - 3) + 50 - 6 * 0.5 + 50 - 5, 5]
    assert (game.owns("Bo")["brick"], game.value("SELECT balance FROM savings")) == (4, 112.61)


def test_converting_what_tonight_needs_is_warned_of_first(game, playing):
    game.play("pay Zed Bo 180\ncontract add Zed Bo 15 --for rent")
    mia = playing.player("Mia")
    begin(mia, "Convert")
    expect(mia.get_by_role("button", name="All 5")).to_be_visible()
    mia.get_by_label("Another amount").fill("10")
    expect(mia.locator(".quote .warning")).to_have_text(
        "Zed must pay 15 tonight, and this leaves only 10."
    )


def test_she_who_loses_the_last_ones_is_told_so_though_they_leave_the_page(game, playing):
    game.play("mine Zed 20 brick\nsell Zed brick --price 2 --limit 2")
    dad = playing.player("Dad")
    press(dad, "Market")
    unfold(dad, "brick")
    held = []
    dad.route("**/market*", lambda it: held.append(it))
    game.play("entity add Town --executive Zed\npay Zed Town 4\nbuy Town Zed 2 brick")
    press(dad, "Buy 2 for 4")
    expect(dad.locator("#wares")).to_contain_text("will sell no more")
    dad.unroute("**/market*")
    game.play("mine Bo 1 money")
    expect(dad.locator("#bare")).to_be_visible()
    expect(dad.locator("#toast")).to_contain_text("will sell no more")
