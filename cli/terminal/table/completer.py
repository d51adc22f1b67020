"""Completion at the prompt."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from cli.app.completion.lines import read_partly, written
from cli.app.completion.names import Name, live_names
from cli.app.completion.suggestions import Suggestion, position_after, suggest
from cli.app.text import harmless
from cli.terminal.menu import MENU
from cli.terminal.session import Session
from cli.terminal.table.session import LEAVING
from ledger.entries import Seal
from ledger.errors import BrickledgerError

_MOST_SHOWN = 200
_PATHS = ("FILE", "FOLDER", "PATH")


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
        found = suggest(words, partial, self._names, MENU)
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
    position = position_after(words, MENU)
    if position and position.field and position.field.placeholder in _PATHS and partial:
        for it in PathCompleter().get_completions(Document(partial), event):
            yield Suggestion(partial + it.text + "/" * it.display_text.endswith("/"))
