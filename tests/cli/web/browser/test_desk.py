"""The gamemaster's own work."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import PHONE, go, press, type_line, unfold

pytestmark = pytest.mark.browser


def test_the_command_bar_completes_and_recalls(game, playing):
    desk = playing.gamemaster()
    line = desk.get_by_label("A command")
    press(desk.locator(".suggestions"), "mine")
    desk.keyboard.type("Z")
    desk.keyboard.press("Tab")
    expect(line).to_have_value("mine Zed ")
    desk.keyboard.type("3 bri")
    press(desk.locator(".suggestions"), "brick")
    desk.keyboard.press("Enter")
    expect(desk.locator("#recent li").first).to_contain_text("Zed mined 3 brick.")
    expect(line).to_have_value("")
    desk.keyboard.press("ArrowUp")
    expect(line).to_have_value("mine Zed 3 brick")
    assert game.owns("Zed")["brick"] == 3


def test_undo_is_previewed_and_again_if_the_log_moves(game, playing):
    desk = playing.gamemaster()
    preview = desk.locator("#undo .reply")
    press(desk, "Undo my last")
    expect(preview).to_contain_text("Bo mined 200 money.")
    playing.api.record("mine Zed 3 brick")
    press(preview, "Record this")
    expect(preview).to_contain_text("please look again")
    expect(preview).to_contain_text("Zed mined 3 brick.")
    assert game.entries == 12
    press(preview, "Record this")
    expect(desk.locator("#recent .void")).to_contain_text("Zed mined 3 brick.")
    assert game.owns("Zed") == game.owns("Bo") == {"money": 200, "tool": 1}


def test_a_breach_is_recorded_anyway_and_flagged(game, playing):
    desk = playing.gamemaster(PHONE)
    type_line(desk, "convert Zed 150")
    desk.get_by_label("Why it may stand").fill("Her birthday")
    assert game.entries == 11
    press(desk, "Record anyway")
    expect(desk.locator("#recent li").first).to_contain_text("Her birthday")
    go(desk, "Disputes")
    press(desk, "Flagged entries")
    expect(desk.locator("#answer")).to_contain_text("Her birthday")


def test_a_command_has_a_form(game, playing):
    desk = playing.gamemaster()
    go(desk, "Commands")
    unfold(desk, "Lend and repay")
    desk.locator('a[href="/forms/lend"]').click()
    for name, value in {"lender": "Bo", "debtor": "Zed", "amount": "40", "interest": "5"}.items():
        desk.locator(f'[name="f.{name}"]').fill(value)
    press(desk, "Lend")
    expect(desk.locator(".reply")).to_contain_text("42")
    assert game.owns("Zed")["money"] == 240


def test_a_day_is_settled_and_the_next_is_opened(game, playing):
    playing.play("""
        lend Bo Zed 100
        adjust Zed --energy -5 --reason tired
    """)
    desk, dad = playing.gamemaster(PHONE), playing.player("Dad")
    press(desk, "Settle day 1")
    zed = desk.locator("#conversions form", has_text="Zed")
    press(zed, "All 100")
    press(zed, "Convert")
    expect(zed).to_have_count(0)
    press(desk, "Preview the settlement")
    expect(desk.locator("#settled")).to_contain_text("Zed hands Bo 1 money")
    expect(dad.locator(".masthead span")).to_have_text("Day 1")
    press(desk, "Record this")
    expect(dad.locator(".masthead span")).to_have_text("Day 1 is over")
    expect(desk.get_by_role("link", name="Print the slip")).to_be_visible()

    press(desk, "Open day 2")
    desk.get_by_role("checkbox", name="Mia").check()
    press(desk, "Open day 2")
    expect(dad.locator(".goal")).to_contain_text("marked as away")
    press(desk, "Dad")
    expect(dad.locator("#act-mine")).to_be_enabled()
    press(desk.locator("form", has_text="Zed has 5 energy"), "7")
    expect(desk.locator("main")).to_contain_text("Nobody needs one.")
    assert game.value("SELECT energy FROM character_sheets WHERE name = 'Zed'") == 8


def test_files_are_downloaded(game, playing):
    desk = playing.gamemaster()

    def download(page, button, choice=None):
        go(desk, "Files")
        desk.get_by_role("link", name=page).first.click()
        if choice:
            desk.get_by_role("radio", name=choice).check()
        with desk.expect_download() as started:
            press(desk, button)
        return started.value

    log = download("Export", "Export", "events")
    assert log.suggested_filename == "campaign.jsonl"
    assert len([json.loads(it) for it in log.path().read_text().splitlines()]) >= game.entries
    sheet = download("Get a spreadsheet", "Template", "roster")
    assert sheet.suggested_filename == "roster.xlsx"
    with zipfile.ZipFile(download("Download the pages", "Report").path()) as pages:
        assert "Mia" in pages.read("index.html").decode()


def test_the_bar_shows_a_sentences_reading_and_asks_for_what_it_lacks(game, playing):
    desk = playing.gamemaster()
    bar = desk.locator("#command-bar")
    bar.get_by_label("A command").fill("Mia mined twelve bricks")
    expect(desk.locator("#hint")).to_have_text('Reads as: mine Zed "12 brick"')
    bar.get_by_label("A command").fill("Mia mined 15")
    press(bar, "Go")
    bar.get_by_label("15 of what?").fill("briks")
    press(bar, "Answer")
    expect(bar).to_contain_text("Did you mean brick?")
    press(bar, "Yes")
    expect(desk.locator("#recent")).to_contain_text("Zed mined 15 brick.")


def test_fixing_opens_the_entrys_form_filled_in(game, playing):
    game.play('trade Zed Bo --gives tool --gets "40 money"\nrename Zed Zorro')
    desk = playing.gamemaster()
    desk.get_by_label("Fix entry 12").click()
    expect(desk.get_by_label("Gives")).to_have_value("tool")
    desk.get_by_label("Gets").fill("30 money")
    press(desk, "See what changes")
    expect(desk.locator(".reply")).to_contain_text("Zorro hands Bo 10 money")
    press(desk, "Record this")
    expect(desk.locator("#recent")).to_contain_text("Fixed entry 12")
    assert game.owns("Bo")["money"] == 170


def test_the_desk_guides_a_fight(game, playing):
    game.play("attack Zed Bo --rolls 1,1,2")
    guide = playing.gamemaster().locator("#guides")
    expect(guide).to_contain_text("Bo attacks Zed")
    guide.get_by_label("The dice").fill("6 1 2")
    press(guide, "Roll")
    expect(guide).to_contain_text("Zed attacks Bo")
    assert game.value("SELECT health FROM character_sheets WHERE name = 'Zed'") == 95
    press(guide, "Roll the rest")
    expect(guide).not_to_contain_text("attacks")
