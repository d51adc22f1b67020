"""Dates as people write them: 2026-03-14, 14/3/26, Saturday 14th March 2026, Mar 14."""

import re
from collections.abc import Iterable
from datetime import date

from ledger.base.dates import NO_YEAR, ORDERS, readings
from ledger.base.errors import NotUnderstoodError

_DOTTED = re.compile(r"\d\. ?\d\d?\.")


class Dates:
    """Reads the dates of one file. Those that are plain settle those that are not."""

    def __init__(self, texts: Iterable[str], told: str | None) -> None:
        each = (readings(text) for text in set(texts))
        shown = {order for meanings in each if len(meanings) == 1 for order in meanings}
        self._order = told or (min(shown) if len(shown) == 1 else None)

    def read(self, text: str) -> date:
        meanings = readings(text)
        if self._order in meanings:
            return meanings[self._order]
        if self._order or not meanings:
            raise NotUnderstoodError(
                f'"{text[:40]}" is not a date.', "Write it as 2026-03-14, or as 14 March."
            )
        if len(set(meanings.values())) == 1:
            return next(iter(meanings.values()))
        if _DOTTED.search(text):  # Where dates have dots, the day comes first.
            return meanings["dmy"]
        dmy, mdy = (
            f"{it.day} {it:%B}" if it.year == NO_YEAR else it
            for it in map(meanings.__getitem__, ORDERS)
        )
        raise NotUnderstoodError(
            f'"{text}" could have the day or the month first, so it is ambiguous.',
            f"Add --dates dmy if it means {dmy}, or --dates mdy for {mdy}.",
        )
