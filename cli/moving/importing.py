"""`import`: bring in a spreadsheet."""

from cli import terminal
from cli.invocation import RECORDING, Invocation, Tool
from cli.moving.importer import KINDS, import_file
from cli.moving.sheets.dates import ORDERS
from cli.moving.sheets.numbers import MARKS
from cli.moving.sheets.sheet import Reading
from cli.session import Session
from cli.tools.run import ENCODING_HELP, show_receipts
from ledger.forms import argument, form, option
from ledger.wording import listed

KIND_HELP = f"What it holds: {listed(KINDS, 'or')}."
_SHOWN = 200


@form("import", example="import roster family.xlsx")
class Import(Tool):
    """Record the rows of a CSV, TSV or xlsx file: all of them, or none.

    `template` writes a file to start from. Rows that were imported before are left out, so a
    file can be imported again as it grows. Here --key names the sheet, to tell it from another.
    """

    shares = RECORDING

    kind: str = argument(KIND_HELP, choices=tuple(KINDS), metavar="KIND")
    file: str = argument("The spreadsheet, or - for standard input.")
    sheet: str | None = option("Which sheet of a workbook.", default=None, metavar="NAME")
    decimal: str | None = option("The decimal mark.", default=None, choices=tuple(MARKS))
    dates: str | None = option("Day first, or month first.", default=None, choices=ORDERS)
    encoding: str | None = option(ENCODING_HELP, default=None, metavar="NAME")

    def use(self, session: Session, call: Invocation) -> None:
        reading = Reading(self.sheet, self.decimal, self.dates, self.encoding)
        with terminal.progress("Importing") as progress:
            receipts, notes = import_file(
                session.store, self.kind, self.file, call.options, reading, progress=progress
            )
        show_receipts(receipts, call, notes=notes, most=_SHOWN)
