"""`template`: write a spreadsheet to fill in."""

import csv
import re
from pathlib import Path

from cli.app.imports.importer import KINDS
from cli.app.invocation import Invocation
from cli.app.jobs.importing import KIND_HELP
from cli.app.jobs.job import HasStore, Job, Progress
from cli.app.quoting import command_line
from ledger.answers import Answer
from ledger.errors import NotUnderstoodError
from ledger.forms import Role, argument, form, one_of, option
from ledger.installation import FIXTURES

_SEPARATORS = {".csv": ",", ".tsv": "\t"}


@form("template", example="template roster family.xlsx")
class Template(Job):
    """Write a spreadsheet for `import`, with its headings and a few rows to type over."""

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
    from projections.exports.drafts import drafting

    kind, suffix = one_of(tuple(KINDS), kind, "KIND"), Path(file).suffix.lower()
    if suffix not in (*_SEPARATORS, ".xlsx"):
        raise NotUnderstoodError(
            f"The name {file} does not say what format it is.", "End it in .csv, .tsv or .xlsx."
        )
    example = (FIXTURES / "spreadsheets" / f"{kind}.csv").read_text(encoding="utf-8")
    rows = list(csv.reader(example.splitlines()))
    with drafting(file, force=force) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, kind, rows)
        else:
            with draft.open("w", encoding="utf-8", newline="") as out:
                csv.writer(out, delimiter=_SEPARATORS[suffix]).writerows(rows)


def _write_workbook(file: Path, title: str, rows: list[list[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for row in rows:
        sheet.append([float(it) if re.fullmatch(r"-?[\d.]+", it) else it or None for it in row])
    for heading, texts in zip(sheet[1], zip(*rows, strict=True), strict=True):
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.coordinate[:-1]].width = max(map(len, texts)) + 4
    book.save(file)
