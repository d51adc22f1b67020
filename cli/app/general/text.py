"""Values, tables and replies as text that is safe anywhere: on a terminal, in a spreadsheet, or as JSON."""

import csv
import io
import json
import math
import re
import unicodedata
from decimal import Decimal
from typing import Any

import attrs

from commands.engine.receipts import Receipt
from ledger.base.answers import Answer, Drawing, Section, Table
from ledger.base.wording import FORMULA, number

_HARMFUL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FORMULA = re.compile(FORMULA)
_SIGNED = re.compile(r"[-+][0-9]+(\.[0-9]+)?")
_BETWEEN_BREAKS = re.compile(r"[^\n\t]+")


def harmless(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return _HARMFUL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def cell_text(value: object, *, rounded: bool = True) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return ("yes" if value else "no") if rounded else str(value).lower()
    if rounded and isinstance(value, Decimal | float) and math.isfinite(value):
        return number(value)
    return str(value)


def columns_in(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)


def csv_text(table: Table, *, guarded: bool = True, separator: str = ",") -> str:
    """Give a table's heading and rows. Guarded, a formula gets an apostrophe and an escape is spelt out."""
    cell = _guarded if guarded else _exact
    text = io.StringIO()
    rows = (map(cell, row) for row in (table.columns, *table.rows))
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _exact(value: object) -> str:
    return cell_text(value, rounded=False)


def _guarded(value: object) -> str:
    text = _exact(value)
    if not isinstance(value, int | float | Decimal) and not _SIGNED.fullmatch(text):
        text = _FORMULA.sub(r"\1'\2", text)
    return text if text.isprintable() else _BETWEEN_BREAKS.sub(lambda it: harmless(it[0]), text)


def to_json(data: object, *, indent: int | None = None) -> str:
    return json.dumps(data, indent=indent, default=_plain)


def answer_data(answer: Answer) -> dict[str, Any]:
    tables = [{"title": table.title, "rows": row_objects(table)} for table in answer.tables]
    return {"text": answer.text, "tables": tables}


def receipt_data(receipt: Receipt) -> dict[str, Any]:
    data = attrs.asdict(attrs.evolve(receipt, details=()))
    return {**data, "details": [_section_data(section) for section in receipt.details]}


def _section_data(section: Section) -> object:
    if isinstance(section, Table):
        return {"title": section.title, "rows": section.dicts()}
    return "\n".join(section.lines) if isinstance(section, Drawing) else section


def row_objects(table: Table) -> list[dict[str, object]]:
    keys: list[str] = []
    for column in table.columns:
        keys.append(column if column not in keys else f"{column}_{len(keys) + 1}")
    return [dict(zip(keys, map(_finite, row), strict=True)) for row in table.rows]


def _finite(value: object) -> object:
    """Make a value one that JSON can hold."""
    if isinstance(value, list | tuple):
        return [_finite(each) for each in value]
    if isinstance(value, dict):
        return {str(key): _finite(each) for key, each in value.items()}
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _plain(value: object) -> object:
    if not isinstance(value, Decimal):
        return str(value)
    # A float prints back exactly up to 15 digits, which covers every amount.
    return int(value) if value == value.to_integral_value() else float(value)
