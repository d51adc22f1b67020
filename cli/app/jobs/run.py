"""`run`: record a script."""

from cli.app.invocation import RECORDING, Invocation
from cli.app.jobs.job import HasStore, Job, Progress, Recorded
from cli.app.scripts import read_script, run_lines
from ledger.forms import Role, argument, form, option
from ledger.textfiles import ENCODING_HELP, decode, read_input


@form("run", example="run tuesday.txt")
class Run(Job):
    """Record a file of commands, one a line: all of them, or none.

    Only double quotes quote, and # starts a comment. Later lines see earlier ones.
    General options apply to every line that does not have its own, and --key to the whole.
    """

    doing = "Recording"
    shares = RECORDING

    file: str = argument("The script, or - for standard input.", role=Role.READS)
    encoding: str | None = option(ENCODING_HELP, default=None, metavar="NAME")

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Recorded:
        store = campaign.store
        script = decode(*read_input(self.file), self.encoding)
        lines = list(read_script(script, call.options))
        return Recorded(run_lines(store, lines, call.options, progress=progress))
