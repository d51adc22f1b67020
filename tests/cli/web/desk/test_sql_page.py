"""The gamemaster's SQL page."""

import threading
import time
from decimal import Decimal

import pytest

from cli.app.general.saved_queries import manual_queries
from cli.web.desk.plots import plot
from ledger.base.answers import Table
from ledger.base.errors import NotUnderstoodError
from tests.cli.web.serving import Client, serving

ENDLESS = (
    "SELECT count(*) FROM range(1000000) a, range(100000000) b WHERE hash(a.range + b.range) = 1"
)


@pytest.mark.slow
def test_each_of_the_manuals_queries_runs_and_is_offered(demo_table):
    offered = demo_table.get("/sql").text
    assert len(manual_queries()) >= 13
    for title, query in manual_queries().items():
        assert title.split("'")[0] in offered
        assert demo_table.post("/sql", data={"q": query}).status_code == 200
        assert demo_table.post("/sql", data={"q": query, "show": "chart"}).status_code in (200, 400)
    assert "owner_kind" in offered


def test_a_result_is_text_with_links_and_its_csv_is_guarded(devices):
    query = {"q": "SELECT 3 AS entry, '<i>x</i>' AS \"<b>\", '=1+1' AS f, 'Łucja' AS name"}
    shown = devices.gamemaster.post("/sql", data=query).text
    assert '<a href="/entries/3">3</a>' in shown
    assert "<i>" not in shown
    assert "<b>" not in shown
    saved = devices.gamemaster.post("/sql", data=query | {"show": "csv"})
    assert saved.content == "entry,<b>,f,name\n3,<i>x</i>,'=1+1,Łucja\n".encode("utf-8-sig")


@pytest.mark.parametrize("query", ["", "DELETE FROM entries", "FROM 'log.csv'", "SELECT nope"])
def test_a_query_that_cannot_run_is_explained(devices, query):
    response = devices.gamemaster.post("/sql", data={"q": query})
    assert response.status_code == 400
    assert 'class="trouble"' in response.text


def test_a_running_query_holds_up_no_entry_and_can_be_stopped(game, devices):
    gamemaster, replies = devices.gamemaster, []
    with Client(gamemaster.url, gamemaster.token) as tab:
        running = threading.Thread(
            target=lambda: replies.append(tab.post("/sql", data={"q": ENDLESS}))
        )
        running.start()
        time.sleep(1)
        gamemaster.record("mine Zed 1 brick")
        working = devices.mia.get("/why?book=goods&of=Zed&item=brick", follow_redirects=True)
        assert "1 came in" in working.text
        assert not replies
        while running.is_alive():
            gamemaster.post("/sql/stop")
            running.join(0.2)
    assert "The query was stopped." in replies[0].text


def test_saved_queries_outlast_the_server_and_are_no_entries(game):
    seal = game.campaign.seal
    with serving(game.location, game.services) as gamemaster:
        for name, query in (
            ("Mine <1>", "SELECT 1"),
            ("Mine <1>", "SELECT 22"),
            ("Gone", "SELECT 3"),
        ):
            assert (
                gamemaster.post(
                    "/sql/save", data={"name": name, "q": query, "sure": "yes"}
                ).status_code
                == 200
            )
        gamemaster.post("/sql/remove", data={"name": "Gone"})
        assert gamemaster.post("/sql/save", data={"q": "SELECT 4"}).status_code == 400
    with serving(game.location, game.services) as gamemaster:
        shown = gamemaster.get("/sql").text
    assert shown.count(">Mine &lt;1&gt;</a>") == 1
    assert "q=SELECT+22&" in shown
    assert "Gone" not in shown
    assert game.campaign.seal == seal


def test_a_result_by_day_is_lines_and_any_other_is_bars():
    long = plot(
        Table(("day", "player", "score"), [(2, "Mia", 4.5), (1, "Mia", 3), (1, "Dad", None)])
    )
    assert long.points == [(1, "Mia", 3), (2, "Mia", Decimal("4.5"))]
    wide = plot(Table(("day", "Mia", "Dad"), [(1, 2, 1)]))
    assert wide.points == [(1, "Dad", 1), (1, "Mia", 2)]
    bars = plot(Table(("who", "worth"), [("Zed", 30), ("Bo", -10), ("Kit", float("nan"))])).bars
    assert bars == [("Zed", 30, 25, 75), ("Bo", -10, 0, 25)]
    twice_a_day = plot(Table(("day", "who", "n"), [(1, "Zed", 1), (1, "Zed", 2)]))
    assert [it.value for it in twice_a_day.bars] == [1, 2]
    with pytest.raises(NotUnderstoodError, match="numbers"):
        plot(Table(("who", "alive"), [("Zed", True)]))
