"""One child acts, and another's screen tells of it."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import TABLET, answer, begin, press, send
from tests.cli.web.browser.test_looks import faults

pytestmark = pytest.mark.browser


def test_a_death_is_told_with_the_way_on(game, playing):
    game.play(
        "adjust Zed --health -99 --reason fell\nanimal add Rex --player Mia --kind horse\nrules set approval none"
    )
    mia, dad = playing.player("Mia"), playing.player("Dad", size=TABLET)
    desk, screen = playing.gamemaster(), playing.television()
    game.play("attack Bo Zed --rolls 1,1,2")
    expect(mia.locator("#latest")).to_contain_text("Bo attacked Zed")
    game.play("fight pass Zed\nattack Bo Zed --rolls 6,1,2")
    expect(mia.locator("#latest")).to_contain_text("Zed has died. You lost. Bo won the fight.")
    expect(dad.locator("#latest")).to_contain_text("You won the fight! ")
    expect(screen.locator("#fight-result")).to_contain_text("Bo won the fight.")
    expect(screen.locator("#fight-result")).to_contain_text("and died")
    expect(mia.locator(".goal")).to_have_text("Zed has died.")
    expect(desk.locator("[id^=estate]")).to_contain_text("Zed has died")
    assert faults(mia) == []

    press(mia, "Make a character")
    mia.get_by_label("What are they called?").fill("Zara")
    send(mia)
    expect(desk.get_by_role("button", name="Zara inherits")).to_be_visible()
    press(mia, "Ask to inherit")
    send(mia)
    press(desk, "Accept")
    expect(mia.locator("#death")).to_have_count(0)
    expect(desk.locator("[id^=estate]")).to_have_count(0)
    assert game.owns("Zara") == {"money": 200, "tool": 1}


def test_a_payment_is_heard_of_and_taken_back_with_a_tap_each(game, playing):
    mia, dad, desk = playing.player("Mia"), playing.player("Dad"), playing.gamemaster()
    begin(mia, "Pay")
    answer(mia, "How much?", 5)
    send(mia)
    expect(dad.locator("#latest")).to_contain_text("You got 5 money.")
    press(mia, "Take back")
    press(desk, "Accept")
    for it in (mia, dad):
        expect(it.locator("#latest")).to_contain_text("The gamemaster undid this.")
    assert game.owns("Zed")["money"] == 200


def test_the_night_is_there_when_she_next_looks(game, playing):
    game.play("lend Bo Zed 100 --minimum 11\nsettle\nday open")
    for name, told in [("Mia", "You gave up 11 money."), ("Dad", "You got 11 money.")]:
        expect(playing.player(name).locator("#history")).to_contain_text(told)


def test_paying_her_lender_offers_pay_back(game, playing):
    game.play("lend Bo Zed 50")
    mia, dad = playing.player("Mia"), playing.player("Dad")
    begin(mia, "Pay")
    answer(mia, "How much?", 5)
    expect(mia.locator(".quote")).to_contain_text("does not count towards")
    press(mia.locator(".quote"), "Pay back")
    mia.wait_for_url("**/play/pay-back*")
    send(mia)
    expect(dad.locator("#latest")).to_contain_text("Zed owes you 5 less.")


def test_mining_queues_behind_the_tool(game, playing):
    game.play("give Zed Bo tool")
    mia, desk = playing.player("Mia"), playing.gamemaster()
    for taps in (["tool"], ["brick", 5]):
        begin(mia, "Mine")
        answer(mia, "What did you dig up?", *taps)
        send(mia)
    for left in (2, 1):
        expect(desk.get_by_role("button", name="Accept", exact=True)).to_have_count(left)
        desk.get_by_role("button", name="Accept", exact=True).first.click()
    expect(mia.locator("#belongings")).to_contain_text("5 brick")


def test_the_gamemasters_undo_passes_over_a_childs_dispute(game, playing):
    playing.play("pay Zed Bo 5")
    playing.api.admit("Mia").ask("dispute open Mia unfair")
    desk = playing.gamemaster()
    press(desk, "Undo my last")
    press(desk, "Record this")
    expect(desk.locator("#undo .reply")).to_contain_text("Voided entry 12: pay Zed Bo 5")
    assert (game.owns("Zed")["money"], game.value("SELECT count(*) FROM disputes")) == (200, 1)


def test_make_with_no_building_leads_to_build(game, playing):
    game.play("mine Zed 9 brick")
    mia = playing.player("Mia")
    begin(mia, "Make")
    press(mia.locator("#lacking"), "Build")
    expect(mia.locator("#act")).to_contain_text("You need walls and a door to make things in it.")


def test_a_no_appears_where_she_was_waiting(game, playing):
    game.play("catalogue man Trooper --move 6 --hp 5 --cost 5")
    for army, player in [("Reds", "Mia"), ("Blues", "Dad")]:
        game.play(f"army add {army} --player {player}\narmy man {army} Scout --type Trooper")
    phone, desk = playing.stranger(), playing.gamemaster()
    press(phone, "Mia")
    press(desk, "Turn away")
    expect(phone.locator("#turned-away")).to_contain_text("The gamemaster said no.")

    mia, asker = playing.player("Mia"), playing.api.admit("Mia")
    for path, line in [
        ("/battle", "battle start Sofa Reds Blues"),
        ("/puzzles", "level generate Maze --blocks 1 --seed 1 --maker Mia"),
    ]:
        mia.goto(path)
        playing.api.answer("decline", asker.ask(line))
        expect(mia.locator("main")).to_contain_text("The gamemaster said no")
