"""`day open` at a terminal: attendance, then the rest rolls."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cli import terminal
from cli.guides.asking import offer, until_understood, would_record
from cli.guides.company import characters_present, players, unmistakably
from cli.invocation import Invocation
from cli.session import Session
from commands.universe.health import Rest, needs_rest
from ledger.errors import NotUnderstoodError
from ledger.names import name_key, name_of
from ledger.postings import ENERGY, HEALTH
from ledger.state import State
from ledger.wording import listed

_ROLL = re.compile(r"(?:(\d{1,2})|r)\s*(o|out|outside)?")


class Sleeper(NamedTuple):
    """A character who could gain by a rest."""

    character: str
    question: str

    def rest(self, said: str) -> Rest:
        if not (found := _ROLL.fullmatch(said)):
            raise NotUnderstoodError(
                f'"{said}" is not a roll.', "Type what the D10 shows, as 7, or as 7o if outside."
            )
        roll, outside = found.groups()
        return Rest(self.character, roll=int(roll) if roll else None, outside=bool(outside))


def open_day(session: Session, call: Invocation) -> None:
    fresh = would_record(session, call)
    if fresh and "absent" not in call.form.data() and (names := session.look(players)):
        call = call._replace(form=call.form.replace(absent=_who_is_away(names)))
    session.reply(session.record(call), call)
    if fresh:
        _offer_rests(session, call)


def _offer_rests(session: Session, call: Invocation) -> None:
    if sleepers := session.look(_sleepers):
        terminal.show(
            [
                "Rest rolls: type the D10, or r for the ledger to roll. Add o if outside (7o).",
                "Enter skips one, and q skips them all. `rest WHO` works later in the day too.",
            ]
        )
    for sleeper in sleepers:
        if not offer(session, call, sleeper.question, sleeper.rest):
            return


def _sleepers(state: State) -> list[Sleeper]:
    return [
        Sleeper(
            unmistakably(state, id),
            f"{name_of(state, id)} has {state.balance(ENERGY, id, ENERGY)} energy "
            f"and {state.balance(HEALTH, id, HEALTH)} health. Roll:",
        )
        for id in characters_present(state)
        if needs_rest(state, id)
    ]


def _who_is_away(names: Sequence[str]) -> list[str]:
    terminal.show(["Players: " + ", ".join(f"{n} {name}" for n, name in enumerate(names, 1))])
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
