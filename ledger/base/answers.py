"""What reports and replies are made of: sentences and tables, with no layout yet."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import field, frozen

Row = tuple[Any, ...]


def _rows(rows: Iterable[Sequence[Any]]) -> tuple[Row, ...]:
    return tuple(tuple(row) for row in rows)


@frozen
class Table:
    """Rows under column names. `empty` is what to say in place of a table with no rows."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...] = field(converter=_rows)
    title: str = ""
    empty: str = ""
    rounded: bool = True  # Whether a screen may show its figures to two decimals.

    def dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


@frozen
class Drawing:
    """Lines that must be shown as they are, never wrapped."""

    lines: tuple[str, ...]


class Verbatim(str):
    """A line that someone will copy, such as a command or an address, so it is never wrapped."""

    __slots__ = ()


Section = str | Table | Drawing


def _sections(sections: Iterable[Section]) -> tuple[Section, ...]:
    return tuple(section for section in sections if section)


@frozen
class Answer:
    """A report: sentences and tables, in reading order."""

    sections: tuple[Section, ...] = field(converter=_sections)

    @property
    def tables(self) -> list[Table]:
        return [section for section in self.sections if isinstance(section, Table)]

    @property
    def text(self) -> list[str]:
        """The sentences, and each drawing as one text of several lines."""
        return [
            section if isinstance(section, str) else "\n".join(section.lines)
            for section in self.sections
            if not isinstance(section, Table)
        ]
