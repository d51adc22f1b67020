"""Watch the campaign for the prompt, which then never waits on it, whoever is recording."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import NamedTuple

from cli.app.general.recent import before_days
from cli.app.general.text import columns_in, harmless
from ledger.base.errors import BrickledgerError, RefusedError
from ledger.base.wording import counted
from ledger.general.days import today
from ledger.log.entries import Seal
from ledger.state.lookup import Lookup
from ledger.state.records import State
from ledger.store.locations import open_store
from ledger.store.store import Store
from projections.database.files import with_views

_EVERY = 0.5  # Seconds between looks.


class BarStatus(NamedTuple):
    """What the bar shows."""

    day: str
    here: tuple[str, ...]
    away: tuple[str, ...]

    def bar(self, flags: int | None, width: int) -> str:
        """Give the fullest wording that fits."""
        here, away = ", ".join(self.here) or "nobody", ", ".join(self.away)
        is_open = self.day.endswith("open")
        company = [
            [f"{'here' if is_open else 'players'}: {here}", away and f"away: {away}"],
            [f"{len(self.here)} {'here' if is_open else 'players'}", away and f"away: {away}"],
            [f"{len(self.here)} here", away and f"{len(self.away)} away"],
        ]
        flagged = "" if flags is None else counted(flags, "flag")
        bars = [harmless(" | ".join(filter(None, [self.day, *it, flagged]))) for it in company]
        return next((bar for bar in bars if columns_in(bar) < width), bars[-1])


def status_of(state: State) -> BarStatus:
    day, players = today(state), Lookup(state).everything("player")
    absent = day.absent if day.is_open else ()
    return BarStatus(
        f"Day {day.number} {'open' if day.is_open else 'settled'}"
        if day.number
        else before_days(state),
        tuple(it.name for it in players if it.id not in absent),
        tuple(it.name for it in players if it.id in absent),
    )


class Watcher(threading.Thread):
    """Counting the flags also keeps the views caught up, so that reports answer at once."""

    def __init__(
        self, location: str | None, status: BarStatus, changed: Callable[[], None]
    ) -> None:
        super().__init__(daemon=True)
        self.status = status
        self.flags: int | None = None
        self._store = open_store(location)
        self._changed = changed
        self._seen: Seal | None = None
        self._closing = threading.Event()

    def run(self) -> None:
        with closing(self._store) as store:
            while not self._closing.is_set():
                # The next line that is typed will say what is wrong with the campaign.
                with suppress(BrickledgerError):
                    self._look(store)
                self._closing.wait(_EVERY)

    def close(self) -> None:
        self._closing.set()
        self.join()

    def _look(self, store: Store) -> None:
        if (seal := store.log.seal()) == self._seen:
            return
        self.status = store.look(status_of)
        self._changed()
        self.flags = with_views(
            store,
            lambda views: views.row("SELECT count(*) AS flags FROM flags").flags,
            progress=self._give_up_if_closing,
        )
        self._seen = seal
        self._changed()

    def _give_up_if_closing(self, done: int, total: int) -> None:
        if self._closing.is_set():
            raise RefusedError("The prompt is closing.")
