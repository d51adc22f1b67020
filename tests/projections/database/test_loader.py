"""A long log is loaded in several transactions, each begun before the last is done."""

from contextlib import closing

import duckdb
import pytest

from ledger.store.locations import open_store
from projections.database import loader
from projections.database.files import OFFLINE

ROWS = "SELECT (SELECT list(t) FROM raw.postings t), (SELECT list(t) FROM raw.statements t)"


def test_a_load_that_is_stopped_carries_on_to_the_same_rows(demo, monkeypatch):
    def stop(entry, _):
        if entry >= 120:
            raise KeyboardInterrupt

    monkeypatch.setattr(loader, "create_views", lambda db, commented: None)
    with closing(open_store(demo.location)) as store, duckdb.connect(config=OFFLINE) as db:
        loader.catch_up(db, store.log)
        at_once = db.execute(ROWS).fetchall()
        monkeypatch.setattr(loader, "_PAGE_BYTES", 1)
        monkeypatch.setattr(loader, "_LINES_A_WRITE", 20)
        monkeypatch.setattr(loader, "_COMMIT_EVERY", 50)
        with pytest.raises(KeyboardInterrupt):
            loader.catch_up(db, store.log, afresh=True, progress=stop)
        assert loader.position(db) == store.log.seal_of(120)
        loader.catch_up(db, store.log)
        assert loader.position(db) == store.log.seal()
        assert db.execute(ROWS).fetchall() == at_once
