"""Nobody sees or does anything unadmitted, and a player nothing beyond the rulings."""

import re
from contextlib import ExitStack

import pytest

from cli.app.syntax.menu import WEB_MENU, is_entry, is_report
from cli.web.server.application import ROUTES
from commands.engine.consent import may_be_asked_for
from tests.cli.web.serving import HOME, Client
from tests.freeze import FORMATS

# From the rulings: what a player may ask for. Every other command is the gamemaster's.
A_PLAYERS = re.compile(
    r"say|mine|pay|give|trade|build|manufacture|edit|dismantle|convert|lend|repay|forgive|(un)?equip|attack"
    r"|fight \w+|damage|rest|heal|swim|move|accident|tame|(character|animal|plant|entity|level) add"
    r"|inherit|retract|seize|return|waive|divide|entity (shares|dividend|close)"
    r"|piece allow|species add|rules set|dispute open|level (draw|copy|retire|return|generate)"
    r"|army \w+|veteran \w+|battle (?!building|adjust|reinforce)\w+|puzzle (?!verdict)\w+"
)
OPEN_TO_ANYONE = {
    "GET /",
    "GET /join",
    "POST /join",
    "GET /enter",
    "POST /enter",
    "GET /assets/{version}/{name}",
}
RELEASED = (FORMATS / "2/names.txt").read_text()
FOR_A_SCREEN = {
    "GET /table",
    "GET /recap/room",
    "GET /puzzles/replays",
    "GET /api/changes",
    "GET /api/openapi.json",
    "POST /api/reports",
}
FOR_A_PLAYER = re.compile(
    r"\w+ /(battle|play|market|vote|armies|puzzles|ask|unchosen|quote"
    r"|reports|pages|why|entries|complain|disputes|api/requests).*"
    r"|POST /requests/{id}/(?!amend|vote).*"
)


def test_every_form_against_every_role(game, devices):
    gamemaster, mia, *_ = devices
    screen, stranger = gamemaster.admit(role="screen"), Client(gamemaster.url, "guessed")
    game.play("rules set approval all")  # So that no example is recorded, and spoils the next.
    for kind in WEB_MENU.forms():
        body = {"line": kind.example}

        def status(device, path, body=body):
            return device.post(f"/api/{path}", json=body).status_code

        assert {status(stranger, it) for it in ("entries", "requests", "reports")} == {401}
        assert {status(screen, "entries"), status(screen, "requests"), status(mia, "entries")} == {
            403
        }
        assert mia.post("/do", data=body).status_code == 403
        asked = mia.post("/api/requests", json=body)
        is_kept_from_players = asked.status_code == 403 and "can use" in asked.text
        # No release may open a command to players by a slip. A newer one is as it declares.
        is_released = f"command {kind.words} v" in RELEASED or kind.words in ("undo", "void", "fix")
        is_theirs = A_PLAYERS.fullmatch(kind.words) if is_released else may_be_asked_for(kind)
        assert is_kept_from_players != bool(is_entry(kind) and is_theirs), kind.words
        if asked.status_code == 200:
            mia.answer("withdraw", asked.json())
        if is_report(kind):
            assert (status(screen, "reports") == 403) == (
                kind.words
                not in (
                    "standings",
                    "rules",
                    "league",
                    "market",
                    "tax list",
                    "season list",
                    "chapter list",
                )
            )
            is_hidden = kind.words in ("sql", "schema", "level solve")
            assert (status(mia, "reports") == 403) == is_hidden, kind.words
        else:
            assert status(mia, "reports") == 400
        if is_entry(kind):
            assert status(gamemaster, "entries", {**body, "dry_run": True}) in (200, 400, 409)
    assert game.entries == 15


def test_every_route_against_every_role(devices):
    gamemaster, mia, *_ = devices
    screen, stranger = gamemaster.admit(role="screen"), Client(gamemaster.url)
    waiting = Client(gamemaster.url)
    assert waiting.post("/join", data={"role": "gamemaster"}).status_code == 200
    for route in (it.name for it in ROUTES if it.name not in OPEN_TO_ANYONE):
        method, path = re.sub(r"{\w+}", "1", route).split()
        refused = [(stranger, 401), (waiting, 401)]
        refused += [] if route in FOR_A_SCREEN else [(screen, 403)]
        refused += [] if route in FOR_A_SCREEN or FOR_A_PLAYER.fullmatch(route) else [(mia, 403)]
        for device, status in refused:
            response = device.request(method, path)
            assert response.status_code == status, route
            assert "Zed" not in response.text
    front = stranger.get("/").text
    assert ("Mia" in front, "Zed" in front, "Block Universe" in front) == (True, False, False)


@pytest.mark.parametrize("more", ["--anyway x", "--day 1", "--before 9", "--by Dad", "--dry-run"])
def test_a_player_cannot_give_the_gamemasters_options(game, devices, more):
    devices.mia.ask(f"pay Zed Bo 1 {more}", 403)
    flag, *value = more.split()
    devices.mia.ask(
        "pay Zed Bo 1", 403, **{flag[2:].replace("-", "_"): value[0] if value else True}
    )
    assert game.entries == 14


def test_another_site_or_name_is_refused_even_with_a_token(game, devices):
    gamemaster, pay = devices.gamemaster, {"line": "pay Zed Bo 1"}
    port = gamemaster.url.rpartition(":")[2]
    for headers, status in [
        ({"Host": f"evil.example:{port}"}, 400),
        ({"Host": f"localhost.evil.example:{port}"}, 400),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert gamemaster.post("/api/entries", json=pay, headers=headers).status_code == status
        assert gamemaster.post("/do", data=pay, headers=headers).status_code == status
    assert game.entries == 14
    own = {"Host": f"{HOME}:{port}", "Origin": f"http://{HOME}:{port}"}
    assert gamemaster.post("/api/entries", json=pay, headers=own).status_code == 200


def test_limits_are_refused_quickly(devices):
    gamemaster, mia, *_ = devices
    assert mia.post("/api/requests", content=b" " * 1_000_001).status_code == 413
    assert mia.post("/ask", content=iter([b" " * 600_000] * 2)).status_code == 413
    with ExitStack() as streams:
        opened = [streams.enter_context(mia.stream("GET", "/api/changes")) for _ in range(41)]
        assert [it.status_code for it in opened] == [200] * 40 + [429]
    stranger = Client(gamemaster.url)
    tries = [stranger.post("/join", data={"player": "Mia"}).status_code for _ in range(21)]
    assert tries == [200] * 20 + [429]


@pytest.mark.slow
def test_a_rivals_moves_are_secret_until_the_contest_ends(game, devices):
    _, mia, dad, _ = devices
    game.play("""
        contest start Cup "First Steps" Mia Dad
        puzzle place Dad dot C3
        undo
        puzzle place Dad dot C3
    """)

    def sees_the_move(device):
        lines = ("log", "show 16", "show 17", "show 18", "puzzle replay Dad", "log --known-at 16")
        said = [device.post("/api/reports", json={"line": it}).text for it in lines]
        said += [device.get(f"/pages/{it}").text for it in ("history-1.html", "entries.js")]
        said += [device.get(f"/entries/{it}").text for it in (16, 17, 18)]
        return ["C3" in it for it in said]

    assert not any(sees_the_move(mia))
    mia.report("puzzle show Dad", 403)
    assert mia.report("contest show") == dad.report("contest show")
    assert "C3" not in mia.get("/table").text
    assert all(sees_the_move(dad))
    game.play("contest end")
    assert all(sees_the_move(mia))


def test_a_screen_shows_no_debts(game, devices):
    game.play("""
        lend Bo Zed 77
        repay L1 13
        dispute open Mia "my loan"
        note "the loan again"
        settle
        day open
        mine Zed 3 brick
    """)
    shown = devices.gamemaster.admit(role="screen").get("/").text.partition("<main>")[2]
    text = re.sub(r"<[^>]*>|\S*bricks.test\S*", " ", shown)
    assert "Zed mined 3 brick." in text
    assert "Day 2 is open." in text
    assert not re.search(r"L1|77|13|lent|loan|repaid|Interest", text)


def test_names_and_notes_stay_text_under_a_policy(game, devices):
    gamemaster, mia, dad, _ = devices
    name = "<img src=x onerror=alert(1)>"
    game.play(f'rename Zed "{name}"')
    mia.ask(f'lend "{name}" Bo 1', note=name)
    for device, path in [(gamemaster, "/"), (gamemaster, "/table"), (gamemaster, "/settle"), (gamemaster, "/forms/pay"),
                         (mia, "/"), (dad, "/"), (dad, "/play/pay"), (dad, "/pages/characters.html")]:  # fmt: skip
        response = device.get(path)
        assert response.status_code == 200
        assert "<img" not in response.text
        assert "script-src 'self';" in response.headers["Content-Security-Policy"]
