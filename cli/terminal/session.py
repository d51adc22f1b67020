"""One run of the program: which campaign it works on, and how each invocation is carried out."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from attrs import evolve

from cli.app.general.job import Job, Recorded
from cli.app.general.replies import receipt_sections, recorded_lines
from cli.app.general.text import receipt_data
from cli.app.syntax.menu import Invocation, Tool, is_report, shared_by
from cli.terminal.output import console
from commands.engine.command import Act, Options
from commands.engine.receipts import Receipt
from commands.recorder import commit, preview, record
from ledger.backup.alerts import alerts
from ledger.base.errors import BrickledgerError, InDoubtError, RefusedError, StaleError, StoreError
from ledger.base.forms import Form
from ledger.base.services import Services
from ledger.state.records import State
from ledger.store.locations import open_store
from ledger.store.store import Store

T = TypeVar("T")
COMPLETING = "_BRICKLEDGER_COMPLETE"  # Set by the shell, to its own name, when Tab is pressed.
Confirm = Callable[[Receipt], bool]
Guide = Callable[["Session", Invocation, Form], None]  # The form is what any sentence meant.

_WHOLE_OR_ABSENT = "An entry is whole or absent: `log --last 1` shows which."
_UNFORESEEN = "This may be a fault in Brickledger. Set BRICKLEDGER_TRACEBACK=1 to see where."


class Session:
    """Opens the campaign only when a command needs it."""

    takes_speech = False  # Whether a line may be any sentence, with no `say` before it.

    def __init__(self, services: Services) -> None:
        self.services = services
        self.location: str | None = None
        self.in_json = False
        self.has_acted = False  # It did more than answer, so a reply that is lost is no failure.
        self._store: Store | None = None
        self._recording = False

    @property
    def store(self) -> Store:
        if self._store is None:
            self._store = open_store(self.location, self.services)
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
        self._recording = self.in_json = False
        try:
            try:
                work()
            finally:
                self.tell_alerts()
        except console.StoppedError as stop:
            return self._fail(stop, "Stopped")
        except InDoubtError as error:
            return self._fail(error, "Outcome unknown")
        except BrickledgerError as error:
            return self._fail(error, "Not recorded" if self._recording else "Error")
        except BrokenPipeError:
            raise
        except (KeyboardInterrupt, Exception) as error:
            # The second is how DuckDB words a Ctrl-C.
            if isinstance(error, KeyboardInterrupt) or str(error) == "Query interrupted":
                return self._fail(console.StoppedError(_WHOLE_OR_ABSENT), "Stopped")
            if os.environ.get("BRICKLEDGER_TRACEBACK"):
                raise
            fault = StoreError(f"{type(error).__name__}: {error}", _UNFORESEEN, _WHOLE_OR_ABSENT)
            return self._fail(fault, "Error")
        return 0

    def alerts(self) -> list[str]:
        with suppress(BrickledgerError):  # The command has said what is wrong with the log itself.
            return [str(it) for it in alerts(self._store)] if self._store else []
        return []

    def tell_alerts(self) -> None:
        for it in self.alerts():
            console.note(it, "Warning")

    def _as_data(self, receipt: Receipt) -> object:
        return receipt_data(evolve(receipt, warnings=(*receipt.warnings, *self.alerts())))

    def _fail(self, error: BrickledgerError, heading: str) -> int:
        console.complain(error, heading)
        if self.in_json:
            console.show_json(error.data())
        return error.exit_status

    def perform(self, call: Invocation, guide: Callable[[], None] | None = None) -> None:
        call.form.prepare(self.services)
        self._recording = Options in shared_by(type(call.form))
        self.has_acted |= not (is_report(type(call.form)) or call.options.dry_run)
        if isinstance(call.form, TerminalTool):
            call.form.use(self, call)
        elif isinstance(call.form, Job):
            self._do(call.form, call)
        elif guide:
            guide()
        elif self._recording:
            self.reply(self.record(call), call)
        else:
            self._report(call)

    def _do(self, job: Job, call: Invocation) -> None:
        with console.progress(job.doing) as progress:
            done = job.perform(self, call, progress)
        if not isinstance(done, Recorded):
            console.show(done.sections)
        elif call.reply.json:
            console.show_json(
                [*map(receipt_data, done.receipts[:-1]), *map(self._as_data, done.receipts[-1:])]
            )
            for note in done.notes:
                console.note(note)
        else:
            console.show(recorded_lines(done, dry_run=call.options.dry_run))

    def _report(self, call: Invocation) -> None:
        from cli.app.general.reports import ask  # Recording need not load these.
        from cli.terminal.output.formats import show_answer

        with console.progress("Working") as progress:
            answer, _ = ask(self.store, call.form, call.moment, progress)
        is_exact = bool(call.form.data().get("raw"))
        show_answer(answer, call.output.format, exact=is_exact)

    def record(self, call: Invocation, confirm: Confirm | None = None) -> Receipt:
        """Record an entry. At a terminal, a correction is shown and confirmed first."""
        if getattr(call.form, "is_shown_first", False) and self.may_ask(call):
            confirm = _show_and_confirm
        elif (call.options.is_late or not isinstance(call.form, Act)) and self.may_ask(call):
            confirm = _confirm
        with console.progress("Working"):
            if confirm is None or call.options.dry_run:
                return record(self.store, call.form, call.options)
            return self._record_as_shown(call, confirm)

    def _record_as_shown(self, call: Invocation, confirm: Confirm) -> Receipt:
        shown = preview(self.store, call.form, call.options)
        while shown.receipt.dry_run:
            if not confirm(shown.receipt):
                raise RefusedError("You said no.")
            try:
                return commit(self.store, shown)
            except StaleError:
                shown = preview(self.store, call.form, call.options, shown.dice)
        return shown.receipt

    def hand_back(self, line: str) -> bool:
        """Take a line that was typed in answer to a question but is none. Only a prompt can."""
        return False

    def look(self, read: Callable[[State], T]) -> T:
        with console.progress("Catching up"):
            return self.store.look(read)

    def reply(self, receipt: Receipt, call: Invocation) -> None:
        if call.reply.json:
            console.show_json(self._as_data(receipt))
        else:
            is_weighty = receipt.is_correction or getattr(call.form, "is_shown_first", False)
            previewed = is_weighty and receipt.recorded and self.may_ask(call)
            console.show(receipt_sections(receipt, headline_only=previewed))

    def may_ask(self, call: Invocation) -> bool:
        return console.is_interactive() and not (call.reply.yes or call.reply.json)


class TerminalTool(Tool):
    """A command that only a terminal has, and that says what it did by itself."""

    __slots__ = ()

    def use(self, session: Session, call: Invocation) -> None:
        raise NotImplementedError


def _confirm(shown: Receipt) -> bool:
    return not shown.is_correction or _show_and_confirm(shown)


def _show_and_confirm(shown: Receipt) -> bool:
    console.show(receipt_sections(shown, lead="About to record"))
    return console.confirm("Record this?")
