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


def test_an_open_search_learns_of_new_entries(game, playing):
    game.play("attack Zed Bo --rolls 1,1,2\nrename Zed Łucja")
    desk = playing.gamemaster()
    desk.goto("/pages/search.html?q=Łucja+fight")
    expect(desk.locator("#found > li")).to_have_count(1)
    game.play("fight end")
    expect(desk.locator("#found")).to_contain_text("was called off")


def test_the_slider_moves_a_querys_rows_and_an_entrys_page(game, playing):
    paid = game.play("pay Zed Bo 5")
    game.play(f"settle\nday open\nfix {paid} --set amount=7")
    desk = playing.gamemaster()
    desk.goto("/sql")
    desk.get_by_label("A query").fill("SELECT 'Day ' || max(day) AS newest FROM days")
    press(desk, "Run")
    expect(desk.locator(".result")).to_contain_text("Day 2")
    with desk.expect_response(lambda it: it.request.headers.get("brickledger-refresh")):
        game.play("pay Zed Bo 1")
    desk.get_by_role("slider").fill("1")
    expect(desk.locator(".result")).to_contain_text("Day 1")

    desk.goto(f"/entries/{paid}?day=1&as=known")
    expect(desk.locator("main")).to_contain_text("Zed paid Bo 5")
    expect(desk.locator("main")).not_to_contain_text("Zed paid Bo 7")


def test_a_charts_columns_are_chosen_and_a_missing_day_is_a_gap(playing):
    desk = playing.gamemaster()
    desk.goto("/sql")
    desk.get_by_label("A query").fill(
        "SELECT day, 'Ivy' AS who, day AS a, -day AS b FROM unnest([1, 2, 4, 5]) t(day)"
    )
    press(desk, "Chart")
    expect(desk.locator(".result h2")).to_have_text("a")
    expect(desk.locator(".result polyline")).to_have_count(2)
    desk.get_by_label("Draw").select_option("b")
    expect(desk.locator(".result h2")).to_have_text("b")


def test_a_late_fee_is_traced_to_its_causes_and_put_right(game, playing):
    game.play("rules set collect manual\nlend Bo Zed 100 --minimum 11")
    settled = game.play("settle")
    phone, desk = playing.player("Mia"), playing.gamemaster()
    for _ in range(2):
        phone.goto(f"/entries/{settled}")
        press(phone, "That's not right")
        phone.locator("form button:visible").first.click()
        expect(
            phone.get_by_text("Waiting for a ruling").or_(phone.get_by_text("already"))
        ).to_be_visible()
    assert game.value("SELECT count(*) FROM disputes") == 1

    desk.locator("#dispute-D1 a").click()
    expect(desk.locator("#causes")).to_contain_text("L1")
    expect(desk.get_by_role("button", name=f"Void entry {settled}")).to_have_count(0)
    press(desk, "A payment on day 1 is missing")
    desk.locator('[name="f.amount"]').fill("11")
    desk.locator("main form .buttons button").first.click()
    press(desk, "Record it with the ruling")
    expect(desk.locator("#ruling")).to_be_visible()
    assert game.value("SELECT balance FROM debt_balances") == 99


def test_another_command_keeps_the_dispute(game, playing):
    paid = game.play("pay Zed Bo 50")
    game.play(f"dispute open Mia wrong --entry {paid}")
    desk = playing.gamemaster()
    desk.goto("/disputes/D1")
    press(desk, f"Change entry {paid}")
    press(desk, "It was another command")
    desk.locator('[name="f.command"]').fill("lend Zed Bo 50")
    desk.locator("main form .buttons button").first.click()
    press(desk, "Record it with the ruling")
    expect(desk.locator("#ruling")).to_be_visible()


def test_saving_over_a_query_asks_first(playing):
    desk = playing.gamemaster()
    desk.goto("/sql")
    for query in ("SELECT 1", "SELECT 2"):
        desk.get_by_label("A query").fill(query)
        desk.get_by_label("A name to save it under").fill("Mine")
        press(desk, "Save")
        expect(desk.locator("#saved")).to_contain_text("Mine")
    expect(desk.get_by_text("Mine is saved already, as: SELECT 1")).to_be_visible()
    press(desk, "Go on")
    expect(desk.get_by_text("It was: SELECT 1")).to_be_visible()
