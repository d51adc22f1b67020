"""`army export`: write an army as a spreadsheet that can be imported again."""

from attrs import asdict

from cli.app.general.job import HasStore, Job, Progress
from cli.app.jobs.transfer import write_spreadsheet
from cli.app.legoverse.imports import Army
from cli.app.legoverse.rows import unit_row
from cli.app.syntax.menu import Invocation
from commands.legoverse.armies.enlistment import ARMY
from commands.legoverse.armies.limits import total
from ledger.base.answers import Answer, Table
from ledger.base.forms import Role, argument, form, option
from ledger.legoverse.armies import (
    ARMIES,
    Unit,
    roster,
)
from ledger.legoverse.battles import limits_of
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State

_CATALOGUE = (
    "section",
    "name",
    "cost",
    "move",
    "hp",
    "to hit",
    "damage",
    "range",
    "aim",
    "artifact",
)


@form("army export", example="army export Reds reds.xlsx")
class ExportArmy(Job):
    """Write an army as a spreadsheet, which `import army` reads.

    A workbook has a second sheet, of the catalogue entries that the army uses, for `import units`.
    """

    writes = "{army}.xlsx"

    army: str = argument("The army.", suggests=ARMY)
    file: str = argument("A .csv, .tsv or .xlsx file.", role=Role.WRITES)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        def read(state: State) -> tuple[str, list[Table]]:
            army = Lookup(state).find(self.army, ["army"])
            tables = [_army(state, army.id), _catalogue(roster(state, army.id))]
            return f"{army.name}, {total(state, army.id)}", tables

        what, tables = campaign.store.look(read)
        write_spreadsheet(self.file, tables, campaign.store.folder, force=self.force)
        return Answer([f"Wrote {self.file}: {what}."])


def _army(state: State, army: Id) -> Table:
    """Give a row for the army itself, and then one for each unit."""
    limits = {key.replace("_", " "): it for key, it in asdict(limits_of(state, army)).items()}
    own = {"kind": "army", "player": name_of(state, state[ARMIES][army]), **limits}
    rows = (own, *(unit_row(state, it) for it in roster(state, army)))
    columns = tuple(it.name for it in Army.columns() if it.name != "count")
    named = ({"army": name_of(state, army), **it} for it in rows)
    return Table(columns, [tuple(_cell(row.get(it)) for it in columns) for row in named], "army")


def _catalogue(units: list[Unit]) -> Table:
    used = {(it.section, it.key): asdict(it) for unit in units for it in unit.kit}
    rows = [
        tuple(_cell(used[key][it.replace(" ", "_")]) for it in _CATALOGUE) for key in sorted(used)
    ]
    return Table(_CATALOGUE, rows, "units")


def _cell(value: object) -> object:
    return "yes" if value is True else None if value is False or value == "" else value
