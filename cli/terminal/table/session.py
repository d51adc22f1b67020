"""A session at the table: line after line, with the questions that only the prompt asks."""

from collections.abc import Callable

from cli.app.syntax.menu import RECORDING, TERMINAL_MENU, Invocation, Tool, shared_by
from cli.app.syntax.questions import ask_first, question_for
from cli.app.syntax.scripts import split_words
from cli.terminal.help import show_index
from cli.terminal.output import console
from cli.terminal.program import program
from cli.terminal.session import Confirm, Session
from commands.corrections.forms import Undo
from commands.engine.command import USUAL_EXCUSE
from commands.engine.receipts import Receipt
from ledger.base.errors import HOLE, BreachError, NotUnderstoodError, Question, RefusedError
from ledger.base.services import Services
from ledger.state.names import name_key

LEAVING = ("quit", "exit")


class TableSession(Session):
    """Stays on one campaign, whatever a line does."""

    takes_speech = True

    def __init__(self, location: str | None, services: Services) -> None:
        super().__init__(services)
        self.location = self._home = location
        self.over = False
        self._handed_back: str | None = None
        self._line_before = self._line_now = ""  # Kept only of lines that record.

    def take(self, line: str) -> bool:
        """Carry out a line, and say whether it went well."""
        try:
            return self.attempt(lambda: self._obey(line)) == 0
        finally:
            if self.location != self._home:
                self.close()
                self.location = self._home

    def _obey(self, line: str) -> None:
        if not (words := split_words(line)):
            return
        self._line_before, self._line_now = self._line_now, ""
        if len(words) == 1 and words[0].lower() in LEAVING:
            self.over = True
        elif words in (["help"], ["?"]):
            show_index()
            console.show(["`help mine` explains one command. `quit` leaves."])
        else:
            self._carry_out(line, words)
        if self._handed_back:
            line, self._handed_back = self._handed_back, None
            self._obey(line)

    def _carry_out(self, line: str, words: list[str]) -> None:
        try:
            program(self, words)
        except NotUnderstoodError as error:
            question = question_for(line, error) if console.is_interactive() else None
            if question is None or {"--yes", "--json"} & {*words}:
                raise
            if not (mended := _answered(question)):
                raise
            self._handed_back = mended

    def hand_back(self, line: str) -> bool:
        self._handed_back = line
        return True

    def perform(self, call: Invocation, guide: Callable[[], None] | None = None) -> None:
        records = shared_by(type(call.form)) == RECORDING and not call.options.dry_run
        line = name_key(call.form.line() + call.options.line()) if records else ""
        if line and line == self._line_before and not self._is_meant_again(call):
            self._line_now = line
            console.show(["Not recorded again."])
            return
        # An entry that has been typed is seen through. Reports and long jobs can be stopped.
        with console.ctrl_c(stops=not records or isinstance(call.form, Tool)):
            super().perform(call, guide)
        self._line_now = line

    def _is_meant_again(self, call: Invocation) -> bool:
        # `undo` is meant to be repeated, and asks a question of its own.
        if isinstance(call.form, Undo) or not self.may_ask(call):
            return True
        return console.confirm("That is the same as the line before. Record it again?")

    def record(self, call: Invocation, confirm: Confirm | None = None) -> Receipt:
        if self.may_ask(call) and not (call.options.dry_run or call.options.is_late):
            loss = self.look(lambda state: ask_first(state, call.form))
            if loss and not console.confirm(f"{loss} Go on?"):
                raise RefusedError("You said no.")
        try:
            return super().record(call, confirm)
        except BreachError as breach:
            if call.options.dry_run or call.options.anyway or not self.may_ask(call):
                raise
            console.complain(breach, "Against the rules")
        if not console.confirm("Record anyway?"):
            raise RefusedError("You said no.")
        reason = console.answer(f"Why? [{USUAL_EXCUSE}]") or USUAL_EXCUSE
        return super().record(call._replace(options=call.options.replace(anyway=reason)), confirm)


def _answered(question: Question) -> str | None:
    """Ask for the one thing. With no answer, or no, the line's error is shown after all."""
    if len(question.choices) > 1 and question.line == HOLE:
        console.show(f"  {n}. {it}" for n, it in enumerate(question.choices, 1))
    said = console.answer(question.words + " [y/N]" * (len(question.choices) == 1))
    if " " in said and (said.split()[0] in TERMINAL_MENU.words_after("") or len(said.split()) > 3):
        console.show(["  That was not recorded. On to the next:"])
        return said
    return None if said.lower() in ("", "n", "no") else question.answered(said)
