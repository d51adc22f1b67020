"""Pages that follow what is tapped: a contest's start, an import's options, and a full tray."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import SMALL_PHONE, answer, last_entry, press, unfold
from tests.cli.web.browser.test_looks import faults
from tests.cli.web.browser.test_puzzling import says

pytestmark = pytest.mark.browser


def test_a_contest_is_started_played_with_every_block_in_reach_and_ended_by_taps(game, playing):
    desk, phone = playing.gamemaster(SMALL_PHONE), playing.player("Mia")
    desk.goto("/puzzles")
    press(desk, "Start a contest")
    press(desk, "First Steps")
    answer(desk, "Who plays?", "Mia", "Dad")
    answer(desk, "What kind?", "Fewest blocks")
    assert faults(desk) == []
    press(desk, "Start")
    expect(desk.locator(".hosted")).to_contain_text("The fewest blocks wins")

    press(phone, "Contest!")
    says(phone, "Get me to the star!")
    earlier, later = (phone.get_by_label(it) for it in ("Earlier blocks", "More blocks"))
    expect(earlier).to_be_hidden()
    later.click()
    expect(earlier).to_be_visible()
    phone.locator(".tray button").last.click()
    expect(later).to_be_hidden()

    unfold(desk, "End the contest")
    assert faults(desk) == []
    press(desk, "End it now")
    expect(desk.locator(".hosted")).to_have_count(0)
    assert last_entry(game) == "Contest 1 is over. Nobody solved First Steps."


def test_an_import_asks_only_what_its_kind_can_use(playing):
    desk = playing.gamemaster()
    desk.goto("/forms/import?f.kind=holdings")
    desk.get_by_label("Owner").fill("Zed")
    unfold(desk, "More")
    answer(desk, "Kind", "army")
    expect(desk.get_by_label("Owner")).to_be_hidden()
    expect(desk.get_by_label("Owner")).to_be_disabled()
    expect(desk.get_by_role("group", name="Dates")).to_be_hidden()
    answer(desk, "Kind", "log")
    expect(desk.get_by_role("group", name="Dates")).to_be_visible()
