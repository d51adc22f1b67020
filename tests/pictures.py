"""Take the guide's pictures. Run `python -m tests.pictures` after a change to the screens that they show."""

import base64
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.reference import ROOT  # isort: skip

from brickledger import Campaign
from tests.cli.web.browser.devices import OPTIONS, TELEVISION, House, answer, begin, press, send
from tests.cli.web.chromium import launched
from tests.cli.web.serving import serving
from tests.support import PUPILS

PHONE = (390, 740)


class Album:
    def __init__(self, browser):
        self.browser, self.shots = browser, []

    def take(self, page, path=None, top=None):
        if path:
            page.goto(path)
        page.wait_for_timeout(1000)
        page.evaluate("document.querySelector('#toast').replaceChildren()")
        page.evaluate(
            "it => it ? document.querySelector(it).scrollIntoView() : scrollTo(0, 0)", top
        )
        self.shots.append(base64.b64encode(page.screenshot()).decode())

    def keep(self, name):
        """Set what has been taken side by side."""
        page = self.browser.new_page()
        style = f"height: {PHONE[1]}px; border: 1px solid #999"
        images = "".join(
            f'<img style="{style}" src="data:image/png;base64,{it}">' for it in self.shots
        )
        page.set_content(
            f'<div style="display: flex; gap: 16px; width: max-content">{images}</div>'
        )
        page.locator("div").screenshot(path=ROOT / f"docs/pictures/{name}.png")
        page.close()
        self.shots = []

    @contextmanager
    def table(self, folder):
        with (
            serving(folder, own=["127.0.0.2"], given=None) as api,
            House(self.browser, api) as house,
        ):
            house.url = api.url
            yield house


def family(album, house):
    desk = house.gamemaster(PHONE)
    album.take(desk)
    press(desk, "Start the campaign")
    for n, row in enumerate([("Mia", "10", "Zed"), ("Ivy", "6", "Pip"), ("Dad", "41", "Bo")], 1):
        for box, text in zip(("name", "age", "character"), row, strict=True):
            desk.get_by_label(f"Player {n}'s {box}").fill(text)
    album.take(desk)
    press(desk, "Start playing")
    desk.locator(".joining").wait_for()
    album.take(desk, top=".joining")
    album.keep("start")

    house.play("mine Zed tool\nmine Zed 60 money, 14 brick")
    mia = house.player("Mia", size=PHONE)
    album.take(mia)
    begin(mia, "Mine")
    answer(mia, "What did you dig up?", "wheel", 2)
    album.take(mia)
    send(mia)
    album.take(desk, "/")
    album.keep("card")

    press(desk, "Accept")
    house.play("settle\nchapter open")
    album.take(desk, "/course")
    album.take(desk, "/", top="#week-debt")
    house.play("chapter open all\nday open\nlend Zed Bo 50\nsettle\nday open\nsettle\nday open")
    album.take(mia, top="#doing")
    album.keep("course")

    dad = house.player("Dad", size=PHONE)
    album.take(dad, "/why?book=debt&of=L1")
    press(dad, "That's not right")
    album.take(dad)
    house.play('dispute open Dad "I only borrowed 40" --figure "debt, L1"')
    album.take(desk, "/disputes/D1")
    album.keep("argument")

    album.take(desk, "/rules?rule=loan_interest", top="#rules-debt")
    begin(mia, "Invent a weapon")
    mia.get_by_label("What is it called?").fill("slingshot")
    answer(mia, "What does it look like?", "bow")
    answer(mia, "How strong is it?", "D8")
    album.take(mia)
    album.keep("universe")


def club(album, house):
    tablet, desk = house.stranger(PHONE), house.gamemaster(PHONE)
    press(tablet, "This is a shared tablet")
    press(desk, "Admit")
    tablet.locator("#seats").wait_for()
    album.take(tablet)
    press(tablet, "Ada")
    tablet.get_by_role("radio", name="moon").click()
    album.take(tablet)
    house.play("rules set approval attested")
    acts = ["mine {0} 20 money", "mine {0} 6 brick", 'build {0} "{0}\'s hut" --from "8 brick"']
    for n, name in enumerate(PUPILS[:24]):
        house.api.admit(name).ask(acts[n % 3].format(name))
    album.take(desk, "/", top=".halves")
    album.keep("club")


def sample(album, house):
    house.play("day open")
    house.api.admit("Ivy").ask("mine Pip 20 money")
    album.take(house.player("Mia", size=PHONE))
    album.take(house.gamemaster(PHONE))
    album.take(house.television((PHONE[1] * TELEVISION[0] // TELEVISION[1], PHONE[1])))
    album.keep("live-table")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, launched(*OPTIONS) as browser:
        os.environ["BRICKLEDGER_DATA"] = scratch
        album, folder = Album(browser), Path(scratch)
        with album.table(folder / "family") as house:
            family(album, house)
        with Campaign.create(folder / "club", name="Brick Club", rulebook="club") as campaign:
            campaign.run(
                "planet add Home\n" + "".join(f"player add {it} --age 9\n" for it in PUPILS)
            )
            campaign.run(
                'character everyone\nday open\nadjust everyone --add "tool, 9 brick" --reason kit'
            )
        with album.table(folder / "club") as house:
            club(album, house)
        Campaign.demo(folder / "sample").close()
        with album.table(folder / "sample") as house:
            sample(album, house)
