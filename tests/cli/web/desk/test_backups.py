"""The Backups page, and warnings about the store on the desk and in the API."""

import html
import re
import shutil
import signal

import pytest

from brickledger import Campaign
from cli.app.jobs.backups import Disk
from ledger.backup.home import kept_copies
from tests.cli.web.serving import Client, serving, serving_apart
from tests.support import Game


@pytest.fixture
def put_back(game, tmp_path):
    """Entries 12 (a payment of 5) and 13 (a settlement) have been lost."""
    game.campaign.close()
    older = shutil.copy(game.location / "brickledger.sqlite", tmp_path / "older")
    with Campaign(game.location) as campaign:
        campaign.run("pay Zed Bo 5\nsettle")
    shutil.copy(older, game.location / "brickledger.sqlite")
    return game.location


def money(folder):
    with Campaign(folder) as campaign:
        return Game(folder, campaign).owns("Bo")["money"]


def test_lost_entries_are_shown_everywhere_and_come_back_in_one_tap(put_back):
    with serving(put_back) as gamemaster, gamemaster.admit("Mia") as mia:
        assert "Zed paid Bo 5" in gamemaster.get("/").text
        assert "Entries are missing" in gamemaster.get("/day").text
        assert "has seen entry 13" in gamemaster.report("standings")["warnings"][0]
        assert mia.report("standings")["warnings"] == []
        assert [it["kind"] for it in gamemaster.get("/api/warnings").json()] == ["entries_lost"]
        assert "Put back entries 12 to 13" in re.sub(
            "<.*?>", "", gamemaster.post("/backups/recover").text
        )
        assert gamemaster.record("day open")["warnings"] == []
    assert money(put_back) == 205


@pytest.mark.parametrize(("typed_again", "ticked"), [("note hello", True), ("pay Zed Bo 5", False)])
def test_after_more_play_the_desk_offers_each_lost_entry(put_back, typed_again, ticked):
    with serving(put_back) as gamemaster:
        gamemaster.record(typed_again, by="Mum")
        assert "has seen entry 13" in gamemaster.record("settle")["warnings"][0]
        gamemaster.post("/backups/recover")
        boxes = re.findall(r'name="lost" value="(\d)"( checked)?', gamemaster.get("/").text)
        assert boxes == [("0", " checked" * ticked)]
        form = {"script": "missing-entries.txt", "lost": ["0"] * ticked}
        assert gamemaster.post("/backups/record", data=form).status_code == 200
        assert gamemaster.get("/api/warnings").json() == []
    assert money(put_back) == 205


def test_a_second_disk_is_chosen_from_a_list_and_never_by_its_path(devices, tmp_path, monkeypatch):
    gamemaster, stick = devices.gamemaster, tmp_path / "stick"
    stick.mkdir()
    monkeypatch.setattr("cli.web.desk.backups.other_disks", lambda _: [Disk(stick)])
    assert gamemaster.post("/backups/second", data={"disk": str(stick)}).status_code == 404
    for line in (f"backup {stick}", "backups delete x", f"recover --from {stick}"):
        assert gamemaster.post("/do", data={"line": line}).status_code == 404
    [id] = re.findall(r'name="disk" value="(\w+)"', gamemaster.get("/backups").text)
    assert devices.mia.post("/backups/second", data={"disk": id}).status_code == 403
    gamemaster.post("/backups/second", data={"disk": id})
    assert "The second backup is from today, and up to date" in gamemaster.get("/backups").text
    shutil.rmtree(stick)
    assert "Is its disk connected?" in gamemaster.get("/").text
    gamemaster.post("/backups/stop")
    assert "Is its disk connected?" not in gamemaster.get("/").text


@pytest.mark.parametrize("way", ["download", "copy", "second"])
def test_an_empty_folder_offers_to_restore_with_queries_and_drafts(game, tmp_path, way):
    game.play("army add Reds --player Mia")
    with serving(game.location, game.services) as gamemaster:
        gamemaster.post("/sql/save", data={"name": "My query", "q": "SELECT 1"})
        started = gamemaster.post("/armies", data={"player": "Mia", "name": "Half Made"})
        assert started.status_code == 200
        download = gamemaster.post("/backups/download").content
    if way == "second":
        download = game.campaign.backup(tmp_path / "stick").read_bytes()
    with serving(tmp_path / "new") as gamemaster:
        [name] = re.findall(r'name="copy" value="(.*?)"', gamemaster.get("/").text)
        sent = (
            {"data": {"copy": name}}
            if way == "copy"
            else {"files": {"file": ("b.jsonl", download)}}
        )
        assert gamemaster.post("/backups/restore", **sent).status_code == 200
        assert gamemaster.report("rules")["seal"] == game.campaign.seal
        assert "My query" in gamemaster.get("/sql").text
        assert "Half Made" in gamemaster.get("/armies").text
        page = html.unescape(gamemaster.get("/backups").text)
        assert ("had one before it was restored" in page, str(tmp_path / "stick") in page) == (
            way == "second",
            False,
        )


@pytest.mark.posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_server_that_is_told_to_stop_backs_up_and_closes_its_store(game, name):
    game.campaign.close()
    with serving_apart(game.location) as (server, gamemaster):
        gamemaster.record("pay Zed Bo 1")
        server.send_signal(getattr(signal, name))
        assert server.wait(30) == 0
    assert [it.entries for it in kept_copies()] == [12]
    assert not (game.location / "brickledger.sqlite-wal").exists()


def test_an_earlier_link_ends_and_a_browser_that_used_it_is_listed(game):
    with serving(game.location, game.services) as first, Client(first.url) as browser:
        browser.post("/enter", data={"token": first.token})
        cookies = dict(browser.cookies)
    with (
        serving(game.location, game.services) as second,
        Client(second.url, first.token) as old,
        Client(second.url) as browser,
    ):
        assert old.get("/api/warnings").status_code == 401
        browser.cookies.update(cookies)
        assert "A browser, by the link" in browser.get("/devices").text


def test_a_malformed_form_and_a_fix_of_a_fix_are_not_understood(devices):
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    assert (
        devices.gamemaster.post("/do", content=b"--x\rnonsense", headers=headers).status_code == 400
    )
    devices.gamemaster.record("fix 12 " * 400, 400)
    assert devices.gamemaster.get("/complete", params={"line": "fix 12 " * 1200}).status_code == 200


def test_the_import_page_shows_the_names_in_each_encoding_and_asks_about_rows_that_have_gone(
    game, devices
):
    def send(text, **more):
        data = {"command": "import", "f.kind": "roster", **more}
        files = {"f.file": ("club.csv", f"player,age,character\n{text}".encode("cp1250"))}
        return devices.gamemaster.post("/do", data=data, files=files).text

    offered = dict(
        re.findall(r'value="(cp125[02])".*?<bdi>(.*?)</bdi>', send("Michał,9,Rex\nPaweł,8,Max"))
    )
    assert offered == {"cp1250": "Michał, Paweł", "cp1252": "Micha³, Pawe³"}
    chosen = {"chosen.encoding": "cp1250"}
    send("Michał,9,Rex\nPaweł,8,Max", **chosen)
    asked = send("Michał,9,Rex\nŁucja,8,Pip", **chosen)
    assert ('name="chosen.gone"' in asked, 'name="chosen.encoding" value="cp1250"' in asked) == (
        True,
        True,
    )
    send("Michał,9,Rex\nŁucja,8,Pip", **chosen, **{"chosen.gone": "void"})
    assert game.rows("SELECT name FROM players WHERE age IN (8, 9) ORDER BY 1") == [
        ("Michał",),
        ("Łucja",),
    ]


def test_a_damaged_log_is_restored_from_the_start_page(game):
    game.play("pay Zed Bo 5\nsettle")
    game.campaign.close()
    with (game.location / "brickledger.sqlite").open("r+b") as log:
        log.write(b"x" * 200)
    with serving(game.location) as gamemaster:
        assert "Restore the campaign" in gamemaster.get("/").text
        assert gamemaster.post("/backups/restore", data={"copy": kept_copies()[0].name}).is_success
    assert money(game.location) == 205
    assert (game.location / "recovered/brickledger.sqlite").read_bytes().startswith(b"x" * 200)


def test_the_rows_that_have_gone_are_named_before_any_is_voided(game):
    def upload(owner):
        file = ("sheet.csv", f"owner,item,quantity\n{owner},money,100")
        return gamemaster.post(
            "/do", data={"command": "import", "f.kind": "holdings"}, files={"f.file": file}
        )

    with serving(game.location) as gamemaster:
        upload("Zed")
        said = upload("Bo").text
    assert "Gone: " in said and "New: row 2" in said and "--gone" not in said
