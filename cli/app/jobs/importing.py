"""`import`: bring in a spreadsheet."""

from cli.app.imports.importer import KINDS, import_file
from cli.app.imports.markers import GONE
from cli.app.imports.sheets.dates import ORDERS
from cli.app.imports.sheets.numbers import MARKS
from cli.app.imports.sheets.sheet import Reading
from cli.app.invocation import RECORDING, Invocation
from cli.app.jobs.job import HasStore, Job, Progress, Recorded
from ledger.forms import Role, argument, form, option
from ledger.lookup import HOLDERS
from ledger.textfiles import ENCODING_HELP
from ledger.wording import listed

KIND_HELP = f"What it holds: {listed(KINDS, 'or')}."
_SHOWN = 200
_NOTHING_NEW = "Nothing in this sheet is new, so the campaign stays as it is."


@form("import", example="import roster family.xlsx")
class Import(Job):
    """Record the rows of a CSV, TSV, xlsx, xls or ods file: all of them, or none.

    `template` writes a file to start from. Rows that were imported before are left out, so a
    file can be imported again as it grows. Here --key names the sheet, to tell it from another.
    """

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

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Recorded:
        reading = Reading(
            self.sheet, self.decimal, self.dates, self.encoding, self.owner, self.gone
        )
        receipts, notes = import_file(
            campaign.store, self.kind, self.file, call.options, reading, progress=progress
        )
        return Recorded(receipts, notes, _SHOWN, _NOTHING_NEW)
