"""What a job is given, and what it gives back."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, Protocol

from cli.app.syntax.menu import Invocation, Tool
from commands.engine.receipts import Receipt
from ledger.base.answers import Answer
from ledger.base.codec import Data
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
    # What to call the file that it writes, if nobody says. Each field's name in braces is filled in.
    writes: ClassVar[str] = "pages"
    # Its key is a name that its user chooses, and it is safe to send twice without one.
    needs_no_key: ClassVar[bool] = False

    @classmethod
    def usual_name(cls, values: Data) -> str:
        return cls.writes.format_map(defaultdict(str, values))

    def perform(
        self, campaign: HasStore, call: Invocation, progress: Progress
    ) -> Answer | Recorded:
        raise NotImplementedError
