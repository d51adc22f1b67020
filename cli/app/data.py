"""Answers and receipts as JSON, for programs."""

import json
import math
from decimal import Decimal
from typing import Any

import attrs

from commands.receipts import Receipt
from ledger.answers import Answer, Drawing, Section, Table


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
