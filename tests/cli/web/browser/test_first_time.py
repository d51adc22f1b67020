"""A parent and a teacher, with no manual. Every tap is counted, even one that only picks a box to type in."""

import re

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import (
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    TABLET,
    House,
    answer,
    begin,
    press,
    send,
    unfold,
)
from tests.cli.web.serving import serving
from tests.support import PUPILS, register_of

pytestmark = pytest.mark.browser

SECRET = ("moon", "moon", "key")


class Thumb:
    def __init__(self):
        self.taps = 0

    def tap(self, it):
        self.taps += 1
        it.click()

    def press(self, within, name):
        self.taps += 1
        press(within, name)

    def type(self, box, text):
        self.tap(box)
        box.fill(text)


@pytest.fixture
def own():
    """The laptop's addresses on its network."""
    return ["127.0.0.2"]


@pytest.fixture
def laptop(chromium, location, own):
    """Plain `serve`, in an empty folder."""
    with serving(location, own=own, given=None) as api, House(chromium, api) as house:
        house.url = api.url
        yield house


def scan(house, desk, size=PHONE):
    """Open the address that is beside the code."""
    page = house.stranger(size, desk.locator(".address").inner_text())
    expect(page.get_by_role("heading", name="Who are you?")).to_be_visible()
    return page


def give(tablet, pictures):
    for it in pictures:
        tablet.get_by_role("radio", name=it).click()


def sit(tablet, name, pictures):
    press(tablet.locator("#seats"), name)
    tablet.locator("form[data-asking]").wait_for()
    give(tablet, pictures)


def mine_a_tool(thumb, page):
    thumb.tap(page.locator("#act-mine"))
    thumb.tap(page.locator('label:has(bdi:text-is("tool"))'))
    thumb.tap(page.locator(".go button"))


def test_a_parent_reaches_a_childs_first_act_in_fifteen_taps(laptop):
    thumb, desk = Thumb(), laptop.gamemaster(LAPTOP)
    thumb.press(desk, "Start the campaign")
    for n, (name, age) in enumerate([("Mia", "10"), ("Ivy", "6")], 1):
        thumb.type(desk.get_by_label(f"Player {n}'s name"), name)
        thumb.type(desk.get_by_label(f"Player {n}'s age"), age)
    thumb.press(desk, "Start playing")
    expect(desk.locator("#week-mining")).to_contain_text("Read aloud")
    thumb.press(desk, "Let phones and tablets join")
    phone = scan(laptop, desk)
    thumb.press(phone, "Ivy")
    thumb.press(desk, "Admit")
    expect(phone.locator("#doing > .acts a")).to_have_text(
        ["Mine", "Convert", "Pay", "Give", "Trade", "Build", "Make"]
    )
    expect(phone.locator("#games a, .group")).to_have_count(0)
    mine_a_tool(thumb, phone)
    thumb.press(desk, "Accept")
    expect(phone.locator("#belongings")).to_contain_text("1 tool")
    assert thumb.taps == 13

    desk.goto("/course")
    press(desk.locator("#debt"), "Open it")
    expect(phone.locator("#act-borrow")).to_be_visible()
    expect(phone.locator("#latest")).to_contain_text("Borrowing and lending")


def test_a_family_with_one_laptop_plays_on_it(laptop):
    thumb, desk = Thumb(), laptop.gamemaster(LAPTOP)
    thumb.press(desk, "Start the campaign")
    thumb.type(desk.get_by_label("Player 1's name"), "Ivy")
    thumb.type(desk.get_by_label("Player 1's age"), "6")
    thumb.press(desk, "Start playing")
    thumb.press(desk, "Play on this computer")
    mine_a_tool(thumb, desk)
    thumb.press(desk, "My desk")
    thumb.press(desk, "Accept")
    expect(desk.locator("#recent li").first).to_contain_text("Ivy mined 1 tool")
    assert thumb.taps == 10


def test_a_teacher_has_24_pupils_playing_in_25_taps(laptop, tmp_path):
    thumb, desk = Thumb(), laptop.gamemaster(LAPTOP)
    thumb.tap(desk.get_by_role("radio", name="Club"))
    thumb.press(desk, "Start the campaign")
    desk.get_by_label("A spreadsheet").set_input_files(register_of(tmp_path, PUPILS[:24]))
    thumb.taps += 2  # To open the file chooser, and the file.
    thumb.press(desk, "Import it")
    expect(desk.locator("#roster .reply")).to_contain_text("Ada, aged")
    thumb.press(desk, "Record this")
    expect(desk.locator("#so-far li")).to_have_count(24)
    thumb.press(desk, "Start playing")
    thumb.press(desk, "Let phones and tablets join")
    tablets = [scan(laptop, desk, TABLET) for _ in range(8)]
    for it in tablets:
        thumb.press(it, "This is a shared tablet")
    thumb.press(desk, "Admit all 8")
    assert thumb.taps == 17

    for n, name in enumerate(PUPILS[:24]):
        tablet = tablets[n % 8]
        sit(tablet, name, SECRET * 2)
        mine_a_tool(Thumb(), tablet)
        expect(tablet.locator("#belongings")).to_contain_text("1 tool")
        press(tablet, "I'm done")
    mined = laptop.api.report("sql \"SELECT 1 FROM entries WHERE summary LIKE '%mined 1 tool%'\"")
    assert len(mined["tables"][0]["rows"]) == 24


def test_a_forgotten_secret_is_reset_and_an_idle_tablet_is_handed_on(playing):
    playing.play("rules set secrets on")
    desk, tablet = playing.gamemaster(), playing.stranger(TABLET)
    tablet.clock.install()
    press(tablet, "This is a shared tablet")
    press(desk, "Admit")
    sit(tablet, "Mia", SECRET * 2)
    expect(tablet.get_by_role("heading", name="Zed")).to_be_visible()
    tablet.locator("html[data-ready]").wait_for()
    tablet.clock.fast_forward("02:05")

    sit(tablet, "Mia", ("star",) * 3)
    expect(tablet.locator(".trouble")).to_contain_text("not your pictures")
    press(tablet, "I forgot")
    press(desk, "Reset it")
    expect(tablet.locator("legend:visible")).to_contain_text("Choose 3 secret pictures")
    give(tablet, ("star",) * 6)
    begin(tablet, "Pay")
    answer(tablet, "How much?", 5)
    send(tablet)
    expect(tablet.locator("#latest")).to_contain_text("5")


def test_after_a_change_of_address_each_child_taps_once_and_the_gamemaster_once(game, laptop, own):
    desk = laptop.gamemaster(LAPTOP)
    press(desk, "Let phones and tablets join")
    phones = {name: scan(laptop, desk) for name in ("Mia", "Dad")}
    for name, it in phones.items():
        press(it, name)
    press(desk, "Admit all 2")
    expect(phones["Mia"].get_by_role("heading", name="Zed")).to_be_visible()

    own[:] = ["127.0.0.3"]
    expect(desk.locator(".joining")).to_contain_text("address has changed")
    expect(desk.locator(".address")).to_contain_text("127.0.0.3")
    for name, it in phones.items():
        it.goto(desk.locator(".address").inner_text())
        press(it, name)
    press(desk, "Admit all 2")
    expect(phones["Dad"].get_by_role("heading", name="Bo", exact=True)).to_be_visible()
    desk.goto("/devices")
    expect(desk.locator("#devices > li", has_text=re.compile(": (Mia|Dad)"))).to_have_count(2)


def test_24_requests_fit_one_screen_and_are_accepted_with_one_tap(empty, house):
    names = PUPILS[:24]
    empty.play("planet add Terra\n" + "".join(f"player add {it} --age 9\n" for it in names))
    empty.play('character everyone\nday open\nadjust everyone --add "tool, 9 brick" --reason kit')
    acts = [
        "mine {0} 20 money",
        'build {0} Hut{0} --from "2 brick"',
        "entity add Co{0} --executive {0}",
    ]
    for n, name in enumerate(names):
        with house.api.admit(name) as pupil:
            pupil.ask(acts[n % 3].format(name))
    desk = house.gamemaster(PHONE)
    expect(desk.locator("#waiting .lines li:visible")).to_have_count(24)
    assert desk.locator("#waiting").bounding_box()["height"] <= PHONE[1] - 100
    unfold(desk, "Build (8)")
    press(desk.locator("li.request", has_text=f"Hut{names[1]}"), "Accept")
    press(desk, "Accept all 23")
    expect(desk.locator("#waiting")).to_contain_text("Nothing is waiting")


def test_the_register_is_taken_by_tapping_who_is_here(family, house):
    desk = house.gamemaster(PHONE)
    press(desk, "Day")
    desk.get_by_role("checkbox", name="Mia").check()
    press(desk, "Open day 1")
    expect(desk.locator("#arrive button")).to_have_text(["Dad"])
    press(desk, "Dad")
    expect(desk.locator("#arrive")).to_have_count(0)
    assert family.rows("SELECT summary FROM entries WHERE day = 1 ORDER BY entry") == [
        ("Day 1 is open, without Dad.",),
        ("Dad has arrived.",),
    ]


def test_five_tabs_are_one_row_and_find_leads_to_a_rule_that_is_then_changed(playing):
    desk = playing.gamemaster(SMALL_PHONE)
    tabs = desk.get_by_role("navigation", name="The gamemaster's pages").get_by_role("link").all()
    assert len(tabs) == 5 and len({it.bounding_box()["y"] for it in tabs}) == 1
    desk.get_by_label("Find anything").fill("late fee")
    press(desk, "Find")
    desk.locator("#found a").first.click()
    desk.get_by_label("Percent of the principal added for a missed day").fill("2")
    press(desk, "Save the changes")
    expect(desk.locator("#toast")).to_contain_text("loan_late_fee is 2")
    expect(desk.get_by_label("added for a missed day")).to_have_value("2")


def test_a_namesake_is_asked_about_and_the_newcomer_gets_the_kit_that_the_rest_had(
    empty, house, tmp_path
):
    desk, file = house.gamemaster(PHONE), tmp_path / "class.csv"

    def upload(text):
        file.write_text(f"Name,Age\nMia Jones,9\nSam Okafor,8\n{text}")
        desk.get_by_label("A spreadsheet").set_input_files(file)
        press(desk, "Import it")

    press(desk, "Players")
    upload("")
    press(desk, "Record this")
    desk.get_by_label("What is in it?").fill("tool, 7 money")
    press(desk, "Hand it out")
    expect(desk.locator("#kit-had")).to_contain_text("7 money")
    upload("Mia Khan,9")
    press(desk, "Mia J, 9 (row 2)")
    press(desk, "Record this")
    expect(desk.locator("#so-far li")).to_have_text(["Mia J", "Mia K", "Sam"])
    press(desk, "Start playing")
    expect(desk.locator(".masthead")).to_contain_text("Day 1")
    assert [empty.owns(it) for it in ("Mia J", "Mia K", "Sam")] == [{"tool": 1, "money": 7}] * 3
