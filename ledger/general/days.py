"""Days: sessions of play, opened and settled by the gamemaster. Day 0 is set-up."""

from collections.abc import Sequence

from attrs import evolve, frozen

from ledger.log.events import Event, Reach, event
from ledger.log.places import BEGINNING, Place
from ledger.log.postings import Id
from ledger.state.records import Register, State


@frozen
class Day:
    number: int
    opened: Place = BEGINNING
    settled: Place | None = None
    absent: tuple[Id, ...] = ()
    credited: tuple[Id, ...] = ()  # Absent, yet given the day as played.
    date: str | None = None  # If one was given.
    retired: tuple[Id, ...] = ()  # Left out of this day's standings.

    @property
    def is_open(self) -> bool:
        return self.number > 0 and self.settled is None


CALENDAR = Register("calendar", Day)
# Where in play each player last arrived late.
ARRIVALS = Register("arrivals", str)
RETIRED = Register("retired players", bool)
_TODAY = "today"
_SET_UP = Day(0)


def today(state: State) -> Day:
    """Give the open day, or between days the last one settled."""
    return state[CALENDAR].get(_TODAY) or _SET_UP


def day_numbered(state: State, number: int) -> Day | None:
    return state[CALENDAR].get(str(number)) if number else _SET_UP


def _note(state: State, day: Day) -> None:
    state[CALENDAR][_TODAY] = state[CALENDAR][str(day.number)] = day


@event("day_opened")
class DayOpened(Event):
    reach = Reach.EVERYONE

    day: int
    date: str | None
    absent: tuple[Id, ...]

    def evolve(self, state: State) -> None:
        credited = tuple(it.subject for it in self.postings if it.subject in self.absent)
        _note(
            state,
            Day(
                self.day, state.place, None, self.absent, credited, self.date, tuple(state[RETIRED])
            ),
        )


@event("player_arrived")
class PlayerArrived(Event):
    player: Id

    def evolve(self, state: State) -> None:
        state[ARRIVALS][self.player] = state.place
        day = today(state)
        _note(state, evolve(day, absent=tuple(each for each in day.absent if each != self.player)))


@event("player_retired")
class PlayerRetired(Event):
    """A day that has been settled keeps its standings, so between days this tells from the next."""

    player: Id

    def evolve(self, state: State) -> None:
        state[RETIRED][self.player] = True
        if (day := today(state)).settled is not None:
            return
        if day.is_open and self.player not in day.absent:
            day = evolve(
                day, absent=(*day.absent, self.player), credited=(*day.credited, self.player)
            )
        _note(state, evolve(day, retired=tuple(state[RETIRED])))


@event("player_returned")
class PlayerReturned(Event):
    player: Id

    def evolve(self, state: State) -> None:
        state[RETIRED][self.player] = None
        if (day := today(state)).settled is None:
            _note(state, evolve(day, retired=tuple(state[RETIRED])))


@event("day_settled")
class DaySettled(Event):
    reach = Reach.EVERYONE

    day: int

    def evolve(self, state: State) -> None:
        _note(state, evolve(today(state), settled=state.place))


def settles(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[-1], DaySettled)
