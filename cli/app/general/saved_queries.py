"""SQL to start from: the manual's queries, and those saved beside a campaign's log."""

import json
import re
from functools import cache

from commands.recorder import transact
from commands.transaction import Transaction
from ledger.base.errors import LimitError, NotUnderstoodError
from ledger.base.forms import checked_text
from ledger.base.installation import SQL_MANUAL
from ledger.store.log import EntryLog, SideRow
from ledger.store.store import Store

_STREAM = "saved queries"
_MOST = 200
_LONGEST_NAME, _LONGEST_QUERY = 100, 20_000
_IN_THE_MANUAL = re.compile(r"^```sql\n(-- ([^\n.]+).*?)\n```$", re.MULTILINE | re.DOTALL)


@cache
def manual_queries() -> dict[str, str]:
    """Give each by the first sentence of its comment."""
    found = _IN_THE_MANUAL.findall(SQL_MANUAL.read_text(encoding="utf-8"))
    return {title: query for query, title in found}


def saved_queries(log: EntryLog) -> dict[str, str]:
    latest = dict(json.loads(row.data) for row in log.side_rows(_STREAM))
    return {name: latest[name] for name in sorted(latest, key=str.casefold) if latest[name]}


def save_query(store: Store, name: str, query: str) -> None:
    """Keep a query, in place of any of the same name."""
    name = " ".join(checked_text(name, "The name").split())
    if not (0 < len(name) <= _LONGEST_NAME and 0 < len(query) <= _LONGEST_QUERY):
        raise NotUnderstoodError(
            "A saved query needs a name and some SQL.",
            f"Give a name of up to {_LONGEST_NAME} characters, and a query of up to {_LONGEST_QUERY:,}.",
        )
    if len({*saved_queries(store.log), name}) > _MOST:
        raise LimitError(f"{_MOST} queries are saved already.", "Remove one first.")
    _note(store, name, query)


def remove_query(store: Store, name: str) -> None:
    if name in saved_queries(store.log):
        _note(store, name, None)


def _note(store: Store, name: str, query: str | None) -> None:
    def work(transaction: Transaction) -> None:
        last = store.log.last_side_row(_STREAM)
        data = json.dumps([name, query]).encode()
        transaction.beside.append(SideRow(_STREAM, last.number + 1 if last else 1, data))

    transact(store, work)
    *older, _ = store.log.side_rows(_STREAM)
    store.log.forget(_STREAM, [it.number for it in older if json.loads(it.data)[0] == name])
