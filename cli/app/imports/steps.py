"""Steps: the commands that a sheet's rows stand for, and what a kind of sheet must say of them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import ClassVar, NamedTuple

from cli.app.imports.meanings import Meaning
from cli.app.imports.past import Past, Record
from cli.app.imports.sheets.columns import Column, Holds
from cli.app.imports.sheets.sheet import Row, Source, Spreadsheet
from commands.engine.command import PLAIN, Options
from commands.transaction import Transaction
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Field, Form, Notation, form_fields
from ledger.state.records import State

_HOLDS: dict[type, Holds] = {int: "whole", Decimal: "amount", bool: "yes", str: "text"}


class RowStep(NamedTuple):
    """One entry to record.

    `about` says what it is about as the file spells it, such as Zed's bricks, and goes into its
    key. A step that is about nothing has no key, so its kind must ask for it only when it is needed.
    """

    form: Form
    about: tuple[str, ...]
    columns: tuple[str, ...]  # Where it comes from, the likeliest to be at fault first.
    options: Options = PLAIN
    is_done: Callable[[State], bool] | None = None  # Whether the ledger has it by other means.
    when: Callable[[Transaction], int | None] | None = None  # The earlier day that it belongs to.
    is_zero: bool = False  # It records nothing, but its row may once have had a figure.


class Comparison(NamedTuple):
    """Some steps, by their places, and the earlier rows that they may be."""

    places: Sequence[int]
    records: Sequence[Record]
    is_whole: bool = False  # Any row that has gone puts all new ones in doubt.


class Plan(NamedTuple):
    """One way to read a file."""

    kind: "type[SheetKind]"
    sheet: Spreadsheet
    order: str | None = None  # What is to be said if its rows are not in the file's order.


class CellError(NotUnderstoodError):
    """A fault that lies in one column of a row."""

    def __init__(self, column: str, cause: str, *advice: str) -> None:
        super().__init__(cause, *advice)
        self.column = column


class NamesakeError(NotUnderstoodError):
    """No surname is stored, so only the gamemaster can say who is who."""

    def __init__(self, question: str, answers: dict[str, str]) -> None:
        self.answers = answers
        super().__init__(question, *(f"Add --here {key} for: {it}." for key, it in answers.items()))


class SheetKind:
    """Plans one import of one kind of sheet, from the campaign as it stands beforehand."""

    # In a catalogue, a changed row takes the place of the old one. Elsewhere it is a correction.
    replaces: ClassVar[bool] = False
    # The commands by which someone may have typed one of its rows already, on any day.
    typed_as: ClassVar[tuple[str, ...]] = ()
    # Its rows are play, so any entry of the same day may be one of them.
    is_play: ClassVar[bool] = False
    # What its keys start with, if not the KIND that was asked for.
    label: ClassVar[str] = ""

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        self.sheet = sheet
        self.past = past
        self.state = past.transaction.state
        self.assumed: str | None = None  # What the file left unsaid, which a refusal tells too.

    @classmethod
    def columns(cls) -> Sequence[Column]:
        raise NotImplementedError

    @classmethod
    def plans(cls, source: Source) -> Iterator[Plan]:
        """Give the ways to read a file. A later one is tried only if those before are refused."""
        if source.reading.owner is not None:
            raise NotUnderstoodError("--owner is only for holdings.", "Leave it out.")
        yield Plan(cls, source.sheet(cls.columns()))

    def rows(self) -> Sequence[Row]:
        """Give the rows in the order to record them."""
        return self.sheet.rows

    def steps(self, row: Row) -> Iterator[RowStep]:
        raise NotImplementedError

    def topics(self, meaning: Meaning) -> Iterable[Hashable]:
        """Say what a row is about in today's names, which tells a changed row from a new one."""
        return ()

    def is_a_row(self, record: Record) -> bool:
        """Say whether an earlier entry stands for a row, and so should still be in its file."""
        return True

    def comparisons(self, steps: Sequence[RowStep], options: Options) -> Iterator[Comparison]:
        yield Comparison(range(len(steps)), self.past.records)

    def unrelated(self) -> Iterable[int]:
        """Give the entries that a row may well be like, without being a duplicate."""
        return ()

    def gathered(self, steps: Sequence[RowStep]) -> Iterator[tuple[Form, list[int]]]:
        """Give commands that each record many of these new steps, with the places of those."""
        return iter(())

    def afterwards(self, state: State) -> Iterable[RowStep]:
        """Give whatever is left to record once the rows are."""
        return ()


def options_of(kind: type[Form]) -> dict[str, Field]:
    """Give a form's options by their headings: `late fee` for --late-fee."""
    return {it.flag[2:].replace("-", " "): it for it in form_fields(kind) if it.flag}


def option_columns(kinds: Iterable[type[Form]]) -> list[Column]:
    """Give a column for each option. One that commands take in different ways holds text."""
    holds: dict[str, set[Holds]] = {}
    for kind in kinds:
        for heading, field in options_of(kind).items():
            holds.setdefault(heading, set()).add(_holds(field))
    return [Column(heading, _common(ways)) for heading, ways in holds.items()]


def _holds(field: Field) -> Holds:
    return (
        "text"
        if field.many
        else "percent"
        if field.notation is Notation.PERCENT
        else _HOLDS[field.kind]
    )


def _common(ways: set[Holds]) -> Holds:
    return "amount" if ways == {"whole", "amount"} else "text" if len(ways) > 1 else min(ways)
