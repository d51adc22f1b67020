"""Record a sheet: every row of it or none, with all that is wrong reported at once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from cli.app.imports import KINDS
from cli.app.imports.duplicates import Duplicates
from cli.app.imports.marks import GONE, GoneRowsError, Mark, gone_rows, mark, original_name
from cli.app.imports.past import GONE_FROM, Past
from cli.app.imports.sheets.sheet import ReadingOptions, Row, RowFault, Source, Spreadsheet
from cli.app.imports.steps import CellError, Plan, RowStep, SheetKind
from cli.app.syntax.scripts import as_dry_run, with_defaults
from commands.corrections.forms import Void
from commands.engine.command import PLAIN, Options
from commands.engine.receipts import Receipt
from commands.recorder import transact
from commands.transaction import Transaction
from ledger.base.errors import BrickledgerError, NotUnderstoodError, RefusedError
from ledger.base.forms import one_of
from ledger.base.wording import counted
from ledger.log.entries import EntryStatement
from ledger.state.names import name_key
from ledger.store.store import Store

_AS_IT_SEEMS = ReadingOptions()
_FOR_THE_FILE = ("dry_run", "key")  # Other options are for each of its rows.


class Imported(NamedTuple):
    """The entries that an import recorded, and what it has to say of the rest of the file."""

    receipts: list[Receipt]
    notes: list[str]

    def as_receipts(self) -> list[Receipt]:
        """Give the receipts alone, with the notes added to the last one's warnings."""
        noted = (evolve(it, warnings=(*it.warnings, *self.notes)) for it in self.receipts[-1:])
        return [*self.receipts[:-1], *noted]


def import_file(
    store: Store,
    kind: str,
    file: str | Path,
    options: Options = PLAIN,
    reading: ReadingOptions = _AS_IT_SEEMS,
    *,
    progress: Callable[[int, int], None] | None = None,
) -> Imported:
    """Record the rows of a spreadsheet that no earlier import did.

    `options.key` names the sheet, so that its rows are not taken for those of another.
    """
    kind = one_of(tuple(KINDS), kind, "KIND")
    planner = KINDS[kind]
    refusals: list[BrickledgerError] = []
    for plan in planner.plans(Source(store.services, file, kind, reading)):
        label = f"{plan.kind.label or kind} {options.key or ''}".strip()
        work = _Import(
            store,
            plan,
            label,
            str(file),
            options,
            reading.gone and one_of(GONE, reading.gone, "--gone"),
            progress,
        )
        try:
            receipts, notes = transact(store, work.record, dry_run=options.dry_run)
        except (NotUnderstoodError, RefusedError) as refusal:
            refusals.append(refusal)
        else:
            return Imported([*map(as_dry_run, receipts)] if options.dry_run else receipts, notes)
    raise min(refusals, key=lambda it: len(it.advice))


class _Import(NamedTuple):
    """One try at recording a sheet."""

    store: Store
    plan: Plan
    label: str
    file: str
    options: Options
    gone: str | None
    progress: Callable[[int, int], None] | None

    def record(self, transaction: Transaction) -> Imported:
        sheet = evolve(self.plan.sheet, notes=[*self.plan.sheet.notes])
        past = Past(
            transaction, self.store.log, self.label, original_name(sheet), self.plan.kind.typed_as
        )
        kind, faults = self.plan.kind(sheet, past), list(sheet.faults)
        planned = list(_steps(kind, faults))
        marks = mark([step for _, step in planned], kind, self.options)
        marked = [(row, step, it) for (row, step), it in zip(planned, marks, strict=True)]
        new = [(row, step, it) for row, step, it in marked if not (it.entry or step.is_zero)]
        gained = [
            (row.number, step)
            for row, step, it in marked
            if step.about and not it.entry and (it.gone or not step.is_zero)
        ]
        gone = [] if faults or any(it.doubt for it in marks) else gone_rows(marks, kind)
        voids = self._settle_gone_rows(gone, gained, past)
        added = self._record_new(new, kind, past, faults)
        reading = [*filter(None, (kind.assumed, self.plan.order))]
        if faults:
            raise _refusal(self.file, faults, reading)
        added += [self._add(step, past) for step in kind.afterwards(transaction.state)]
        repeats = {row.number: it.entry for row, _, it in marked if it.entry}
        own = {it.entry.entry for it in marks if it.entry}
        receipts = Duplicates(past, is_play=kind.is_play).noted(added, {*own, *kind.unrelated()})
        notes = [*sheet.notes, *reading, *_of_the_rest(sheet, repeats)]
        return Imported([*voids, *receipts], [*dict.fromkeys(notes)])

    def _settle_gone_rows(
        self, gone: list[EntryStatement], new: list[tuple[int, RowStep]], past: Past
    ) -> list[Receipt]:
        if not (gone and new):
            return []
        if self.gone is None:
            raise GoneRowsError(self.file, gone, new)
        entries = [it.entry for it in gone]
        if self.gone == "keep":
            past.keep(entries)
            return []
        void = Void(entries, reason=GONE_FROM + Path(self.file).name)
        return [
            past.transaction.enter(
                void,
                Options(by=self.options.by, anyway=self.options.anyway),
                brief=True,
            )
        ]

    def _record_new(
        self,
        new: list[tuple[Row, RowStep, Mark]],
        kind: SheetKind,
        past: Past,
        faults: list[RowFault],
    ) -> list[tuple[RowStep, Receipt]]:
        added, done = [], set[int]()
        for form, places in kind.gathered([step for _, step, _ in new]):
            with suppress(NotUnderstoodError):  # Then they go one by one, which finds the row.
                added.append(self._add(new[places[0]][1]._replace(form=form), past))
                done.update(places)
            self._tell(len(done), len(new))
        for place, (row, step, marked) in enumerate(new):
            if place in done or (faults and faults[-1].row == row.number):
                continue
            try:
                if not (step.is_done and step.is_done(past.transaction.state)):
                    added.append(self._add(step, past, marked.doubt))
            except (NotUnderstoodError, RefusedError) as error:
                faults.append(
                    RowFault(row.number, _column_at_fault(error, row, step.columns), error)
                )
            done.add(place)
            self._tell(len(done), len(new))
        return added

    def _add(
        self, step: RowStep, past: Past, doubt: NotUnderstoodError | None = None
    ) -> tuple[RowStep, Receipt]:
        if doubt:
            raise doubt
        options = step.options.replace(key=past.new_key(step.about) if step.about else None)
        if step.when and (day := step.when(past.transaction)) is not None:
            options = options.replace(day=day)
        shared = {it: value for it, value in self.options.data().items() if it not in _FOR_THE_FILE}
        return step, past.transaction.enter(step.form, with_defaults(options, shared), brief=True)

    def _tell(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)


def _steps(kind: SheetKind, faults: list[RowFault]) -> Iterator[tuple[Row, RowStep]]:
    for row in kind.rows():
        try:
            steps = list(kind.steps(row))
        except NotUnderstoodError as error:
            faults.append(RowFault(row.number, _column_at_fault(error, row, [*row.cells]), error))
        else:
            yield from ((row, step) for step in steps)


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


def _refusal(file: str, faults: list[RowFault], reading: Sequence[str]) -> BrickledgerError:
    lines = [*reading]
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


def _of_the_rest(sheet: Spreadsheet, repeats: dict[int, EntryStatement]) -> Iterator[str]:
    if not sheet.rows:
        yield "There are no rows under the headings."
    if repeats:
        voided = sum(entry.voided for entry in repeats.values())
        yield (
            f"Left out {counted(len(repeats), 'row')} already imported"
            f"{f' ({voided} since voided)' if voided else ''}. "
            "To count every row again, as another sheet, add --key NAME."
        )
