"""Read back what `Form.line` writes: split a line into words, and give each word to its field."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import F, Field, Form, form_fields
from ledger.base.wording import listed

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
HELP_FLAGS = ("--help", "-h")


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
    """Give a form from its arguments and options alone, for a command that holds others."""
    try:
        values, extra, _ = parser_for({it.name: it for it in form_fields(kind)}).parse_args(
            [*words]
        )
    except typer.TyperException as error:
        flags = listed(it.flag for it in form_fields(kind) if it.flag)
        raise NotUnderstoodError(
            error.format_message(), f"`{kind.words}` takes {flags}."
        ) from error
    if extra:
        raise NotUnderstoodError(
            f"`{kind.words}` has no use for {extra[0][:40]}.",
            "Put quotes round a name with spaces.",
        )
    return kind.from_data(fields_given(kind, values))


def fields_given(kind: type[Form], values: Mapping[str, Any]) -> Data:
    """Give the fields of a form among what the parser found."""
    given = {}
    for field in form_fields(kind):
        value = values.get(field.name)
        if not value and value != "":
            continue
        if field.many or not isinstance(value, list | tuple):
            given[field.name] = value
        elif field.rest or len(set(value)) == 1:
            given[field.name] = " ".join(value) if field.rest else value[0]
        else:
            raise NotUnderstoodError(
                f"{field.flag} is given more than once.",
                "Give it once. A list goes in quotes, with commas.",
            )
    return given


def parser_for(fields: Mapping[str, Field], **settings: bool) -> Any:
    """Make typer's parser alone, which is many times quicker than a whole typer command."""
    parameters = [_parameter(name, field) for name, field in fields.items()]
    parameters.append(TyperOption(param_decls=["wants_help", *HELP_FLAGS], is_flag=True))
    command = TyperCommand("brickledger", params=parameters, add_help_option=False)
    context: dict[str, Any] = {"allow_extra_args": True, **settings}
    return command.make_parser(typer.Context(command, **context))


def _parameter(name: str, field: Field) -> Any:
    # Typer only splits the words up. Forms convert and check them, the same as from Python.
    if field.flag is None:
        return TyperArgument(
            param_decls=[name], nargs=-1 if field.many or field.rest else 1, required=False
        )
    names = [name, *field.flag.split(", ")]
    if field.kind is bool:
        return TyperOption(param_decls=names, is_flag=True, default=False)
    return TyperOption(param_decls=names, multiple=True)
