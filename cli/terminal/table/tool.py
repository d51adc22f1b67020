"""`table`: a prompt that takes the same commands as the shell."""

import sys
from contextlib import closing, suppress

from cli.app.syntax.menu import Invocation
from cli.terminal.output import console
from cli.terminal.session import Session, TerminalTool
from cli.terminal.table.session import TableSession
from ledger.backup.backups import back_up
from ledger.base.errors import RefusedError, StoreError
from ledger.base.forms import form
from ledger.base.wording import counted


@form("table", example="table")
class AtTable(TerminalTool):
    """Open a prompt for quick entries during play, with completion and history.

    It takes the same commands as the shell, without the word `brickledger`. Tab completes,
    Up brings back a line, Ctrl-C clears one, and `quit` or Ctrl-D leaves.
    """

    def use(self, session: Session, call: Invocation) -> None:
        if isinstance(session, TableSession):
            raise RefusedError("You are at the table already.", "Type a command, or `help`.")
        with closing(TableSession(session.location, session.services)) as session:
            session.store.log.seal()  # With no campaign, fail once, not on every line.
            try:
                if console.is_interactive():
                    from cli.terminal.table.prompt import converse

                    converse(session)
                else:
                    _take_input(session)
            finally:
                with suppress(StoreError):
                    back_up(session.store)
                session.tell_alerts()


def _take_input(session: TableSession) -> None:
    """In a pipe, each line stands alone and nothing is asked."""
    failures = 0
    while not session.over and (line := sys.stdin.readline()):
        failures += not session.take(line)
        sys.stdout.flush()
    if failures:
        raise RefusedError(
            f"{counted(failures, 'line')} failed. The others stand.",
            "To record all lines or none, use `run -`.",
        )
