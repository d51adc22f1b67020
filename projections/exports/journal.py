"""Write the money as a plain-text accounting journal, for hledger and Ledger."""

from collections.abc import Iterator
from pathlib import Path

import duckdb

_LINES = Path(__file__).with_name("journal.sql")
_PAGE = 10_000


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
