"""`export`: take everything out."""

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from ledger.answers import Answer
from ledger.forms import Role, argument, form, option
from ledger.moments import Moment
from ledger.wording import counted

_WRITTEN = {
    "events": "the log",
    "duckdb": "every view",
    "parquet": "a Parquet file for each view",
    "csv": "a CSV file for each view",
    "journal": "the money",
}


@form("export", example="export --to events carpet.jsonl")
class Export(Job):
    """Write the campaign out, for safe keeping or for other programs.

    events is the whole log, which `restore` reads. duckdb, parquet and csv hold every view.
    journal is the money, for hledger and Ledger.
    """

    doing = "Catching up"
    shares = (Moment,)

    path: str = argument("The file to write. For parquet and csv, a folder.", role=Role.WRITES)
    to: str = option("The format.", choices=tuple(_WRITTEN))
    force: bool = option("Replace files that are there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        from projections.exports.export import export  # Help need not load DuckDB.

        seal = export(
            campaign.store,
            self.to,
            self.path,
            force=self.force,
            moment=call.moment,
            progress=progress,
        )
        entries = counted(seal.entry, "entry", "entries")
        return Answer([f"Wrote {_WRITTEN[self.to]} to {self.path}, from {entries}. Seal: {seal}"])
