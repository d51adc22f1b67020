"""A campaign's backups: one in its folder, one in the user's data folder, and perhaps a second disk's."""

import hashlib
import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ledger.backup.files import (
    NO_PAPERS,
    Bookmark,
    Papers,
    append_to,
    checked,
    end_of,
    first_line,
    rewrite,
)
from ledger.base.errors import NotUnderstoodError, StoreError
from ledger.base.wording import counted
from ledger.log.entries import is_intact
from ledger.store.disk import (
    BACKUP_FILE,
    LOG_FILE,
    data_folder,
    must_be_a_possible_name,
    write_whole,
)
from ledger.store.store import Store

OWN, HOME, SECOND = "The campaign's own backup", "This computer's copy", "The second backup"
SETTING_FILE = "second-backup.json"
SAMPLE_FILE = "sample.txt"
ABOUT_FILE = "about.json"
BACK_UP_EVERY = 25  # Entries.
_CHECKED_BYTES = 4_000_000  # Of each backup, at a settlement.
_NOTES = "backups.json"
_UNREADABLE = (OSError, KeyError, TypeError, ValueError, OverflowError, RecursionError)
OWN_OR_NONE = "Name a folder for it with `backup FOLDER`, or keep none with `backup --stop`."


class Backup(NamedTuple):
    """Where one is, and how it stands."""

    name: str
    folder: Path | None
    entry: int = 0
    written: datetime | None = None
    trouble: str = ""  # Why it is not being written.

    @property
    def file(self) -> Path:
        assert self.folder
        return self.folder / BACKUP_FILE

    def standing(self, head: int) -> str:
        """Say how old it is. Players may read this, so it names no path."""
        if self.written is None:
            return f"{self.name} has not been written yet."
        side = "behind" if head > self.entry else "ahead of the log"
        behind = f"{counted(abs(head - self.entry), 'entry', 'entries')} {side}"
        level = "is not being written" if self.trouble else "up to date"
        return f"{self.name} is {age(self.written)}, and {level if head == self.entry else behind}."


def age(written: datetime) -> str:
    days = (datetime.now(UTC).astimezone().date() - written.astimezone().date()).days
    return f"{counted(days, 'day')} old" if days > 0 else "from today"


def modified(file: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(file.stat().st_mtime, UTC)
    except OSError:
        return None


class Backups:
    """Those of one campaign, as they stand now. Only whoever holds its lock may write them."""

    def __init__(self, store: Store) -> None:
        self._store, self._log = store, store.log
        self._notes: dict[str, Any] = {}  # For each: how far it is checked, its papers and trouble.
        with suppress(*_UNREADABLE):
            notes = json.loads((store.cache / _NOTES).read_bytes()) if store.cache else {}
            self._notes = dict(notes) if notes["of"] == self._mark else {}
        self._notes |= store.unnoted

    def folders(self) -> dict[str, Path]:
        """Give where each is, without touching a disk that may be slow or away."""
        if (own := self._store.folder) is None:
            return {}
        second = self._second and self._second.folder
        return {name: it for name, it in {OWN: own, HOME: self._home, SECOND: second}.items() if it}

    def all(self) -> list[Backup]:
        near = [self._as_found(name, it) for name, it in self.folders().items() if name != SECOND]
        return [*near, *filter(None, [self.second()])]

    def second(self) -> Backup | None:
        if (named := self._second) is None or named.folder is None:
            return named
        found = self._as_found(SECOND, named.folder)
        trouble = named.trouble or self._obstacle(found) or found.trouble
        return (found if found.written else named)._replace(trouble=trouble)

    def troubles(self, *, looks_far: bool) -> dict[str, str]:
        """Say why each that is not being written is not. The second's disk is looked at only if asked."""
        found = {name: self._note(name).get("trouble", "") for name in self.folders()}
        if SECOND in found and not self._note(SECOND):
            found[SECOND] = str(self._setting.get("missed", ""))
        if (second := self.second() if looks_far else self._second) and second.trouble:
            found[SECOND] = second.trouble
        return {name: trouble for name, trouble in found.items() if trouble}

    def update(self, most: int | None = _CHECKED_BYTES) -> bool:
        """Bring each level with the log, check `most` bytes more of it, and mend any damage.

        Trouble is noted, and raises nothing. This says whether the log could be read for them.
        """
        is_readable = True
        for name, folder in self.folders().items():
            trouble = ""
            try:
                if name == SECOND and self._second:
                    trouble = self._second.trouble or self._obstacle(Backup(name, folder))
                if not trouble:
                    self._write(name, folder, most)
            except OSError as error:
                trouble = f"{folder} cannot be written to ({error.strerror or error})."
            except StoreError as error:
                trouble, is_readable = error.cause, False
            self._notes[name] = {**self._note(name), "trouble": trouble}
            if name == SECOND and trouble and self._setting.get("folder"):
                with suppress(OSError):  # The notes are only a cache, and this must outlast them.
                    self._keep_setting({**self._setting, "missed": trouble})
        self._keep_notes()
        return is_readable

    def damaged(self) -> list[Path]:
        """Read all of each, and give those that are damaged or cut short."""
        files = [it.file for it in self.all() if it.written and it.folder and it.file.is_file()]
        ours = [it for it in files if not ((end := end_of(it)) and self._log.lacks(end))]
        return [it for it in ours if checked(it, self._log, Bookmark(), None) is None]

    def name_second(self, folder: str | Path) -> None:
        """Start a backup in a folder. Only this makes one, since an empty folder may be a missing disk."""
        if not str(folder).strip():
            raise NotUnderstoodError("FOLDER cannot be empty.", "Name one on another disk.")
        must_be_a_possible_name(Path(folder))
        if self._store.folder is None:
            raise StoreError(
                "This computer has nowhere to note a second backup.",
                "Check that you may write to your data folder.",
            )
        try:
            place = Path(folder).expanduser().resolve()
            self._must_be_free(place, self._store.folder)
            place.mkdir(parents=True, exist_ok=True)
            self._notes.pop(SECOND, None)
            self._second = Backup(SECOND, place)
            self._write(SECOND, place, None)
        except (OSError, RuntimeError) as error:  # The second is of a ~user or a loop of links.
            raise StoreError(
                f"Cannot write a backup in {folder}: {getattr(error, 'strerror', None) or error}.",
                "Choose a folder that you may write to, on a disk with room.",
            ) from error

    def stop_second(self) -> None:
        if self._store.folder:
            (self._store.folder / SETTING_FILE).unlink(missing_ok=True)

    def inherit(self, second: dict[str, str] | None) -> None:
        """Have a restored campaign carry on with its second backup, or else ask where that is."""
        self._keep_setting({**(second or {"folder": None}), "entry": 0, "written": None})

    def folder_name(self) -> str:
        """Give a name that no other campaign's backup has, nor that of a copy of this one."""
        words = re.findall(r"[^\W_]+", self._store.folder.name if self._store.folder else "")
        return f"{'-'.join(words)[:30]}-{self._mark}".lstrip("-")

    @cached_property
    def _mark(self) -> str:
        first = next(self._log.unchecked(0, 1), (0, b""))[1][:80]
        place = os.fsencode(self._store.folder.resolve()) if self._store.folder else b""
        return hashlib.sha256(first + place).hexdigest()[:8]

    @cached_property
    def _home(self) -> Path | None:
        if self._store.folder is None or (self._store.folder / SAMPLE_FILE).exists():
            return None
        # Finding the data folder would add a tenth to each command's time.
        known = self._notes.get("home")
        return (
            Path(known) if known and Path(known).is_dir() else copies_folder() / self.folder_name()
        )

    @cached_property
    def _second(self) -> Backup | None:
        """Give it as it stood when it was last written."""
        if self._store.folder is None or not (file := self._store.folder / SETTING_FILE).exists():
            return None
        try:
            it = json.loads(file.read_bytes())
            if it["folder"] is None:
                return Backup(SECOND, None, trouble="The campaign had one before it was restored.")
            folder, owner = Path(it["folder"]), Path(it.get("of", self._store.folder))
            written = it["written"] and datetime.fromisoformat(it["written"]).astimezone(UTC)
            is_a_copy = _still_writes(owner, folder) and not owner.samefile(self._store.folder)
            trouble = f"This campaign is a copy of {owner}, whose second backup it leaves alone."
            return Backup(SECOND, folder, int(it["entry"]), written, trouble * is_a_copy)
        except _UNREADABLE:
            return Backup(SECOND, None, trouble=f"{file} cannot be read.")

    @property
    def _setting(self) -> dict[str, Any]:
        with suppress(*_UNREADABLE):
            if self._store.folder:
                return dict(json.loads((self._store.folder / SETTING_FILE).read_bytes()))
        return {}

    def _note(self, name: str) -> dict[str, Any]:
        note = self._notes.get(name)
        return note if isinstance(note, dict) else {}

    def _as_found(self, name: str, folder: Path) -> Backup:
        end = end_of(file := folder / BACKUP_FILE)
        trouble = self._note(name).get("trouble", "")
        return Backup(name, folder, end.entry if end else 0, modified(file), trouble)

    def _obstacle(self, second: Backup) -> str:
        try:
            if self._is_anothers(second.file):
                return f"{second.file} is another campaign's."
        except OSError:
            return f"{second.file} is missing. Is its disk connected?"
        return ""

    def _is_anothers(self, file: Path) -> bool:
        return is_intact(first := first_line(file)) and first != next(self._log.lines(0, 1))

    def _must_be_free(self, place: Path, own: Path) -> None:
        if place.is_relative_to(own.resolve()):
            raise NotUnderstoodError(
                f"{place} is in the campaign's own folder.",
                "Name one on another disk, such as a memory stick or a synced folder.",
            )
        if place.is_file():
            raise NotUnderstoodError(f"{place} is a file.", "Name a folder.")
        if (file := place / BACKUP_FILE).is_file() and self._is_anothers(file):
            raise NotUnderstoodError(
                f"{file} is another campaign's backup.", "Give each campaign a folder of its own."
            )

    def _write(self, name: str, folder: Path, most: int | None) -> None:
        file, note = folder / BACKUP_FILE, self._note(name)
        if name == HOME:
            self._make_home(folder)
        papers = Papers(self._log.papers(), self._where_second_is())
        line = papers.line()
        digest = hashlib.sha256(line).hexdigest()
        if papers == NO_PAPERS and note.get("papers", digest) == digest:
            line = b""
        append_to(file, self._log, line, has_papers=note.get("papers") == digest)
        start = Bookmark(*note.get("checked", ())) if most else Bookmark()
        reached = checked(file, self._log, start, most)
        # A bookmark is of no use in a file that was replaced, so only a check from the top condemns.
        if reached is None and not (start.size and checked(file, self._log, Bookmark(), None)):
            end = end_of(file)
            if not (end and self._log.lacks(end)):
                rewrite(file, self._log, line)
        self._notes[name] = {"papers": digest, "checked": reached or Bookmark()}
        if name == SECOND:
            now = datetime.now(UTC).isoformat("T", "seconds")
            self._keep_setting(
                {**(papers.second or {}), "entry": self._log.length(), "written": now}
            )

    def _where_second_is(self) -> dict[str, str] | None:
        second, own = self._second, self._store.folder
        if not (own and second and second.folder) or second.trouble:
            return None
        return {"folder": str(second.folder), "of": str(own.resolve())}

    def _make_home(self, folder: Path) -> None:
        if not (folder / ABOUT_FILE).exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_a_file = self._log.file is not None and self._store.folder
            where = str(self._store.folder) if is_a_file else self._store.where
            write_whole(folder / ABOUT_FILE, json.dumps({"where": where}).encode())
        self._notes["home"] = str(folder)

    def _keep_setting(self, setting: dict[str, Any]) -> None:
        if self._store.folder:
            write_whole(self._store.folder / SETTING_FILE, json.dumps(setting).encode())

    def _keep_notes(self) -> None:
        self._store.unnoted.update(self._notes)
        with suppress(OSError):
            if file := self._store.cache_file(_NOTES):
                file.write_text(json.dumps({**self._notes, "of": self._mark}), "ascii")
                self._store.unnoted.clear()


def back_up(store: Store, most: int | None = _CHECKED_BYTES) -> None:
    """Bring every backup up to date, when it is this process's turn."""
    store.write(lambda *_: Backups(store).update(most))


def _still_writes(campaign: Path, folder: Path) -> bool:
    """Tell a campaign that was copied from one that was moved or lost."""
    with suppress(*_UNREADABLE):
        is_there = (campaign / LOG_FILE).exists() or campaign.parent == data_folder()
        return (
            is_there
            and Path(json.loads((campaign / SETTING_FILE).read_bytes())["folder"]) == folder
        )
    return False


def copies_folder() -> Path:
    return data_folder() / "backups"
