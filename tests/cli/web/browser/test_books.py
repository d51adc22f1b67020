"""The books on a child's phone, and the recap that ends a settlement."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import SMALL_PHONE, press
from tests.cli.web.browser.test_looks import faults

pytestmark = pytest.mark.browser


def test_a_child_opens_her_books_and_narrows_them_to_a_day(game, playing):
    game.play("settle\nday open\npay Bo Zed 30")
    mia = playing.player("Mia", size=SMALL_PHONE)
    press(mia, "My books")
    expect(mia.locator("#worth")).to_contain_text("Up 230 since the start")
    mia.get_by_label("Which days").select_option(label="Only day 2")
    press(mia, "Show")
    expect(mia.locator("#worth")).to_contain_text("Up 30 on day 2")
    game.play("mine Zed 5 money")
    expect(mia.locator("#worth")).to_contain_text("Up 35 on day 2")
    mia.locator("#changes").get_by_role("link", name="+30").click()
    expect(mia.locator("main")).to_contain_text("Bo paid Zed 30 money.")


def test_a_settlement_ends_with_the_recap_on_the_desk_and_discreetly_on_the_television(
    game, playing
):
    desk, screen = playing.gamemaster(SMALL_PHONE), playing.television()
    desk.goto("/settle")
    game.play("pay Bo Zed 180\nlend Zed Bo 50\nrepay L1\nsettle")
    expect(desk.locator(".talk")).to_contain_text("Mia holds 96 %")
    expect(desk.locator(".talk")).to_contain_text("L1 is paid off")
    expect(screen.locator(".talk")).to_contain_text("One player holds 96 %")
    expect(screen.locator(".talk")).not_to_contain_text("L1")
    assert faults(desk) == []
    game.play("day open")
    expect(screen.locator(".talk")).to_have_count(0)
