"""Marks: whether each step of an import is new, was recorded before, or is a row that has changed."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cli.app.imports.meanings import passed_on
from cli.app.imports.past import Past, Record
from cli.app.imports.sheets.sheet import Spreadsheet
from cli.app.imports.steps import Comparison, RowStep, SheetKind
from commands.engine.command import Options
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form
from ledger.log.entries import EntryStatement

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
ANOTHER_SHEET = "If this is another sheet, and all its rows count, name it with --key NAME."
GONE = ("void", "keep")
_NAMED = 10


def original_name(sheet: Spreadsheet) -> str:
    """Give the name of the file that a sheet's may be a copy of. For another --owner, it is another."""
    return f"{_COPY_MARK.sub('', sheet.name)} {sheet.title} {sheet.reading.owner or ''}".strip()


def own_name(sheet: Spreadsheet, file: str | None = None) -> tuple[str]:
    """Give what the rows of such a sheet are about."""
    return (f"{file or sheet.name} {sheet.title}".strip(),)


def of_its_name(
    sheet: Spreadsheet, forms: Sequence[Form], records: Iterable[Record], past: Past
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


class GoneRowsError(NotUnderstoodError):
    """A file has lost rows and gained others, which may be the same ones corrected."""

    def __init__(
        self, file: str, gone: Sequence[EntryStatement], new: Sequence[tuple[int, RowStep]]
    ) -> None:
        lost = [f"Gone: entry {it.entry} ({it.command.line[:200]})" for it in gone]
        gained = [f"New: row {row} ({step.form.line()[:200]})" for row, step in new]
        super().__init__(
            f"{file} has lost rows and gained others since it was imported, so none of it was imported.",
            *(
                line
                for it in (lost, gained)
                for line in (
                    *it[:_NAMED],
                    *[f"... and {len(it) - _NAMED:,} more."] * (len(it) > _NAMED),
                )
            ),
            "If the new rows take the place of those that have gone, add --gone void. If both count, add --gone keep.",
            ANOTHER_SHEET,
        )


class Mark(NamedTuple):
    entry: EntryStatement | None = None  # It was recorded as this.
    doubt: NotUnderstoodError | None = None  # Or else why it may not be new.
    gone: EntryStatement | None = None  # The entry of the row that it may have been changed from.


_NEW = Mark()


def mark(steps: Sequence[RowStep], kind: SheetKind, options: Options) -> list[Mark]:
    """Give a mark for each step."""
    marks, past = [_NEW] * len(steps), kind.past
    keyed = [place for place, step in enumerate(steps) if step.about]
    judge = _replacing if kind.replaces else _adding
    comparisons = kind.comparisons([steps[it] for it in keyed], options)
    for comparison in comparisons if past.records else ():
        own = [steps[keyed[it]] for it in comparison.places]
        for place, marked in zip(
            comparison.places, judge(own, comparison, kind, past), strict=True
        ):
            marks[keyed[place]] = marked
    return marks


def gone_rows(marks: Sequence[Mark], kind: SheetKind) -> list[EntryStatement]:
    """Give the entries that stand for rows which this sheet has lost, or which a new row may be a change of.

    It is the sheet of an earlier import if its file has the same name, or it has any of the same rows.
    """
    past, present = kind.past, {it.entry.entry for it in marks if it.entry}
    records = [it for it in past.records if kind.is_a_row(it) and not kind.replaces]
    files = {it.file for it in records if it.statement.entry in present}
    files |= set() if kind.is_play else {past.file}  # Each day's play may be typed over the last's.
    gone = [it.statement for it in records if it.file in files and not it.statement.voided]
    gone += [it.gone for it in marks if it.gone]
    by_entry = {it.entry: it for it in gone}
    return [by_entry[it] for it in sorted(by_entry.keys() - present - past.kept)]


def _adding(
    steps: list[RowStep], comparison: Comparison, kind: SheetKind, past: Past
) -> Iterator[Mark]:
    """A new row is in doubt if a row about the same thing has gone, since it may be that one."""
    found = past.pair([it.form for it in steps], comparison.records)
    claimed, gone = set(found), dict[Hashable, EntryStatement]()
    for record in reversed(comparison.records):
        if record not in claimed and not (
            record.statement.voided or record.statement.entry in past.kept
        ):
            topics = (topic for it in record.meanings for topic in kind.topics(it))
            gone |= dict.fromkeys((None, record.stem, *topics), record.statement)
    for step, paired in zip(steps, found, strict=True):
        if paired:
            yield Mark(paired.statement) if comparison.is_whole else _if_same(step, paired, past)
        elif gone:
            meanings = past.now(step.form), past.loosely(step.form)
            own = [past.stem(step.about), *(topic for it in meanings for topic in kind.topics(it))]
            old = next(filter(None, map(gone.get, [None] if comparison.is_whole else own)), None)
            yield Mark(gone=old)
        else:
            yield _NEW


def _if_same(step: RowStep, record: Record, past: Past) -> Mark:
    """A row may have an entry's very words, when a name in them has passed to someone else."""
    entry = record.statement
    if past.now(step.form) not in record.meanings:
        for name, meant in passed_on(past.transaction.state, entry):
            doubt = NotUnderstoodError(
                f"Entry {entry.entry} says the same, but its {name} is now called {meant.name}.",
                f"If this is that row, write {meant.name} in it.",
                ANOTHER_SHEET,
            )
            return Mark(doubt=doubt)
    return Mark(entry)


def _replacing(
    steps: list[RowStep], comparison: Comparison, kind: SheetKind, past: Past
) -> list[Mark]:
    """Where each entry replaces the last, rows count as recorded only if nothing came after."""
    earlier: dict[Hashable, list[Record]] = defaultdict(list)
    for record in comparison.records:
        earlier[next(iter(kind.topics(record.meanings[-1])), record.stem)].append(record)
    own = [next(iter(kind.topics(past.now(it.form))), None) or past.stem(it.about) for it in steps]
    groups: dict[Hashable, list[int]] = defaultdict(list)
    listed = set(own)
    for place, topic in enumerate(own):
        # An old name or a plural means an earlier row, unless the sheet has that row as well.
        loose = () if topic in earlier else kind.topics(past.loosely(steps[place].form))
        groups[next((it for it in loose if it not in listed), topic)].append(place)
    marks = [_NEW] * len(steps)
    for topic, places in groups.items():
        records = earlier.get(topic, [])
        for length in range(min(len(places), len(records)), 0, -1):
            pairs = [*zip(places[:length], records[-length:], strict=True)]
            if all(past.says(record, steps[place].form) for place, record in pairs):
                for place, record in pairs:
                    marks[place] = Mark(record.statement)
                break
    return marks
