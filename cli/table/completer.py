"""Completion at the prompt, and the hint that says what a command takes."""

import re
from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from cli.completion.names import Name, live_names
from cli.completion.suggestions import Suggestion, is_goods, position_after, suggest
from cli.grammar import usage_of
from cli.layout import harmless
from cli.scripts import split_words
from cli.session import Session, look
from cli.table.sitting import LEAVING
from ledger.entries import Seal
from ledger.errors import BrickledgerError, NotUnderstoodError
from ledger.forms import quoted

_WORD = re.compile(r'(?:[^\s"]|"[^"]*"?)+')
_MOST_SHOWN = 200
_PATHS = ("FILE", "FOLDER", "PATH")
_KEYS = "Tab completes | Up brings back a line | help | quit"


class LiveCompleter(Completer):
    """Remembers the campaign's names for as long as nobody records anything."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seal: Seal | None = None
        self._known: dict[tuple[str, ...], list[Name]] = {}

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        words, typed = _read(document.current_line_before_cursor)
        partial = typed.replace('"', "")
        found = suggest(words, partial, self._names)
        found += _files(words, partial, complete_event)
        if not words:
            found += [Suggestion(it) for it in ("help", *LEAVING) if it.startswith(partial)]
        for it in found[:_MOST_SHOWN]:
            yield Completion(
                _written(it, typed), -len(typed), harmless(it.word), harmless(it.meaning)
            )

    def _names(self, sorts: tuple[str, ...]) -> list[Name]:
        try:
            store = self._session.store
            if (seal := store.log.seal()) != self._seal:
                self._seal, self._known = seal, {}
            if sorts not in self._known:
                self._known[sorts] = look(store, lambda state: live_names(state, sorts))
        except BrickledgerError:
            return []
        return self._known[sorts]


def hint(line: str) -> str:
    """Give the usage of the command being typed, and the meaning of the field under the cursor."""
    position = position_after(_read(line)[0])
    if position is None:
        return _KEYS
    usage = " ".join((position.kind.words, *usage_of(position.kind)))
    blank = position.blank
    return f"{usage} | {blank.label}: {blank.help}" if blank else usage


def _files(words: list[str], partial: str, event: CompleteEvent) -> Iterator[Suggestion]:
    position = position_after(words)
    if position and position.blank and position.blank.placeholder in _PATHS and partial:
        for it in PathCompleter().get_completions(Document(partial), event):
            yield Suggestion(partial + it.text + "/" * it.display_text.endswith("/"))


def _read(line: str) -> tuple[list[str], str]:
    """Give a line's whole words, and the unfinished one at its end just as it was typed."""
    typed = next((word[0] for word in _WORD.finditer(line) if word.end() == len(line)), "")
    try:
        return split_words(line.removesuffix(typed)), typed
    except NotUnderstoodError:
        return [], line


def _written(suggestion: Suggestion, typed: str) -> str:
    word, blank = suggestion.word, suggestion.blank
    if is_goods(blank) and typed.count('"') % 2:
        return f'"{word}'  # The list may go on, so its quote is left open.
    return " ".join(map(quoted, word.split())) if blank and blank.rest else quoted(word)
