"""A half-typed line: its words, what its command takes, and how a suggestion is written into it."""

import re

from cli.app.completion.suggestions import Suggestion, is_goods, position_after
from cli.app.grammar import usage_of
from cli.app.menu import Menu
from cli.app.scripts import split_words
from ledger.errors import NotUnderstoodError
from ledger.forms import quoted

_WORD = re.compile(r'(?:[^\s"]|"[^"]*"?)+')


def hint(line: str, menu: Menu) -> str:
    """Give the usage of the command being typed, and the meaning of the field under the cursor."""
    position = position_after(read_partly(line)[0], menu)
    if position is None:
        return ""
    usage = " ".join((position.kind.words, *usage_of(position.kind)))
    field = position.field
    return f"{usage} | {field.label}: {field.help}" if field else usage


def read_partly(line: str) -> tuple[list[str], str]:
    """Give a line's whole words, and the unfinished one at its end just as it was typed."""
    typed = next((word[0] for word in _WORD.finditer(line) if word.end() == len(line)), "")
    try:
        return split_words(line.removesuffix(typed)), typed
    except NotUnderstoodError:
        return [], line


def written(suggestion: Suggestion, typed: str) -> str:
    word, field = suggestion.word, suggestion.field
    if is_goods(field) and typed.count('"') % 2:
        return f'"{word}'  # The list may go on, so its quote is left open.
    return " ".join(map(quoted, word.split())) if field and field.rest else quoted(word)
