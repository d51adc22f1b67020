"""The form for an import, which shows only what applies to the kind of sheet that is chosen."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cli.app.imports import KINDS
from cli.app.imports.marks import GoneRowsError
from cli.app.imports.sheets.dates import DateOrderError
from cli.app.imports.sheets.values import NUMERIC
from cli.app.imports.steps import NamesakeError
from cli.web.server.controls import Choice, Control
from ledger.base.dates import ORDERS
from ledger.base.errors import BrickledgerError
from ledger.base.files import EncodingError

_SELDOM_NEEDED = ("f.sheet", "f.decimal", "f.dates", "f.encoding", "f.gone", "f.here")
_ENCODINGS = {
    "cp1252": "English, French, German, Spanish and other Western European",
    "cp1250": "Polish, Czech, Hungarian and other Central European",
    "cp1251": "Russian, Ukrainian, Bulgarian and other Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Estonian, Latvian and Lithuanian",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western European, from an old Mac",
    "cp850": "Western European, from DOS",
}
_WORD = re.compile(r'[^,;|"\t\r\n]+')
_SAMPLED = 200_000
_HELP = {
    "f.kind": "What the spreadsheet holds.",
    "o.key": "A name that makes it another sheet, whose rows all count again.",
}


def for_an_import(controls: Sequence[Control]) -> Iterator[Control]:
    kinds = {
        "f.decimal": _kinds_holding(*NUMERIC),
        "f.dates": ["roster", *_kinds_holding("date")],
        "f.owner": ["holdings"],
        **{it: ["roster"] for it in ("f.surname_first", "f.here")},
        "o.reroll": [it for it in KINDS if KINDS[it].is_play],
    }
    for it in controls:
        yield it._replace(
            help=_HELP.get(it.name, it.help),
            is_extra=it.is_extra or it.name in _SELDOM_NEEDED,
            only_if=("f.kind", kinds[it.name]) if it.name in kinds else None,
        )


def ways_on(error: BrickledgerError) -> tuple[str, str, list[Choice]] | None:
    """Give the question that settles a file, the field that it fills, and the answers to choose from."""
    if isinstance(error, GoneRowsError):
        choices = [Choice("void", "The new rows take their place"), Choice("keep", "Both count")]
        return "What of the rows that have gone?", "gone", choices
    if isinstance(error, DateOrderError):
        dates = zip(ORDERS, error.both, strict=True)
        choices = [Choice(order, f"{it.day} {it:%B}") for order, it in dates]
        return f"Which date is {error.text}?", "dates", choices
    if isinstance(error, NamesakeError):
        return "Choose one.", "here", [Choice(*it) for it in error.answers.items()]
    if isinstance(error, EncodingError):
        return "Which of these reads right?", "encoding", list(_readings(error.raw))
    return None


def _readings(raw: bytes) -> Iterator[Choice]:
    for encoding, languages in _ENCODINGS.items():
        with suppress(UnicodeDecodeError):
            words = _WORD.findall(raw.decode(encoding)[:_SAMPLED])
            names = list(dict.fromkeys(it.strip()[:40] for it in words if not it.isascii()))
            yield Choice(encoding, ", ".join(names[:4]), languages)


def _kinds_holding(*holds: str) -> list[str]:
    return [it for it in KINDS if any(each.holds in holds for each in KINDS[it].columns())]
