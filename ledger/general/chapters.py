"""Which chapters of the games the gamemaster has opened."""

from attrs import frozen

from ledger.general.days import today
from ledger.log.events import Event, Reach, event
from ledger.state.records import Register, State


@frozen
class Opening:
    is_open: bool
    first_day: int


OPENINGS = Register("chapters", Opening)


def day_in_hand(state: State) -> int:
    """Give the open day, or between days the next."""
    day = today(state)
    return day.number + (not day.is_open)


@event("chapter_set")
class ChapterSet(Event):
    reach = Reach.EVERYONE

    chapter: str
    is_open: bool

    def evolve(self, state: State) -> None:
        state[OPENINGS][self.chapter] = Opening(self.is_open, day_in_hand(state))
