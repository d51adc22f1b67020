"""A child's invention travels to another family's table."""

import pytest
from playwright.sync_api import expect

from brickledger import Campaign
from tests.cli.web.browser.devices import SMALL_PHONE, answer, begin, press, send
from tests.cli.web.browser.test_looks import faults

pytestmark = pytest.mark.browser


def test_a_unicorn_invented_on_a_phone_fights_in_another_familys_campaign(game, playing, tmp_path):
    mia, desk = playing.player("Mia", size=SMALL_PHONE), playing.gamemaster()
    begin(mia, "Invent an animal")
    mia.get_by_label("What is one called?").fill("unicorn")
    answer(mia, "What does it look like?", "horn")
    answer(mia, "How strong is it?", "D12")
    answer(mia, "Where does it live?", "Land")
    mia.get_by_label("It starts fights").check()
    for page in (mia, desk):
        expect(page.locator("main")).to_contain_text("It beats a crocodile (D10) 13 times in 24.")
        if page is mia:
            assert faults(mia) == []
            send(mia)
    press(desk, "Accept")
    expect(mia.locator("#latest")).to_contain_text("Mia invented it.")
    desk.goto("/forms/rulebook-export")
    with desk.expect_download() as download:
        desk.locator("main form button:not([type=button])").first.click()
    download.value.save_as(file := tmp_path / "theirs.toml")
    with Campaign.create(tmp_path / "second", rulebook=file) as second:
        second.run("""
            planet add Home
            player add Ann --age 9
            character add Ada --player Ann
            day open
            animal add Sparkle --kind unicorn --player Ann
            attack Sparkle Ada --rolls 12,1
        """)
        assert second.sql("SELECT attack_die, damage FROM attacks").rows[0] == (12, 11)


def test_the_gamemaster_sees_what_a_rulebook_changes_and_starts_a_season(game, playing, tmp_path):
    (file := tmp_path / "theirs.toml").write_text("[pieces]\nlasso = { attack = 6 }")
    desk, mia = playing.gamemaster(), playing.player("Mia")
    desk.goto("/files")
    press(desk, "See what gentle changes")
    expect(desk.locator("#preset-gentle")).to_contain_text("loan_interest is 2")
    assert game.entries == 11
    press(desk, "Record this")
    expect(desk.locator("#preset-gentle")).to_contain_text("was taken up")
    desk.goto("/forms/rulebook-import")
    desk.locator("input[type=file]").set_input_files(file)
    desk.locator("main form button:not([type=button])").first.click()
    expect(desk.locator("main")).to_contain_text("It attacks with a D6")
    press(desk, "Record this")
    expect(desk.locator("main")).to_contain_text("Entry 13")
    game.play("convert Zed 10\nsettle")
    desk.goto("/day")
    desk.get_by_text("Start a new season").click()
    press(desk, "Start the season")
    expect(mia.locator("#latest")).to_contain_text("Mia won season 1.")
    expect(mia.locator("#latest")).not_to_contain_text("You lost")
    mia.goto("/pages/index.html")
    expect(mia.locator("#fame")).to_contain_text("Mia")
