"""Every Block Universe act, from its button to its entry."""

import pytest
from playwright.sync_api import expect

from cli.web.player.games import OWN_PAGES
from cli.web.universe.buttons.picker import plain_acts
from cli.web.universe.buttons.pictured import EVERYDAY, OTHERS
from tests.cli.web.browser.devices import (
    TABLET,
    answer,
    begin,
    last_entry,
    press,
    send,
    unfold,
)

pytestmark = pytest.mark.browser

# For each button: the answers to its questions, and some words of the entry that it leads to.
# An answer is what to tap, text to type, or True for a tick. The question None is a first step.
MONEY = {
    "Mine": ({"What did you dig up?": ["brick", 5, "wheel", 2]}, "5 brick"),
    "Convert": ({"How much money becomes points?": [10]}, "18 points"),
    "Pay": ({"Who do you pay?": ["Bo"], "How much?": [5]}, "Zed paid Bo 5"),
    "Give": ({"What do you give?": ["brick", 2]}, "2 brick"),
    "Trade": (
        {"What do you give?": ["brick", 3], "What do you get?": ["money", 5]},
        "3 brick to Bo for 5 money",
    ),
    "Borrow": ({"How much?": [20]}, "20"),
    "Pay back": ({"How much?": [5]}, "Zed repaid Bo 5"),
    "Lend": ({"How much?": [50]}, "50"),
    "Let off": ({"How much?": [10]}, "Zed forgave Bo 10"),
    "That's not fair": ({"What is wrong?": "Bo took my wheel"}, "Bo took my wheel"),
}
THINGS = {
    "Build": (
        {
            "What is it called?": "Hut",
            "What is it made of?": ["brick", 10],
            "It has walls all round": True,
            "It has a door that moves": True,
        },
        "Hut",
    ),
    "Make": ({"What is it called?": "Cart", "What is it made of?": ["brick", 4]}, "Cart"),
    "Change": ({None: "Cart", "What do you put on?": ["brick", 2]}, "Cart"),
    "Smash": ({None: "Hut", "What broke off?": ["brick", 3]}, "3 brick"),
    "Take apart": ({"What do you take apart?": ["Cart"]}, "Cart"),
    "Pick up": ({"What do you pick up or put on?": ["helmet"]}, "helmet"),
    "Put down": ({"What do you put down?": ["helmet"]}, "helmet"),
    "Accident": ({"What might crash?": ["Hut"], "Which die?": ["D20"]}, "Hut"),
}
LIFE = {
    "Rest": ({"What did your D10 show?": ["4"]}, "Zed rested"),
    "Heal": ({"Who is healed?": ["Bo"]}, "Bo"),
    "Swim": ({"How many inches?": [2]}, "2 inches"),
    "New animal": (
        {"What is it called?": "Star", "What is it?": ["horse"], "On which planet?": ["Terra"]},
        "Star",
    ),
    "Tame": ({"Which animal?": ["Star"]}, "Zed tamed Star"),
    "New plant": ({"What is it called?": "Oak", "On which planet?": ["Terra"]}, "Oak"),
    "Travel": ({"To which planet?": ["Luna"], "Riding what?": ["Star"]}, "Luna"),
    "New character": ({"What are they called?": "Zara", "On which planet?": ["Luna"]}, "Zara"),
    "New company": ({"What is it called?": "Bank"}, "Bank"),
}
DEALS = {
    "Share out": (
        {"What do you share out?": ["brick", 5], "Who gets a part?": ["Zed", "Bo"]},
        "2 brick each",
    ),
    "Lend things": ({"What do you lend?": ["helmet"]}, "Zed lent Bo 1 helmet"),
    "Let them keep it": ({}, "Zed let Bo off returning 1 helmet"),
    "Borrow": ({"How much?": [20]}, "20"),
    "Pay with things": (
        {"What do you pay with?": ["brick", 3], "How much is that worth?": [5]},
        "5 on L1, with 3 brick",
    ),
}
# These are tapped in test_deals.py and test_news.py.
OWNING = {"Inherit", "New shares", "Dividend", "Close down", "Borrow things", "Give back", "Seize"}
FIGHTING = {"Attack", "Skip my turn", "Run away", "Make peace", "We fought", "Roll the rest"}


def fill_in(page, answers):
    for question, given in answers.items():
        if question is None:
            page.locator("#first a", has_text=given).click()
        elif given is True:
            page.get_by_label(question).check()
        elif isinstance(given, str):
            page.get_by_label(question).fill(given)
        else:
            answer(page, question, *given)


def do(page, label, answers=None):
    begin(page, label)
    fill_in(page, answers or {})
    send(page)


def test_no_act_is_left_out():
    assert {it.label for it in (*EVERYDAY, *OTHERS)} == {
        *MONEY,
        *THINGS,
        *LIFE,
        *DEALS,
        *OWNING,
        *FIGHTING,
    }
    plain = {it.words for it in plain_acts() if ".universe." in it.kind.__module__}
    assert plain - {*OWN_PAGES} == set()


@pytest.mark.parametrize(
    "acts", [MONEY, THINGS, LIFE, DEALS], ids=["money", "things", "life", "deals"]
)
def test_each_button_leads_to_its_entry(game, house, acts):
    house.play("""
        adjust Zed --add "30 brick, 1 helmet, 1 potion, 1 whip" --energy -4 --reason start
        adjust Bo --health -20 --reason start
        settle
        day open
    """)
    if acts is LIFE:
        house.api.record("planet add Luna")
    phone = house.player("Mia")
    for label, (answers, words) in acts.items():
        before = game.entries
        do(phone, label, answers)
        for request in house.api.get("/api/requests").json():
            if request["status"] == "waiting":
                house.api.answer("accept", request)
        assert game.entries == before + 1, label
        assert words in last_entry(game)
        expect(phone.locator("#latest")).to_have_text(last_entry(game))


def test_a_fight_is_agreed_once_and_shown_on_the_television(game, playing):
    mia, dad = playing.player("Mia"), playing.player("Dad", size=TABLET)
    desk, screen = playing.gamemaster(), playing.television()

    def pick_a_fight():
        do(mia, "Attack", {"With what?": ["Bare hands"]})
        press(dad.locator("#offers"), "Yes")
        press(desk, "Accept")
        expect(dad.locator(".goal")).to_have_text("Your turn in the fight!")
        expect(screen.locator("#fights")).to_contain_text("Bo's turn")

    pick_a_fight()
    begin(dad, "Attack")
    unfold(dad, "More")
    fill_in(dad, {"Attack die": "6", "Energy D10": "2"})
    send(dad)
    expect(screen.locator("#fights")).to_contain_text("Zed's turn")
    assert "Bo attacked Zed with tool: 6 on a D6" in last_entry(game)
    press(mia.locator("#again"), "Skip my turn")
    send(mia)
    expect(screen.locator("#fights")).to_contain_text("Bo's turn")
    do(dad, "Run away")
    press(desk, "Accept")
    expect(screen.locator("#fights .fight:not(#fight-result)")).to_have_count(0)

    pick_a_fight()
    do(dad, "Make peace")
    press(mia.locator("#offers"), "Yes")
    press(desk, "Accept")
    expect(screen.locator("#fights .fight:not(#fight-result)")).to_have_count(0)

    before = game.entries
    do(mia, "We fought", {"Who fought?": ["Zed", "Bo"], "Who lost?": ["Bo"]})
    press(dad.locator("#offers"), "Yes")
    press(desk, "Accept")
    expect(mia.locator("#latest .recorded")).to_be_visible()
    assert game.entries == before + 1


def test_both_fighters_may_let_the_ledger_roll_the_rest(game, playing):
    game.play("attack Zed Bo --rolls 1,1,2")
    mia, dad, desk = playing.player("Mia"), playing.player("Dad"), playing.gamemaster()
    do(mia, "Roll the rest")
    press(dad.locator("#offers"), "Yes")
    press(desk, "Accept")
    expect(mia.locator("#latest")).to_contain_text("lost the fight")
    assert game.rows("SELECT DISTINCT asked_by FROM entries WHERE entry > 12") == [("Mia",)]


def test_a_player_says_it_and_is_asked_for_what_is_lacking(game, playing):
    phone = playing.player("Mia")
    press(phone, "Say it")
    phone.get_by_label("What did you do?").fill("I paid Dad five")
    expect(phone.locator(".quote")).to_contain_text("Zed paid Bo 5 money.")
    phone.get_by_label("What did you do?").fill("I paid Dad")
    press(phone, "Send")
    phone.get_by_label("How much?").fill("seven")
    press(phone, "Answer")
    expect(phone.locator("#latest")).to_contain_text("Zed paid Bo 7 money.")


def test_mining_takes_four_taps_and_two_to_do_again(game, playing):
    phone, desk = playing.player("Mia"), playing.gamemaster()
    mine = phone.get_by_role("button", name="Mine")
    first = [
        phone.get_by_role("link", name="Mine", exact=True),
        phone.get_by_role("checkbox", name="money"),
        phone.get_by_role("button", name="20", exact=True),
        mine,
    ]
    again = [phone.locator("#again").get_by_role("link", name="Mine 20 money"), mine]
    for taps, money in [(first, "220"), (again, "240")]:
        for target in taps:
            expect(target).to_be_in_viewport()
            target.tap()
        expect(phone.locator("#latest")).to_contain_text("Waiting for the gamemaster")
        press(desk, "Accept")
        expect(phone.locator("#card .coins")).to_contain_text(money)
    assert game.owns("Zed")["money"] == 240


def test_a_form_sent_too_soon_repeats_its_question(game, playing):
    playing.api.record("lend Bo Zed 50")
    phone, before = playing.player("Mia"), game.entries
    begin(phone, "Mine")
    press(phone, "Mine")
    expect(phone.locator(".reply")).to_contain_text("What did you dig up?")
    press(phone, "Back")
    begin(phone, "Pay back")  # Left empty, the command would pay all of it.
    press(phone, "Pay back")
    expect(phone.locator("#act input:invalid")).to_be_focused()
    assert game.entries == before
