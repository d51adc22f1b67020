"""The `brickledger` program: its own options, then a command or a request for help."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial

import typer

from cli.app.syntax.grammar import HelpWantedError, misuse, read_line, read_words
from cli.app.syntax.menu import TERMINAL_MENU, Invocation
from cli.app.wiring import LOCAL
from cli.terminal.output import console
from cli.terminal.output.streams import lost_output, prepare_streams
from cli.terminal.session import COMPLETING, Guide, Session
from commands.engine.lines import HELP_FLAGS, parser_for
from commands.speech.say import Say
from ledger.base.errors import NotUnderstoodError, StoreError
from ledger.base.forms import Field
from ledger.base.manifests import HookTable
from ledger.base.services import Services

# At a terminal, these commands walk through the entries that go with them.
GUIDES = HookTable[Guide]("cli.terminal", "GUIDES")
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
        _help(session, [word for word in words if word not in ("help", *HELP_FLAGS)])
    else:
        _perform(session, words)


def _asks_about_a_menu(words: Sequence[str]) -> bool:
    if not words or words[0] == "help":
        return True
    return words[-1] in HELP_FLAGS and bool(TERMINAL_MENU.words_after(" ".join(words[:-1])))


def _perform(session: Session, words: Sequence[str]) -> None:
    try:
        call = (read_line if session.takes_speech else read_words)(words, TERMINAL_MENU)
    except HelpWantedError as wanted:
        _help(session, wanted.words.split())
    else:
        session.in_json = call.reply.json
        if session.may_ask(call) and not call.options.dry_run:
            session.perform(call, _guide(session, call))
        else:
            session.perform(call)


def _guide(session: Session, call: Invocation) -> Callable[[], None] | None:
    form = call.form
    if isinstance(form, Say):
        with suppress(NotUnderstoodError):  # Recording it will say why not.
            form = session.look(form.meaning)
    return partial(GUIDES[form.words], session, call, form) if form.words in GUIDES else None


def _help(session: Session, words: Sequence[str]) -> None:
    from cli.terminal.help import show_help

    show_help(session, words, OPTIONS.values())


def main(arguments: Sequence[str] | None = None, services: Services = LOCAL) -> int:
    prepare_streams()
    status = 0
    with closing(Session(services)) as session:
        try:
            status = session.attempt(
                lambda: program(session, sys.argv[1:] if arguments is None else arguments)
            )
            sys.stdout.flush()
        except BrokenPipeError:
            # Whoever was reading has seen enough, as with `| head`.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if trouble := lost_output():
        return status or _without_a_reply(session, trouble)
    return status


def _without_a_reply(session: Session, trouble: str) -> int:
    if session.has_acted:
        console.note(f"That was done, but its reply could not be written: {trouble}.")
        return 0
    error = StoreError(f"Cannot write the answer: {trouble}.", "Send it somewhere else.")
    console.complain(error, "Error")
    return error.exit_status
