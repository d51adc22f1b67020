"""The snapshots as a reader or a preview has them."""

from ledger.log.entries import Seal
from ledger.log.places import BEGINNING, END, Place
from ledger.state.records import Cells, State
from ledger.store.log import EMPTY
from ledger.store.snapshots import SnapshotFile


class Overlay:
    """A reader's view of the snapshots. Its changes stay in memory, so it needs no lock."""

    def __init__(self, file: SnapshotFile) -> None:
        self.file = file
        self._seal = file.seal()
        self._shared = END  # The file's checkpoints count up to this one.
        self._own: dict[Place, Cells] = {}

    def seal(self) -> Seal:
        return self._seal

    def mark(self, seal: Seal) -> None:
        self._seal = seal

    def clear(self) -> Seal:
        self.rewind(BEGINNING)
        self.mark(EMPTY)
        return EMPTY

    def checkpoint_before(self, place: Place) -> Place:
        shared = min(self.file.checkpoint_before(place), self._shared)
        return max((it for it in self._own if it < place), default=shared)

    def state_at(self, checkpoint: Place) -> State:
        changes = (cells for place, cells in self._own.items() if place <= checkpoint)
        return self.file.state_at(min(checkpoint, self._shared), changes)

    def rewind(self, checkpoint: Place) -> None:
        self._shared = min(self._shared, checkpoint)
        self._own = {place: cells for place, cells in self._own.items() if place <= checkpoint}

    def advance(self, place: Place, cells: Cells) -> None:
        self._own[place] = cells
