"""A whole command line: the program's own options, then a command or a request for help."""

import os
from collections.abc import Sequence

import typer

from cli.grammar import HELP_FLAGS, parser_for, read_words
from cli.menu import words_after
from cli.misuse import HelpWantedError, misuse
from cli.session import Session
from ledger.forms import Blank

COMPLETING = "_BRICKLEDGER_COMPLETE"  # Set by the shell, to its own name, when Tab is pressed.
OPTIONS = {
    "campaign": Blank(
        "The campaign. Default: BRICKLEDGER_CAMPAIGN, else this folder or the nearest above it.",
        "FOLDER",
        (),
        (),
        flag="-C, --campaign",
        default=None,
    ),
    "version": Blank("Show the version.", None, (), (), flag="--version", kind=bool, default=False),
}


def program(session: Session, arguments: Sequence[str]) -> None:
    """Carry out a command line, as the shell or the table prompt gives it."""
    if shell := os.environ.get(COMPLETING):
        from cli.completion.shells import complete

        complete(session, shell, *arguments[:2])
        return
    try:
        parser = parser_for(OPTIONS, allow_interspersed_args=False)
        given, words, _ = parser.parse_args(list(arguments))
    except typer.TyperException as error:
        raise misuse(error, arguments) from error
    if given.get("campaign"):
        session.go_to(given["campaign"][-1])
    if given.get("version"):
        from importlib.metadata import version

        print(f"brickledger {version('brickledger')}")
    elif given.get("wants_help") or _asks_about_a_menu(words):
        _help([word for word in words if word not in ("help", *HELP_FLAGS)])
    else:
        _perform(session, words)


def _asks_about_a_menu(words: Sequence[str]) -> bool:
    if not words or words[0] == "help":
        return True
    return words[-1] in HELP_FLAGS and bool(words_after(" ".join(words[:-1])))


def _perform(session: Session, words: Sequence[str]) -> None:
    try:
        call = read_words(words)
    except HelpWantedError as wanted:
        _help(wanted.words.split())
    else:
        session.perform(call)


def _help(words: Sequence[str]) -> None:
    from cli.help import show_help

    show_help(words, OPTIONS.values())
