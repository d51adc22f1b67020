"""The ledger's sentences, for someone who has no terminal."""

import re
from collections.abc import Iterable

from ledger.base.answers import Section, Verbatim

_FLAG = re.compile(r"(?<![\w-])--([a-z][a-z-]*)")
_COMMAND = re.compile(r"`(?:brickledger )?([^`]*)`")
_LAST_CLAUSE = re.compile(r"(?::|,? with|,? by) `[^`]*`\.")
_SENTENCE_END = re.compile(r"(?<=[.!?]) +(?=[^a-z])")


def without_syntax(text: str) -> str:
    """Put a flag or a command in quotes, as the name of a field or a button."""
    return _FLAG.sub(lambda it: f"“{it[1].replace('-', ' ')}”", _COMMAND.sub(r"“\1”", text))


def is_for_typing(text: str) -> bool:
    return bool(_FLAG.search(text) or _COMMAND.search(text))


def as_typed(text: str) -> str:
    """Give advice as the command bar takes it."""
    return _COMMAND.sub(r"`\1`", text)


def for_a_child(text: str) -> str:
    """Leave out whatever tells of a command or an option."""
    text = _LAST_CLAUSE.sub(".", text)
    return " ".join(it for it in _SENTENCE_END.split(text) if not is_for_typing(it))


def sections_for_a_child(sections: Iterable[Section]) -> list[Section]:
    told = (
        for_a_child(it) if type(it) is str else it
        for it in sections
        if not isinstance(it, Verbatim)
    )
    return [it for it in told if it != ""]
