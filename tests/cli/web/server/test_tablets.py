"""Shared tablets, their secrets, and a club's approvals."""

import re

import httpx
import pytest

from ledger.base.limits import MAX_WRONG_SECRETS
from tests.cli.web.serving import text_of

MIA, DAD = "3:1", "4:1"
SECRET, OTHER = ("moon", "key", "moon"), ("star", "star", "paw")


def joined(gamemaster, **asking):
    device = httpx.Client(base_url=gamemaster.url, trust_env=False)
    device.post("/join", data=asking)
    return device


def admit_all(gamemaster):
    seen = re.findall(r'name="device" value="([^"]+)"', gamemaster.get("/").text)
    gamemaster.post("/devices/admit-all", data={"device": seen})
    return seen


@pytest.fixture
def tablets(devices):
    devices.gamemaster.record("rules set secrets on")
    both = [joined(devices.gamemaster, role="tablet") for _ in range(2)]
    admit_all(devices.gamemaster)
    yield both
    for it in both:
        it.close()


def sit(tablet, who, pictures):
    data = {"who": who, **{f"picture.{n}": it for n, it in enumerate(pictures)}}
    return tablet.post("/seat", data=data).status_code


def pay(tablet, line="pay Zed Kit 1", **more):
    return tablet.post("/api/requests", json={"line": line, **more}).status_code


def test_a_tablet_spends_only_the_money_of_whoever_gave_her_secret(game, tablets):
    first, second = tablets
    assert (pay(first), first.get("/play").status_code) == (403, 303)
    assert sit(first, MIA, SECRET + OTHER) == 400
    assert (sit(first, MIA, SECRET * 2), pay(first)) == (200, 200)
    assert pay(first, "pay Bo Zed 1") == pay(first, "pay Bo Zed 1", player="Dad") == 403
    assert [sit(second, MIA, it) for it in (OTHER, OTHER * 2, ())] == [403] * 3
    assert (sit(second, MIA, SECRET), pay(second), pay(first)) == (200, 200, 403)
    second.post("/seat/leave")
    assert pay(second) == 403
    assert game.money("Zed", "Bo") == [198, 200]


def test_a_device_of_several_players_needs_their_secrets_only_under_the_rule(devices):
    both = devices.gamemaster.admit("Mia", "Dad")
    assert pay(both, player="Mia") == 200
    devices.gamemaster.record("rules set secrets on")
    assert (pay(both, player="Mia"), pay(devices.mia)) == (403, 200)


def test_guessing_is_stopped_and_a_reset_puts_out_whoever_is_in(devices, tablets):
    first, second = tablets
    sit(first, MIA, SECRET * 2)
    guesses = [sit(second, MIA, OTHER) for _ in range(MAX_WRONG_SECRETS)]
    assert [*guesses, sit(second, MIA, SECRET)] == [403] * MAX_WRONG_SECRETS + [429]
    assert first.post("/secrets/reset", data={"who": MIA}).status_code == 403
    devices.gamemaster.post("/secrets/reset", data={"who": MIA})
    assert (pay(first), sit(second, MIA, OTHER * 2)) == (403, 200)


def test_nobody_chooses_a_secret_for_one_who_is_away(game, devices, tablets):
    game.play("settle\nday open --absent Dad")
    assert "Dad" not in text_of(tablets[0].get("/").text)
    assert sit(tablets[0], DAD, SECRET * 2) == 404


def test_one_tap_admits_no_gamemaster_and_neither_of_two_who_give_one_name(devices):
    asking = [{"player": "Mia"}, {"player": "Mia"}, {"role": "gamemaster"}]
    asking += [{"player": "Dad"}, {"role": "screen"}]
    waiting = [joined(devices.gamemaster, **it) for it in asking]
    admit_all(devices.gamemaster)
    statuses = [it.get("/api/openapi.json").status_code for it in waiting]
    assert statuses == [401, 401, 401, 200, 200]


def test_in_a_club_play_within_the_caps_needs_no_approval_but_a_fight_needs_both(game, devices):
    game.play("rulebook import club\nsettle\nday open")
    for line in ("mine Zed 100 money, 9 brick", 'build Zed Hut --from "5 brick"', "convert Zed 9"):
        assert devices.mia.ask(line)["status"] == "recorded"
    devices.mia.ask("mine Zed 1 money", 409)
    assert devices.mia.ask("attack Zed Bo")["waiting_for"] == ["Dad"]
    assert devices.mia.ask("rules set mining_cap 500")["waiting_for"] == ["gamemaster"]


def test_joining_by_a_name_is_no_way_round_her_secret(devices, tablets):
    sit(tablets[0], MIA, SECRET * 2)
    rival, _ = (joined(devices.gamemaster, player=it) for it in ("Mia", "Dad"))
    assert "Mia" not in text_of(httpx.get(f"{devices.gamemaster.url}/join", trust_env=False).text)
    admit_all(devices.gamemaster)
    assert (pay(rival), sit(rival, MIA, SECRET), pay(rival)) == (403, 200, 200)
