"""Export a campaign in any of its formats. The journal is plain-text accounting, for hledger and Ledger."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from ledger.backup.archive import write_entries
from ledger.base.errors import NotUnderstoodError, StoreError
from ledger.base.forms import one_of
from ledger.log.entries import Seal, closing_line
from ledger.state.moments import NOW, Moment
from ledger.store.store import Store
from projections.database.files import Config, copy_views, with_views
from projections.database.loader import Progress
from projections.database.sandbox import OFFLINE
from projections.database.views import Views
from projections.exports.drafts import drafting
from projections.exports.tables import write_csv, write_duckdb, write_parquet

_LINES = Path(__file__).with_name("journal.sql")
_PAGE = 10_000
FOLDER_FORMATS = ("parquet", "csv")
# Past this, DuckDB works on disk, so that a campaign of any size exports in the same memory.
_MEMORY = "300MB"


def write_journal(db: duckdb.DuckDBPyConnection, file: Path) -> None:
    with file.open("w", encoding="utf-8", newline="\n") as out:
        out.write("; The money of a Brickledger campaign, as corrected, in order of play.\n")
        out.writelines(_lines(db))


def _lines(db: duckdb.DuckDBPyConnection) -> Iterator[str]:
    """Drop each heading that no posting follows. A join would hold every entry in memory."""
    rows, heading = db.execute(_LINES.read_text(encoding="utf-8")), ""
    while page := rows.fetchmany(_PAGE):
        for is_heading, line in page:
            if is_heading:
                heading = f"\n{line}\n"
            else:
                yield f"{heading}{line}\n"
                heading = ""


_FROM_VIEWS = {
    "duckdb": write_duckdb,
    "parquet": write_parquet,
    "csv": write_csv,
    "journal": write_journal,
}


FORMATS = ("events", *_FROM_VIEWS)


def export(
    store: Store,
    to: str,
    path: str | Path,
    *,
    force: bool = False,
    moment: Moment = NOW,
    progress: Progress | None = None,
) -> Seal:
    """Write a file, or for `parquet` and `csv` a folder of them, and give the seal exported.

    It appears whole or not at all, and replaces nothing without `force`.
    """
    to = one_of(FORMATS, to, "--to")
    with drafting(path, store.folder, is_folder=to in FOLDER_FORMATS, force=force) as draft:
        if to == "events":
            return _write_events(store, draft, moment)
        with _private_views(store, draft.parent, moment, progress) as (db, seal):
            _write_views(db, to, draft)
            return seal


def _write_views(db: duckdb.DuckDBPyConnection, to: str, draft: Path) -> None:
    try:
        _FROM_VIEWS[to](db, draft)
    except duckdb.OutOfMemoryException:  # Not every query can work on disk.
        db.execute("RESET memory_limit")
        _FROM_VIEWS[to](db, draft)


def _write_events(store: Store, file: Path, moment: Moment) -> Seal:
    newest = store.log.seal().entry
    upto = newest if moment.known_at is None else moment.known_at
    if moment.day is not None:
        raise NotUnderstoodError(
            "The events are the log as it was recorded, so --day cannot cut them.",
            "Use --known-at ENTRY.",
        )
    if not 1 <= upto <= newest:
        raise NotUnderstoodError(
            f"There is no entry {upto}.", f"Give --known-at an entry from 1 to {newest}."
        )
    with file.open("wb") as out:
        seal = write_entries(out, store.log, 0, upto)
        out.write(closing_line(seal))
    return seal


@contextmanager
def _private_views(
    store: Store, scratch: Path, moment: Moment, progress: Progress | None
) -> Iterator[tuple[duckdb.DuckDBPyConnection, Seal]]:
    """Open a copy of the views. Unlike the campaign's own, it may write files and blocks nobody."""
    copy = scratch / "views.duckdb"

    def take_copy(views: Views) -> Seal:
        own = views.row("SELECT path FROM duckdb_databases() WHERE NOT internal")
        seal = views.seal()
        copy_views(Path(own.path), copy)
        return seal

    seal = with_views(store, take_copy, moment, progress=progress)
    settings: Config = {"memory_limit": _MEMORY, "threads": 2, "preserve_insertion_order": False}
    try:
        with closing(duckdb.connect(copy, config={**OFFLINE, **settings})) as db:
            db.execute("SET enable_progress_bar = false")
            yield Views(db, store, moment).db, seal
    except (duckdb.OperationalError, duckdb.FatalException) as error:
        raise StoreError(
            f"Cannot write the export: {str(error).splitlines()[0]}",
            "Check that the disk has room, run `rebuild`, then try again.",
        ) from error
