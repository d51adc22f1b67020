"""Two children fight a battle, each on a device of their own."""

import pytest
from playwright.sync_api import expect

from tests.cli.terminal.table.test_guided_turn import EIGHT_AGAINST_TEN, SHOTS, SQUADS
from tests.cli.web.browser.devices import SMALL_PHONE, press, unfold
from tests.cli.web.browser.test_looks import OUT_OF_SIGHT, faults

pytestmark = pytest.mark.browser


@pytest.fixture
def sofa(empty, house):
    empty.play(EIGHT_AGAINST_TEN.format(**SQUADS) + "battle turn --rolls 8,3")
    return empty


def tap(page, unit):
    page.locator("a.unit", has_text=unit).click()


def test_a_shot_is_three_taps_and_a_volley_too(sofa, house):
    mia, leo, screen = (
        house.player("Mia", size=SMALL_PHONE),
        house.player("Leo"),
        house.television(),
    )
    press(mia, "Your go!")
    press(leo, "Battle")
    tap(mia, "Tank")
    found = faults(mia)
    press(mia, "7")
    expect(screen.get_by_role("heading", name="Blues to move")).to_be_visible()

    tap(leo, "Imp 1")
    press(leo, "2")
    tap(mia, "Rex")
    press(mia, "3")
    expect(mia.get_by_text("Blues have yet to move (Imp 2")).to_be_visible()
    press(mia, "Go on")
    expect(mia.locator("#latest")).to_contain_text("Rex moved 3 inches")

    press(mia, "Shoot")
    tap(mia, "Scout 1")
    tap(mia, "Imp 2")
    expect(mia.locator("#odds")).to_contain_text("50% to hit")
    press(mia, "Behind cover")
    expect(mia.locator("#odds")).to_contain_text("30% to hit")
    found += faults(mia)
    press(mia, "8")
    expect(mia.get_by_text("Blues have yet to move")).to_be_visible()
    assert sofa.rows(SHOTS) == []
    press(mia, "Go on")
    expect(screen.locator(".unit", has_text="Imp 2")).to_contain_text("2 of 5")
    assert sofa.rows("SELECT unit, target, roll, cover FROM battle_shots") == [
        ("Scout 1", "Imp 2", 8, True)
    ]

    press(leo, "All 5 of Bots")
    tap(leo, "Guard 2")
    expect(leo.locator("#spread li")).to_have_count(3)
    press(leo, "Roll for me")
    press(leo, "Go on")  # Two of the Scouts have yet to shoot.
    expect(mia.locator("#latest")).to_contain_text("Bots shot at Guard 2")

    tap(mia, "Tank")
    tap(mia, "Bot 5")
    unfold(mia, "We rolled our own dice")
    for dice, roll in zip(mia.locator("#own-dice fieldset").all(), "96", strict=True):
        dice.get_by_label(roll).check()
    found += faults(mia)
    mia.locator("#own-dice button").click()
    expect(mia.locator("#latest")).to_contain_text("2 hits of 2, destroying Bot 5")
    assert found == []
    assert screen.locator(".unit").evaluate_all(OUT_OF_SIGHT) == []
