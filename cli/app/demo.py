"""A sample campaign, played through the real commands."""

from contextlib import closing
from pathlib import Path

from cli.app.scripts import read_script, run_lines
from commands.options import Options
from commands.recording import draft_campaign
from commands.universe.founding import Init
from ledger.backup.backups import SAMPLE_FILE, back_up
from ledger.installation import FIXTURES
from ledger.store.campaign import create_store
from ledger.textfiles import only_files, read_text

_A_SAMPLE = (
    "This is the sample campaign. While this file is here, your data folder gets no copy of it.\n"
)
_GAMEMASTER = Options(by="Mum")


def play_demo(location: str | Path) -> None:
    """Make the sample campaign. It appears whole or not at all."""
    files = {it.name: it.read_bytes() for it in sorted((FIXTURES / "demo").iterdir())}
    with draft_campaign(Init(name="Carpet Galaxy"), _GAMEMASTER) as (draft, _):
        with only_files(files):  # The scripts name files beside them.
            for script in (name for name in files if name.endswith(".txt")):
                run_lines(draft, list(read_script(read_text(script), _GAMEMASTER)))
        with closing(create_store(location, draft.log.lines())) as store:
            if store.folder:
                (store.folder / SAMPLE_FILE).write_text(_A_SAMPLE, "utf-8")
            back_up(store)
