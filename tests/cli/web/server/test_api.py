"""The API's routes."""

import json

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi import checks

from cli.web.server import api
from cli.web.server.openapi import openapi
from ledger.base.installation import FIXTURES

PAY = {"command": "pay", "fields": {"giver": "Zed", "receiver": "Bo", "amount": 2.5}}


def test_an_entry_gets_the_reply_of_the_command_line(game, devices):
    gamemaster = devices.gamemaster
    tried = gamemaster.send_json("entries", **PAY, dry_run=True)
    assert tried == json.loads(game.say("pay Zed Bo 2.5 --dry-run --json"))
    seal = gamemaster.report("status")["seal"]
    first, again = (gamemaster.send_json("entries", **PAY, key="k", expect=seal) for _ in range(2))
    assert [(it["entry"], it["recorded"]) for it in (first, again)] == [(15, True), (15, False)]
    assert gamemaster.record("undo", 409, expect=seal)["error"]["kind"] == "stale"
    gamemaster.send_json(
        "entries",
        command="fix",
        fields={"entry": 15, "command": {**PAY, "fields": {**PAY["fields"], "amount": 1}}},
    )
    gamemaster.record("pay Zed Bo 10 --note late", before=15)
    assert game.owns("Zed")["money"] == 189


def test_errors_have_their_statuses_and_record_nothing(game, devices):
    gamemaster = devices.gamemaster
    error = gamemaster.record("convert Zed 101", 409)["error"]
    assert error["breaches"] == [
        {"rule": "conversion-cap", "cause": "Mia can convert only 100 today."}
    ]
    assert "--anyway" not in json.dumps(devices.mia.ask("convert Zed 101", 409))
    for body in ({}, {"line": 5}, {"line": "pay Zed Nobody 1"}, {"line": "standings"}, {"line": "verify"},
                 {"line": "pay Zed Bo 1", "dryrun": True}, {"line": "pay Zed Bo 1", "day": "x"},
                 {**PAY, "line": "undo"}):  # fmt: skip
        assert gamemaster.send_json("entries", 400, **body)["error"]["kind"] == "not_understood"
    for raw in (b"[]", b"{", b"\xff", b"[" * 100_000, b'{"line": "note \\ud800"}'):
        assert gamemaster.post("/api/entries", content=raw).status_code == 400
    gamemaster.report("pay Zed Bo 1", 400)
    assert gamemaster.get("/api/requests/99").status_code == 404
    assert game.entries == 14
    assert (
        gamemaster.record("convert Zed 101", anyway="birthday")["flags"][0]["reason"] == "birthday"
    )


def test_a_report_has_its_seal_and_rows_at_any_moment(game, devices):
    game.play("convert Zed 100")
    now = devices.mia.send_json("reports", command="standings")
    assert now["seal"] == game.campaign.seal
    assert now["tables"][0]["rows"][0] == {
        "rank": 1,
        "player": "Mia",
        "score": 170,
        "points": 170,
        "days_played": 1,
    }
    then = devices.gamemaster.report('sql "SELECT max(entry) AS n FROM entries"', known_at=9)
    assert (then["seal"][:2], then["tables"][0]["rows"]) == ("9-", [{"n": 9}])


def test_a_request_goes_through_its_routes(game, devices):
    gamemaster, mia, dad, sam = devices
    request = mia.ask("lend Zed Bo 10")
    assert {key: request[key] for key in ("status", "waiting_for", "entry")} == {
        "status": "waiting",
        "waiting_for": ["Dad"],
        "entry": None,
    }
    assert [len(it.get("/api/requests").json()) for it in devices] == [1, 1, 1, 0]
    assert sam.get(f"/api/requests/{request['id']}").status_code == 403
    sam.answer("accept", request, 403)
    dad.answer("amend", request, line="lend Zed Bo 20")
    assert mia.post(f"/api/requests/{request['id']}/accept").json()["entry"] == 15
    assert dad.answer("decline", mia.ask("lend Zed Bo 1"), reason="no")["status"] == "declined"
    assert mia.answer("withdraw", mia.ask("lend Zed Bo 1"))["status"] == "withdrawn"
    appeal = mia.ask("convert Zed 101", appeal="please")
    game.play("settle")
    assert gamemaster.look_at(appeal)["status"] == "lapsed"


def test_changes_are_told_at_once_whoever_makes_them(game, devices):
    screen = devices.gamemaster.admit(role="screen")
    with screen.changes() as changes:
        assert next(changes)["seal"] == game.campaign.seal
        assert devices.gamemaster.record("pay Zed Bo 1")["seal"] == next(changes)["seal"]
        game.play("pay Zed Bo 1")
        assert next(changes)["seal"] == game.campaign.seal
        assert devices.gamemaster.delete(f"/api/devices/{screen.id}").status_code == 200
        assert list(changes) == []
    screen.report("standings", 401)


def test_a_file_is_sent_and_never_named_by_its_path(devices, tmp_path):
    gamemaster, mia, *_ = devices
    level = FIXTURES / "demo/runners/mias-moat.toml"
    (tmp_path / "query.sql").write_text("SELECT 1")
    gamemaster.send_json("entries", 400, command="level add", fields={"file": str(level)})
    gamemaster.send_json(
        "reports", 400, command="sql", fields={"file": str(tmp_path / "query.sql")}
    )
    files = {"moat.toml": level.read_text(encoding="utf-8")}
    mia.ask("level add moat.toml --maker Dad", 403, files=files)
    request = mia.ask("level add moat.toml --maker Mia", files=files)
    assert gamemaster.answer("accept", request)["status"] == "recorded"
    mia.report("level solve Mia's Moat")
    devices.dad.report("level solve Mia's Moat", 403)


def test_the_openapi_lists_just_the_routes_that_there_are():
    described = {
        f"{verb.upper()} {path}" for path, verbs in openapi()["paths"].items() for verb in verbs
    }
    assert described == {it.name for it in api.ROUTES}


@pytest.mark.slow
def test_the_api_keeps_to_its_openapi(devices):
    """The device is a gamemaster who plays, so that every route gets past its guard."""
    device = devices.gamemaster.admit("Mia", role="gamemaster")
    waiting = [devices.dad.ask("lend Bo Zed 1")["id"] for _ in range(12)]
    schema = schemathesis.openapi.from_dict(device.get("/api/openapi.json").json())
    schema.validate()
    wanted = [
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    lines = [
        "pay Zed Bo 1",
        "lend Zed Bo 5",
        "void 10",
        "standings",
        "sheet Mia",
        "convert Zed 999",
    ]
    statuses = set()
    for operation in (it.ok() for it in schema.get_all_operations()):
        if operation.path == "/api/changes":  # It never ends, and has a test of its own.
            continue

        @settings(max_examples=12 if operation.method.upper() == "POST" else 3)
        @given(
            case=operation.as_strategy(),
            id=st.sampled_from(waiting),
            line=st.sampled_from(lines),
            is_apt=st.booleans(),
        )
        def try_it(case, id, line, is_apt):
            if case.method.upper() == "DELETE":
                case.path_parameters = {"id": 2 if is_apt else 1000 + id}
            elif is_apt:  # Random names never get far, so half are given ones that exist.
                case.path_parameters = case.path_parameters and {"id": id}
                case.body = (
                    {"line": line}
                    if case.path.endswith(("entries", "reports", "requests", "amend"))
                    and case.method.upper() == "POST"
                    else case.body
                )
            response = case.call_and_validate(
                base_url=device.url,
                headers={"Authorization": f"Bearer {device.token}"},
                checks=wanted,
            )
            statuses.add(response.status_code)

        try_it()
    assert {200, 400, 409} <= statuses


def test_who_must_agree_to_deals_in_goods(game, devices):
    gamemaster, mia, dad, _ = devices
    game.play("""
        build Bo Hut
        lend Zed Bo 10 --collateral Hut
        mine Zed tool
        lend Zed Bo tool
        entity add Club --council Zed,Bo,Kit
        entity shares Club Zed=1
        pay Zed Club 5
        rules set collect manual
        settle
        day open
    """)
    for device, line, waiting in (
        (dad, 'repay L1 1 --with "1 tool"', ["Mia"]),
        (mia, "seize L1", ["Dad", "gamemaster"]),
        (mia, "lend Zed Bo 1 Club share", ["Dad"]),
        (mia, "entity dividend Club 1", ["Dad", "Sam"]),
        (mia, "build Zed Hall --for Club", ["Dad", "Sam", "gamemaster"]),
        (mia, "divide Zed 2 money --among Bo,Kit", []),
        (dad, "return Bo Zed", []),
    ):
        assert device.ask(line)["waiting_for"] == waiting, line
    dad.ask("seize L1", 403)
    gamemaster.record("player retire Sam", anyway="moved away")
    assert "You have retired" in devices.sam.get("/").text
