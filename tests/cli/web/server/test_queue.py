"""A request that needs only the asker's earlier ones waits behind them."""

import pytest


@pytest.fixture
def queued(devices):
    """Kit has no tool. Sam asks for one, and then to mine with it."""
    return devices.sam.ask("mine Kit tool"), devices.sam.ask("mine Kit 5 brick")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_both_are_recorded_in_order_whichever_is_accepted_first(game, devices, queued, order):
    for n in order:
        devices.gamemaster.answer("accept", devices.sam.look_at(queued[n]))
    assert [devices.sam.look_at(it)["entry"] for it in queued] == [15, 16]
    assert game.owns("Kit") == {"money": 50, "tool": 1, "brick": 5}


def test_it_is_refused_once_what_it_needed_is_declined(game, devices, queued):
    devices.gamemaster.answer("decline", queued[0])
    ended = devices.sam.look_at(queued[1])
    assert ended["status"] == "refused"
    assert "no tool" in ended["outcome"]
    assert game.entries == 14


def test_it_does_not_wait_for_what_cannot_help(devices):
    devices.sam.ask("mine Kit tool")
    devices.sam.ask("pay Kit Bo 51", status=409)


def test_it_does_not_wait_for_anothers_request(game, devices):
    devices.dad.ask("lend Bo Kit 10")
    devices.sam.ask("pay Kit Zed 55", status=409)


def test_settling_first_says_what_would_lapse(devices, queued):
    for shown in (
        devices.gamemaster.get("/settle"),
        devices.gamemaster.post("/do", data={"line": "settle"}),
    ):
        assert shown.text.count("request will lapse") == 2
    assert devices.sam.look_at(queued[0])["status"] == "waiting"
