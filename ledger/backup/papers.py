"""Papers: what a backup holds besides entries, such as saved queries, on one line with its own hash."""

import json
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from ledger.entries import is_intact, sealed
from ledger.store.log import SideRow

_MARK = b'","papers":'


class Papers(NamedTuple):
    rows: list[SideRow]
    second: dict[str, str] | None  # The second backup's folder, and the campaign's own.

    def line(self) -> bytes:
        rows = [(it.stream, it.number, it.data.decode()) for it in self.rows]
        return (
            sealed(json.dumps({"papers": rows, "second": self.second}, separators=(",", ":")))
            + b"\n"
        )

    def renumbered(self) -> list[SideRow]:
        """Give the rows for a new log, whose streams start at 1."""
        counts: Counter[str] = Counter()
        rows = []
        for row in self.rows:
            counts[row.stream] += 1
            rows.append(row._replace(number=counts[row.stream]))
        return rows


NO_PAPERS = Papers([], None)


def is_papers(line: bytes) -> bool:
    return line.startswith(_MARK, 73)


def read_papers(line: bytes) -> Papers | None:
    with suppress(KeyError, TypeError, ValueError, AttributeError, RecursionError):
        if is_intact(line):
            it = json.loads(line)
            rows = [
                SideRow(str(name), int(number), data.encode())
                for name, number, data in it["papers"]
            ]
            second = it["second"] and {key: str(it["second"][key]) for key in ("folder", "of")}
            return Papers(rows, second or None)
    return None
