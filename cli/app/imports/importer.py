"""Record a sheet: every row of it or none, with all that is wrong reported at once."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cli.app.imports.markers import Mark, mark
from cli.app.imports.sheets.sheet import Fault, Reading, Row, Sheet, read_sheet
from cli.app.imports.steps import CellError, Kind, Step
from cli.app.scripts import as_dry_run, with_defaults
from commands.batch import Batch
from commands.entering import add_entry
from commands.options import PLAIN, Options
from commands.receipts import Receipt
from commands.recording import transact
from ledger.entries import Statement
from ledger.errors import BrickledgerError, NotUnderstoodError, RefusedError
from ledger.forms import load, one_of
from ledger.names import name_key
from ledger.store.store import Store
from ledger.wording import counted

KINDS = {
    "roster": "cli.app.imports.kinds.roster:Roster",
    "holdings": "cli.app.imports.kinds.holdings:Holdings",
    "loans": "cli.app.imports.kinds.loans:Loans",
    "pieces": "cli.app.imports.kinds.pieces:Pieces",
    "units": "cli.app.imports.kinds.units:Units",
    "army": "cli.app.imports.kinds.army:Army",
    "log": "cli.app.imports.kinds.log:Play",
}
_AS_IT_SEEMS = Reading()


class Imported(NamedTuple):
    """The entries that an import recorded, and what it has to say of the rest of the file."""

    receipts: list[Receipt]
    notes: list[str]


def import_file(
    store: Store,
    kind: str,
    file: str | Path,
    options: Options = PLAIN,
    reading: Reading = _AS_IT_SEEMS,
    *,
    progress: Callable[[int, int], None] | None = None,
) -> Imported:
    """Record the rows of a spreadsheet that no earlier import did.

    `options.key` names the sheet, so that its rows are not taken for those of another.
    """
    kind = one_of(tuple(KINDS), kind, "KIND")
    planner: type[Kind] = load(KINDS[kind])
    sheet = read_sheet(file, kind, planner.columns(), reading)
    label = f"{kind} {options.key or ''}".strip()

    def record_all(batch: Batch) -> Imported:
        faults = list(sheet.faults)
        plan = list(_plan(planner(sheet, batch.state), faults))
        marks = mark([step for _, step in plan], batch, store.log, label, replaces=planner.replaces)
        receipts = []
        shared = options.replace(dry_run=False, key=None).data()
        for done, ((row, step), marked) in enumerate(zip(plan, marks, strict=True), 1):
            if marked.entry or (faults and faults[-1].row == row.number):
                continue
            try:
                receipts += _record(batch, step, marked, shared)
            except (NotUnderstoodError, RefusedError) as error:
                faults.append(Fault(row.number, _column_at_fault(error, row, step.columns), error))
            if progress:
                progress(done, len(plan))
        if faults:
            raise _refusal(str(file), faults)
        repeats = {
            row.number: it.entry for (row, _), it in zip(plan, marks, strict=True) if it.entry
        }
        return Imported(receipts, [*dict.fromkeys(sheet.notes), *_of_the_rest(sheet, repeats)])

    receipts, notes = transact(store, record_all, dry_run=options.dry_run)
    return Imported([*map(as_dry_run, receipts)] if options.dry_run else receipts, notes)


def _plan(kind: Kind, faults: list[Fault]) -> Iterator[tuple[Row, Step]]:
    for row in kind.rows():
        try:
            steps = list(kind.steps(row))
        except NotUnderstoodError as error:
            faults.append(Fault(row.number, _column_at_fault(error, row, [*row.cells]), error))
        else:
            yield from ((row, step) for step in steps)


def _record(batch: Batch, step: Step, marked: Mark, shared: dict[str, object]) -> list[Receipt]:
    if step.is_done and step.is_done(batch.state):
        return []
    if marked.unclaimed:
        raise _changed(marked.unclaimed[0])
    options = step.options.replace(key=marked.key)
    if step.when and (day := step.when(batch)) is not None:
        options = options.replace(day=day)
    return [add_entry(batch, step.form, with_defaults(options, shared), brief=True)]


def _changed(old: Statement) -> NotUnderstoodError:
    return NotUnderstoodError(
        f"This is new, but the row of entry {old.entry} ({old.command.line[:200]}) has gone.",
        f"If that row was corrected or removed, `fix` or `void` entry {old.entry} first.",
        "If this is another sheet, and all its rows count, name it with --key NAME.",
    )


def _column_at_fault(error: BrickledgerError, row: Row, columns: Sequence[str]) -> str:
    """Rules speak of values and options, not of columns, so look for the cell that is spoken of."""
    if isinstance(error, CellError):
        return error.column
    cause = f" {name_key(error.cause).removesuffix('.')} "
    values = {column: name_key(row.cells[column]) for column in columns if column in row.cells}
    clues = [
        *((column, f" --{column.replace(' ', '-')} ") for column in columns),
        *((column, f'"{value}"') for column, value in values.items()),
        *((column, f" {value} ") for column, value in values.items()),
        *((column, f" {column} ") for column in columns),
    ]
    return next((column for column, clue in clues if clue in cause), columns[0])


def _refusal(file: str, faults: list[Fault]) -> BrickledgerError:
    lines = []
    advised: set[str] = set()  # The same advice is given only once.
    for row, column, error in sorted(faults, key=lambda fault: fault.row):
        lines.append(f"Row {row}{column and f', column {column}'}: {error.cause}")
        lines += [f"  {advice}" for advice in error.advice if advice not in advised]
        advised.update(error.advice)
    only_breaches = all(isinstance(fault.error, RefusedError) for fault in faults)
    bad = counted(len({fault.row for fault in faults}), "bad row")
    breaches = [breach for fault in faults for breach in fault.error.breaches]
    kind = RefusedError if only_breaches else NotUnderstoodError
    return kind(f"{file} has {bad}, so none of it was imported.", *lines, breaches=breaches)


def _of_the_rest(sheet: Sheet, repeats: dict[int, Statement]) -> Iterator[str]:
    if not sheet.rows:
        yield "There are no rows under the headings."
    if repeats:
        voided = sum(entry.voided for entry in repeats.values())
        yield (
            f"Left out {counted(len(repeats), 'row')} already imported"
            f"{f' ({voided} since voided)' if voided else ''}. "
            "To count every row again, as another sheet, add --key NAME."
        )
