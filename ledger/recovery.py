"""Decide what becomes of each copy of a log that has lost entries: put back, retold, or put away."""

import shutil
from collections.abc import Callable
from pathlib import Path

from ledger.copies import Comparison, compare, copies_of, lines_beyond, put_back
from ledger.entries import Seal, hash_of
from ledger.store.disk import unused_name
from ledger.store.second_backup import second_backup
from ledger.store.store import Store
from ledger.store.witnesses import BACKUP_FILE, backed_up_to, forget_lost, lost_seal

_DEALT_WITH = "recovered"


class Recovery:
    """One pass over all the copies, made while nobody on this computer can record.

    `retell` writes the script for a copy that parts from the log, and gives the line that runs it.
    """

    def __init__(
        self, store: Store, named: Path | None, retell: Callable[[Comparison], str]
    ) -> None:
        self._retell = retell
        self._store, self._log, self._named = store, store.log, named
        self.said: list[str] = []
        self.found: list[Seal] = []  # The last entry of each stretch that was got back.
        self.has_lost = False
        self._retold: list[Comparison] = []

    def run(self) -> None:
        own = copies_of(self._store)
        files = dict.fromkeys([*own, *filter(None, [self._named])])
        copies = [compare(self._log, file) for file in files]
        was = self._log.seal()
        for copy in sorted(copies, key=lambda it: -it.last.entry):
            if copy.has_more and self._log.seal() != was:
                copy = compare(self._log, copy.file)
            self._take(copy)
            if copy.file in own and self._is_done_with(copy):
                self._put_away(copy.file)
        self._own_up()

    def _take(self, copy: Comparison) -> None:
        if copy.fault:
            self.said.append(
                f"{copy.file} cannot be read past entry {copy.last.entry}. {copy.fault}"
            )
        elif not copy.is_ours and copy.last.entry:
            self.said.append(f"{copy.file} is of another campaign. `restore` can open it.")
        if not copy.has_more or copy.last in self.found:
            return
        span = _span(copy.shared.entry + 1, copy.last.entry)
        if copy.shared == self._log.seal():
            put_back(self._log, copy)
            self.said.append(f"Put back {span} from {copy.file}.")
        elif not any(_holds(it, copy.last) for it in self._retold):
            self._retold.append(copy)
            self.said += [
                f"The log and {copy.file} part after entry {copy.shared.entry}, and each has entries that "
                f"the other lacks. The log is unchanged, and the copy's {span} can be recorded again, with "
                "the same dice. Read this script, take out what was typed again since, and then:",
                self._retell(copy),
            ]
        self.found.append(copy.last)

    def _is_done_with(self, copy: Comparison) -> bool:
        if copy.file.parent != self._store.folder:
            second = second_backup(self._store)
            if not copy.is_ours or (second and second.original):
                return False
        if copy.file.name != BACKUP_FILE:
            return True
        end = backed_up_to(copy.file)
        return end is not None and self._log.lacks(end)  # This log can never be added to it.

    def _put_away(self, file: Path) -> None:
        """Keep a copy where it is no longer taken for news."""
        folder = file.parent / _DEALT_WITH
        folder.mkdir(exist_ok=True)
        kept = unused_name(folder / file.name)
        for suffix in ("-wal", "-shm", ""):
            if Path(f"{file}{suffix}").exists():
                shutil.move(f"{file}{suffix}", f"{kept}{suffix}")
        if file.name == BACKUP_FILE:
            file.touch()  # So that the new one is not taken for a sign of a missing disk.
        self.said.append(f"{file.name} is kept in {folder}.")

    def _own_up(self) -> None:
        """Say what the cache saw recorded and no copy has."""
        if self._store.folder is None:
            return
        seen = lost_seal(self._store.folder)
        if (
            seen
            and self._log.lacks(seen)
            and seen.entry > max((it.entry for it in self.found), default=0)
        ):
            after = max((it.entry for it in self.found), default=self._log.length())
            what = (
                _span(after + 1, seen.entry)
                if after < seen.entry
                else f"entry {seen.entry} and perhaps some before it"
            )
            self.said.append(
                f"No backup has {what}, which this computer saw recorded. Record again what was played "
                "since the last backup, or name a newer copy with `recover --from FILE`."
            )
            self.has_lost = True
        forget_lost(self._store.folder)


def _holds(copy: Comparison, seal: Seal) -> bool:
    return any(hash_of(line) == seal.hash for line in lines_beyond(copy))


def _span(first: int, last: int) -> str:
    return f"entry {last}" if first == last else f"entries {first} to {last}"
