"""Sorts: what kinds of thing have names. Games add theirs."""

from typing import NamedTuple

from ledger.base.manifests import HookTable


class Sort(NamedTuple):
    remedy: str = ""  # What to do about a name that is unknown, if not `SORT add`.
    topics: tuple[str, ...] = ()  # The words by which a search finds all of them.
    is_numbered: bool = False  # The ledger names each, as L1.
    within: tuple[str, ...] = ()  # Each subject of these sorts has a set of such names to itself.
    reports: tuple[str, ...] = ()  # Those that take one and explain it, the likeliest first.


SORTS = HookTable[Sort]("ledger", "SORTS")
