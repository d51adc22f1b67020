"""`restore`: make a campaign from its events."""

from cli import terminal
from cli.invocation import Invocation, Tool
from cli.session import Session
from ledger.archive import restore
from ledger.forms import argument, form, option
from ledger.wording import counted


@form("restore", example="restore carpet/backup.jsonl recovered")
class Restore(Tool):
    """Make a new campaign from an events export or a backup, with the same seal."""

    file: str = argument("A backup.jsonl, or a file from `export --to events`.")
    target: str = argument("Where to keep it. No campaign may be there.", metavar="FOLDER_OR_URL")
    salvage: bool = option("If the file is damaged, take the entries before that.", default=False)

    def use(self, session: Session, call: Invocation) -> None:
        where, seal, fault = restore(self.file, self.target, salvage=self.salvage)
        lines = [f"Restored {counted(seal.entry, 'entry', 'entries')} to {where}. Seal: {seal}"]
        if fault:
            lines.append(f"  Note: {fault} Record again whatever came after entry {seal.entry}.")
        terminal.show(lines)
