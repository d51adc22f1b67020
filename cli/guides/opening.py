"""`day open` at a terminal: attendance, then the rest rolls."""

from collections.abc import Iterator, Sequence

from cli import terminal
from cli.guides.asking import until_understood, would_record
from cli.guides.company import players
from cli.invocation import Invocation
from cli.session import Session
from ledger.errors import NotUnderstoodError
from ledger.names import name_key
from ledger.wording import listed


def open_day(session: Session, call: Invocation) -> None:
    fresh = would_record(session, call)
    if fresh and "absent" not in call.form.data() and (names := session.look(players)):
        call = call._replace(form=call.form.replace(absent=_who_is_away(names)))
    session.reply(session.record(call), call)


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
