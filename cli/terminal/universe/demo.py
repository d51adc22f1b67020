"""`demo`: play the sample campaign."""

from itertools import count
from pathlib import Path

from cli.app.general.reports import ask
from cli.app.jobs.run import play_demo
from cli.app.syntax.menu import Invocation
from cli.terminal.output import console
from cli.terminal.session import Session, TerminalTool
from commands.universe.people.score import Standings
from ledger.base.answers import Verbatim
from ledger.base.forms import argument, form

_TO_TRY = (
    ("sheet", "Zed"),
    ("why", "debt", "L2"),
    ("sql", "SELECT day, player, round(score) FROM score_per_day ORDER BY day, rank"),
)


@form("demo", example="demo sample")
class Demo(TerminalTool):
    """Play a sample campaign of eight days, to look around in."""

    folder: str | None = argument("Where to keep it. Default: ./brickledger-demo", default=None)

    def use(self, session: Session, call: Invocation) -> None:
        location = self.folder or session.location or _unused_folder()
        play_demo(location)
        session.go_to(location)
        story = (
            f"A family of five has played eight days, in {session.store.log.seal().entry} entries."
        )
        standings, _ = ask(session.store, Standings())
        tries = [f"  {console.suggestion('-C', session.store.where, *it)}" for it in _TO_TRY]
        serve = f"  {console.suggestion('-C', session.store.where, 'serve')}"
        playing = ["To play on at the live table, in a browser:", Verbatim(serve)]
        console.show(
            [
                story,
                *standings.sections,
                *playing,
                "Three things to try next:",
                *map(Verbatim, tries),
            ]
        )


def _unused_folder() -> str:
    names = ("brickledger-demo" + (f"-{n}" if n > 1 else "") for n in count(1))
    return next(name for name in names if not Path(name).exists())
