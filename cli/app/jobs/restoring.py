"""`restore`: make a campaign from its events."""

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from ledger.answers import Answer
from ledger.archive import restore
from ledger.forms import Role, argument, form, option
from ledger.wording import counted


@form("restore", example="restore carpet/backup.jsonl recovered")
class Restore(Job):
    """Make a new campaign from an events export or a backup, with the same seal."""

    file: str = argument("A backup.jsonl, or a file from `export --to events`.")
    target: str = argument(
        "Where to keep it. No campaign may be there.", metavar="FOLDER_OR_URL", role=Role.LOCATION
    )
    salvage: bool = option("If the file is damaged, take the entries before that.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        where, seal, fault = restore(self.file, self.target, salvage=self.salvage)
        lines = [f"Restored {counted(seal.entry, 'entry', 'entries')} to {where}. Seal: {seal}"]
        if fault:
            lines.append(f"  Note: {fault} Record again whatever came after entry {seal.entry}.")
        return Answer(lines)
