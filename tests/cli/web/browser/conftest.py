import pytest

from tests.cli.web.browser.devices import OPTIONS, House
from tests.cli.web.chromium import launched
from tests.cli.web.serving import serving


@pytest.fixture(scope="module")
def chromium():
    """One for each module, since no other Playwright can start in a thread while this one runs."""
    with launched(*OPTIONS) as browser:
        yield browser


@pytest.fixture
def house(chromium, location):
    """A table that is being served. No page may log an error or break the security policy."""
    with serving(location) as api, House(chromium, api) as house:
        yield house


@pytest.fixture
def playing(game, house):
    """The same, on the family's first day."""
    return house
