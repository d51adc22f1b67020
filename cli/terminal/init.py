"""`init`: start a campaign."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from cli.app.invocation import RECORDING, Invocation
from cli.terminal import console
from cli.terminal.session import Session, TerminalTool
from commands.recording import start_campaign
from commands.universe.founding import Init
from ledger.forms import argument, form, option
from ledger.store.campaign import holds_campaign


@form("init", example='init carpet --name "Carpet Galaxy" --rule loan_interest=5')
class Start(TerminalTool):
    """Start a campaign, with the default house rules and a starter catalogue of pieces."""

    shares = RECORDING

    folder: str | None = argument("Where to keep it. Default: -C, else this folder.", default=None)
    name: str | None = option("What the campaign is called.", default=None, metavar="TEXT")
    rule: Sequence[str] = option("A house rule to start with.", default=(), metavar="KEY=VALUE")

    def use(self, session: Session, call: Invocation) -> None:
        location = self.folder or session.location or os.environ.get("BRICKLEDGER_CAMPAIGN") or "."
        init = Init(name=self.name or Init().name, rule=self.rule)
        if session.may_ask(call) and not holds_campaign(Path(location).expanduser()):
            from cli.terminal.guides.founding import choose_rules

            init = choose_rules(init)
        receipt = start_campaign(location, init, call.options)
        session.reply(receipt, call)
        if receipt.recorded and not call.reply.json:
            console.show(self._next_steps())

    def _next_steps(self) -> Iterator[str]:
        yield (
            "Next: `planet add NAME`, `player add NAME --age N`, "
            "`character add NAME --player PLAYER`, `day open`."
        )
        yield "`brickledger table` is the quickest place to type them. `status` says what comes next."
        if self.folder not in (None, "."):
            yield "Work inside the campaign's folder, or name it with -C."
