"""Steps: the commands that a sheet's rows stand for, and what a kind of sheet must say of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row, Sheet
from commands.batch import Batch
from commands.options import PLAIN, Options
from ledger.errors import NotUnderstoodError
from ledger.forms import Form
from ledger.state import State


class Step(NamedTuple):
    """One entry to record.

    `about` says what it is about, such as Zed's bricks. It is by this that a later import finds
    the entry again, and tells a row that is new from one that was changed.
    """

    form: Form
    about: tuple[str, ...]
    columns: tuple[str, ...]  # Where it comes from, the likeliest to be at fault first.
    options: Options = PLAIN
    is_done: Callable[[State], bool] | None = None  # Whether the ledger has it by other means.
    when: Callable[[Batch], int | None] | None = None  # The earlier day that it belongs to.


class CellError(NotUnderstoodError):
    """A fault that lies in one column of a row."""

    def __init__(self, column: str, cause: str, *advice: str) -> None:
        super().__init__(cause, *advice)
        self.column = column


class Kind:
    """Plans one import of one kind of sheet, from the campaign as it stands beforehand."""

    # In a catalogue, a changed row takes the place of the old one. Elsewhere it is a correction.
    replaces: ClassVar[bool] = False

    def __init__(self, sheet: Sheet, state: State) -> None:
        self.sheet = sheet
        self.state = state

    @classmethod
    def columns(cls) -> Sequence[Column]:
        raise NotImplementedError

    def rows(self) -> Sequence[Row]:
        """Give the rows in the order to record them."""
        return self.sheet.rows

    def steps(self, row: Row) -> Iterator[Step]:
        raise NotImplementedError
