"""What differs between the disks of Linux, macOS and Windows."""

import errno
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from ledger.base.errors import NotUnderstoodError
from ledger.store import disk
from ledger.store.locations import open_store
from ledger.store.sqlite import file_uri
from tests.support import brickledger


def fails_with(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\family\log"), "file:////nas/family/log"),
        (PureWindowsPath(r"C:\My Games\Zoë"), "file:///C%3A/My%20Games/Zo%C3%AB"),
        (PurePosixPath("/a?mode=memory#50%"), "file:///a%3Fmode%3Dmemory%2350%25"),
    ],
)
def test_a_path_is_never_read_as_a_host_or_an_option(path, uri):
    assert file_uri(path) == uri


def test_a_campaign_works_in_a_folder_with_an_awkward_name(tmp_path):
    folder = tmp_path / "Łucja's 50% #1 [new]"
    for words in (["init"], ["player", "add", "Łucja", "--age", "9"], ["verify"]):
        assert brickledger("-C", folder, *words).status == 0
    assert brickledger("-C", folder, "export", "--to", "csv", folder / "out").status == 0
    assert "Łucja" in (folder / "out/players.csv").read_text(encoding="utf-8")


def test_trying_a_folder_leaves_nothing_in_it(tmp_path):
    assert (disk.is_writable(tmp_path), list(tmp_path.iterdir())) == (True, [])


@pytest.mark.parametrize(
    ("code", "writable"), [(errno.EACCES, False), (errno.EROFS, False), (errno.ENOSPC, True)]
)
def test_a_full_disk_is_not_taken_for_one_that_cannot_change(tmp_path, monkeypatch, code, writable):
    monkeypatch.setattr(Path, "touch", fails_with(code))
    assert disk.is_writable(tmp_path) == writable


def test_a_folder_that_only_seems_writable_can_be_read(game, monkeypatch):
    game.campaign.close()
    monkeypatch.setattr(Path, "touch", fails_with(errno.EACCES))
    assert "Money 200," in game.say("sheet Zed")
    result = game.call("pay Zed Bo 1")
    assert (result.status, "you may write" in result.err) == (3, True)


def test_every_connection_to_the_log_asks_for_a_full_sync(game, monkeypatch):
    made, connect = [], sqlite3.connect

    def spy(*arguments, **options):
        made.append(connect(*arguments, **options))
        return made[-1]

    monkeypatch.setattr(sqlite3, "connect", spy)
    with closing(open_store(game.location)):
        query = "SELECT * FROM pragma_synchronous, pragma_fullfsync"
        assert {tuple(db.execute(query).fetchone()) for db in made} == {(2, 1)}


@pytest.fixture
def mac(monkeypatch):
    """Stands in for the `fcntl` of macOS, and notes the files that are synced in full."""
    fcntl = SimpleNamespace(F_FULLFSYNC=51, synced=[])
    fcntl.fcntl = lambda file, what: fcntl.synced.append((os.fstat(file).st_ino, what))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    return fcntl


def test_on_macos_the_backup_and_exports_are_synced_in_full(game, mac, tmp_path):
    game.say("settle")
    game.say(f'export --to events "{tmp_path / "events"}"')
    for file in (game.location / "backup.jsonl", tmp_path / "events"):
        assert (file.stat().st_ino, mac.F_FULLFSYNC) in mac.synced


def test_a_disk_with_no_full_sync_gets_a_plain_one_but_a_fault_is_told(mac, tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", synced.append)
    with (tmp_path / "file").open("wb") as file:
        mac.fcntl = fails_with(errno.EINVAL)
        disk.make_durable(file)
        mac.fcntl = fails_with(errno.EIO)
        with pytest.raises(OSError, match=os.strerror(errno.EIO)):
            disk.make_durable(file)
        assert synced == [file.fileno()]


@pytest.mark.parametrize("name", ["nul", "Con.csv", "aux/log", "COM1 .txt", "log:part", "why?"])
def test_on_windows_a_device_or_an_impossible_name_is_refused(demo, monkeypatch, tmp_path, name):
    monkeypatch.setattr(disk, "WINDOWS", True)
    monkeypatch.chdir(tmp_path)
    demo.rejects(f'export --to events "{name}" --force', "Windows allows no")
    assert "Windows allows no" in brickledger("init", name).err
    assert list(tmp_path.iterdir()) == []


def test_only_the_names_in_a_path_are_judged(monkeypatch):
    monkeypatch.setattr(disk, "WINDOWS", True)
    for start in ("C:\\", "\\\\nas\\con\\", "\\\\?\\C:\\", "..\\"):
        disk.must_be_a_possible_name(Path(f"{start}console\\com10.csv"))
        with pytest.raises(NotUnderstoodError, match='"prn"'):
            disk.must_be_a_possible_name(Path(f"{start}prn"))


def test_on_windows_a_move_outlasts_a_virus_scanner(tmp_path, monkeypatch):
    tries = [Path.replace, fails_with(errno.EACCES), fails_with(errno.EACCES)]
    monkeypatch.setattr(disk, "WINDOWS", True)
    monkeypatch.setattr(Path, "replace", lambda *paths: tries.pop()(*paths))
    (tmp_path / "draft").write_text("new")
    disk.move(tmp_path / "draft", tmp_path / "file")
    assert (tmp_path / "file").read_text() == "new"
