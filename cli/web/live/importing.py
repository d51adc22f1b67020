"""The form for an import, which shows only what applies to the kind of sheet that is chosen."""

from collections.abc import Iterator, Sequence

from cli.app.imports.importer import KINDS
from cli.app.imports.sheets.values import NUMERIC
from cli.web.live.controls import Control
from ledger.forms import load

_SELDOM_NEEDED = ("f.sheet", "f.decimal", "f.dates", "f.encoding")
_HELP = {
    "f.kind": "What the spreadsheet holds.",
    "o.key": "A name that makes it another sheet, whose rows all count again.",
}


def for_an_import(controls: Sequence[Control]) -> Iterator[Control]:
    kinds = {
        "f.decimal": _kinds_holding(*NUMERIC),
        "f.dates": _kinds_holding("date"),
        "f.owner": ["holdings"],
        "o.reroll": [it for it in KINDS if load(KINDS[it]).is_play],
    }
    for it in controls:
        yield it._replace(
            help=_HELP.get(it.name, it.help),
            is_extra=it.is_extra or it.name in _SELDOM_NEEDED,
            only_if=("f.kind", kinds[it.name]) if it.name in kinds else None,
        )


def _kinds_holding(*holds: str) -> list[str]:
    return [it for it in KINDS if any(each.holds in holds for each in load(KINDS[it]).columns())]
