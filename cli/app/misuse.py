"""What to say when a line is not a command, or not one as it should be written."""

import re
from collections.abc import Sequence

import typer

from cli.app.menu import Menu
from ledger.errors import NotUnderstoodError
from ledger.wording import listed


class HelpWantedError(NotUnderstoodError):
    """A line asks for a command's help. That is a mistake only in a script."""

    def __init__(self, words: str) -> None:
        super().__init__("--help records nothing.", f"Run `{words} --help` by itself.")
        self.words = words


def misuse(error: typer.TyperException, words: Sequence[str]) -> NotUnderstoodError:
    flag = getattr(error, "option_name", "")
    if re.fullmatch(r"-[\d.]", flag):
        typed = next((word for word in words if word.startswith(flag)), flag)
        return NotUnderstoodError(
            f"A number here cannot be negative: {typed}.", "Give one above zero."
        )
    if flag in ("-C", "--campaign") and "No such" in error.format_message():
        return NotUnderstoodError(
            f"{flag} goes before the command.", "Write `brickledger -C FOLDER COMMAND`."
        )
    return NotUnderstoodError(error.format_message(), "Add --help to see what the command takes.")


def no_such_command(words: Sequence[str], menu: Menu) -> NotUnderstoodError:
    import difflib

    if following := words and menu.words_after(words[0]):
        return NotUnderstoodError(
            f"`{' '.join(words[:2])}` is not a whole command.",
            f"After `{words[0]}` comes {listed(following, 'or')}.",
        )
    typed = words[0] if words else ""
    close = difflib.get_close_matches(typed.lower(), menu.words_after(""))
    guess = f" Did you mean {listed(close, 'or')}?" if close else ""
    return NotUnderstoodError(
        f'There is no command "{typed}".{guess}', "`brickledger help all` lists them."
    )
