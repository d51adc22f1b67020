"""Read back what `Form.line` writes, for a command that holds others."""

import re
from collections.abc import Sequence

from ledger.codec import Data
from ledger.errors import NotUnderstoodError
from ledger.forms import F, form_fields
from ledger.wording import listed

# Phones and word processors curl quotes, and not always both of a pair.
_CURLY = "\u201c\u201d\u201e\u201f"
_PIECE = re.compile(
    rf"""(?P<space>\s+)
      | (?P<bare>[^\s"{_CURLY}]+)
      | "(?P<straight>(?:[^"]|"")*+)"
      | ["{_CURLY}](?P<curly>[^"{_CURLY}]*)["{_CURLY}]
      | (?P<unclosed>.)""",
    re.VERBOSE | re.DOTALL,
)


def words_of(line: str) -> list[str]:
    """Split a line at spaces. Only double quotes quote, `""` in them is one, and # starts a comment."""
    words: list[str] = []
    between = True
    for piece in _PIECE.finditer(line):
        kind = piece.lastgroup or ""
        if between and kind == "bare" and piece[0].startswith("#"):
            break
        if kind == "unclosed":
            raise NotUnderstoodError("A double quote is never closed.", "Add the closing quote.")
        if kind != "space":
            text = piece[kind].replace('""', '"')
            words.append(text if between else words.pop() + text)
        between = kind == "space"
    return words


def filled_in(kind: type[F], words: Sequence[str]) -> F:
    """Give a form from its arguments and options alone."""
    options = {it.flag: it for it in form_fields(kind) if it.flag}
    arguments = [it for it in form_fields(kind) if not it.flag]
    values: Data = {}
    unread = iter(words)
    for word in unread:
        value: str | bool | None = word
        if word.startswith("--"):
            flag, is_joined, joined = word.partition("=")
            if (field := options.get(flag)) is None:
                raise NotUnderstoodError(
                    f"`{kind.words}` has no option {flag[:40]}.", f"It takes {listed(options)}."
                )
            value = joined if is_joined else True if field.kind is bool else next(unread, None)
            if value is None or (field.name in values and not field.many):
                raise NotUnderstoodError(f"{flag} takes one value.", field.help)
        elif arguments:
            field = arguments[0] if arguments[0].many else arguments.pop(0)
        else:
            raise NotUnderstoodError(
                f"`{kind.words}` has no use for {word[:40]}.",
                "Put quotes round a name with spaces.",
            )
        values[field.name] = [*values.get(field.name, ()), value] if field.many else value
    return kind.from_data(values)
