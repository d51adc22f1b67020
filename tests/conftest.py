import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
from attrs import evolve
from hypothesis import HealthCheck, settings

from brickledger import Campaign
from cli.app.wiring import LOCAL
from ledger.base.answers import Table
from ledger.store.log import EMPTY
from ledger.store.sqlite import create_log
from projections.database.catalogue import create_tables, views_version
from projections.database.files import OFFLINE, VIEWS_FILE
from projections.database.loader import catch_up, position
from projections.database.sandbox import answer
from projections.database.views import Views
from tests.stores import postgres_url
from tests.support import FAMILY, Game

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs what Windows lacks, so is skipped there")
    # Tests type paths without quotes, and on Windows a user's name often has a space in it.
    if sys.platform == "win32" and " " in str(Path.home()) and not config.option.basetemp:
        config.option.basetemp = Path(os.environ["PUBLIC"], "brickledger-tests")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs Linux or macOS")


@pytest.fixture(scope="session", autouse=True)
def _data_folder(tmp_path_factory):
    """Not even a fixture that tests share may leave a backup in the user's own."""
    os.environ["BRICKLEDGER_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("BRICKLEDGER_TRACEBACK", "1")  # A crash must not pass for a refusal.
    monkeypatch.setenv("BRICKLEDGER_DATA", str(tmp_path / "data"))
    for name in ("BRICKLEDGER_CAMPAIGN", "COLUMNS", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def blank_views(tmp_path_factory):
    """The views with nothing loaded. Copying them is much quicker than making them in each test."""
    file = tmp_path_factory.mktemp("views") / VIEWS_FILE
    with duckdb.connect(file, config=OFFLINE) as db:
        catch_up(db, create_log(None))
    return file


class ViewsInMemory(Views):
    def own_query(self, query, seconds, stop):
        return Table(*answer(self.db, query), rounded=False)


@pytest.fixture(scope="session")
def in_memory():
    """Services that answer reports by the same loader and views, but with no file and no worker.

    Tests of what the views say, and not of how they are kept or guarded, give these as `services`.
    """

    def views(store, work, moment, progress):
        with closing(database.cursor()) as db:
            if not store.log.holds(position(db)):  # Left to itself, it would remake the views too.
                create_tables(db)
                db.execute("INSERT INTO raw.position VALUES (?, ?, ?)", [views_version(), *EMPTY])
            catch_up(db, store.log, progress=progress)
            return work(ViewsInMemory(db, store, moment))

    with duckdb.connect(config=OFFLINE) as database:
        catch_up(database, create_log(None))
        yield evolve(LOCAL, views=views)


@pytest.fixture
def services():
    return LOCAL


@pytest.fixture
def location(tmp_path):
    return tmp_path / "campaign"


@pytest.fixture(params=["sqlite", "postgres"])
def either_store(request, tmp_path):
    """A module that returns this as its `location` runs on both stores."""
    return tmp_path / "campaign" if request.param == "sqlite" else postgres_url()


@pytest.fixture
def empty(location, blank_views, services):
    """A campaign with only `init`."""
    game = Game(location, services=services)
    shutil.copy(blank_views, game.campaign._store.cache_file(VIEWS_FILE))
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


@pytest.fixture
def town(game):
    """The family on day 1, with Leo (7), whose Rex has only a tool, and Town, which Bo runs."""
    game.play("""
        player add Leo --age 7
        character add Rex --player Leo
        mine Rex tool
        entity add Town --executive Bo
    """)
    return game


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
