"""Rows as the pages take them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

Rows = list[Any]
# What a page is told, by the name that its template knows it by.
Facts = dict[str, Any]


def grouped(rows: Iterable[Any], column: str) -> dict[Any, Rows]:
    """Sort rows into groups, keeping their order. A key with no rows gives an empty group."""
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups
