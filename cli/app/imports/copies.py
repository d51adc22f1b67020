"""Copies: tell whether a file whose rows say nothing of when they are from was imported before."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from cli.app.imports.markers import ANOTHER_SHEET
from cli.app.imports.past import Past, Record
from cli.app.imports.sheets.sheet import Sheet
from ledger.errors import NotUnderstoodError
from ledger.forms import Form

# How browsers, Windows, macOS and Google Drive name a copy.
_COPIES = (
    *("{}", "{} - Copy", "{} copy", "{} (copy)", "Copy of {}"),
    *(
        it.replace("N", str(n))
        for n in range(1, 30)
        for it in ("{} (N)", "{}(N)", "{} - Copy (N)", "{} copy N")
    ),
)
_COPY_MARK = re.compile(r"^(copy of )+|( ?\(\d+\)|( -)? copy( \d+)?| \(copy\))+$", re.IGNORECASE)


def original_name(sheet: Sheet) -> str:
    """Give the name of the file that a sheet's may be a copy of. For another --owner, it is another."""
    return f"{_COPY_MARK.sub('', sheet.name)} {sheet.title} {sheet.owner or ''}".strip()


def own_name(sheet: Sheet, file: str | None = None) -> tuple[str]:
    """Give what the rows of such a sheet are about."""
    return (f"{file or sheet.name} {sheet.title}".strip(),)


def of_its_name(
    sheet: Sheet, forms: Sequence[Form], records: Iterable[Record], past: Past
) -> list[Record]:
    """Give the records from a file of this name, or from one named as a copy that has its rows."""
    original, own = _COPY_MARK.sub("", sheet.name), past.stem(own_name(sheet))
    stems = {own, *(past.stem(own_name(sheet, it.format(original))) for it in _COPIES)}
    files = by_file(it for it in records if it.stem in stems)
    kept = (rows for stem, rows in files.items() if stem == own or past.shared(forms, rows))
    return sorted((it for rows in kept for it in rows), key=lambda it: it.statement.entry)


def of_its_rows(forms: Sequence[Form], records: Iterable[Record], past: Past) -> list[Record]:
    """Give the records from a file of any name with just these rows. One row alone proves nothing."""
    for rows in by_file(records).values():
        shared = past.shared(forms, rows)
        if 1 < shared == len(forms) == len(rows):
            return rows
        if 1 < shared == min(len(forms), len(rows)):
            raise may_be_a_copy(rows)
    return []


def may_be_a_copy(rows: Sequence[Record]) -> NotUnderstoodError:
    return NotUnderstoodError(
        f"This may be a copy of the sheet that gave entries {rows[0].statement.entry} to "
        f"{rows[-1].statement.entry}, so none of it was imported.",
        "If it is, give its file the same name as that one.",
        ANOTHER_SHEET,
    )


def by_file(records: Iterable[Record]) -> dict[str, list[Record]]:
    files = defaultdict(list)
    for record in records:
        files[record.stem].append(record)
    return files
