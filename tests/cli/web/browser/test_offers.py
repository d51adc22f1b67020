"""What players ask of each other, and of the gamemaster."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import TABLET, answer, begin, press, send, unfold

pytestmark = pytest.mark.browser


def test_a_trade_is_declined_and_then_accepted(game, playing):
    playing.api.record("mine Zed 9 brick")
    mia, dad = playing.player("Mia"), playing.player("Dad", size=TABLET)
    for price, reply, outcome in [(100, "No", "Dad said no."), (5, "Yes", "Zed traded")]:
        begin(mia, "Trade")
        answer(mia, "What do you give?", "brick", 3)
        answer(mia, "What do you get?", "money", price)
        send(mia)
        expect(dad.locator("#offers")).to_contain_text(f"Bo gives Zed {price} money.")
        press(dad.locator("#offers"), reply)
        expect(mia.locator("#latest")).to_contain_text(outcome)
        expect(dad.locator(".offer")).to_have_count(0)
    assert game.owns("Bo") == {"money": 195, "tool": 1, "brick": 3}


def test_siblings_on_one_tablet_see_what_a_loan_costs(game, playing):
    tablet = playing.player("Mia", "Dad", size=TABLET)
    press(tablet.locator("#players"), "Mia")
    for reply, outcome in [("No", "Dad said no."), ("Yes", "L1")]:
        begin(tablet, "Borrow")
        answer(tablet, "How much?", 100)
        expect(tablet.locator(".quote")).to_contain_text("Paying it all back today takes 110.")
        send(tablet)
        expect(tablet.locator("#offers")).to_contain_text("Mia asks Dad")
        expect(tablet.locator("#offers")).to_contain_text("220 by paying nothing")
        press(tablet.locator("#offers"), reply)
        expect(tablet.locator("#latest")).to_contain_text(outcome)
    assert game.owns("Zed")["money"] == 300
    tablet.locator("#loans a").click()
    expect(tablet.locator("#working")).to_contain_text("Dad agreed")


def test_a_loans_cost_comes_into_sight_on_a_small_phone(playing):
    phone = playing.player("Mia", size=(320, 480))
    begin(phone, "Borrow")
    answer(phone, "How much?", 100)
    cost = phone.get_by_text("220 by paying nothing")
    expect(cost).to_be_in_viewport(ratio=1)
    cost.click(trial=True)  # Nothing lies over it.


def test_a_refusal_is_appealed(game, playing):
    phone, desk = playing.player("Mia"), playing.gamemaster()
    begin(phone, "Convert")
    phone.get_by_label("Another amount").fill("150")
    press(phone, "Convert")
    expect(phone.locator(".reply")).to_contain_text("100")
    expect(phone.locator(".reply")).not_to_contain_text("--")
    press(phone, "It really happened. Ask the gamemaster")
    expect(desk.locator("#waiting")).to_contain_text("It breaks a rule")
    press(desk, "Accept")
    expect(desk.locator("#recent li").first).to_contain_text("Flagged")
    expect(phone.locator("#latest .recorded")).to_be_visible()
    assert game.owns("Zed")["money"] == 50


def test_requests_are_amended_declined_taken_back_and_accepted_together(game, playing):
    phone, desk, mia = playing.player("Mia"), playing.gamemaster(), playing.api.admit("Mia")
    cards = {}
    for goods in ("900 money", "5 wheel", "4 door", "3 brick", "2 plate"):
        cards[goods] = f"#request-{mia.ask(f'mine Zed {goods}')['id']}"

    press(desk.locator(cards["900 money"]), "Amend")
    desk.get_by_label("Goods").fill("9 money")
    press(desk, "Ask everyone again")
    expect(phone.locator("#offers")).to_contain_text("Zed mined 9 money.")
    press(phone.locator("#offers"), "Yes")
    expect(phone.locator("#card .coins")).to_contain_text("209")

    unfold(desk.locator(cards["5 wheel"]), "Decline")
    desk.locator(cards["5 wheel"]).get_by_label("Why").fill("Those are Bo's")
    desk.keyboard.press("Enter")
    expect(phone.locator(cards["5 wheel"])).to_contain_text("said no: Those are Bo's")

    press(phone.locator(cards["4 door"]), "Take back")
    press(desk, "Accept both")
    expect(desk.locator("#waiting")).to_have_text("Nothing is waiting for you.")
    assert game.owns("Zed") == {"money": 209, "tool": 1, "brick": 3, "plate": 2}
