"""One run of the program: which campaign it works on, and how each invocation is carried out."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from cli import terminal
from cli.invocation import Invocation, Tool, shared_by
from cli.replies import receipt_data, receipt_sections
from commands.command import Command, Inquiry
from commands.options import Options
from commands.receipts import Receipt
from commands.scribe import Scribe
from ledger.answers import Answer
from ledger.errors import BrickledgerError, RefusedError, StoreError
from ledger.forms import Form, load
from ledger.moments import Moment
from ledger.replay import Replay
from ledger.state import State
from ledger.store.campaign import Store, open_store

if TYPE_CHECKING:
    from projections.views import Question, Views

T = TypeVar("T")

# At a terminal, these commands walk through the entries that go with them.
_GUIDES = {"day open": "cli.guides.opening:open_day", "settle": "cli.guides.closing:settle"}
_WHOLE_OR_ABSENT = "An entry is whole or absent: `log --last 1` shows which."
_UNFORESEEN = "This may be a fault in Brickledger. Set BRICKLEDGER_TRACEBACK=1 to see where."


class Session:
    """Opens the campaign only when a command needs it."""

    def __init__(self) -> None:
        self.location: str | None = None
        self._store: Store | None = None
        self._recording = False

    @property
    def store(self) -> Store:
        self._store = self._store or open_store(self.location)
        return self._store

    def go_to(self, location: str) -> None:
        self.close()
        self.location = location

    def close(self) -> None:
        if self._store:
            self._store.close()
            self._store = None

    def attempt(self, work: Callable[[], object]) -> int:
        """Do some work, and give its exit status. A failure is explained on standard error."""
        self._recording = False
        try:
            work()
        except terminal.StoppedError as stop:
            terminal.complain(stop, "Stopped")
            return stop.exit_status
        except BrickledgerError as error:
            terminal.complain(error, "Not recorded" if self._recording else "Error")
            return error.exit_status
        except BrokenPipeError:
            raise
        except (KeyboardInterrupt, Exception) as error:
            # The second is how DuckDB words a Ctrl-C.
            if isinstance(error, KeyboardInterrupt) or str(error) == "Query interrupted":
                terminal.complain(RefusedError(_WHOLE_OR_ABSENT), "Stopped")
                return 130
            if os.environ.get("BRICKLEDGER_TRACEBACK"):
                raise
            fault = StoreError(f"{type(error).__name__}: {error}", _UNFORESEEN, _WHOLE_OR_ABSENT)
            terminal.complain(fault, "Error")
            return fault.exit_status
        return 0

    def perform(self, call: Invocation) -> None:
        self._recording = Options in shared_by(type(call.form))
        if isinstance(call.form, Tool):
            call.form.use(self, call)
        elif call.form.words in _GUIDES and self.may_ask(call) and not call.options.dry_run:
            load(_GUIDES[call.form.words])(self, call)
        elif self._recording:
            self.reply(self.record(call), call)
        else:
            from cli.formats import show_answer

            show_answer(ask(self.store, call.form, call.moment), call.layout.format)

    def record(self, call: Invocation, confirm: Callable[[Receipt], bool] | None = None) -> Receipt:
        """Record an entry. At a terminal, a correction is shown and confirmed first."""
        if (call.options.is_late or not isinstance(call.form, Command)) and self.may_ask(call):
            confirm = _confirm
        with terminal.progress("Working"):
            receipt = Scribe(self.store).record(call.form, call.options, confirm)
        if receipt.dry_run and not call.options.dry_run:
            raise RefusedError("You said no.")
        return receipt

    def look(self, read: Callable[[State], T]) -> T:
        """Read something from the present state. The lock is held meanwhile, so ask nothing."""
        with terminal.progress("Catching up"):
            return look(self.store, read)

    def reply(self, receipt: Receipt, call: Invocation) -> None:
        if call.manner.json:
            terminal.show_json(receipt_data(receipt))
        else:
            previewed = receipt.is_correction and receipt.recorded and self.may_ask(call)
            terminal.show(receipt_sections(receipt, headline_only=previewed))

    def may_ask(self, call: Invocation) -> bool:
        return terminal.is_interactive() and not (call.manner.yes or call.manner.json)


def ask(store: Store, report: Form, moment: Moment) -> Answer:
    """Answer a report: from the state if it needs the rules, and otherwise from the views."""
    if isinstance(report, Inquiry):
        with terminal.progress("Working"):
            return Scribe(store).inquire(report, moment)
    from projections.database import with_views  # Recording must never load DuckDB.
    from projections.views import Question

    if not isinstance(report, Question):
        raise TypeError(f"{report!r} is not a report")
    with terminal.progress("Working") as progress:
        return with_views(store, partial(_stoppably, report), moment, progress=progress)


def _stoppably(report: "Question", views: "Views") -> Answer:
    """Answer on another thread, since DuckDB does not heed Ctrl-C in the middle of a query."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(report.answer, views).result()
        except KeyboardInterrupt:
            views.db.interrupt()
            raise


def look(store: Store, read: Callable[[State], T]) -> T:
    return store.with_snapshots(lambda snapshots, _: read(Replay(snapshots).state))


def _confirm(preview: Receipt) -> bool:
    if not preview.is_correction:
        return True
    terminal.show(receipt_sections(preview, lead="About to record"))
    return terminal.confirm("Record this?")
