"""Put a row of a log on the day of play that it names, by number or by date."""

from cli.app.imports.steps import CellError
from commands.batch import Batch
from commands.corrections import EntryHistory
from ledger.days import DayOpened, day_numbered, today
from ledger.places import anchor
from ledger.state import State


class Timing:
    """Each method gives the earlier day that a row belongs to, or None if it belongs to now."""

    def __init__(self) -> None:
        self._dates: dict[int, str | None] = {}

    def on_day(self, number: int, batch: Batch) -> int | None:
        now = today(batch.state)
        if not 0 <= number <= now.number:
            raise _not_yet(now.number)
        return None if number == now.number and (now.is_open or not number) else number

    def only_after(self, number: int, batch: Batch) -> None:
        """`day open` and `settle` cannot be late, so the ledger must be at their day."""
        if (now := today(batch.state).number) != number:
            raise _not_yet(now)

    def on_date(self, date: str, batch: Batch) -> int | None:
        now = today(batch.state)
        history = EntryHistory(batch, batch.seal.entry)
        for number in range(now.number, 0, -1):
            if self._date_of(number, batch.state, history) == date:
                return self.on_day(number, batch)
        if now.is_open and (other := self._date_of(now.number, batch.state, history)):
            raise CellError(
                "date",
                f"No day of play has the date {date}. Day {now.number} is {other}.",
                "Mend the date, or add rows for `settle` and `day open`.",
            )
        return None

    def _date_of(self, number: int, state: State, history: EntryHistory) -> str | None:
        if number not in self._dates and (day := day_numbered(state, number)):
            opening = history.latest(anchor(day.opened))
            dates = (it.date for it in opening.events if isinstance(it, DayOpened))
            self._dates[number] = next(dates, None)
        return self._dates.get(number)


def _not_yet(now: int) -> CellError:
    return CellError(
        "day", f"The ledger is at day {now}.", "Days count up from 1, each with its `day open`."
    )
