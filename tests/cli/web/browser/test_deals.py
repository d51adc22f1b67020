"""Shares, lent goods and collateral, by taps."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import answer, begin, last_entry, press, send, unfold
from tests.cli.web.browser.test_looks import faults

pytestmark = pytest.mark.browser


def test_a_company_works_issues_shares_and_pays_a_dividend(game, playing):
    playing.play("rules set approval none\nentity add Bank --executive Zed\npay Zed Bank 60")
    mia = playing.player("Mia")
    press(mia, "Bank")
    begin(mia, "Mine")
    answer(mia, "What did you dig up?", "brick", 5)
    send(mia)
    begin(mia, "New shares")
    answer(mia, "Who gets shares?", "Bo", 10, "Zed", 20)
    assert faults(mia) == []
    send(mia)
    expect(mia.locator("#shareholders")).to_contain_text("Zed has 20 shares of 30")
    begin(mia, "Dividend")
    press(mia, "All 60")
    send(mia)
    assert (game.owns("Bank"), game.owns("Bo")["money"]) == ({"brick": 5}, 220)
    playing.play("give Bank Zed 5 brick")
    begin(mia, "Close down")
    send(mia)
    assert last_entry(game) == "Bank was closed."


def test_goods_are_lent_with_agreement_and_given_back(game, playing):
    playing.play("mine Bo 9 plate")
    mia, dad = playing.player("Mia"), playing.player("Dad")
    begin(mia, "Borrow things")
    answer(mia, "What do you borrow?", "plate", 4)
    send(mia)
    expect(dad.locator("#offers")).to_contain_text("Zed must give the same back")
    assert game.rows("FROM borrowed_goods") == []
    press(dad, "Yes")
    expect(mia.locator("#loans")).to_contain_text("Zed must give Bo back 4 plate")
    begin(mia, "Give back")
    send(mia)
    assert last_entry(game) == "Zed returned 4 plate to Bo."


def test_collateral_is_pledged_and_seized(game, playing):
    playing.play("build Zed Hut\nrules set collect manual")
    mia, dad = playing.player("Mia"), playing.player("Dad")
    begin(mia, "Borrow")
    press(mia, "50")
    unfold(mia, "More")
    answer(mia, "What may they take", "Hut")
    send(mia)
    expect(dad.locator("#offers")).to_contain_text("If a payment is missed, Bo may take Hut")
    press(dad, "Yes")
    expect(mia.locator("#loans")).to_contain_text("Bo may take Hut")
    playing.play("settle\nday open\nrules set approval none")
    expect(dad.locator("#loans")).to_contain_text("A payment was missed")
    begin(dad, "Seize")
    send(dad)
    press(mia, "Yes")
    expect(mia.locator("#latest")).to_contain_text("Bo seized Hut from Zed")


def test_paying_with_things_never_pays_with_money_for_want_of_a_tap(game, playing):
    playing.play("build Zed Hut\nlend Bo Zed 10 --collateral Hut")
    mia = playing.player("Mia")
    expect(mia.locator("#belongings")).to_contain_text("Hut (pledged)")
    begin(mia, "Pay with things")
    press(mia, "All 11")
    mia.locator(".go button").click()
    expect(mia.locator("#act")).to_contain_text("Answer that first")
    assert game.rows("FROM loan_payments") == []


def test_lending_things_again_opens_the_form_for_things(game, playing):
    playing.play("mine Zed 9 plate")
    mia = playing.player("Mia")
    begin(mia, "Lend things")
    answer(mia, "Who do you lend to?", "Bo")
    answer(mia, "What do you lend?", "plate", 4)
    send(mia)
    mia.get_by_role("link", name="Lend things Bo 4 plate").click()
    expect(mia.get_by_role("group", name="What do you lend?")).to_be_visible()
