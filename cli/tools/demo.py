"""`demo`: a sample campaign, played through the real commands."""

import shlex
from contextlib import chdir, closing
from itertools import count
from pathlib import Path

from cli import terminal
from cli.invocation import Invocation, Tool
from cli.layout import harmless
from cli.scripts import read_script, run_lines
from cli.session import Session, ask
from commands.options import Options
from commands.scribe import Scribe, back_up, drafted
from commands.universe.founding import Init
from commands.universe.scoring import Standings
from ledger.forms import argument, form
from ledger.installation import FIXTURES
from ledger.moments import NOW
from ledger.store.campaign import create_store

_GAMEMASTER = Options(by="Mum")
_TO_TRY = (
    "sheet Zed",
    "why debt L2",
    'sql "SELECT day, player, round(score) FROM score_per_day ORDER BY day, rank"',
)


@form("demo", example="demo sample")
class Demo(Tool):
    """Play a sample campaign of eight days, to look around in."""

    folder: str | None = argument("Where to keep it. Default: ./brickledger-demo", default=None)

    def use(self, session: Session, call: Invocation) -> None:
        location = self.folder or session.location or _unused_folder()
        play_demo(location)
        session.go_to(location)
        story = (
            f"A family of five has played eight days, in {session.store.log.seal().entry} entries."
        )
        standings = ask(session.store, Standings(), NOW)
        tries = [
            f"  {terminal.program_name()} -C {shlex.quote(session.store.where)} {words}"
            for words in _TO_TRY
        ]
        terminal.show([story, *standings.sections, "Three things to try next:"])
        print(*map(harmless, tries), sep="\n")


def play_demo(location: str | Path) -> None:
    """Make the sample campaign. It appears whole or not at all."""
    with drafted(Init(name="Carpet Galaxy"), _GAMEMASTER) as (draft, _):
        with chdir(FIXTURES / "demo"):  # The scripts name files beside them.
            for script in sorted(Path().glob("[0-9]*.txt")):
                run_lines(
                    Scribe(draft),
                    list(read_script(script.read_text(encoding="utf-8"), _GAMEMASTER)),
                )
        with closing(create_store(location, draft.log.lines())) as store:
            back_up(store)


def _unused_folder() -> str:
    names = ("brickledger-demo" + (f"-{n}" if n > 1 else "") for n in count(1))
    return next(name for name in names if not Path(name).exists())
