"""Write the money as a plain-text accounting journal, for hledger and Ledger."""

from pathlib import Path

import duckdb

_LINES = Path(__file__).with_name("journal.sql")
_PAGE = 10_000


def write_journal(db: duckdb.DuckDBPyConnection, file: Path) -> None:
    lines = db.execute(_LINES.read_text(encoding="utf-8"))
    with file.open("w", encoding="utf-8", newline="\n") as out:
        out.write("; The money of a Brickledger campaign, as corrected, in order of play.\n")
        while page := lines.fetchmany(_PAGE):
            out.writelines(f"{line}\n" for (line,) in page)
