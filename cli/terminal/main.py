"""The `brickledger` program."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress

from cli.terminal import console
from cli.terminal.program import program
from cli.terminal.session import Session
from cli.terminal.streams import lost_output, prepare_streams
from ledger.errors import StoreError


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    status = 0
    with closing(Session()) as session:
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
