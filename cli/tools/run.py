"""`run`: record a script."""

import sys
from collections.abc import Sequence

from cli import terminal
from cli.invocation import RECORDING, Invocation, Tool
from cli.layout import harmless
from cli.replies import headline, receipt_data, remarks
from cli.scripts import read_script, run_lines
from cli.session import Session
from commands.receipts import Receipt
from commands.scribe import Scribe
from ledger.forms import argument, form, option
from ledger.textfiles import read_stream, read_text
from ledger.wording import counted

ENCODING_HELP = "The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252."


@form("run", example="run tuesday.txt")
class Run(Tool):
    """Record a file of commands, one a line: all of them, or none.

    Only double quotes quote, and # starts a comment. Later lines see earlier ones.
    General options apply to every line that does not have its own, and --key to the whole.
    """

    shares = RECORDING

    file: str = argument("The script, or - for standard input.")
    encoding: str | None = option(ENCODING_HELP, default=None, metavar="NAME")

    def use(self, session: Session, call: Invocation) -> None:
        scribe = Scribe(session.store)
        script = (
            read_stream(sys.stdin.buffer, "The input", self.encoding)
            if self.file == "-"
            else read_text(self.file, self.encoding)
        )
        lines = list(read_script(script, call.options))
        with terminal.progress("Recording") as progress:
            receipts = run_lines(scribe, lines, call.options, progress=progress)
        show_receipts(receipts, call)


def show_receipts(
    receipts: list[Receipt], call: Invocation, *, notes: Sequence[str] = (), most: int | None = None
) -> None:
    """Show a line for each of many entries. Past the `most`, only those with a remark have one."""
    if call.manner.json:
        terminal.show_json([receipt_data(receipt) for receipt in receipts])
        sys.stderr.writelines(f"Note: {harmless(note)}\n" for note in notes)
        return
    lines = []
    shown = [it for n, it in enumerate(receipts) if most is None or n < most or any(remarks(it))]
    for it in shown:
        lines += [
            f"{it.entry}: {it.summary}"
            if (it.dry_run and call.options.dry_run) or it.recorded
            else headline(it),
            *remarks(it),
        ]
    if len(shown) < len(receipts):
        lines.append(f"... and {len(receipts) - len(shown):,} more.")
    lines += [f"Note: {note}" for note in notes]
    if call.options.dry_run:
        lines.append("Dry run, nothing recorded.")
    else:
        done = [it for it in receipts if it.recorded]
        seal = f" Seal: {done[-1].seal}" if done else ""
        lines.append(f"Recorded {counted(len(done), 'entry', 'entries')}.{seal}")
    terminal.show(lines)
