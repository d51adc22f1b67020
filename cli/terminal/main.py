"""The `brickledger` program."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress

from cli.terminal.program import program
from cli.terminal.session import Session
from cli.terminal.streams import prepare_streams


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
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
            return 0
    return status
