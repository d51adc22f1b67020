"""`template`, `import` and `export`: move a campaign in and out. No cell that is written is ever a formula."""

import csv
import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from cli.app.general.job import HasStore, Job, Progress, Recorded
from cli.app.general.text import csv_text
from cli.app.imports import KINDS
from cli.app.imports.importer import import_file
from cli.app.imports.marks import GONE
from cli.app.imports.sheets.sheet import ReadingOptions
from cli.app.imports.sheets.values import MARKS
from cli.app.syntax.menu import RECORDING, Invocation
from cli.app.syntax.quotes import command_line
from ledger.base.answers import Answer, Table
from ledger.base.codec import Data
from ledger.base.dates import ORDERS
from ledger.base.errors import NotUnderstoodError
from ledger.base.files import ENCODING_HELP
from ledger.base.forms import Heading, Role, argument, form, one_of, option
from ledger.base.installation import FIXTURES
from ledger.base.wording import counted, listed
from ledger.state.lookup import HOLDERS
from ledger.state.moments import Moment

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_WIDEST = 50
KIND_HELP = f"What it holds: {listed(KINDS, 'or')}."
_SHOWN = 200
_NOTHING_NEW = "Nothing in this sheet is new, so the campaign stays as it is."
_WRITTEN = {
    "events": "the log",
    "duckdb": "every view",
    "parquet": "a Parquet file for each view",
    "csv": "a CSV file for each view",
    "journal": "the money",
}


def write_spreadsheet(
    file: str | Path, tables: Sequence[Table], campaign: Path | None = None, *, force: bool = False
) -> None:
    """A workbook gets a sheet for each table, and a text file only the first."""
    from projections.exports.drafts import drafting

    suffix = Path(file).suffix.lower()
    if suffix not in (*_SEPARATORS, ".xlsx"):
        raise NotUnderstoodError(
            f"The name {file} does not say what format it is.", "End it in .csv, .tsv or .xlsx."
        )
    with drafting(file, campaign, force=force) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, tables)
        else:
            text = csv_text(tables[0], separator=_SEPARATORS[suffix])
            # Without a byte order mark, Excel takes UTF-8 for the local code page.
            encoding = "ascii" if text.isascii() else "utf-8-sig"
            draft.write_text(text, encoding=encoding, newline="")


def _write_workbook(file: Path, tables: Sequence[Table]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for table in tables:
        sheet = book.create_sheet(table.title)
        sheet.freeze_panes = "A2"
        for row in (table.columns, *table.rows):
            sheet.append(list(row))
        for heading, *cells in sheet.columns:
            heading.font = Font(bold=True)
            longest = max(len(str(it.value or "")) for it in (heading, *cells))
            sheet.column_dimensions[heading.coordinate[:-1]].width = min(longest, _WIDEST) + 4
            for cell in (it for it in cells if it.data_type in ("f", "e")):
                cell.data_type, cell.quotePrefix = "s", True
    book.save(file)


@form("template", example="template roster family.xlsx", heading=Heading.MOVING)
class Template(Job):
    """Write a spreadsheet for `import`, with its headings and a few rows to type over."""

    writes = "{kind}.xlsx"

    kind: str = argument(KIND_HELP, choices=tuple(KINDS), metavar="KIND")
    file: str | None = argument(
        "A .csv, .tsv or .xlsx file. Default: KIND.csv", default=None, role=Role.WRITES
    )
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        file = self.file or f"{self.kind}.csv"
        write_template(self.kind, file, force=self.force)
        trial = command_line("brickledger", "import", self.kind, file, "--dry-run")
        return Answer(
            [
                f"Wrote {file}. Put your own rows in place of its examples.",
                f"Then try `{trial}`.",
            ]
        )


def write_template(kind: str, file: str | Path, *, force: bool = False) -> None:
    """Write a kind's headings and example rows, in the format that the file's name asks for."""
    kind = one_of(tuple(KINDS), kind, "KIND")
    example = (FIXTURES / "spreadsheets" / f"{kind}.csv").read_text(encoding="utf-8")
    headings, *rows = csv.reader(example.splitlines())
    table = Table(tuple(headings), [tuple(map(_value, row)) for row in rows], kind)
    write_spreadsheet(file, [table], force=force)


def _value(text: str) -> Decimal | str | None:
    return Decimal(text) if re.fullmatch(r"-?[\d.]+", text) else text or None


@form("import", example="import roster family.xlsx", heading=Heading.MOVING)
class Import(Job):
    """Record the rows of a CSV, TSV, xlsx, xls or ods file: all of them, or none.

    A roster may be a school's register, and holdings may be a BrickLink list in XML.
    `template` writes a file to start from. Rows that were imported before are left out, so a
    file can be imported again as it grows. Here --key names the sheet, to tell it from another.
    """

    needs_no_key = True

    doing = "Importing"
    shares = RECORDING

    kind: str = argument(KIND_HELP, choices=tuple(KINDS), metavar="KIND")
    file: str = argument("The spreadsheet, or - for standard input.", role=Role.READS)
    sheet: str | None = option("Which sheet of a workbook.", default=None, metavar="NAME")
    decimal: str | None = option("The decimal mark.", default=None, choices=tuple(MARKS))
    dates: str | None = option("Day first, or month first.", default=None, choices=ORDERS)
    encoding: str | None = option(ENCODING_HELP, default=None, metavar="NAME")
    owner: str | None = option(
        "Whose holdings they are, as for a set's inventory.",
        default=None,
        metavar="WHO",
        suggests=HOLDERS,
    )
    gone: str | None = option(
        "If the file has lost rows and gained others: void the lost rows' entries, or keep them.",
        default=None,
        choices=GONE,
    )
    surname_first: bool = option("A register's names are like Jones Mia.", default=False)
    here: str | None = option(
        "Of a register's rows that may be namesakes, those who are players already, or none.",
        default=None,
        metavar="ROWS",
    )

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Recorded:
        reading = ReadingOptions(
            self.sheet,
            self.decimal,
            self.dates,
            self.encoding,
            self.owner,
            self.gone,
            self.surname_first,
            self.here,
        )
        receipts, notes = import_file(
            campaign.store, self.kind, self.file, call.options, reading, progress=progress
        )
        return Recorded(receipts, notes, _SHOWN, _NOTHING_NEW)


@form("export", example="export --to events carpet.jsonl", heading=Heading.MOVING)
class Export(Job):
    """Write the campaign out, for safe keeping or for other programs.

    events is the whole log, which `restore` reads. duckdb, parquet and csv hold every view.
    journal is the money, for hledger and Ledger.
    """

    doing = "Catching up"
    shares = (Moment,)

    path: str = argument("The file to write. For parquet and csv, a folder.", role=Role.WRITES)
    to: str = option("The format.", choices=tuple(_WRITTEN))
    force: bool = option("Replace files that are there already.", default=False)

    @classmethod
    def usual_name(cls, values: Data) -> str:
        suffixes = {"events": ".jsonl", "duckdb": ".duckdb", "journal": ".journal"}
        return f"campaign{suffixes.get(values.get('to', ''), '')}"

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        from projections.exports.export import export  # Help need not load DuckDB.

        seal = export(
            campaign.store,
            self.to,
            self.path,
            force=self.force,
            moment=call.moment,
            progress=progress,
        )
        entries = counted(seal.entry, "entry", "entries")
        return Answer([f"Wrote {_WRITTEN[self.to]} to {self.path}, from {entries}. Seal: {seal}"])
