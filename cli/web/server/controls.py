"""A form's fields as the controls of a web form, and what is sent from them as a form again."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from starlette.datastructures import ImmutableMultiDict

from cli.app.syntax.grammar import FIXED
from cli.app.syntax.menu import WEB_MENU, from_data
from cli.app.syntax.names import live_names, standing_names
from cli.app.syntax.scripts import read_command, split_words
from ledger.base.codec import Data
from ledger.base.errors import MissingError, NotUnderstoodError
from ledger.base.forms import Field, Form, Notation, Role, form_fields, packed
from ledger.state.records import State

Sent = ImmutableMultiDict[str, Any]

_MOST_NAMES = 300


class Choice(NamedTuple):
    value: str
    label: str
    note: str = ""
    icon: str | None = None
    tint: str = ""
    amounts: Sequence[str] = ()  # For goods, the counts to offer.


class Control(NamedTuple):
    """`widget` names a macro in `live/controls.html`."""

    name: str
    widget: str
    label: str
    help: str = ""
    values: Sequence[str] = ()
    choices: Sequence[Choice] = ()
    many: bool = False
    required: bool = False
    is_extra: bool = False  # It is folded away under "More".
    example: str = "2 brick"  # Of goods that are typed, for want of a tile.
    only_if: tuple[str, Sequence[str]] | None = None  # Another's name, and what it must show.


def form_called(words: str) -> type[Form]:
    """Give a form by its words as they stand in an address, such as `day-open`."""
    kind = WEB_MENU[words] if (words := words.replace("-", " ")) in WEB_MENU.paths else None
    if kind is None or not is_on_the_web(kind):
        raise MissingError(f'There is no form "{words[:40]}".', "Choose one from the commands.")
    return kind


def is_on_the_web(kind: type[Form]) -> bool:
    return all(it.role is not Role.LOCATION for it in form_fields(kind))


def controls_for(kind: type[Form], state: State, values: Data, prefix: str = "f") -> list[Control]:
    fields = [*form_fields(kind)]
    if any(it.role is Role.WRITES for it in fields):
        # A download replaces no file, and its name matters least.
        fields = [it for it in fields if it.key != "force"]
        fields.sort(key=lambda it: it.role is Role.WRITES)
    if kind.holds_a_command:
        fields.insert(1, FIXED._replace(many=False))
    return [control_for(it, state, values.get(it.key), prefix) for it in fields]


def control_for(field: Field, state: State, value: Any = None, prefix: str = "f") -> Control:
    """Give a field's plainest control: something to type in, with the names that fit."""
    widget = _widget(field)
    sorts = field.suggests or field.offers if widget == "text" else ()
    names = [*standing_names(sorts), *(live_names(state, sorts) if sorts else ())][:_MOST_NAMES]
    label = (field.key if field.flag else field.metavar or field.key).replace("_", " ").capitalize()
    is_download = field.role is Role.WRITES
    return Control(
        f"{prefix}.{field.key}",
        widget,
        "File name" if is_download else label,
        "What to call the download." if is_download else "" if widget == "file" else field.help,
        listed_values(value),
        [Choice(it, it) for it in field.choices]
        or [Choice(name, name, note) for name, note in names],
        field.many,
        field.required and not is_download,
        is_extra=prefix != "f",
    )


def listed_values(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return [str(it) for it in values if it is not None and it is not False]


def _widget(field: Field) -> str:
    if field.role is Role.READS:
        return "file"
    if field.kind is bool or field.choices:
        return "chips" if field.choices else "tick"
    return "number" if field.kind in (int, Decimal) and not field.is_a_day else "text"


def values_in(sent: Sent, kind: type[Form], prefix: str = "f") -> Data:
    """Give the fields that were filled in."""
    values: Data = {}
    for field in form_fields(kind):
        name = f"{prefix}.{field.key}"
        typed = [str(it).strip() for it in sent.getlist(name)]
        if goods := list(
            picked_goods(
                sent,
                name,
                "{item}={count}" if field.notation is Notation.PAIR else "{count} {item}",
            )
        ):
            typed = [", ".join(filter(None, (*goods, *typed)))]
        if not any(typed):
            continue
        if field.many:
            values[field.key] = list(filter(None, typed))
        else:  # Only dice have several controls for one field.
            values[field.key] = True if field.kind is bool else ",".join(typed).rstrip(",")
    return values


def picked_goods(sent: Sent, name: str, pattern: str = "{count} {item}") -> Iterator[str]:
    for item in sent.getlist(f"item.{name}"):
        if not (count := str(sent.get(f"count.{name}.{item}", "1")).strip()):
            raise NotUnderstoodError(f"How much {item}?", "Tap a number.")
        yield pattern.format(count=count, item=item)


def form_in(sent: Sent, defaults: Mapping[str, Any] | None = None) -> Form:
    """Give the form that was sent."""
    kind = form_called(str(sent.get("command", "")))
    values = {**(defaults or {}), **values_in(sent, kind)}
    if kind.holds_a_command and (words := split_words(str(sent.get("f.command", "")))):
        values["command"] = packed(read_command(words).form)
    return from_data({"command": kind.words, "fields": values}, WEB_MENU)
