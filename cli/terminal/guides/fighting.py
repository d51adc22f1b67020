"""`attack` at a terminal: after the first blow, whose turn it is, and then only the dice."""

import re
from functools import partial

from cli.app.fights import Turn, turn_after
from cli.app.invocation import Invocation
from cli.app.replies import receipt_sections
from cli.terminal import console
from cli.terminal.guides.asking import until_understood
from cli.terminal.session import Session
from commands.command import Act
from commands.options import Options
from commands.universe.fights import LeaveFight, PassTurn
from commands.universe.finishing import FinishFight
from ledger.errors import NotUnderstoodError

_KEYS = (
    "Type the dice (attack, defence, energy), or Enter for the ledger to roll.",
    "p passes, l leaves the fight, f rolls all the rest, and q stops asking.",
)


def fight(session: Session, call: Invocation) -> None:
    receipt = session.record(call)
    session.reply(receipt, call)
    if receipt.entry is None or not receipt.recorded or call.options.is_late:
        return
    log, first = session.store.log, receipt.entry

    def take(turn: Turn, said: str) -> bool:
        act = _act(turn, said.lower())
        if act is None and said.lower() != "q":
            if re.fullmatch(r"\w+([ ,]+\d+){2}", said) or not session.hand_back(said):
                raise NotUnderstoodError(f'"{said}" is not dice.', *_KEYS)
            console.show(["The fight goes on. The next `attack` asks for its dice again."])
        if act:
            done = session.record(Invocation(act, Options(by=call.options.by)))
            console.show(it for it in receipt_sections(done) if not str(it).startswith("It is "))
        return act is not None

    keys: tuple[str, ...] = _KEYS
    while turn := session.look(lambda state: turn_after(state, log, first)):
        console.show(keys)
        keys = ()
        if not until_understood(f"{turn.words} Dice:", partial(take, turn)):
            return


def _act(turn: Turn, said: str) -> Act | None:
    who = turn.attack.attacker
    if re.fullmatch(r"[\d, ]*", said):
        return turn.attack.replace(rolls=said or None)
    return {"p": PassTurn(who), "l": LeaveFight(who), "f": FinishFight(who)}.get(said)
