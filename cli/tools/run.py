"""`run`: record a script."""

import sys

from cli import terminal
from cli.invocation import RECORDING, Invocation, Tool
from cli.replies import receipt_data, remarks
from cli.scripts import read_script, run_lines
from cli.session import Session
from commands.receipts import Receipt
from commands.scribe import Scribe
from ledger.forms import argument, form
from ledger.textfiles import read_stream, read_text
from ledger.wording import counted


@form("run", example="run tuesday.txt")
class Run(Tool):
    """Record a file of commands, one a line: all of them, or none.

    Only double quotes quote, and # starts a comment. Later lines see earlier ones.
    General options apply to every line that does not have its own.
    """

    shares = RECORDING

    file: str = argument("The script, or - for standard input.")

    def use(self, session: Session, call: Invocation) -> None:
        scribe = Scribe(session.store)
        script = (
            read_stream(sys.stdin.buffer, "The input") if self.file == "-" else read_text(self.file)
        )
        lines = list(read_script(script, call.options))
        with terminal.progress("Recording") as progress:
            receipts = run_lines(scribe, lines, dry_run=call.options.dry_run, progress=progress)
        show_receipts(receipts, call)


def show_receipts(receipts: list[Receipt], call: Invocation) -> None:
    """Show a line for each of many entries."""
    if call.manner.json:
        terminal.show_json([receipt_data(receipt) for receipt in receipts])
        return
    lines = []
    for it in receipts:
        lines += [
            f"{it.entry}: {it.summary}" if it.recorded or it.dry_run else it.summary,
            *remarks(it),
        ]
    if call.options.dry_run:
        lines.append("Dry run, nothing recorded.")
    else:
        done = [it for it in receipts if it.recorded]
        seal = f" Seal: {done[-1].seal}" if done else ""
        lines.append(f"Recorded {counted(len(done), 'entry', 'entries')}.{seal}")
    terminal.show(lines)
