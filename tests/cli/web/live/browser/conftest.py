import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.cli.web.live.browser.devices import OPTIONS, House
from tests.cli.web.live.serving import serving


@pytest.fixture(scope="module")
def chromium():
    """One for each module, since no other Playwright can start in a thread while this one runs."""
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OPTIONS)
        yield browser
        browser.close()


@pytest.fixture
def house(chromium, location):
    """A table that is being served. No page may log an error or break the security policy."""
    with serving(location) as api, House(chromium, api) as house:
        yield house


@pytest.fixture
def playing(game, house):
    """The same, on the family's first day."""
    return house
