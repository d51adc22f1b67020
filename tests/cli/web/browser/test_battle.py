"""Two children fight a battle, each on a device of their own."""

import pytest
from playwright.sync_api import expect

from tests.cli.terminal.table.test_guided_turn import EIGHT_AGAINST_TEN, SHOTS, SQUADS
from tests.cli.web.browser.devices import SMALL_PHONE, answer, press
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
    press(mia, "9")
    expect(mia.locator("#next-die")).to_contain_text("2 of 2")
    found += faults(mia)
    press(mia, "6")
    expect(mia.locator("#latest")).to_contain_text("2 hits of 2, destroying Bot 5")
    assert found == []
    assert screen.locator(".unit").evaluate_all(OUT_OF_SIGHT) == []


FIVE_AGAINST_SEVEN = """
    player add Mia --age 10
    player add Leo --age 7
    catalogue man Trooper --move 6 --hp 50 --cost 5
    catalogue weapon Zapper --to-hit 6 --damage 3 --cost 2 --range 18
    catalogue skill Hardy --cost 2 --hp 7
    army add Reds --player Mia
    army add Blues --player Leo
    army man Reds Scout --type Trooper --weapon Zapper --count 4 --squad Scouts
    army man Reds Rex --type Trooper --weapon Zapper
    army man Blues Bot --type Trooper --weapon Zapper --count 4 --squad Bots
    army man Blues Imp --type Trooper --weapon Zapper --count 3 --squad Imps
"""


def test_both_roll_for_turn_1_and_a_turn_of_5_against_7_is_12_taps(empty, house):
    empty.play(FIVE_AGAINST_SEVEN + "battle start Sofa Reds Blues")
    mia, leo, taps = house.player("Mia", size=SMALL_PHONE), house.player("Leo"), []
    for it in (mia, leo):
        press(it, "Battle")
    for it in (mia, leo):  # The other's offer may lie over the button by then.
        it.get_by_role("button", name="Roll for turn 1").dispatch_event("click")
    for it in (mia, leo):
        expect(it.locator("#offers")).to_contain_text("Start turn 1 of Sofa.")
    press(leo, "Yes")
    expect(mia.locator("#offers")).to_have_text("")
    taps += ["roll", "yes"]
    for it in (mia, leo):
        taps.append(press(it, "We have moved"))
    initiative = empty.value("SELECT summary FROM entries WHERE command LIKE 'battle turn%'")
    first, second = (mia, leo) if "Reds have" in initiative else (leo, mia)
    for it in (first, second) * 2:
        expect(it.locator("#step")).to_contain_text("tap the target")
        taps += [tap(it, "Bot 1" if it is mia else "Rex"), press(it, "Roll for me")]
        expect(it.locator("#odds")).to_have_count(0)
    expect(mia.get_by_role("button", name="Roll for turn 2")).to_be_visible()
    assert (len(taps), empty.value("SELECT turns FROM battles"), len(empty.rows(SHOTS))) == (
        12,
        1,
        12,
    )


def test_a_survivor_is_promoted_and_his_skill_works_in_a_second_army(empty, house):
    empty.play(
        FIVE_AGAINST_SEVEN
        + """
        army add Greens --player Mia
        battle record Ford Reds Blues --winner Reds --kills Rex=2 --lost "Bot 1" --lost "Bot 2"
        rules set approval none
    """
    )
    mia, leo = house.player("Mia", size=SMALL_PHONE), house.player("Leo")
    press(mia, "Battle")
    found = faults(mia)
    press(mia, "Promote Rex: 2 points to spend")
    answer(mia, "Skills", "Hardy")
    answer(mia, "Plunder", "Zapper")
    found += faults(mia)
    press(mia, "Promote him")
    press(mia, "Move Rex to another army")
    press(mia, "Move him")
    press(mia, "Finished")
    expect(mia.locator("#sending")).to_have_count(0)
    assert empty.rows("SELECT army, skills, plunder FROM veterans") == [
        ("Greens", "Hardy", "Zapper")
    ]
    empty.play("battle start Hill Greens Blues")
    press(leo, "Battle")
    expect(leo.locator(".unit", has_text="Rex")).to_contain_text("veteran, Hardy57 of 57")
    assert found + faults(leo) == []
