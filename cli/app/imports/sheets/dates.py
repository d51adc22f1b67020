"""Dates as people write them: 2026-03-14, 14/3/26, Saturday 14th March 2026, Mar 14."""

import re
from collections.abc import Iterable
from datetime import date

from ledger.base.dates import NO_YEAR, readings
from ledger.base.errors import NotUnderstoodError

_DOTTED = re.compile(r"\d\. ?\d\d?\.")


class DateOrderError(NotUnderstoodError):
    def __init__(self, text: str, *both: date) -> None:
        self.text, self.both = text, both
        dmy, mdy = (f"{it.day} {it:%B}" if it.year == NO_YEAR else it for it in both)
        super().__init__(
            f'"{text}" could have the day or the month first, so it is ambiguous.',
            f"Add --dates dmy if it means {dmy}, or --dates mdy for {mdy}.",
        )


class Dates:
    """Reads the dates of one file. Those that are plain settle those that are not."""

    def __init__(self, texts: Iterable[str], told: str | None) -> None:
        each = (readings(text) for text in set(texts))
        shown = {order for meanings in each if len(meanings) == 1 for order in meanings}
        self._order = told or (min(shown) if len(shown) == 1 else None)

    def meanings(self, text: str) -> list[date]:
        """Give one date, or two if nothing settles it: that with the day first, and the other."""
        meanings = readings(text)
        if self._order in meanings:
            return [meanings[self._order]]
        if self._order or not meanings:
            raise NotUnderstoodError(
                f'"{text[:40]}" is not a date.', "Write it as 2026-03-14, or as 14 March."
            )
        both = list(dict.fromkeys(meanings.values()))
        return both[:1] if _DOTTED.search(text) else both  # With dots, the day comes first.

    def read(self, text: str) -> date:
        first, *others = self.meanings(text)
        if others:
            raise DateOrderError(text, first, *others)
        return first
