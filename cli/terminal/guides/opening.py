"""`day open` at a terminal: attendance, then the rest rolls."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from cli.app.days import player_names, rest_offers
from cli.app.invocation import Invocation
from cli.terminal import console
from cli.terminal.guides.asking import offer, until_understood, would_record
from cli.terminal.session import Session
from commands.universe.health import Rest
from ledger.errors import NotUnderstoodError
from ledger.names import name_key
from ledger.wording import listed

_ROLL = re.compile(r"(?:(\d{1,2})|r)\s*(o|out|outside)?")


def open_day(session: Session, call: Invocation) -> None:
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
