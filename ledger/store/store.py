"""An open campaign, which any number of threads may read while one at a time writes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ledger.entries import Seal
from ledger.errors import StoreError
from ledger.replay import Replay, catch_up
from ledger.state import State
from ledger.store.cells import DamagedSnapshotError
from ledger.store.disk import CACHE_FOLDER, is_writable
from ledger.store.log import Log
from ledger.store.overlay import Overlay
from ledger.store.snapshots import BusyError, SnapshotFile
from ledger.store.sqlite import remove_database
from ledger.store.witnesses import lost_seal, lost_warning, note_lost, warnings

T = TypeVar("T")

DEVICES_FILE = "devices.sqlite"
_SNAPSHOTS = "snapshots.sqlite"


class Store:
    """A campaign's log, and the folder on this computer that holds the rest."""

    def __init__(self, log: Log, folder: Path | None, where: str) -> None:
        self.log = log
        self.folder = folder
        self.where = where  # Its location, fit to be shown.
        # Hears of troubles that stop nothing, such as a backup that could not be written.
        self.warn: Callable[[str], None] = lambda note: None
        self._idle: list[SnapshotFile] = []
        self._pool = threading.Lock()
        self._writer = threading.Lock()  # Threads queue here, since SQLite's own wait is to poll.

    def report_to(self, warn: Callable[[str], None]) -> None:
        """Tell an interface of troubles from now on, and first of any entries that the log has lost."""
        if self.folder:
            with (
                suppress(DamagedSnapshotError, StoreError),  # The command itself meets those.
                self._connection(is_kept=True) as file,
                file.frozen(),
            ):
                self._notice_a_loss(file)
            for warning in warnings(self.log, self.folder):
                warn(warning)
        self.warn = warn

    def _notice_a_loss(self, file: SnapshotFile) -> None:
        seen = file.seen()
        if self.folder and seen.entry and self.log.lacks(seen) and seen != lost_seal(self.folder):
            note_lost(self.folder, seen)
            self.warn(lost_warning(self.log, seen, "The cache"))

    def close(self) -> None:
        self._close_snapshots()
        self.log.close()

    def cache_file(self, name: str) -> Path | None:
        """Give the path for a file that can be made again, if there is anywhere to keep one."""
        if self.folder is None:
            return None
        cache = self.folder / CACHE_FOLDER
        try:
            cache.mkdir(exist_ok=True)
        except OSError:
            return None
        return cache / name if is_writable(cache) else None

    def read(self, work: Callable[[Overlay, Seal], T]) -> T:
        """Do some work on the snapshots as at one seal, the newest, waiting for nobody."""

        def attempt(file: SnapshotFile) -> T:
            with file.frozen():
                if (head := file.seal()) == self.log.seal():
                    return work(Overlay(file), head)
            with suppress(BusyError), file.locked(wait=False):
                self._catch_up(file)
            with file.frozen():
                overlay, head = Overlay(file), self.log.seal()
                if self.log.holds(overlay.seal()):
                    catch_up(overlay, self.log, head)
                    return work(overlay, head)
            # A writer is making them from nothing, and will then go on to work of its own.
            with closing(SnapshotFile(None)) as private, private.locked():
                head = self._catch_up(private)
                return work(Overlay(private), head)

        return self._with_snapshots(attempt)

    def look(self, read: Callable[[State], T]) -> T:
        """Read something from the present state."""
        return self.read(lambda snapshots, _: read(Replay(snapshots).state))

    def write(self, work: Callable[[SnapshotFile, Seal], T]) -> T:
        """Do some work on up-to-date snapshots. Writers on one computer take turns."""

        def attempt(file: SnapshotFile) -> T:
            with file.locked():
                return work(file, self._catch_up(file))

        with self._writer:
            return self._with_snapshots(attempt)

    def remake_snapshots(self) -> None:
        def remake(file: SnapshotFile, _: Seal) -> None:
            file.clear()
            self._catch_up(file)

        self.write(remake)

    def _catch_up(self, file: SnapshotFile) -> Seal:
        head = self.log.seal()
        if file.seal() != head:
            self._notice_a_loss(file)
        catch_up(file, self.log, head)
        file.keep()
        return head

    def _with_snapshots(self, work: Callable[[SnapshotFile], T]) -> T:
        """Snapshots that fail are made again: first in their file, then in a temporary one."""
        for is_kept in (True, True, False):
            try:
                with self._connection(is_kept=is_kept) as file:
                    return work(file)
            except DamagedSnapshotError as error:
                failure = error
                self._close_snapshots()
                if path := self.cache_file(_SNAPSHOTS):
                    remove_database(path)
        raise StoreError(
            f"Cannot work out the campaign's state: {failure}.",
            "Check that the disk has room, then try again.",
        )

    @contextmanager
    def _connection(self, *, is_kept: bool) -> Iterator[SnapshotFile]:
        with self._pool:
            idle = self._idle
            file = idle.pop() if idle and is_kept else None
        file = file or SnapshotFile(self.cache_file(_SNAPSHOTS) if is_kept else None)
        try:
            yield file
        finally:
            with self._pool:
                if idle is self._idle:
                    idle.append(file)
                else:  # The pool was closed meanwhile.
                    file.close()

    def _close_snapshots(self) -> None:
        with self._pool:
            idle, self._idle = self._idle, []
        for file in idle:
            file.close()
