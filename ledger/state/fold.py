"""Fold statements onto a snapshot, to reach the present or any earlier moment."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from ledger.log.entries import Seal, decode, may_amend, read_fields
from ledger.log.history import WORTH_SKIMMING, Lines, as_corrected, in_order_of_play, row_before
from ledger.log.places import BEGINNING, END, Place, anchor, place_of
from ledger.state.records import Cells, Play, State
from ledger.store.log import EntryLog
from ledger.store.snapshots import Snapshots

# A correction replays at most this many entries from before the place it touches.
_CHECKPOINT_EVERY = 100
# Far back, it has so much else to replay that checkpoints can be this far apart.
_WIDEST_GAP = 5_000
# Within this part of the log from its start, replaying to a place is quicker than undoing back to it.
_FAR_BACK = 20
# A long replay lets go of what it has read this often, to keep its memory within bounds.
_SAVE_EVERY = 1_000_000


class Fold:
    """A state moving forward from the newest checkpoint before a place."""

    def __init__(self, snapshots: Snapshots, before: Place = END) -> None:
        self._snapshots = snapshots
        self._begin(before)

    def _begin(self, before: Place) -> None:
        self.start = self._snapshots.checkpoint_before(before)
        if before != END and anchor(self.start) * _FAR_BACK < self._snapshots.seal().entry:
            self.start = BEGINNING
        self.state = self._snapshots.state_at(self.start)
        self._checkpoints: list[tuple[Place, Cells]] = []
        self._folded = 0  # Since the last checkpoint.

    def fold(self, statement: Play) -> None:
        self.state.fold(statement)
        self._folded += 1
        if self._folded % _CHECKPOINT_EVERY == 0:
            left = self._snapshots.seal().entry - anchor(self.state.place)
            if self._folded >= _gap(left):
                self._checkpoint()

    def fold_stretch(self, statements: Iterable[Play]) -> int:
        """Fold any number of statements up to one checkpoint, and say how many there were."""
        count, fold = 0, self.state.fold
        for statement in statements:
            fold(statement)
            count += 1
        if count:
            self._checkpoint()
        return count

    def _checkpoint(self) -> None:
        self._checkpoints.append((self.state.place, self.state.take_changes()))
        self._folded = 0

    def save(self) -> None:
        """Make this the present. Any other state read from the snapshots is then out of date."""
        if self._folded:
            self._checkpoint()
        self._snapshots.rewind(self.start)
        for place, cells in self._checkpoints:
            self._snapshots.advance(place, cells)
        self._begin(END)


def catch_up(snapshots: Snapshots, log: EntryLog, head: Seal) -> None:
    """Bring the snapshots level with the log, as far as its head."""
    seen = snapshots.seal()
    if seen == head:
        return
    if not log.holds(seen):
        seen = snapshots.clear()
    replay = Fold(snapshots, _first_place_changed(log, seen.entry, head.entry))
    left, unsaved = head.entry - anchor(replay.start), 0
    statements = _in_order(log, head, replay.start)
    while count := replay.fold_stretch(islice(statements, _gap(left))):
        left, unsaved = left - count, unsaved + count
        if unsaved >= _SAVE_EVERY:
            replay.save()
            unsaved = 0
    replay.save()
    snapshots.mark(head)


def _gap(left: int) -> int:
    """Give the number of entries between checkpoints, this far from the end of the log."""
    return min(max(left // 4, _CHECKPOINT_EVERY), _WIDEST_GAP)


def _in_order(log: EntryLog, head: Seal, after: Place) -> Iterator[Play]:
    """Do as `in_order_of_play` does, but read only what folding needs."""
    first = row_before(after)
    if head.entry - first <= WORTH_SKIMMING:
        return in_order_of_play(log, head.entry, after)
    from ledger.log.bulk import skim

    amending = (it for it in map(decode, log.amending(first, head.entry)) if it.amends is not None)
    return as_corrected(log.lines(first, head.entry), amending, after, skim)


def state_as_of(snapshots: Snapshots, log: Lines, known_at: int, before: Place = END) -> State:
    """Give the state just before a place, as the ledger had it after entry `known_at`."""
    changed = _first_place_changed(log, known_at, snapshots.seal().entry)
    replay = Fold(snapshots, min(changed, before))
    if known_at == snapshots.seal().entry and replay.start == snapshots.checkpoint_before(END):
        return replay.state  # The newest row, which may be a long correction, need not be read.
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
