"""Where backups are kept, when they are written, what they hold, and how they are mended."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from brickledger import Campaign
from cli.app.general.saved_queries import save_query, saved_queries
from cli.app.general.users import user_of
from cli.app.requests import stream
from cli.app.requests.actions import Requests
from cli.app.requests.petitions import Petition
from cli.app.requests.request import RequestAnswer
from commands.universe.goods.trades import Pay, Trade
from ledger.backup.backups import back_up
from ledger.backup.home import kept_copies
from ledger.base.errors import StoreError
from ledger.store import disk, sqlite
from ledger.store.locations import open_store
from tests.support import brickledger


@pytest.fixture
def location(either_store):
    return either_store


@pytest.fixture
def store(game):
    with closing(open_store(game.location)) as store:
        yield store


def restored(file, folder):
    with Campaign.restore(file, folder) as campaign:
        return campaign.seal


def test_a_campaign_with_no_days_is_backed_up_every_25_entries_in_two_places(empty, tmp_path):
    empty.play("note a\n" * 23)
    assert kept_copies() == []
    empty.play("note b")
    [copy] = kept_copies()
    assert (copy.campaign, copy.entries) == ("Block Universe", 25)
    own = empty.campaign._store.folder / "backup.jsonl"
    assert restored(own, tmp_path / "a") == empty.campaign.seal
    assert empty.campaign.seal in brickledger("restore", copy.name, tmp_path / "b").out
    assert copy.name in brickledger("backups").out
    assert brickledger("backups", "delete", "..").status == 2
    assert brickledger("backups", "delete", copy.name).status == 0
    assert "keeps no copy" in brickledger("backups").out


def test_the_demo_leaves_no_copy(tmp_path):
    with Campaign.demo(tmp_path / "demo") as demo:
        demo.run("day open\nsettle")
        demo.backup()
    assert not disk.data_folder().exists()


def test_any_changed_byte_is_mended_by_the_next_settlement(game, store, tmp_path):
    game.play("settle")
    save_query(store, "Mine", "SELECT 1")
    back_up(store)
    files = [store.folder / "backup.jsonl", kept_copies()[0].file]
    for share in (0, 0.2, 0.5, 0.9, 0.97, 0.999):
        for file in files:
            text = bytearray(file.read_bytes())
            text[int(share * len(text))] ^= 1
            file.write_bytes(text)
        assert game.campaign.run("day open\nsettle")[-1].warnings == ()
        for n, file in enumerate(files):
            assert restored(file, tmp_path / f"{share}-{n}") == game.campaign.seal


def test_each_check_reads_a_part_and_together_they_read_all(game, store):
    game.play("note a\n" * 12 + "note needle\nnote a")
    file = store.folder / "backup.jsonl"
    back_up(store, None)
    whole = file.read_bytes()
    file.write_bytes(whole.replace(b"note needle", b"note noodle"))
    game.play("note b")
    rounds = 0
    while b"noodle" in file.read_bytes():
        back_up(store, len(whole) // 6)
        rounds += 1
        assert rounds <= 7
    assert rounds >= 3


def test_an_empty_mount_point_gets_no_backup_and_is_warned_of_until_it_is_back(game, tmp_path):
    stick = tmp_path / "stick"
    game.say(f'backup "{stick}"')
    stick.rename(tmp_path / "away")
    stick.mkdir()
    assert "Is its disk connected?" in game.campaign.warnings[0]
    for line, status in (("settle", 0), ("standings", 0), ("backup", 3)):
        result = game.call(line)
        assert (result.status, "Is its disk connected?" in result.err) == (status, True)
    assert ([*stick.iterdir()], "up to date" in game.say("status")) == ([], False)
    stick.rmdir()
    (tmp_path / "away").rename(stick)
    assert game.call("backup").err == ""


def test_a_restored_campaign_carries_on_with_the_second_backup_or_says_why_not(tmp_path):
    stick = tmp_path / "stick/backup.jsonl"
    with Campaign.create(tmp_path / "first") as first:
        first.backup(stick.parent)
    with Campaign.restore(stick, tmp_path / "copy") as copy:
        assert "is a copy of" in copy.warnings[0]
    shutil.rmtree(tmp_path / "first")
    with Campaign.restore(stick, tmp_path / "heir") as heir:
        assert heir.run("player add Mia --age 9\nday open\nsettle")[-1].warnings == ()
        assert restored(stick, tmp_path / "last") == heir.seal


def test_saved_queries_and_the_keys_of_requests_are_restored(game, store, tmp_path):
    asking = Petition(Pay("Zed", "Bo", 5), key="one")
    mia = store.look(lambda state: user_of(state, "player", ["Mia"]))
    entry = Requests(store).ask(mia, asking).entry
    for query in ("SELECT 1", "SELECT 2"):
        save_query(store, "Mine", query)
    back_up(store)
    restored(store.folder / "backup.jsonl", tmp_path / "new")
    with closing(open_store(tmp_path / "new")) as new:
        again = Requests(new).ask(mia, asking)
        assert (again.status, again.entry, new.log.length()) == ("recorded", entry, entry)
        assert saved_queries(new.log) == {"Mine": "SELECT 2"}


def test_ended_requests_are_deleted_but_not_one_that_waits_nor_a_key(game, store, monkeypatch):
    monkeypatch.setattr(stream, "RECENT", 3)
    requests = Requests(store)
    mia, dad = (
        store.look(lambda state, it=it: user_of(state, "player", [it])) for it in ("Mia", "Dad")
    )
    waiting = requests.ask(mia, Petition(Trade("Zed", "Bo", gives="1 money", gets="tool")))
    entries = [
        requests.ask(mia, Petition(Pay("Zed", "Bo", 1), key=f"k{n}")).entry for n in range(20)
    ]
    assert len([*store.log.side_rows("requests")]) <= 8
    requests = Requests(store)
    assert requests.ask(mia, Petition(Pay("Zed", "Bo", 1), key="k0")).entry == entries[0]
    assert requests.accept(RequestAnswer(dad, waiting.id)).entry == entries[-1] + 1


def test_on_a_network_the_log_has_no_wal_and_the_cache_is_on_this_computer(tmp_path, monkeypatch):
    with Campaign.create(tmp_path / "nas") as campaign:
        campaign.run("note before")
    shutil.rmtree(tmp_path / "nas/cache")
    for module in ("sqlite", "store"):
        monkeypatch.setattr(
            f"ledger.store.{module}.is_on_a_network",
            lambda it: it.is_relative_to(tmp_path.resolve() / "nas"),
        )
    for folder, campaign in (
        ("nas", Campaign(tmp_path / "nas")),
        ("nas/new", Campaign.create(tmp_path / "nas/new")),
    ):
        with campaign:
            campaign.run("note after")
            assert not [
                *(tmp_path / folder).rglob("*-wal"),
                *(tmp_path / folder).rglob("snapshots*"),
            ]
        assert (tmp_path / folder / "brickledger.sqlite").read_bytes()[
            18:20
        ] == b"\1\1"  # 2 is WAL.


@pytest.mark.posix
def test_a_network_is_known_by_the_innermost_mount(monkeypatch):
    monkeypatch.setattr(disk, "_mounts", lambda: [("/", "ext4"), ("/a", "nfs4"), ("/a/b", "ext4")])
    found = [disk.is_on_a_network(disk.Path(it)) for it in ("/ab", "/a/c", "/a/b/c")]
    assert found == [False, True, False]


def test_an_error_that_is_not_damage_is_not_called_damage(tmp_path):
    error = sqlite3.OperationalError("locking protocol")
    error.sqlite_errorcode = sqlite3.SQLITE_PROTOCOL
    with (
        pytest.raises(StoreError, match=r"^Cannot use .*locking protocol"),
        sqlite._guard(tmp_path),
    ):
        raise error
