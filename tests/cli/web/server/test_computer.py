"""After installing, no terminal: the shortcut, the list of campaigns, and the table's name."""

import configparser
import json
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from zeroconf import DNSIncoming, DNSOutgoing, DNSQuestion

from brickledger import Campaign
from cli.web.server.beacon import Beacon
from tests.cli.web.serving import Client, serving, text_of
from tests.stores import environment
from tests.support import brickledger


@contextmanager
def browser(gamemaster):
    """Open the link that `serve` gives."""
    with httpx.Client(base_url=gamemaster.url, trust_env=False, timeout=60) as device:
        device.post("/enter", data={"token": gamemaster.token})
        yield device


def test_the_table_turns_to_a_new_campaign_and_back_and_keeps_their_devices_apart(game):
    with serving(game.location) as gamemaster, browser(gamemaster) as desk:
        mia = gamemaster.admit("Mia")
        assert desk.post("/campaigns/open").status_code == 200
        assert "Start a campaign" in desk.get("/").text
        assert "It is still there" in desk.get("/?restore").text
        desk.post("/start", data={"name": "Second", "game": "runners"})
        desk.post("/setup/player", data={"name": "Leo", "age": "7", "start": "yes"})
        assert "Leo, aged 7" in desk.get("/").text
        mia.ask("pay Zed Bo 1", 401)
        assert desk.post("/campaigns/open", data={"folder": "/etc"}).status_code == 404

        desk.post("/campaigns/open", data={"folder": str(game.location)})
        assert mia.ask("pay Zed Bo 1")["entry"] == 12
        assert "Second" in text_of(desk.get("/campaigns").text)
        assert text_of(desk.get("/devices").text).count("by the link") == 1


def test_another_gamemaster_cannot_reach_the_computers_other_campaigns(game, tmp_path):
    with Campaign.create(tmp_path / "other", name="Private") as other:
        other.run("day open\nsettle")
    with serving(game.location) as gamemaster, gamemaster.admit(role="gamemaster") as helper:
        assert "Private" in gamemaster.get("/campaigns").text
        assert helper.get("/campaigns").status_code == 403
        for path in ("/campaigns/open", "/computer/share", "/computer/shortcut", "/computer/stop"):
            assert helper.post(path).status_code == 403


def test_sharing_is_turned_on_and_off_while_it_serves(game):
    with serving(game.location, own=["127.0.0.2"], given=None) as gamemaster:
        elsewhere = {"Host": "127.0.0.2"}
        for lan, status in (("yes", 200), ("no", 400)):
            assert gamemaster.post("/computer/share", data={"lan": lan}).status_code == 200
            with Client(gamemaster.url) as phone:
                assert phone.get("/join", headers=elsewhere).status_code == status


@pytest.mark.posix
def test_the_name_is_answered_with_the_newest_address():
    def answers():
        question = DNSOutgoing(0, multicast=False)
        question.add_question(DNSQuestion("bricks-abc123.local.", 1, 1))
        with socket.socket(type=socket.SOCK_DGRAM) as asker:
            asker.settimeout(30)
            asker.bind(("127.0.0.1", 0))
            asker.setsockopt(
                socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("127.0.0.1")
            )
            asker.sendto(question.packets()[0], ("224.0.0.251", 5353))
            found = DNSIncoming(asker.recv(9000)).answers()
        return [socket.inet_ntoa(it.address) for it in found if it.type == 1]

    beacon = Beacon()
    try:
        for address in ("127.0.0.1", "127.0.0.2"):
            beacon.announce("bricks-abc123.local", address, 2424)
            assert answers() == [address]
    finally:
        beacon.close()


@pytest.mark.posix
def test_the_shortcut_opens_the_last_campaign_which_a_button_closes(game, tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("reads a Linux desktop's shortcut")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SUDO_USER", raising=False)
    with serving(game.location) as gamemaster:
        assert "Make the shortcut" in gamemaster.get("/").text
        assert "on the desktop" in brickledger("shortcut").out
        assert "Make the shortcut" not in gamemaster.get("/").text
    shortcut = configparser.ConfigParser()
    shortcut.read(tmp_path / "Desktop/Brickledger.desktop")
    assert shortcut["Desktop Entry"]["Terminal"] == "false"

    line = [*shlex.split(shortcut["Desktop Entry"]["Exec"]), "--json", "--port", "0"]
    with subprocess.Popen(line, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE) as process:
        try:
            with Client(**json.loads(process.stdout.readline())) as gamemaster:
                assert gamemaster.record("pay Zed Bo 1")["entry"] == 12
                assert "closed" in gamemaster.post("/computer/stop").text
            assert process.wait(60) == 0
        finally:
            process.kill()
