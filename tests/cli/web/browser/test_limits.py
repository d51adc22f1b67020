"""Many pages in one browser, and browsers that are old or run no script."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import TELEVISION, answer, begin, press, send
from tests.cli.web.browser.test_puzzling import seated

pytestmark = pytest.mark.browser

# What check.js looks for, and Chromium 68 lacks.
OLD = "delete window.FormDataEvent; delete Element.prototype.replaceChildren"


def aged(page):
    page.add_init_script(OLD)
    page.reload()
    return page


def test_eight_pages_in_one_browser_all_keep_up(game, playing):
    first = playing.player("Mia")
    pages = [first, *(first.context.new_page() for _ in range(7))]
    for it in pages[1:]:
        it.goto("/play")
    begin(pages[-1], "Pay")
    answer(pages[-1], "How much?", 5)
    send(pages[-1])
    for it in pages:
        expect(it.locator("#card .coins")).to_contain_text("195")


@pytest.mark.parametrize("how", ["no script", "old"])
def test_a_television_joins_and_keeps_up(game, playing, how):
    screen = playing.stranger(TELEVISION, java_script_enabled=how == "old")
    if how == "old":
        aged(screen)
    desk = playing.gamemaster()
    press(screen, "This is the television")
    expect(screen.locator("#waiting")).to_be_visible()
    press(desk, "Admit")
    expect(screen.locator("#standings")).to_be_visible()
    game.play("pay Zed Bo 5")
    expect(screen.locator("#news")).to_contain_text("Zed paid Bo 5")


def test_a_browser_that_is_too_old_to_play_is_told_so(playing):
    phone = playing.player("Mia")
    expect(phone.locator("#too-old")).to_be_hidden()
    expect(aged(phone).locator("#too-old")).to_be_visible()


def test_a_puzzle_board_says_when_it_has_lost_touch(playing):
    phone = seated(playing, "First Steps")
    phone.context.set_offline(True)
    phone.keyboard.press("ArrowRight")
    expect(phone.locator("#offline")).to_be_in_viewport()
    phone.context.set_offline(False)
    expect(phone.locator("#offline")).to_be_hidden()
