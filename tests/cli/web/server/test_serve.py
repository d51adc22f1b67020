"""`serve` as a process: starting, stopping, being killed, and two houses."""

import re
import signal
import zipfile
from io import BytesIO

import httpx
import pytest

from cli.app.syntax.menu import WEB_MENU
from cli.web.server.controls import is_on_the_web
from cli.web.universe.buttons.picker import all_acts
from ledger.base.forms import form_fields
from tests.cli.web.serving import Client, serving, serving_apart
from tests.stores import environment, postgres_url
from tests.support import FAMILY, Game, brickledger


def test_killing_it_loses_no_entry_request_or_device_and_no_file_holds_a_token(game, tmp_path):
    with serving_apart(game.location) as (_, gamemaster):
        mia, dad = gamemaster.admit("Mia"), gamemaster.admit("Dad")
        assert mia.ask("pay Zed Bo 5", key="tap")["entry"] == 12
        loan = mia.ask("lend Zed Bo 5")
        port = gamemaster.url.rpartition(":")[2]
        game.refuses(f"serve --no-open --port {port}", f"Port {port} is in use")
    with serving_apart(game.location, port) as (_, restarted):
        assert Client(mia.url, mia.token).ask("pay Zed Bo 5", key="tap")["entry"] == 12
        assert Client(dad.url, dad.token).answer("accept", loan)["entry"] == 13
        restarted.record("settle")
    stored = b"".join(it.read_bytes() for it in game.location.rglob("*") if it.is_file())
    assert not any(it.token.encode() in stored for it in (gamemaster, mia, dad))


@pytest.mark.posix
def test_ctrl_c_stops_it_though_streams_are_open_and_a_query_runs(game):
    def heed_ctrl_c():  # A job in the background starts with it ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    endless = 'sql "SELECT sum(hash(range)) FROM range(1000000000000)" --timeout 600'
    with serving_apart(game.location, preexec_fn=heed_ctrl_c) as (process, gamemaster):
        with pytest.raises(httpx.ReadTimeout):
            gamemaster.post("/api/reports", json={"line": endless}, timeout=1)
        assert gamemaster.record("pay Zed Bo 1")["entry"] == 12
        with gamemaster.changes() as changes:
            next(changes)
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (0, "")


def test_two_houses_serve_one_campaign_and_each_has_its_own_devices(tmp_path):
    game = Game(postgres_url())
    game.play(f"{FAMILY}\nday open\nmine Zed tool\nmine Zed 50 money")
    elsewhere = environment(BRICKLEDGER_DATA=str(tmp_path / "elsewhere"))
    with (
        serving(game.location, game.services) as here,
        serving_apart(game.location, env=elsewhere) as (_, there),
    ):
        mia, dad = here.admit("Mia"), there.admit("Dad")
        Client(there.url, mia.token).report("standings", 401)
        with mia.changes() as changes:
            loan = mia.ask("lend Zed Bo 5")
            assert dad.answer("accept", loan)["entry"] == 10
            assert any(it["seal"] == game.campaign.seal for it in changes)
        assert mia.look_at(loan)["status"] == "recorded"
    game.campaign.close()


def test_in_an_empty_folder_it_starts_a_campaign_and_keeps_its_devices(tmp_path):
    with serving(tmp_path / "new") as gamemaster:
        assert "Start a campaign" in gamemaster.get("/").text
        gamemaster.record("planet add Terra", 409)
        assert not (tmp_path / "new").exists()
        browser = Client(gamemaster.url)
        browser.post("/enter", data={"token": gamemaster.token})
        [token] = browser.cookies.values()
        gamemaster.post("/start", data={"name": "Sofa", "rule.loan_interest": "5"})
        assert gamemaster.record("planet add Terra")["entry"] == 2
    with serving(tmp_path / "new") as restarted:
        rules = Client(restarted.url, token).report("rules")["tables"][0]["rows"]
    assert [it["value"] for it in rules if it["rule"] == "loan_interest"] == ["5"]


def test_a_device_is_admitted_only_as_what_the_gamemaster_saw(devices):
    gamemaster, phone = devices.gamemaster, Client(devices.gamemaster.url)

    def asks_as(**wanted):
        cookie = phone.post("/join", data=wanted).headers["set-cookie"]
        assert "HttpOnly" in cookie
        assert "SameSite=lax" in cookie
        return re.search(
            r'(?s)id="joining-(\d+)".*?name="code" value="(.*?)"', gamemaster.get("/").text
        ).groups()

    (id, as_mia), (_, as_gamemaster) = asks_as(player="Mia"), asks_as(role="gamemaster")
    assert as_mia != as_gamemaster
    assert gamemaster.post(f"/devices/{id}/admit", data={"code": as_mia}).status_code == 409
    gamemaster.post(f"/devices/{id}/admit", data={"code": asks_as(player="Mia")[1]})
    assert phone.ask("pay Zed Bo 1")["entry"] == 15
    phone.record("pay Zed Bo 1", 403)


def test_every_command_and_act_has_a_form(devices):
    for kind in filter(is_on_the_web, WEB_MENU.forms()):
        page = devices.gamemaster.get(f"/forms/{kind.words.replace(' ', '-')}")
        keys = {it.key for it in form_fields(kind)} - {"force"}  # A download replaces nothing.
        assert all(f'name="f.{it}"' in page.text for it in keys), kind.words
    assert [
        it.label for it in all_acts() if devices.mia.get(f"/play/{it.slug}").status_code != 200
    ] == []


def test_files_are_uploads_and_downloads_and_never_paths(game, devices, tmp_path):
    def send(line, **more):
        return devices.gamemaster.post("/do", data={"line": line}, **more)

    script = tmp_path / "script.txt"
    script.write_text("pay Zed Bo 1")
    for line in (
        f"run {script}",
        "run -",
        f"import log {script}",
        f"restore {script} {tmp_path / 'x'}",
    ):
        assert send(line).status_code in (400, 404)
    assert "Recorded 1 entry" in send("run s.txt", files={"file": ("s.txt", b"pay Zed Bo 1")}).text
    inventory = {"file": ("set.csv", b"Part,Color,Quantity\n3001,4,2\n3001,1,3")}
    assert "gains 5 part 3001" in send("import holdings set.csv --owner Zed", files=inventory).text

    events = send(f"export --to events {tmp_path / 'out.jsonl'}")
    assert 'filename="out.jsonl"' in events.headers["content-disposition"]
    assert not (tmp_path / "out.jsonl").exists()
    (tmp_path / "saved.jsonl").write_bytes(events.content)
    assert (
        game.campaign.seal
        in brickledger("restore", tmp_path / "saved.jsonl", tmp_path / "copy").out
    )
    assert (
        "entries.csv" in zipfile.ZipFile(BytesIO(send("export --to csv tables").content)).namelist()
    )


def test_an_animal_has_a_travel_button_of_its_own(game, devices):
    entry = game.play("planet add Luna\nanimal add Snap --kind snake --player Mia --planet Terra")
    assert "act-animal-travel" not in devices.mia.get("/play").text
    assert "act-animal-travel" in devices.mia.get(f"/play?as={entry}:1").text
    form = devices.mia.get(f"/play/animal-travel?as={entry}:1").text
    assert ("Snap" in form, "Luna" in form, "Riding" in form) == (True, True, False)
