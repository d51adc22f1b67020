"""Columns that follow from commands' own declarations, so that a new command needs nothing here."""

from collections.abc import Iterable
from decimal import Decimal

from cli.app.imports.sheets.columns import Column, Holds
from ledger.forms import Field, Form, form_fields

_HOLDS: dict[type, Holds] = {int: "whole", Decimal: "amount", bool: "yes", str: "text"}


def options_of(kind: type[Form]) -> dict[str, Field]:
    """Give a form's options by their headings: `late fee` for --late-fee."""
    return {it.flag[2:].replace("-", " "): it for it in form_fields(kind) if it.flag}


def option_columns(kinds: Iterable[type[Form]]) -> list[Column]:
    """Give a column for each option. One that commands take in different ways holds text."""
    holds: dict[str, set[Holds]] = {}
    for kind in kinds:
        for heading, field in options_of(kind).items():
            holds.setdefault(heading, set()).add(_holds(field))
    return [Column(heading, _common(ways)) for heading, ways in holds.items()]


def _holds(field: Field) -> Holds:
    return "text" if field.many else "percent" if field.metavar == "PCT" else _HOLDS[field.kind]


def _common(ways: set[Holds]) -> Holds:
    return "amount" if ways == {"whole", "amount"} else "text" if len(ways) > 1 else min(ways)
