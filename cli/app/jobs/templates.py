"""`template`: write a spreadsheet to fill in."""

import csv
import re
from decimal import Decimal
from pathlib import Path

from cli.app.imports.importer import KINDS
from cli.app.invocation import Invocation
from cli.app.jobs.importing import KIND_HELP
from cli.app.jobs.job import HasStore, Job, Progress
from cli.app.jobs.spreadsheets import write_spreadsheet
from cli.app.quoting import command_line
from ledger.answers import Answer, Table
from ledger.forms import Role, argument, form, one_of, option
from ledger.installation import FIXTURES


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
    kind = one_of(tuple(KINDS), kind, "KIND")
    example = (FIXTURES / "spreadsheets" / f"{kind}.csv").read_text(encoding="utf-8")
    headings, *rows = csv.reader(example.splitlines())
    table = Table(tuple(headings), [tuple(map(_value, row)) for row in rows], kind)
    write_spreadsheet(file, [table], force=force)


def _value(text: str) -> Decimal | str | None:
    return Decimal(text) if re.fullmatch(r"-?[\d.]+", text) else text or None
