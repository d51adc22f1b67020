"""`run` records a script. The sample campaign is played from scripts too."""

from contextlib import closing
from pathlib import Path

from cli.app.general.job import HasStore, Job, Progress, Recorded
from cli.app.syntax.menu import RECORDING, Invocation
from cli.app.syntax.scripts import read_script, run_lines
from commands.engine.command import Options
from commands.general.campaign import Init
from commands.recorder import draft_campaign
from ledger.backup.backups import SAMPLE_FILE, back_up
from ledger.base.files import ENCODING_HELP, read_text
from ledger.base.forms import Heading, Role, argument, form, option
from ledger.base.installation import FIXTURES
from ledger.store.locations import create_store

_A_SAMPLE = (
    "This is the sample campaign. While this file is here, your data folder gets no copy of it.\n"
)
_GAMEMASTER = Options(by="Mum")


@form("run", example="run tuesday.txt", heading=Heading.START)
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
        script = read_text(store.services.files, self.file, self.encoding)
        lines = list(read_script(script, call.options))
        return Recorded(run_lines(store, lines, call.options, progress=progress))


def play_demo(location: str | Path) -> None:
    """Make the sample campaign. It appears whole or not at all."""
    files = {it.name: it.read_bytes() for it in (FIXTURES / "demo").rglob("*.*")}
    with draft_campaign(Init(name="Carpet Galaxy", game="all"), _GAMEMASTER) as (draft, _):
        playing = draft.given(files)  # The scripts name files beside them.
        for script in sorted(name for name in files if name.endswith(".txt")):
            run_lines(
                playing, list(read_script(read_text(playing.services.files, script), _GAMEMASTER))
            )
        with closing(create_store(location, draft.log.lines())) as store:
            if store.folder:
                (store.folder / SAMPLE_FILE).write_text(_A_SAMPLE, "utf-8")
            back_up(store)
