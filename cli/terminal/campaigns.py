"""`init`: start a campaign, with the house rules that matter most on one screen."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cli.app.syntax.menu import RECORDING, Invocation
from cli.terminal.output import console
from cli.terminal.questions import until_understood
from cli.terminal.session import Session, TerminalTool
from commands.engine.command import PLAIN
from commands.engine.house_rules import RULES, house_rule, setting
from commands.general.campaign import GAME_HELP, GAMES, Init
from commands.recorder import draft_campaign, start_campaign
from ledger.base.answers import Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.files import DISK
from ledger.base.forms import Notation, Role, argument, form, option
from ledger.general.campaign import HouseRuleSet
from ledger.store.locations import holds_campaign

_QUESTION = "Enter accepts. To change one, type its number and a value, as in 5 2.5:"


def choose_rules(init: Init) -> Init:
    # A mistake on the command line is refused before any question.
    with draft_campaign(init, PLAIN, DISK) as (draft, receipt):
        chosen = draft.look(lambda state: {key: house_rule(state, key) for key in RULES})
    console.show([*receipt.details, _screen(init.name, chosen)])
    changes = []
    while change := until_understood(_QUESTION, _read_change):
        changes.append(f"{change.rule}={change.value}")
        console.show([f"  {change.rule} will be {change.value}."])
    return init.replace(rule=[*init.rule, *changes])


def _foremost() -> list[str]:
    return sorted((key for key, it in RULES.items() if it.asked), key=lambda key: RULES[key].asked)


def _screen(name: str, chosen: Mapping[str, str]) -> Table:
    rows = []
    for number, key in enumerate(_foremost(), 1):
        rule = RULES[key]
        value = chosen[key]
        others = [it for it in (rule.default, *rule.others) if rule.others and it != value]
        rows.append((number, key, value, rule.meaning + "".join(f" (or: {it})" for it in others)))
    title = f"House rules for {name} (`rules set` changes any of them later)"
    return Table(("", "rule", "value", "meaning"), rows, title)


def _read_change(said: str) -> HouseRuleSet | None:
    if said.lower() in ("", "y", "yes"):
        return None
    key, *value = re.split(r"[\s=]+", said, maxsplit=1)
    if not value:
        raise NotUnderstoodError(
            f'"{said}" is not a rule and a value.', "Write 5 2.5, or loan_interest=2.5."
        )
    numbered = {str(number): rule for number, rule in enumerate(_foremost(), 1)}
    return setting(numbered.get(key, key), value[0])


@form("init", example='init carpet --name "Carpet Galaxy" --rule loan_interest=5')
class Start(TerminalTool):
    """Start a campaign, with the default house rules and a starter catalogue of pieces."""

    shares = RECORDING

    folder: str | None = argument("Where to keep it. Default: -C, else this folder.", default=None)
    name: str | None = option("What the campaign is called.", default=None, metavar="TEXT")
    rule: Sequence[str] = option(
        "A house rule to start with.", default=(), notation=Notation.SETTING
    )
    rulebook: str | None = option(
        "A rulebook to start with: a file, or the preset gentle or club.",
        default=None,
        metavar="FILE",
        role=Role.READS,
    )
    game: str = option(GAME_HELP, default=GAMES[0], choices=GAMES)

    def use(self, session: Session, call: Invocation) -> None:
        location = self.folder or session.location or os.environ.get("BRICKLEDGER_CAMPAIGN") or "."
        init = Init(
            name=self.name or Init().name, rule=self.rule, rulebook=self.rulebook, game=self.game
        )
        if session.may_ask(call) and not holds_campaign(Path(location).expanduser()):
            init = choose_rules(init)
        receipt = start_campaign(location, init, call.options, DISK)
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
