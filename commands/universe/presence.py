"""Who may act: acts of play need an open day, a present player and a living character."""

from collections.abc import Iterator

from ledger.days import today
from ledger.errors import Breach
from ledger.names import is_gone, name_of
from ledger.postings import Id
from ledger.state import State
from ledger.universe.animals import ANIMALS
from ledger.universe.goods import OWNERS
from ledger.universe.people import CHARACTERS, is_dead, player_of

CHARACTER = ("character",)
FIGHTERS = ("character", "animal")


def must_be_playing(state: State, *actors: Id) -> Iterator[Breach]:
    day = today(state)
    if not day.is_open:
        yield Breach(
            "no-open-day",
            "No day is open.",
            "Days, play happens between `day open` and `settle`.",
            "Use `day open` first"
            + (f", or --day {day.number} if it was then" if day.number else ""),
        )
    for actor in actors:
        if day.is_open and day.absent and (player := _player_behind(state, actor)) in day.absent:
            name = name_of(state, player or actor)
            yield Breach(
                "absent",
                f"{name} is marked absent today.",
                "Days, only a player who is present can act.",
                f"Use `day arrive {name}` first",
            )
        yield from must_be_alive(state, actor)


def must_be_alive(state: State, who: Id) -> Iterator[Breach]:
    if is_dead(state, who) or is_gone(state, who):
        yield Breach(
            "dead",
            f"{name_of(state, who)} has perished.",
            "Health, a character perishes at 0 health.",
            "Name someone living",
        )


def must_be_on(state: State, character: Id, planet: Id, other: Id) -> Iterator[Breach]:
    """Check that a character is on the planet where something else is."""
    here = planet_of(state, character)
    if here != planet:
        who, there = name_of(state, character), name_of(state, planet)
        yield Breach(
            "other-planet",
            f"{who} is on {name_of(state, here)}, and {name_of(state, other)} is on {there}.",
            "Universe, a character acts on the planet where they are.",
            f"Record the journey first with `move {who} --to {there}`",
        )


def is_absent(state: State, who: Id) -> bool:
    absent = today(state).absent
    return bool(absent) and _player_behind(state, who) in absent


def planet_of(state: State, fighter: Id) -> Id:
    return (state[CHARACTERS].get(fighter) or state[ANIMALS][fighter]).planet


def _player_behind(state: State, who: Id) -> Id | None:
    return player_of(state, state[OWNERS].get(who) or who)
