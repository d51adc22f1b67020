"""`table`: a prompt that takes the same commands as the shell."""

import sys
from contextlib import closing

from cli import terminal
from cli.invocation import Invocation, Tool
from cli.session import Session
from cli.table.sitting import Sitting
from ledger.errors import RefusedError
from ledger.forms import form
from ledger.wording import counted


@form("table", example="table")
class AtTable(Tool):
    """Open a prompt for quick entries during play, with completion and history.

    It takes the same commands as the shell, without the word `brickledger`. Tab completes,
    Up brings back a line, Ctrl-C clears one, and `quit` or Ctrl-D leaves.
    """

    def use(self, session: Session, call: Invocation) -> None:
        if isinstance(session, Sitting):
            raise RefusedError("You are at the table already.", "Type a command, or `help`.")
        with closing(Sitting(session.location)) as sitting:
            if terminal.is_interactive():
                from cli.table.prompt import converse

                converse(sitting)
            else:
                _take_input(sitting)


def _take_input(sitting: Sitting) -> None:
    """In a pipe, each line stands alone and nothing is asked."""
    sitting.store.log.seal()  # With no campaign, fail once, not on every line.
    failures = 0
    while not sitting.over and (line := sys.stdin.readline()):
        failures += not sitting.take(line)
        sys.stdout.flush()
    if failures:
        raise RefusedError(
            f"{counted(failures, 'line')} failed. The others stand.",
            "To record all lines or none, use `run -`.",
        )
