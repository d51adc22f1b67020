"""Match a level's name for a report. A starter level is in no view until it is played."""

from ledger.lookup import Lookup
from ledger.names import name_key, name_of, split_prefix
from ledger.runners.starters import starter_names
from ledger.state import State
from projections.views import Views


def level_name(views: Views, text: str | None) -> str | None:
    """Give a level's present name, or None if none was asked for."""
    if text is None:
        return None

    def find(then: State, now: State) -> str:
        lookup, name = Lookup(then, now), split_prefix(text)[1]
        starter = next((it for it in starter_names() if name_key(it) == name_key(name)), None)
        if starter and not lookup.exact(name, "level"):
            return starter
        return name_of(now, lookup.find(text, ["level"], also=starter_names()).id)

    return views.consult(find)
