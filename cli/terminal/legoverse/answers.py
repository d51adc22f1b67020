"""The short answers of a guided turn: letters for units, and digits for dice and inches."""

import re
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from cli.app.legoverse.battles import groups
from commands.legoverse.armies.catalogue import D10
from commands.legoverse.battlefield import Battlefield, squads_called
from ledger.base.errors import NotUnderstoodError
from ledger.legoverse.armies import Unit
from ledger.log.postings import Id
from ledger.state.names import name_key

SKIP, PASS, NEXT_PHASE, QUIT = "s", "p", "n", "q"
_COVER, _CLOSE = ("c", "cover"), ("x", "close")
_LETTERS = [
    it for it in ascii_lowercase if it not in (SKIP, PASS, NEXT_PHASE, QUIT, "c", "x", "l", "o")
]
_NUMBER = re.compile(r"\d{1,6}(\.\d+)?|\.\d+")


class ShortAnswer(NamedTuple):
    actor: Unit | None  # Somebody other than the one who was asked for.
    targets: list[Unit]
    numbers: list[str]
    cover: bool
    point_blank: bool


def letters_of(field: Battlefield) -> dict[Id, str]:
    """Give each unit a letter, or two in a big battle. None is what a unit is called."""
    names = {name_key(field.called(it)) for it in field.units}
    labels = ("".join(it) for length in count(1) for it in product(_LETTERS, repeat=length))
    return dict(zip(field.units, (it for it in labels if it not in names), strict=False))


def read_answer(field: Battlefield, said: str) -> ShortAnswer:
    """Read `g 7`, `g7`, `Vic 7 cover`, `Watch 7 5` or `b: g h 7 5 10`."""
    who, colon, rest = name_key(said).rpartition(":")
    units = {name_key(field.name(it)): it for it in field.units.values()}
    units |= {letter: field.units[id] for id, letter in letters_of(field).items()}
    squads = groups([it for it in field.units.values() if it.squad and not field.is_destroyed(it)])
    known = {name_key(name): men for men in squads for name in _names_of(field, men[0])}
    known |= {key: [unit] for key, unit in units.items()}
    targets, numbers, marks = list[Unit](), list[str](), set[str]()
    words = rest.replace(",", " ").split()
    while words:
        # The longest name wins, so that `Guard 3 7` is a 7 at Guard 3.
        length = next((n for n in range(len(words), 0, -1) if " ".join(words[:n]) in known), 0)
        if length:
            targets.extend(known[" ".join(words[:length])])
        elif _NUMBER.fullmatch(words[0]):
            numbers.append(words[0])
        elif words[0] in (*_COVER, *_CLOSE):
            marks.add(words[0])
        elif len(parts := re.findall(r"[\d.]+|[^\d.]+", words[0])) > 1:
            words[1:1] = parts
        else:
            raise _no_such(words[0])
        del words[: length or 1]
    if colon and who.strip() not in units:
        raise _no_such(who)
    actor = units[who.strip()] if colon else None
    return ShortAnswer(
        actor, targets, numbers, not marks.isdisjoint(_COVER), not marks.isdisjoint(_CLOSE)
    )


def read_dice(numbers: list[str]) -> list[int]:
    if odd := next((it for it in numbers if not it.isdecimal() or int(it) > D10), None):
        raise NotUnderstoodError(
            f"A D10 cannot show {odd}.", "Put a space between dice, as in 7 5 10."
        )
    return [int(it) or D10 for it in numbers]


def _names_of(field: Battlefield, man: Unit) -> list[str]:
    """Give the ways to name a man's squad that could mean no other."""
    squad = man.squad or ""
    return [it for it in (squad, field.in_full(man, squad)) if len(squads_called(field, it)) == 1]


def _no_such(word: str) -> NotUnderstoodError:
    return NotUnderstoodError(
        f'Nobody here goes by "{word}".', "Give a letter from the list, or a whole name."
    )
