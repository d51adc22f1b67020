"""Decide what becomes of each copy of a log that has lost entries: put back, retold, or put away."""

import shutil
from collections.abc import Callable
from pathlib import Path

from ledger.backup.alerts import backups_in, conflicted_copies
from ledger.backup.archive import papers_in
from ledger.backup.backups import Backups
from ledger.backup.copies import Divergence, compare, lines_beyond, put_back
from ledger.backup.files import end_of
from ledger.log.entries import Seal, hash_of
from ledger.store.disk import BACKUP_FILE, unused_name
from ledger.store.store import Store

_DEALT_WITH = "recovered"


class Recovery:
    """One pass over all the copies. To make one changes nothing."""

    def __init__(self, store: Store, named: Path | None = None) -> None:
        self._store, self._log = store, store.log
        backups = Backups(store)
        self._second = backups.second()
        self._own = [
            file
            for folder in backups.folders().values()
            for file in (*backups_in(folder), *conflicted_copies(store.log, folder))
            if file.is_file()
        ]
        files = dict.fromkeys([*self._own, *filter(None, [named])])
        self._copies = sorted(
            (compare(self._log, it) for it in files), key=lambda it: -it.last.entry
        )
        self.said: list[str] = []
        self.found: list[Seal] = []  # The last entry of each stretch that was got back.
        self.has_lost = False
        self._retold: list[Divergence] = []

    def stretches(self) -> list[Divergence]:
        """Give the copies that have entries to offer, leaving out any whose entries another has too."""
        found: list[Divergence] = []
        for copy in self._copies:
            if copy.has_more and not any(self._holds(it, copy.last) for it in found):
                found.append(copy)
        return found

    def beyond_recovery(self, found: list[Seal]) -> str | None:
        """Name the entries that the cache saw recorded, and that no copy has."""
        seen = self._store.lost_seal()
        if seen is None or seen.entry <= max((it.entry for it in found), default=0):
            return None
        after = max((it.entry for it in found), default=self._log.length())
        what = (
            span(after + 1, seen.entry)
            if after < seen.entry
            else f"entry {seen.entry} and perhaps some before it"
        )
        return (
            f"No backup has {what}, which this computer saw recorded. "
            "Record again what was played since the last backup."
        )

    def run(self, retell: Callable[[Divergence], str]) -> None:
        """Do it, while nobody on this computer can record.

        `retell` writes the script for a copy that parts from the log, and gives the line that runs it.
        """
        was = self._log.seal()
        for copy in self._copies:
            if copy.has_more and self._log.seal() != was:
                copy = compare(self._log, copy.file)
            self._take(copy, retell)
            if copy.is_ours and copy.file.suffix == ".jsonl" and (copy.has_more or self.found):
                self._take_papers(copy.file)
        for copy in self._copies:
            if copy.file in self._own and self._is_done_with(copy):
                kept = put_away(copy.file)
                self.said.append(f"{copy.file.name} is kept in {kept.parent}.")
        if lost := self.beyond_recovery(self.found):
            self.said.append(f"{lost} Or name a newer copy with `recover --from FILE`.")
            self.has_lost = True
        self._store.forget_loss()

    def _take(self, copy: Divergence, retell: Callable[[Divergence], str]) -> None:
        if copy.fault:
            self.said.append(
                f"{copy.file} cannot be read past entry {copy.last.entry}. {copy.fault}"
            )
        elif not copy.is_ours and copy.last.entry:
            self.said.append(f"{copy.file} is of another campaign. `restore` can open it.")
        if not copy.has_more or copy.last in self.found:
            return
        entries = span(copy.shared.entry + 1, copy.last.entry)
        if copy.shared == self._log.seal():
            put_back(self._log, copy)
            self.said.append(f"Put back {entries} from {copy.file}.")
        elif not any(self._holds(it, copy.last) for it in self._retold):
            self._retold.append(copy)
            self.said += [
                f"The log and {copy.file} part after entry {copy.shared.entry}, and each has entries that "
                f"the other lacks. The log is unchanged, and the copy's {entries} can be recorded again, with "
                "the same dice. Read this script, take out what was typed again since, and then:",
                retell(copy),
            ]
        self.found.append(copy.last)

    def _take_papers(self, file: Path) -> None:
        """Bring back the saved queries and drafts that are newer than the log's own."""
        with file.open("rb") as stream:
            rows = papers_in(stream).rows
        for row in rows:
            last = self._log.last_side_row(row.stream)
            if row.number > (count := last.number if last else 0):
                self._log.append(self._log.length(), [], [row._replace(number=count + 1)])

    def _is_done_with(self, copy: Divergence) -> bool:
        if (
            self._second
            and copy.file.parent == self._second.folder
            and (self._second.trouble or not copy.is_ours)
        ):
            return False
        if copy.file.name != BACKUP_FILE:
            return True
        end = end_of(copy.file)
        return end is not None and self._log.lacks(end)  # This log can never be added to it.

    def _holds(self, copy: Divergence, seal: Seal) -> bool:
        return copy.last == seal or any(
            hash_of(it) == seal.hash for it in lines_beyond(self._log, copy)
        )


def put_away(file: Path) -> Path:
    """Keep a file where it is no longer taken for news."""
    folder = file.parent / _DEALT_WITH
    folder.mkdir(exist_ok=True)
    kept = unused_name(folder / file.name)
    move_database(file, kept)
    if file.name == BACKUP_FILE:
        file.touch()  # So that its folder is not taken for the mount point of a missing disk.
    return kept


def move_database(file: Path, to: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        if Path(f"{file}{suffix}").exists():
            shutil.move(f"{file}{suffix}", f"{to}{suffix}")


def span(first: int, last: int) -> str:
    return f"entry {last}" if first == last else f"entries {first} to {last}"
