"""No state of the snapshots changes an outcome, and only a change to the fold costs a replay."""

import shutil
import sqlite3
from contextlib import closing, nullcontext
from functools import partial
from types import SimpleNamespace

import attrs
import pytest

from brickledger import Campaign
from ledger import abridging, replay, shape, skimming
from ledger.entries import Entry, Statement, StoredCommand, decode
from ledger.errors import StoreError
from ledger.replay import catch_up
from ledger.skimming import abridge, scan, statement_of
from ledger.store import snapshots
from ledger.store.campaign import open_store
from ledger.store.snapshots import SnapshotFile
from tests.stores import ROOT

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


def share_every_replay(monkeypatch):
    monkeypatch.setattr(replay, "WORTH_SKIMMING", 0)
    monkeypatch.setattr(abridging, "WORTH_A_PROCESS", 0)
    monkeypatch.setattr(abridging, "_can_share_the_work", lambda: True)


def test_a_second_process_can_do_all_the_reading(demo, monkeypatch):
    with closing(open_store(demo.location)) as store:
        alone = replayed(store.log)
        share_every_replay(monkeypatch)
        monkeypatch.setattr(abridging, "skim", None)
        assert replayed(store.log) == alone


def test_a_replay_carries_on_where_the_second_process_stops(demo, monkeypatch):
    with closing(open_store(demo.location)) as store:
        alone = replayed(store.log)
        share_every_replay(monkeypatch)
        monkeypatch.setattr("sys.executable", str(demo.location / "missing"))
        assert replayed(store.log) == alone
        pages = [abridge(store.log.lines(0, 20)), abridge(store.log.lines(20, 40))[:-9]]
        monkeypatch.setattr(abridging, "_reader", lambda *_: nullcontext(iter(pages)))
        assert replayed(store.log) == alone


def test_the_second_process_passes_on_no_altered_entry(owing, monkeypatch):
    with closing(sqlite3.connect(owing / "brickledger.sqlite")) as db:
        db.executescript(
            """DROP TRIGGER never_update;
               UPDATE stored_events SET state = CAST(replace(state, '20000', '90000') AS BLOB)
               WHERE originator_version = 10"""
        )
    share_every_replay(monkeypatch)
    with closing(open_store(owing)) as store, pytest.raises(StoreError, match="Entry 10 does not"):
        replayed(store.log)


def test_the_quick_reader_knows_every_field():
    for quick, careful in ((skimming._WholeEntry, Entry), (skimming._WholeStatement, Statement)):
        names = {it.replace("telling", "command") for it in quick.__struct_fields__}
        assert names == set(attrs.fields_dict(careful))
    assert skimming._Command.__struct_fields__ == tuple(attrs.fields_dict(StoredCommand))


@pytest.mark.slow
def test_a_correction_far_back_in_a_long_campaign(game):
    game.play("mine Zed 1 money\n" * 1_200 + "void 700")
    game.campaign.rebuild(snapshots=True)
    game.play("fix 20 mine Zed 5 money")
    assert game.owns("Zed")["money"] == 200 + 1_199 + 4
    game.campaign.verify()


@pytest.mark.parametrize(
    ("file", "old", "new", "replays"),
    [
        ("universe/debt.py", '"""Loans.', '# A comment.\n\n"""Debts.', False),
        ("names.py", "could mean two different things", "is ambiguous", False),
        ("entries.py", "is not in Brickledger's format", "is rubbish", False),
        ("universe/debt.py", "paid=self.amount", "paid=-self.amount", True),
        ("universe/debt.py", "    forgiven: int = 0\n", "    forgiven: int = 1\n", True),
        ("names.py", "name.lower().split()", "name.upper().split()", True),
        ("postings.py", 'DEBT = "debt"', 'DEBT = "owed"', True),
        ("state.py", "was + amount", "was - amount", True),
    ],
)
def test_the_shape_changes_only_with_what_the_state_holds(tmp_path, file, old, new, replays):
    package = shutil.copytree(
        ROOT / "ledger", tmp_path / "ledger", ignore=lambda *_: ["__pycache__"]
    )
    text = (package / file).read_text(encoding="utf-8")
    assert old in text
    (package / file).write_text(text.replace(old, new), encoding="utf-8")
    is_same = snapshots._shape().startswith(shape.state_shape(package))
    assert is_same != replays


def test_an_upgrade_keeps_snapshots_of_the_same_shape(owing, monkeypatch):
    def stands_at():
        with closing(SnapshotFile(owing / "cache/snapshots.sqlite")) as file, file.frozen():
            return file.seal().entry

    monkeypatch.setattr(snapshots, "_code", lambda: "newer")
    assert stands_at() == 12
    monkeypatch.setattr(snapshots, "_shape", lambda: "another")
    assert stands_at() == 0


def test_the_present_is_given_without_reading_the_newest_correction(game):
    game.play("pay Zed Bo 5\nfix 12 pay Zed Bo 7")
    with closing(open_store(game.location)) as store:
        store.look(lambda _: None)
        unread = SimpleNamespace(lines=lambda after, upto: iter(()) if after == upto else None)
        state_then = partial(replay.state_as_of, log=unread, known_at=13)
        assert store.read(lambda it, _: state_then(it).balance("goods", "5:1", "money")) == 19_300
