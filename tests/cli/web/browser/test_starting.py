"""From an empty folder to an open day, and how devices come and go."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import PHONE, TELEVISION, begin, go, press, send, unfold
from tests.stores import ROOT

pytestmark = pytest.mark.browser


def start(desk):
    desk.get_by_label("What is it called?").fill("Carpet Galaxy")
    unfold(desk, "House rules")
    unfold(desk, "Mining")
    desk.get_by_label("Conversion cap").fill("50")
    press(desk, "Start the campaign")


def add(desk, step, name):
    desk.get_by_label(f"The {step}'s name").fill(name)
    press(desk, f"Add the {step}")
    expect(desk.locator("#so-far")).to_contain_text(name)


def test_a_campaign_is_started_by_hand_and_set_up_knows_whose_turn_it_is(house):
    desk, phone = house.gamemaster(), house.stranger()
    assert phone.evaluate("isSecureContext") is False
    expect(phone.get_by_role("heading", name="Nearly ready")).to_be_visible()
    start(desk)
    for n, (name, age) in enumerate([("Mia", "10"), ("Sam", "8"), ("Ivy", "6")], 1):
        desk.get_by_label(f"Player {n}'s name").fill(name)
        desk.get_by_label(f"Player {n}'s age").fill(age)
    press(desk, "Add these, and more")
    expect(desk.locator("#so-far li")).to_have_count(3)
    press(desk, "Planets")
    add(desk, "planet", "Terra")
    press(desk, "Characters")
    add(desk, "character", "Zed")
    add(desk, "character", "Kit")
    expect(desk.locator("#so-far li")).to_have_text(["Zed (Mia)", "Kit (Sam)"])
    expect(desk.get_by_label("Whose is it?")).to_have_value("Ivy")
    press(desk, "Day")
    press(desk, "Everyone is here")

    press(desk, "Go to the desk")
    press(phone, "Ivy")
    press(desk, "Admit")
    expect(phone.locator("#latest")).to_have_text("Tap New character to begin.")
    begin(phone, "New character")
    phone.get_by_label("What are they called?").fill("Pip")
    send(phone)
    press(desk, "Accept")
    expect(phone.get_by_role("heading", name="Pip")).to_be_visible()
    expect(phone.locator(".masthead")).to_contain_text("Carpet Galaxy")
    house.api.record('adjust Pip --add "60 money" --reason luck')
    assert "50" in str(house.api.record("convert Pip 60", 409))


def test_a_campaign_is_started_from_a_roster_on_a_phone(house):
    desk = house.gamemaster(PHONE)
    start(desk)
    desk.get_by_label("A spreadsheet").set_input_files(ROOT / "fixtures/spreadsheets/roster.csv")
    press(desk, "Import it")
    press(desk, "Record this")
    expect(desk.locator("#so-far")).to_contain_text("Mia")
    press(desk, "Characters")
    expect(desk.locator("#so-far")).to_contain_text("Zara (Mia)")
    press(desk, "Start playing")
    expect(desk.locator(".masthead")).to_contain_text("Day 1")


def test_a_device_joins_is_shared_and_is_removed(playing):
    desk, tablet = playing.gamemaster(), playing.stranger()
    press(tablet, "Mia")
    expect(desk.locator("#waiting")).to_contain_text(tablet.locator(".code").inner_text())
    press(desk, "Admit")
    expect(tablet.get_by_role("heading", name="Zed")).to_be_visible()

    press(tablet, "Share this device")
    press(tablet, "Dad")
    press(desk, "Admit")
    press(tablet.get_by_role("navigation", name="Who is playing"), "Dad")
    expect(tablet.get_by_role("heading", name="Bo", exact=True)).to_be_visible()

    go(desk, "Devices")
    device = desk.locator("#devices li", has_text="Linux:")
    unfold(device, "Who plays on it")
    device.get_by_label("Dad").uncheck()
    press(device, "Save")
    expect(tablet.get_by_role("heading", name="Zed")).to_be_visible()
    press(device, "Remove")
    press(tablet, "Ask to join")
    expect(tablet.get_by_role("heading", name="Who are you?")).to_be_visible()
    expect(tablet.locator("body")).not_to_contain_text("Zed")


def test_a_stranger_is_turned_away_and_the_television_is_let_in(playing):
    desk, screen = playing.gamemaster(), playing.stranger(TELEVISION)
    press(screen, "I am the gamemaster")
    expect(screen.locator(".code")).to_be_visible()
    press(desk, "Turn away")
    expect(screen.get_by_role("heading", name="Who are you?")).to_be_visible()
    press(screen, "This is the television")
    press(desk, "Admit")
    expect(screen.locator("#standings li")).to_have_count(2)
