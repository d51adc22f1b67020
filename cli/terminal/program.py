"""A whole command line: the program's own options, then a command or a request for help."""

import os
from collections.abc import Sequence
from contextlib import suppress

import typer

from cli.app.grammar import HELP_FLAGS, parser_for, read_line, read_words
from cli.app.invocation import Invocation
from cli.app.misuse import HelpWantedError, misuse
from cli.terminal.menu import COMPLETING, MENU
from cli.terminal.session import Guide, Session
from commands.saying import Say
from ledger.errors import NotUnderstoodError
from ledger.forms import Field, load

# At a terminal, these commands walk through the entries that go with them.
_GUIDES = {
    "day open": "cli.terminal.guides.opening:open_day",
    "settle": "cli.terminal.guides.closing:settle",
    "attack": "cli.terminal.guides.fighting:fight",
    "battle turn": "cli.terminal.guides.battling:next_turn",
}
OPTIONS = {
    "campaign": Field(
        "The campaign. Default: BRICKLEDGER_CAMPAIGN, else this folder or the nearest above it.",
        "FOLDER",
        (),
        (),
        flag="-C, --campaign",
        default=None,
    ),
    "version": Field("Show the version.", None, (), (), flag="--version", kind=bool, default=False),
}


def program(session: Session, arguments: Sequence[str]) -> None:
    """Carry out a command line, as the shell or the table prompt gives it."""
    if shell := os.environ.get(COMPLETING):
        from cli.terminal.shells import complete

        complete(session, shell, *arguments[:2])
        return
    session.in_json = "--json" in arguments  # Until the line has been read.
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
    return words[-1] in HELP_FLAGS and bool(MENU.words_after(" ".join(words[:-1])))


def _perform(session: Session, words: Sequence[str]) -> None:
    try:
        call = (read_line if session.takes_speech else read_words)(words, MENU)
    except HelpWantedError as wanted:
        _help(wanted.words.split())
    else:
        session.in_json = call.reply.json
        if session.may_ask(call) and not call.options.dry_run:
            session.perform(*_guided(session, call))
        else:
            session.perform(call)


def _guided(session: Session, call: Invocation) -> tuple[Invocation, Guide | None]:
    form = call.form
    if isinstance(form, Say):
        with suppress(NotUnderstoodError):  # Recording it will say why not.
            form = session.look(form.meaning)
    if form.words not in _GUIDES:
        return call, None
    # A day's guide adds to its form. A blow is recorded as it was said, to show its reading.
    return call if form.words == "attack" else call._replace(form=form), load(_GUIDES[form.words])


def _help(words: Sequence[str]) -> None:
    from cli.terminal.help import show_help

    show_help(words, OPTIONS.values())
