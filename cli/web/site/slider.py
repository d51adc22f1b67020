"""The slider that takes a page back to a day, as corrected or as known then."""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from cli.web.server.routes import Visit
from ledger.base.errors import NotUnderstoodError
from ledger.general.days import Day, day_numbered, today
from ledger.log.places import anchor, place_of
from ledger.state.moments import NOW, Moment
from ledger.state.records import State


class Slider(NamedTuple):
    now: int  # Its last position, which is one past the last day to have ended.
    day: int
    as_known: bool
    moment: Moment

    @property
    def is_back(self) -> bool:
        return self.day < self.now

    @property
    def query(self) -> str:
        """Give its position as an address has it."""
        known = {"as": "known"} if self.as_known else {}
        return urlencode({"day": self.day, **known}) if self.is_back else ""


def slider_of(visit: Visit) -> Slider:
    wanted = visit.query.get("day")
    if wanted is not None and not re.fullmatch(r"[0-9]{1,9}", wanted):
        raise NotUnderstoodError(f'There is no day "{wanted[:40]}".', "Give a day's number.")

    def read(state: State) -> Slider:
        latest = today(state)
        now = latest.number + (latest.settled is not None)
        if wanted is None or int(wanted) >= now:
            return Slider(now, now, False, NOW)
        day, as_known = int(wanted), visit.query.get("as") == "known"
        known_at = _last_entry_of(day_numbered(state, day), day_numbered(state, day + 1))
        return Slider(now, day, as_known, Moment(day=day, known_at=known_at if as_known else None))

    return visit.table.store.look(read)


def _last_entry_of(day: Day | None, following: Day | None) -> int | None:
    """Give the newest entry there was when a day ended. Set-up and a split day end unsettled."""
    end = day and day.settled
    if end and end == place_of(anchor(end)):
        return anchor(end)
    return anchor(following.opened) - 1 if following else None
