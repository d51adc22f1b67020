"""What a job is given, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, Protocol

from cli.app.invocation import Invocation, Tool
from commands.receipts import Receipt
from ledger.answers import Answer
from ledger.store.store import Store

Progress = Callable[[int, int], None]


class HasStore(Protocol):
    """Opens the campaign when it is first asked for, since some jobs need none."""

    @property
    def store(self) -> Store: ...


class Recorded(NamedTuple):
    """The entries that a job recorded, and what else it has to say."""

    receipts: list[Receipt]
    notes: Sequence[str] = ()
    most_shown: int | None = None  # Past this many, only entries with a remark are worth a line.
    if_none: str = ""  # What to say first if there was no entry to record.


class Job(Tool):
    """Work on a campaign as a whole, which any interface can ask for."""

    __slots__ = ()
    doing: ClassVar[str] = "Working"  # What to say while it takes long.

    def perform(
        self, campaign: HasStore, call: Invocation, progress: Progress
    ) -> Answer | Recorded:
        raise NotImplementedError
