"""Seasons. A new one starts the scores again, and the standings of the old one are kept as they ended."""

from attrs import evolve, frozen

from ledger.base.errors import NotUnderstoodError
from ledger.general.days import today
from ledger.log.events import Event, Reach, event
from ledger.log.postings import Id
from ledger.state.names import name_key
from ledger.state.records import Register, State


@frozen
class Result:
    """How a player ended a season. Points and score are in hundredths."""

    player: Id
    rank: int | None
    score: int | None
    points: int
    days_played: int


@frozen
class Season:
    number: int
    name: str | None
    first_day: int
    results: tuple[Result, ...] | None = None  # None while it runs.

    @property
    def title(self) -> str:
        return f"Season {self.number}" + (f" ({self.name})" if self.name else "")


_SEASONS = Register("seasons", Season)
_NOW = "now"
_FIRST = Season(1, None, 1)


def this_season(state: State) -> Season:
    return state[_SEASONS].get(_NOW) or _FIRST


def seasons(state: State) -> list[Season]:
    now = this_season(state)
    return [*(state[_SEASONS][str(n)] for n in range(1, now.number)), now]


def season_called(state: State, text: str) -> Season:
    """Find one by its number or its name. Of two with one name, it is the later."""
    every = seasons(state)
    for it in reversed(every):
        if name_key(text) in (str(it.number), name_key(it.name or "") or None):
            return it
    raise NotUnderstoodError(
        f'There is no season "{text[:40]}".', f"Give its name, or a number up to {len(every)}."
    )


@event("season_started")
class SeasonStarted(Event):
    """Its postings take each player's points and days back to nothing."""

    reach = Reach.EVERYONE

    season: int
    name: str | None
    results: tuple[Result, ...]  # Of the season before.

    def evolve(self, state: State) -> None:
        old = this_season(state)
        state[_SEASONS][str(old.number)] = evolve(old, results=self.results)
        state[_SEASONS][_NOW] = Season(self.season, self.name, today(state).number + 1)
