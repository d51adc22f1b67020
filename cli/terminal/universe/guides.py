"""At a terminal, `day open`, `settle` and `attack` walk through the entries that go with them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from cli.app.general.replies import receipt_sections
from cli.app.requests.actions import Requests
from cli.app.requests.players import lapsing
from cli.app.syntax.menu import Invocation
from cli.app.universe.cards import (
    ConversionOffer,
    FightTurn,
    conversion_offer,
    conversion_offers,
    player_names,
    rest_offers,
    turn_after,
)
from cli.terminal.output import console
from cli.terminal.questions import offer, until_understood, would_record
from cli.terminal.session import Session
from commands.engine.command import Act, Options
from commands.engine.receipts import Receipt
from commands.universe.combat.autoplay import FinishFight
from commands.universe.combat.fights import LeaveFight, PassTurn
from commands.universe.people.health import Rest
from commands.universe.people.score import Convert
from ledger.base.answers import Section
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form
from ledger.base.wording import amount, listed
from ledger.state.names import name_key

_ROLL = re.compile(r"(?:(\d{1,2})|r)\s*(o|out|outside)?")
_KEYS = (
    "Type the dice (attack, defence, energy), or Enter for the ledger to roll.",
    "p passes, l leaves the fight, f rolls all the rest, and q stops asking.",
)


def open_day(session: Session, call: Invocation, meant: Form) -> None:
    call = call._replace(form=meant)
    fresh = would_record(session, call)
    if fresh and "absent" not in call.form.data() and (names := session.look(player_names)):
        call = call._replace(form=call.form.replace(absent=_who_is_away(names)))
    session.reply(session.record(call), call)
    if fresh:
        _offer_rests(session, call)


def _offer_rests(session: Session, call: Invocation) -> None:
    if tired := session.look(rest_offers):
        console.show(
            [
                "Rest rolls: type the D10, or r for the ledger to roll. Add o if outside (7o).",
                "Enter skips one, and q skips them all. `rest WHO` works later in the day too.",
            ]
        )
    for it in tired:
        question = f"{it.name} has {it.energy} energy and {it.health} health. Roll:"
        if not offer(session, call, question, partial(_rest, it.who)):
            return


def _rest(who: str, said: str) -> Rest:
    if not (found := _ROLL.fullmatch(said)):
        raise NotUnderstoodError(
            f'"{said}" is not a roll.', "Type what the D10 shows, as 7, or as 7o if outside."
        )
    roll, outside = found.groups()
    return Rest(who, roll=int(roll) if roll else None, outside=bool(outside))


def _who_is_away(names: Sequence[str]) -> list[str]:
    console.show(["Players: " + ", ".join(f"{n} {name}" for n, name in enumerate(names, 1))])
    return until_understood(
        "Who is away? Names or numbers, or Enter if all are here:",
        lambda said: list(dict.fromkeys(read_absentees(said, names))),
    )


def read_absentees(said: str, names: Sequence[str]) -> Iterator[str]:
    """Read numbers, names and the beginnings of names, between commas or spaces."""
    for part in filter(None, map(name_key, said.replace('"', ",").split(","))):
        for typed in [part] if _meant_by(part, names) else part.split():
            meant = _meant_by(typed, names)
            if len(meant) != 1:
                raise NotUnderstoodError(
                    f'"{typed}" could be {listed(meant, "or")}.'
                    if meant
                    else f'There is no player "{typed}".',
                    "Give their numbers, as in 2 5.",
                )
            yield meant[0]


def _meant_by(typed: str, names: Sequence[str]) -> list[str]:
    exact = [name for n, name in enumerate(names, 1) if typed in (str(n), name_key(name))]
    return exact or [name for name in names if name_key(name).startswith(typed)]


def settle(session: Session, call: Invocation, meant: Form) -> None:
    call = call._replace(form=meant)
    if would_record(session, call):
        _offer_conversions(session, call)
    previewed: list[Section] = []

    def confirm(preview: Receipt) -> bool:
        previewed[:] = preview.details
        console.show(receipt_sections(evolve(preview, balances=()), lead="About to record"))
        console.show(session.look(partial(lapsing, requests=Requests(session.store))))
        return console.confirm(f"Settle day {preview.day}?", default=True)

    receipt = session.record(call, confirm)
    news = tuple(section for section in receipt.details if section not in previewed)
    session.reply(evolve(receipt, details=news), call)


def _offer_conversions(session: Session, call: Invocation) -> None:
    if offers := session.look(conversion_offers):
        console.show(["Conversions: an amount, a for all, Enter for none, q to skip the rest."])
    for first in offers:
        # Looked at afresh, since a player's characters share one cap.
        it = session.look(partial(conversion_offer, first.id))
        if it and not offer(session, call, _question(it), partial(_conversion, it)):
            return


def _question(it: ConversionOffer) -> str:
    due = f", with {amount(it.due)} due tonight" if it.due else ""
    return f"{it.name} ({it.player}) has {amount(it.money)}{due}. Convert (a = {amount(it.spare)}):"


def _conversion(it: ConversionOffer, said: str) -> Convert:
    if said not in ("a", "all"):
        return Convert(it.who, said)
    if not it.spare:
        raise NotUnderstoodError("All of it is due tonight.", "Type an amount, or press Enter.")
    return Convert(it.who, amount(it.spare))


def fight(session: Session, call: Invocation, meant: Form) -> None:
    receipt = session.record(call)  # As it was said, to show its reading.
    session.reply(receipt, call)
    if receipt.entry is None or not receipt.recorded or call.options.is_late:
        return
    log, first = session.store.log, receipt.entry

    def take(turn: FightTurn, said: str) -> bool:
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


def _act(turn: FightTurn, said: str) -> Act | None:
    who = turn.attack.attacker
    if re.fullmatch(r"[\d, ]*", said):
        return turn.attack.replace(rolls=said or None)
    return {"p": PassTurn(who), "l": LeaveFight(who), "f": FinishFight(who)}.get(said)
