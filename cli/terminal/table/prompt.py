"""The prompt on the screen: its keys, its completion, its history and its bar."""

from collections.abc import Iterator
from contextlib import closing, suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style

from cli.app.general.text import harmless
from cli.app.syntax.completion import (
    Suggestion,
    hint,
    position_after,
    read_partly,
    suggest,
    written,
)
from cli.app.syntax.menu import TERMINAL_MENU
from cli.app.syntax.names import Name, live_names
from cli.terminal.output import console
from cli.terminal.output.layout import wrap
from cli.terminal.session import Session
from cli.terminal.table.session import LEAVING, TableSession
from cli.terminal.table.watcher import Watcher, status_of
from ledger.base.errors import BrickledgerError
from ledger.base.forms import Role
from ledger.base.wording import counted
from ledger.log.entries import Seal

_MOST_SHOWN = 200
_PATHS = (Role.READS, Role.WRITES, Role.LOCATION)
_KEYS = "Tab completes | Up brings back a line | help | quit"
_STYLE = Style.from_dict({"prompt": "bold", "bottom-toolbar": "noreverse", "status": "reverse"})


class LiveCompleter(Completer):
    """Remembers the campaign's names for as long as nobody records anything."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seal: Seal | None = None
        self._known: dict[tuple[str, ...], list[Name]] = {}

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        words, typed = read_partly(document.current_line_before_cursor)
        partial = typed.replace('"', "")
        found = suggest(words, partial, self._names, TERMINAL_MENU)
        found += _files(words, partial, complete_event)
        if not words:
            found += [Suggestion(it) for it in ("help", *LEAVING) if it.startswith(partial)]
        for it in found[:_MOST_SHOWN]:
            yield Completion(
                written(it, typed), -len(typed), harmless(it.word), harmless(it.meaning)
            )

    def _names(self, sorts: tuple[str, ...]) -> list[Name]:
        try:
            store = self._session.store
            if (seal := store.log.seal()) != self._seal:
                self._seal, self._known = seal, {}
            if sorts not in self._known:
                self._known[sorts] = store.look(lambda state: live_names(state, sorts))
        except BrickledgerError:
            return []
        return self._known[sorts]


def _files(words: list[str], partial: str, event: CompleteEvent) -> Iterator[Suggestion]:
    position = position_after(words, TERMINAL_MENU)
    if position and position.field and position.field.role in _PATHS and partial:
        for it in PathCompleter().get_completions(Document(partial), event):
            yield Suggestion(partial + it.text + "/" * it.display_text.endswith("/"))


class _History(FileHistory):
    """A line that cannot be kept is still carried out."""

    def store_string(self, string: str) -> None:
        if "://" not in string:  # A database's address may hold a password.
            with suppress(OSError, UnicodeError):
                super().store_string(string)

    def load_history_strings(self) -> list[str]:
        try:
            return list(super().load_history_strings())
        except OSError:
            return []


def converse(session: TableSession) -> None:
    """Take lines until the gamemaster leaves."""
    status = session.look(status_of)
    TERMINAL_MENU.forms()  # Load every command now, so that no line waits for one.
    file = session.store.cache_file("history.txt")
    prompt: PromptSession[str] = PromptSession(
        lambda: _message(prompt, watcher),
        history=_History(file) if file else None,
        completer=LiveCompleter(session),
        key_bindings=_keys(),
        bottom_toolbar=lambda: _bar(prompt, watcher),
        reserve_space_for_menu=6,
        style=_STYLE,
    )
    prompt.app.renderer.cpr_not_supported_callback = None  # `_message` copes, so do not warn.
    watcher = Watcher(session.location, status, prompt.app.invalidate)
    console.show([f"At the table: {session.store.where}. `help` lists the commands."])
    session.tell_alerts()
    with console.ctrl_c(stops=False), closing(watcher):
        watcher.start()
        while not session.over:
            try:
                _take_all(session, _next_text(prompt))
            except KeyboardInterrupt:
                console.show(["Line cleared. `quit` or Ctrl-D leaves."])
            except EOFError:
                break


def _next_text(prompt: PromptSession[str]) -> str:
    try:
        return prompt.prompt(handle_sigint=False)
    finally:
        # A terminal that has not said by now where its cursor is would cost a second a line.
        renderer = prompt.app.renderer
        if renderer.cpr_support == CPR_Support.UNKNOWN:
            renderer.cpr_support = CPR_Support.NOT_SUPPORTED


def _take_all(session: TableSession, text: str) -> None:
    """Take pasted lines in turn. Those after a failure may depend on it, so they wait."""
    lines = [line for line in text.split("\n") if line.strip()]
    while lines and not session.over:
        if not session.take(lines.pop(0)) and lines:
            console.show([f"{counted(len(lines), 'line')} not tried:", *lines])
            return


def _bar(prompt: PromptSession[str], watcher: Watcher) -> StyleAndTextTuples:
    width = prompt.output.get_size().columns
    typed = prompt.default_buffer.document.current_line_before_cursor
    advice, *more = wrap(hint(typed, TERMINAL_MENU) or _KEYS, width - 5)
    return [
        ("", f" {advice}{'...' if more else ''}\n"),
        _status(prompt, watcher),
    ]


def _message(prompt: PromptSession[str], watcher: Watcher) -> StyleAndTextTuples:
    """A terminal that cannot say where its cursor is gets the bar above the line, not below."""
    renderer = prompt.app.renderer
    has_bar = renderer.cpr_support == CPR_Support.SUPPORTED or renderer.height_is_known
    above: StyleAndTextTuples = [_status(prompt, watcher), ("", "\n")]
    return [*([] if has_bar or prompt.app.is_done else above), ("class:prompt", "> ")]


def _status(prompt: PromptSession[str], watcher: Watcher) -> tuple[str, str]:
    width = prompt.output.get_size().columns
    return "class:status", f" {watcher.status.bar(watcher.flags, width - 1)} "


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("tab")
    def _(event: KeyPressEvent) -> None:
        """Finish the word if only one fits, and otherwise go through those that do."""
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_next()
            return
        asked = CompleteEvent(completion_requested=True)
        found = list(buffer.completer.get_completions(buffer.document, asked))
        if len(found) == 1:
            buffer.apply_completion(found[0])
            goes_on = found[0].text.count('"') % 2 or found[0].text.rstrip('"').endswith("/")
            buffer.insert_text("" if goes_on else " ")
        elif found:
            buffer.complete_state = CompletionState(buffer.document, found)
            buffer.complete_next()

    return keys
