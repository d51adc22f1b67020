"""An open campaign, which any number of threads may read while one at a time writes."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from ledger.base.errors import StoreError
from ledger.base.files import Files
from ledger.base.services import Services
from ledger.log.entries import Seal
from ledger.state.fold import Fold, catch_up
from ledger.state.records import State
from ledger.store.cells import DamagedSnapshotError
from ledger.store.disk import CACHE_FOLDER, data_folder, is_on_a_network, is_writable
from ledger.store.log import EntryLog
from ledger.store.overlay import Overlay
from ledger.store.snapshots import BusyError, SnapshotFile
from ledger.store.sqlite import remove_database

S = TypeVar("S")
T = TypeVar("T")

DEVICES_FILE = "devices.sqlite"
_SNAPSHOTS = "snapshots.sqlite"
_LOST = "lost-seal"


class _Pool:
    """Connections to the snapshots, each lent to one thread at a time."""

    def __init__(self) -> None:
        self._idle: list[SnapshotFile] = []
        self._lock = threading.Lock()

    @contextmanager
    def lent(self, connect: Callable[[], SnapshotFile], *, afresh: bool) -> Iterator[SnapshotFile]:
        with self._lock:
            idle = self._idle
            file = idle.pop() if idle and not afresh else None
        file = file or connect()
        try:
            yield file
        finally:
            with self._lock:
                if idle is self._idle:
                    idle.append(file)
                else:  # The pool was closed meanwhile.
                    file.close()

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for file in idle:
            file.close()


class Store:
    """A campaign's log, and the folder on this computer that holds the rest."""

    def __init__(self, log: EntryLog, folder: Path | None, where: str, services: Services) -> None:
        self.log = log
        self.services = services
        self.folder = folder
        self.where = where  # Its location, fit to be shown.
        self.cache = folder and _cache_for(folder)
        # What this process knows of each backup, in case a full disk keeps it from being noted.
        self.unnoted: dict[str, Any] = {}
        self._pool = _Pool()
        self._writer = threading.Lock()  # Threads queue here, since SQLite's own wait is to poll.

    def given(self, files: Mapping[str, bytes]) -> "Store":
        """Give the same campaign, for work whose commands name these files."""
        return self.using(files=Files(files))

    def using(self, **services: Any) -> "Store":
        same = copy(self)
        same.services = evolve(self.services, **services)
        return same

    def lost_seal(self) -> Seal | None:
        """Give the newest entry that the snapshots saw recorded, if the log has lost it since."""
        if self.cache is None:
            return None
        with (
            suppress(DamagedSnapshotError, StoreError),  # The next command meets those.
            self._connection(is_kept=True) as file,
            file.frozen(),
        ):
            self._notice_a_loss(file)
        seal = self._noted_loss()
        return seal if seal and self.log.lacks(seal) else None

    def note_loss(self, seen: Seal) -> None:
        with suppress(OSError):
            if file := self.cache_file(_LOST):
                file.write_text(f"{seen.entry} {seen.hash}", "ascii")

    def forget_loss(self) -> None:
        if self.cache:
            (self.cache / _LOST).unlink(missing_ok=True)

    def _notice_a_loss(self, file: SnapshotFile) -> None:
        """Keep what the snapshots knew, since they are about to be made again."""
        seen = file.seen()
        is_lost = seen.entry and self.log.lacks(seen)
        if is_lost and seen.entry >= (self._noted_loss() or seen).entry:
            self.note_loss(seen)

    def _noted_loss(self) -> Seal | None:
        with suppress(OSError, ValueError):
            if self.cache:
                entry, hash = (self.cache / _LOST).read_text("ascii").split()
                return Seal(int(entry), hash)
        return None

    def close(self) -> None:
        self._pool.close()
        self.log.close()

    def cache_file(self, name: str) -> Path | None:
        """Give the path for a file that can be made again, if there is anywhere to keep one."""
        if (cache := self.cache) is None:
            return None
        try:
            cache.mkdir(parents=cache.parent != self.folder, exist_ok=True)
        except OSError:
            return None
        return cache / name if is_writable(cache) else None

    def read(self, work: Callable[[Overlay, Seal], T]) -> T:
        """Do some work on the snapshots as at one seal, the newest, waiting for nobody."""
        return self._with_snapshots(self._reading, work)

    def look(self, read: Callable[[State], T]) -> T:
        """Read something from the present state."""
        return self.read(lambda snapshots, _: read(Fold(snapshots).state))

    def write(self, work: Callable[[SnapshotFile, Seal], T]) -> T:
        """Do some work on up-to-date snapshots. Writers on one computer take turns."""
        with self._writer:
            return self._with_snapshots(self._writing, work)

    def remake_snapshots(self) -> None:
        def remake(file: SnapshotFile, _: Seal) -> None:
            file.clear()
            self._catch_up(file)

        self.write(remake)

    @contextmanager
    def _reading(self, file: SnapshotFile) -> Iterator[tuple[Overlay, Seal]]:
        with file.frozen():
            if (head := file.seal()) == self.log.seal():
                yield Overlay(file), head
                return
        with suppress(BusyError), file.locked(wait=False):
            self._catch_up(file)
        with file.frozen():
            overlay, head = Overlay(file), self.log.seal()
            if self.log.holds(overlay.seal()):
                catch_up(overlay, self.log, head)
                yield overlay, head
                return
        # A writer is making them from nothing, and will then go on to work of its own.
        with closing(SnapshotFile(None)) as private, private.locked():
            head = self._catch_up(private)
            yield Overlay(private), head

    @contextmanager
    def _writing(self, file: SnapshotFile) -> Iterator[tuple[SnapshotFile, Seal]]:
        with file.locked():
            yield file, self._catch_up(file)

    def _catch_up(self, file: SnapshotFile) -> Seal:
        head = self.log.seal()
        if file.seal() != head:
            self._notice_a_loss(file)
        catch_up(file, self.log, head)
        file.keep()
        return head

    def _with_snapshots(
        self,
        opened: Callable[[SnapshotFile], AbstractContextManager[tuple[S, Seal]]],
        work: Callable[[S, Seal], T],
    ) -> T:
        """Snapshots that fail are made again: first in their file, then in a temporary one."""
        for is_kept in (True, True, False):
            try:
                with self._connection(is_kept=is_kept) as file, opened(file) as (snapshots, head):
                    return work(snapshots, head)
            except DamagedSnapshotError as error:
                failure = error
                self._pool.close()
                if path := self.cache_file(_SNAPSHOTS):
                    remove_database(path)
        raise StoreError(
            f"Cannot work out the campaign's state: {failure}.",
            "Check that the disk has room, then try again.",
        )

    def _connection(self, *, is_kept: bool) -> AbstractContextManager[SnapshotFile]:
        return self._pool.lent(
            lambda: SnapshotFile(self.cache_file(_SNAPSHOTS) if is_kept else None),
            afresh=not is_kept,
        )


def _cache_for(folder: Path) -> Path:
    """The snapshots use SQLite's WAL and its locks, so they must be on this computer's own disk."""
    if not is_on_a_network(folder.resolve()):
        return folder / CACHE_FOLDER
    return data_folder() / "caches" / hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
