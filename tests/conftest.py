import os

import pytest
from hypothesis import HealthCheck, settings

from cli.campaign import Campaign
from tests.support import FAMILY, Game

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ("BRICKLEDGER_CAMPAIGN", "COLUMNS", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def empty(tmp_path):
    """A campaign with only `init`."""
    game = Game(tmp_path / "campaign")
    yield game
    game.campaign.close()


@pytest.fixture
def family(empty):
    """Mia (10) plays Zed and Dad (41) plays Bo, on Terra. No day is open. The next entry is 7."""
    empty.play(FAMILY)
    return empty


@pytest.fixture
def game(family):
    """The family on day 1, each character with a tool and 200 money. The next entry is 12."""
    family.play("""
        day open
        mine Zed tool
        mine Bo tool
        mine Zed 200 money
        mine Bo 200 money
    """)
    return family


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The sample campaign, shared by all tests, so record nothing in it."""
    folder = tmp_path_factory.mktemp("demo") / "campaign"
    with Campaign.demo(folder) as campaign:
        yield Game(folder, campaign)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, everything that a test needs has been installed, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("BRICKLEDGER_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped where nothing may be: {report.longrepr}"
    return report
