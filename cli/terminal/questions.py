"""Ask a question until its answer will do."""

from collections.abc import Callable
from typing import TypeVar

from cli.app.general.replies import headline, remarks
from cli.app.syntax.menu import Invocation
from cli.terminal.output import console
from cli.terminal.session import Session
from commands.engine.command import Command, Options
from commands.recorder import preview
from ledger.base.errors import NotUnderstoodError, RefusedError

T = TypeVar("T")

SKIP_THE_REST = "q"


def until_understood(question: str, use: Callable[[str], T]) -> T:
    while True:
        try:
            return use(console.answer(question))
        except (NotUnderstoodError, RefusedError) as error:
            console.complain(error, "Try again")


def would_record(session: Session, call: Invocation) -> bool:
    """Try a step first, so that nobody answers questions for one that must fail."""
    with console.progress("Catching up"):
        return preview(session.store, call.form, call.options).receipt.dry_run


def offer(
    session: Session, call: Invocation, question: str, command: Callable[[str], Command]
) -> bool:
    """Record the entry that an answer stands for, if any. Say whether to go on to the next."""

    def use(said: str) -> bool:
        if said and said.lower() != SKIP_THE_REST:
            receipt = session.record(Invocation(command(said.lower()), Options(by=call.options.by)))
            console.show([f"  {headline(receipt)}", *remarks(receipt)])
        return said.lower() != SKIP_THE_REST

    return until_understood(question, use)
