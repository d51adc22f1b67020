"""A child builds an army on a phone, and the gamemaster approves it with one tap."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import SMALL_PHONE, answer, press
from tests.cli.web.browser.test_looks import faults, tour

pytestmark = pytest.mark.browser


def test_a_child_builds_an_army_and_the_gamemaster_approves_it_once(game, playing):
    phone, desk = playing.player("Mia"), playing.gamemaster()
    press(phone, "Armies")
    phone.get_by_label("The army's name").fill("Reds")
    press(phone, "Start")
    phone.locator("#limits").click()
    answer(phone, "Most points for the army", 50)
    press(phone, "Set the limits")

    press(phone, "Men")
    answer(phone, "How many?", 5)
    answer(phone, "What type?", "Fighting Man")
    answer(phone, "Weapons", "Sword")
    answer(phone, "In a squad?", "Alpha")
    expect(phone.locator(".quote")).to_contain_text("30 of 50 points (+30)")
    press(phone, "Add")
    press(phone, "Another like Soldier 5")
    total = phone.locator("#total")
    expect(total).to_contain_text("36 of 50 points")
    press(phone, "Equip all")
    answer(phone, "Weapons for each", "Rifle")
    press(phone, "Equip them")
    expect(total).to_contain_text("10 too many")
    press(phone, "Undo")
    expect(total).to_contain_text("14 left")

    press(phone, "Vehicle")
    answer(phone, "Inches on land?", 0)
    answer(phone, "How many structure points?", 30)
    answer(phone, "Is it pulled?", "Horse")
    expect(phone.locator(".quote")).to_contain_text("30 SP is a lot for 1 mount")
    answer(phone, "How many structure points?", 5)
    press(phone, "Add")
    press(phone, "Finished")
    expect(phone.locator("#waiting")).to_contain_text("Waiting for the gamemaster")

    expect(desk.locator("#waiting")).to_contain_text("Reds: 7 units, 47 of 50 points")
    press(desk, "Accept")
    with phone.expect_download() as download:
        press(phone, "Spreadsheet")
    assert download.value.suggested_filename == "Reds.xlsx"
    assert game.rows("SELECT army, units, cost, budget, entry FROM armies") == [
        ("Reds", 7, 47, 50, 12)
    ]


def test_the_builders_pages_suit_a_small_phone(playing):
    playing.play("""
        army add Reds --player Mia
        army limits Reds --budget 50
        army man Reds Guard --type Man --equipment Scope,Scope --count 3 --squad Watch
        army vehicle Reds Cart --sp 50 --mount Horse --weapon Cannon
    """)
    phone, army = playing.player("Mia", "Dad", size=SMALL_PHONE), "/armies/12:1"
    phone.goto(army)
    press(phone, "Copy Watch")
    expect(phone.locator("#undo")).to_be_visible()
    found = faults(phone)
    found += tour(phone, ["/armies", f"{army}/vehicle?unit=Cart", f"{army}/print"])
    forms = (
        "man?unit=Guard+1&unit=Guard+2",
        "building",
        "kit?squad=Watch",
        "squad",
        "limits",
        "copy",
    )
    assert found + tour(phone, [f"{army}/{it}" for it in forms], with_axe=False) == []
