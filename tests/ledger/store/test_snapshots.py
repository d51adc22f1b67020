"""No state of the snapshots changes an outcome, and only a change to the fold costs a replay."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from brickledger import Campaign
from ledger.base.errors import StoreError
from ledger.log.bulk import scan, statement_of
from ledger.log.entries import decode
from ledger.state import fold as replay
from ledger.state.fold import catch_up
from ledger.store import snapshots
from ledger.store.locations import open_store
from ledger.store.snapshots import SnapshotFile
from tests.support import brickledger

LATER = "settle\nfix 10 mine Zed 300 money\nday open\nsettle"


def outcome(folder):
    with Campaign(folder) as campaign:
        return [(it.summary, it.restated) for it in campaign.run(LATER)]


def spoilings(db):
    """Give a statement for each way to alter, move or lose each row."""
    for table in ("cells", "undo", "position"):
        rows = db.execute(f"SELECT rowid, * FROM {table}")
        columns = [it[0] for it in rows.description[1:]]
        for rowid, *values in rows.fetchall():
            row = dict(zip(columns, values, strict=True))
            is_money = row.get("register") == "goods:5:1" and row["key"] == "money"
            if is_money or row.get("register") == "open loans" or row.get("place") == "00000012~":
                for column, value in row.items():
                    if isinstance(value, int):
                        value ^= 1
                    elif isinstance(value, str):
                        value = value[:-1] + chr(ord(value[-1]) ^ 1)
                    else:
                        value = bytes(len(value))
                    yield f"UPDATE {table} SET {column} = ? WHERE rowid = {rowid}", [value]
            if table != "cells" or "loan" in row["register"] + row["key"] or is_money:
                yield f"DELETE FROM {table} WHERE rowid = {rowid}", []


@pytest.fixture
def owing(game):
    game.play("lend Bo Zed 100")
    game.campaign.close()
    (game.location / "cache/views.duckdb").unlink()
    return game.location


def test_no_row_that_is_altered_moved_or_missing_changes_an_outcome(owing, tmp_path):
    right = outcome(shutil.copytree(owing, tmp_path / "right"))
    assert "1 payment collected" in right[0][0]
    with closing(sqlite3.connect(owing / "cache/snapshots.sqlite")) as db:
        ways = list(spoilings(db))
    assert len(ways) > 25
    for number, way in enumerate(ways):
        folder = shutil.copytree(owing, tmp_path / str(number))
        with closing(sqlite3.connect(folder / "cache/snapshots.sqlite")) as db, db:
            db.execute(*way)
        assert outcome(folder) == right, way


def test_a_row_that_was_once_right_changes_no_outcome(owing):
    file, money = owing / "cache/snapshots.sqlite", "register = 'goods:5:1' AND key = 'money'"

    def play(script):
        with Campaign(owing) as campaign:
            return campaign.run(script)[-1].summary

    play("pay Zed Bo 300")
    play("mine Zed 1 money")
    with closing(sqlite3.connect(file)) as db:
        poor = db.execute(f"SELECT checksum, value FROM cells WHERE {money}").fetchone()
    play("pay Bo Zed 300")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(f"UPDATE cells SET checksum = ?, value = ? WHERE {money}", poor)
    assert play("settle") == "Day 1 is settled, with 1 payment collected."


def replayed(log):
    with closing(SnapshotFile(None)) as file, file.locked():
        catch_up(file, log, log.seal())
        return list(file.cells.everything())


def test_the_quick_readers_agree_with_the_careful_one(demo, monkeypatch):
    with closing(open_store(demo.location)) as store:
        for line in store.log.lines():
            assert repr(statement_of(line)) == repr(decode(line).statements[0])
            assert scan(line).number == decode(line).number
        careful = replayed(store.log)
        monkeypatch.setattr(replay, "WORTH_SKIMMING", 0)
        monkeypatch.setattr(replay, "_SAVE_EVERY", 100)
        assert replayed(store.log) == careful


def test_a_long_replay_passes_no_altered_entry(owing, monkeypatch):
    with closing(sqlite3.connect(owing / "brickledger.sqlite")) as db:
        db.executescript(
            """DROP TRIGGER never_update;
               UPDATE stored_events SET state = CAST(replace(state, '20000', '90000') AS BLOB)
               WHERE originator_version = 10"""
        )
    monkeypatch.setattr(replay, "WORTH_SKIMMING", 0)
    with closing(open_store(owing)) as store, pytest.raises(StoreError, match="Entry 10 does not"):
        replayed(store.log)


def test_an_upgrade_replays_once(owing, monkeypatch):
    def stands_at():
        with closing(SnapshotFile(owing / "cache/snapshots.sqlite")) as file, file.frozen():
            return file.seal().entry

    assert stands_at() == 12
    monkeypatch.setattr(snapshots, "code_version", lambda layer: "newer")
    assert stands_at() == 0
    assert brickledger("-C", owing, "standings").status == 0
    assert stands_at() == 12


def test_the_present_is_given_without_reading_the_newest_correction(game):
    game.play("pay Zed Bo 5\nfix 12 pay Zed Bo 7")
    with closing(open_store(game.location)) as store:
        store.look(lambda _: None)
        unread = SimpleNamespace(lines=lambda after, upto: iter(()) if after == upto else None)
        state_then = partial(replay.state_as_of, log=unread, known_at=13)
        assert store.read(lambda it, _: state_then(it).balance("goods", "5:1", "money")) == 19_300
