"""Notice a day that has been left open, since someone forgot to settle it."""

from datetime import UTC, datetime, timedelta

from ledger.base.codec import Data
from ledger.base.wording import counted
from ledger.log.entries import (
    read_fields,
)
from ledger.log.history import Lines

_LONG_PAUSE = timedelta(hours=8)
_CORRECTIONS = 20  # So many in a row do not end a pause in play.


def pause_warning(pause: timedelta, day: int, entry: int) -> str | None:
    """Say so if an open day has been quiet for long enough that someone forgot to settle it."""
    if pause < _LONG_PAUSE:
        return None
    length = counted(pause.days, "day") if pause.days else counted(pause.seconds // 3600, "hour")
    return (
        f"Day {day} is still open, after {length} with no entry. "
        f"If this is a new day, `day split {entry}` settles the old one and opens it."
    )


def long_pause(log: Lines, newest: Data, day: int) -> str | None:
    """Give the warning for an entry that follows the newest, whose fields these are."""
    played, head = newest, newest["number"]
    while "amends" in played and played["number"] > max(head - _CORRECTIONS, 1):
        played = read_fields(next(log.lines(played["number"] - 2, played["number"] - 1)))
    pause = datetime.now(UTC) - datetime.fromisoformat(played["recorded_at"])
    return pause_warning(pause, day, head + 1)
