"""A device that can reach the table's name keeps its place when the laptop's address changes."""

import re

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import OPTIONS, House, press
from tests.cli.web.chromium import launched
from tests.cli.web.serving import serving

pytestmark = pytest.mark.browser


def test_a_phone_moves_to_the_name_and_need_not_join_again(game):
    own = ["127.0.0.2"]
    options = [it.replace("=MAP", "=MAP *.local 127.0.0.1, MAP") for it in OPTIONS]
    with (
        launched(*options) as browser,
        serving(game.location, own=own, given=None) as api,
        House(browser, api) as house,
    ):
        house.url = api.url
        desk = house.gamemaster()
        press(desk, "Let phones and tablets join")
        phone = house.stranger(path=desk.locator(".address").inner_text())
        phone.wait_for_url(re.compile(r"http://bricks-\w+\.local:"))
        press(phone, "Mia")
        press(desk, "Admit")
        expect(phone.get_by_role("heading", name="Zed")).to_be_visible()

        own[:] = ["127.0.0.3"]
        desk.goto("/devices")
        expect(desk.locator(".address")).to_contain_text("127.0.0.3")
        phone.goto(desk.locator(".address").inner_text())
        expect(phone.get_by_role("heading", name="Zed")).to_be_visible()
