"""From a child's doubt to the gamemaster's ruling, looking back, and SQL."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import press
from tests.cli.web.desk.test_sql_page import ENDLESS

pytestmark = pytest.mark.browser


def test_a_doubt_about_a_figure_ends_in_a_correction_and_a_ruling(game, playing):
    paid = game.play("pay Zed Bo 50")
    phone, desk = playing.player("Mia"), playing.gamemaster()
    phone.locator("#card .coins").click()
    press(phone, "That's not right")
    press(phone, "It should be more.")
    expect(phone.locator("#dispute-D1")).to_contain_text("Waiting for a ruling")

    desk.locator("#dispute-D1 a").click()
    expect(desk.locator(".case")).to_contain_text("It came to 150 at the time.")
    press(desk, f"Try a fix of entry {paid}")
    desk.get_by_label("Amount").fill("5")
    press(desk, "See what changes")
    expect(desk.locator(".reply")).to_contain_text("Bo hands Zed 45 money")
    desk.get_by_label("The ruling on D1").fill("It was five")
    press(desk, "Record it with the ruling")
    expect(desk.locator("#ruling")).to_contain_text("It was five")
    expect(phone.locator("#dispute-D1")).to_contain_text("It was five")
    assert game.owns("Zed")["money"] == 195


def test_the_slider_stays_on_its_day_from_page_to_page(game, playing):
    converted = game.play("convert Bo 30")  # Making Bo cost Dad 10 points.
    game.play(f"settle\nday open\nconvert Bo 40\nfix {converted} --set amount=45")
    phone = playing.player("Mia")
    phone.goto("/pages/index.html")
    expect(phone.locator("main")).to_contain_text("75 points")
    phone.get_by_role("slider").fill("1")
    expect(phone.locator("main")).to_contain_text("35 points")
    phone.get_by_label("As known then").check()
    expect(phone.locator("main")).to_contain_text("20 points")
    phone.locator('a[href^="/why?book=points&of=Dad"]').first.click()
    expect(phone.locator("#working")).to_contain_text("20 points / 1 day")
    press(phone, "Now")
    expect(phone.locator("#working")).to_contain_text("75 points / 2 days")


def test_a_query_is_run_stopped_saved_and_downloaded(playing):
    desk = playing.gamemaster()
    desk.goto("/sql")
    press(desk, "The top miners of money")
    expect(desk.locator(".result")).to_contain_text("Zed")
    desk.get_by_label("A name to save it under").fill("Miners")
    press(desk, "Save")
    expect(desk.locator("#saved")).to_contain_text("Miners")
    with desk.expect_download() as download:
        press(desk, "CSV")
    assert "Zed,200" in download.value.path().read_text(encoding="utf-8-sig")

    desk.get_by_label("A query").fill(ENDLESS)
    desk.get_by_label("A query").press("Control+Enter")
    desk.wait_for_timeout(500)
    press(desk, "Stop")
    expect(desk.locator("#editor .reply")).to_contain_text("The query was stopped")


def test_a_ruling_typed_on_the_page_goes_with_the_correction(game, playing):
    paid = game.play("pay Zed Bo 50")
    game.play(f"dispute open Mia wrong --entry {paid}")
    desk = playing.gamemaster()
    desk.goto("/disputes/D1")
    desk.get_by_label("The ruling", exact=True).fill("Zed never paid")
    press(desk, f"Void entry {paid}")
    press(desk, "Record it with the ruling")
    expect(desk.locator("#ruling")).to_contain_text("Zed never paid")


def test_an_answer_comes_back_only_to_its_own_question(game, playing):
    desk = playing.gamemaster()
    desk.goto("/")
    for line, why in (("pay Zed Bo 900", "he said so"), ("pay Bo Zed 900", "")):
        desk.get_by_label("A command").fill(line)
        press(desk, "Go")
        expect(desk.locator("#command-bar .reply")).to_contain_text(f"{line.split()[1]} has only")
        expect(desk.get_by_label("Why it may stand")).to_have_value("")
        desk.get_by_label("Why it may stand").fill(why)
