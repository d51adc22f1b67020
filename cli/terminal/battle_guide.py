"""`battle guide`: go on with a guided turn."""

from cli.app.invocation import Invocation
from cli.terminal import console
from cli.terminal.session import Session, TerminalTool
from commands.legoverse.field import WHICH_BATTLE
from ledger.errors import NotUnderstoodError
from ledger.forms import argument, form


@form("battle guide", example="battle guide")
class GuideBattle(TerminalTool):
    """Ask for each go of the turn in play, as `battle turn` does at a terminal."""

    name: str | None = argument(WHICH_BATTLE, default=None, suggests=("battle",), rest=True)

    def use(self, session: Session, call: Invocation) -> None:
        if not console.is_interactive():
            raise NotUnderstoodError(
                "There is no terminal here to ask at.",
                "Use `battle move`, `battle volley` and the rest.",
            )
        from cli.terminal.guides.battling import guide  # Help need not load this.

        guide(session, call, self.name)
