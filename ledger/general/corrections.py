"""The events of voids and fixes. They say what was corrected, and never reach the state."""

from ledger.log.events import Event, event
from ledger.log.places import Place
from ledger.state.records import Register


@event("entry_voided")
class EntryVoided(Event):
    entry: int
    reason: str | None


@event("entry_fixed")
class EntryFixed(Event):
    """The entry's new command is in its statement, in the same row as this event."""

    entry: int
    reason: str | None
    moved_to: Place | None


# For an entry such as a ruling, the earlier ones that it vouches for. It is voided with any of them.
GROUNDS: Register[tuple[int, ...]] = Register("grounds", tuple[int, ...])
