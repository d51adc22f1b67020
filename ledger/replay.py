"""Fold statements onto a snapshot, to reach the present or any earlier moment."""

from itertools import takewhile

from ledger.entries import Seal, Statement, may_amend, read_fields
from ledger.history import Lines, in_order_of_play
from ledger.places import END, Place, place_of
from ledger.state import Cells, State
from ledger.store.log import Log
from ledger.store.snapshots import Snapshots

# A correction replays at most this many entries from before the place it touches.
_CHECKPOINT_EVERY = 100
# A long replay lets go of what it has read this often, to run in flat memory.
_SAVE_EVERY = 20_000


class Replay:
    """A state moving forward from the newest checkpoint before a place."""

    def __init__(self, snapshots: Snapshots, before: Place = END) -> None:
        self._snapshots = snapshots
        self._begin(before)

    def _begin(self, before: Place) -> None:
        self.start = self._snapshots.checkpoint_before(before)
        self.state = self._snapshots.state_at(self.start)
        self._checkpoints: list[tuple[Place, Cells]] = []
        self._folded = 0

    def fold(self, statement: Statement) -> None:
        self.state.fold(statement)
        self._folded += 1
        if self._folded % _CHECKPOINT_EVERY == 0:
            self._checkpoint()

    def _checkpoint(self) -> None:
        self._checkpoints.append((self.state.place, self.state.take_changes()))

    def save(self) -> None:
        """Make this the present. Any other state read from the snapshots is then out of date."""
        if self._folded % _CHECKPOINT_EVERY:
            self._checkpoint()
        self._snapshots.rewind(self.start)
        for place, cells in self._checkpoints:
            self._snapshots.advance(place, cells)
        self._begin(END)


def catch_up(snapshots: Snapshots, log: Log, head: Seal) -> None:
    """Bring the snapshots level with the log, as far as its head."""
    seen = snapshots.seal()
    if seen == head:
        return
    if not log.holds(seen):
        seen = snapshots.clear()
    replay = Replay(snapshots, _first_place_changed(log, seen.entry, head.entry))
    for count, statement in enumerate(in_order_of_play(log, head.entry, replay.start), 1):
        replay.fold(statement)
        if count % _SAVE_EVERY == 0:
            replay.save()
    replay.save()
    snapshots.mark(head)


def state_as_of(snapshots: Snapshots, log: Lines, known_at: int, before: Place = END) -> State:
    """Give the state just before a place, as the ledger had it after entry `known_at`."""
    changed = _first_place_changed(log, known_at, snapshots.seal().entry)
    replay = Replay(snapshots, min(changed, before))
    statements = in_order_of_play(log, known_at, replay.start)
    for statement in takewhile(lambda each: (each.place or END) < before, statements):
        replay.state.fold(statement)
    return replay.state


def _first_place_changed(log: Lines, after: int, upto: int) -> Place:
    if after == 0:
        return place_of(1)
    amended = (
        read_fields(line).get("amends", END) for line in log.lines(after, upto) if may_amend(line)
    )
    first: Place = min(place_of(after + 1), min(amended, default=END))
    return first
