"""What the API's bodies may hold. These forms check them, and the OpenAPI is made from them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from cli.app.general.users import ROLES
from cli.app.syntax.menu import WEB_MENU, Invocation, from_data
from cli.app.syntax.scripts import read_typed, split_words
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form, checked_text, form, form_fields, option

F = TypeVar("F", bound=Form)
GIVES_A_FORM = ("line", "command", "fields", "files")


@form("", example="")
class Expecting(Form):
    expect: str | None = option("A seal that must still be the newest.", default=None)


@form("", example="")
class AskingBody(Form):
    key: str | None = option("The same key a second time asks nothing more.", default=None)
    note: str | None = option("A note to keep with the entry.", default=None)
    player: str | None = option("Who asks, if the device has several players.", default=None)
    appeal: str | None = option("Why the gamemaster should allow a breach.", default=None)


@form("", example="")
class AnswerBody(Form):
    player: str | None = option("Who answers, or for whom the gamemaster does.", default=None)
    reason: str | None = option("Why.", default=None)
    revision: int | None = option("That of the terms which were seen.", default=None)


@form("", example="")
class DeviceBody(Form):
    role: str = option("What it is for.", choices=ROLES)
    players: Sequence[str] = option("Who plays on it.", default=())
    label: str = option("What the list of devices calls it.", default="A program")


def part(kind: type[F], body: Mapping[str, Any]) -> F:
    keys = {it.key for it in form_fields(kind)}
    return kind.from_data({key: value for key, value in body.items() if key in keys})


def must_hold_only(body: Mapping[str, Any], *parts: type[Form], and_a_form: bool = False) -> None:
    """Refuse what is not understood, since a misspelt `dry_run` would record."""
    known = [
        *(GIVES_A_FORM if and_a_form else ()),
        *(it.key for p in parts for it in form_fields(p)),
    ]
    for key in body:
        if key not in known:
            raise NotUnderstoodError(
                f'"{key[:40]}" has no meaning here.', f"The body may hold: {', '.join(known)}."
            )


def invocation_in(body: Mapping[str, Any]) -> Invocation:
    """Read a command or report, which is either a line or a name with its fields."""
    line = body.get("line")
    if line is None:
        return Invocation(from_data(dict(body), WEB_MENU))
    if not isinstance(line, str) or "command" in body or "fields" in body:
        raise NotUnderstoodError(
            "A line is text, and stands alone.", 'Give either "line", or "command" and "fields".'
        )
    return read_typed(split_words(checked_text(line, "The line")), WEB_MENU, or_speech=True)


def files_in(body: Mapping[str, Any]) -> dict[str, str]:
    """Give the text of the files that a command names. No path on the server is ever read."""
    files = body.get("files") or {}
    if not isinstance(files, dict) or not all(isinstance(it, str) for it in files.values()):
        raise NotUnderstoodError('"files" cannot be read.', "Give each file's name and its text.")
    return {
        checked_text(name, "A name"): checked_text(text, name[:40]) for name, text in files.items()
    }
