"""What to say when a line is not a command, or not one as it should be written."""

import re
from collections.abc import Sequence

import typer

from cli.app.menu import Menu
from ledger.errors import NotUnderstoodError
from ledger.names import UnknownNameError
from ledger.wording import listed

_BY_MEANING = {
    typed: command
    for command, others in {
        "settle": "end, end day, end the day, close day, finish day, done",
        "day open": "start day, new day, open day, begin day, next day",
        "manufacture": "make, craft",
        "standings": "score, scores, leaderboard, rank, ranking, winner, points",
        "sheet": "balance, inventory, card, money, character",
        "log": "history, list, entries",
        "void": "delete, remove, erase, cancel",
        "fix": "correct, change, amend",
        "undo": "oops, back, revert",
        "debts": "owe, owes, loans",
        "sql": "query, select",
        "serve": "web, server, live",
    }.items()
    for typed in others.split(", ")
}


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
    close = _by_meaning(typed.lower(), menu) or difflib.get_close_matches(
        typed.lower(), menu.words_after("")
    )
    if meant := _BY_MEANING.get(" ".join(words[:3]).lower()):
        typed, close = " ".join(words[:3]), [meant]
    guess = f" Did you mean {listed(close, 'or')}?" if close else ""
    return UnknownNameError(
        f'There is no command "{typed}".{guess}',
        "`brickledger help all` lists them.",
        *(["To record a sentence, put `say` before it."] if len(words) > 2 and not close else []),
        typed=typed,
        guesses=close,
    )


def _by_meaning(word: str, menu: Menu) -> list[str]:
    """A verb that some commands are said with means those."""
    from commands.speech.readings import bare_verbs
    from commands.words import forms_of

    spoken = next((it for verb, it in bare_verbs().items() if word in forms_of(verb)), [])
    meant = [*filter(None, [_BY_MEANING.get(word)]), *spoken]
    return [it for it in dict.fromkeys(meant) if it in menu.paths][:3]
