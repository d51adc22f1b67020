"""`recover`: get back the entries that a log has lost."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from cli.app.needs import PLAIN_KEY
from cli.app.quoting import command_line
from cli.app.requests.deciding import closed
from cli.app.requests.request import LAPSED, Request
from cli.app.requests.stream import RequestStream
from cli.app.retelling import Retelling
from commands.batch import Batch
from commands.recording import back_up, transact
from ledger.answers import Answer, Verbatim
from ledger.entries import Seal, hash_of
from ledger.errors import NotUnderstoodError, StoreError
from ledger.forms import Role, form, option
from ledger.recovery import Comparison, compare, copies_of, is_set_aside, lines_beyond, put_back
from ledger.store.campaign import LOG_FILE
from ledger.store.disk import make_durable, unused_name
from ledger.store.log import ConflictError
from ledger.store.second_backup import second_backup
from ledger.store.store import DEVICES_FILE, Store
from ledger.store.witnesses import BACKUP_FILE, backed_up_to, forget_lost, lost_seal
from ledger.wording import counted

_DEALT_WITH = "recovered"
_SCRIPT = "missing-entries"
_LAPSED = "The log was put back to an older copy, so this may have been answered already."


@form("recover", example="recover")
class Recover(Job):
    """Put back the entries that the log has lost, from its backups and any conflicted copy.

    If other entries have been recorded in their place, it writes them as a script for `run`.
    """

    doing = "Recovering"

    from_: str | None = option(
        "Also look in this backup, events export or copy of the log.",
        default=None,
        metavar="FILE",
        role=Role.LOCATION,
    )

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        return recover(campaign.store, self.from_)


def recover(store: Store, file: str | Path | None = None) -> Answer:
    named = None if file is None else Path(file).expanduser().absolute()
    if named and store.folder and named.resolve() == (store.folder / LOG_FILE).resolve():
        raise NotUnderstoodError(f"{named} is the log itself.", "Name a copy of it.")
    if named and not (named.is_file() and compare(store.log, named).is_ours):
        raise NotUnderstoodError(
            f"{named} is no copy of this campaign.",
            "Name its backup.jsonl, its brickledger.sqlite, or a file from `export --to events`.",
        )
    recovery = _Recovery(store, named)
    try:
        store.write(lambda _, __: recovery.run())
    except ConflictError:
        raise StoreError("Another house recorded meanwhile.", "Run `recover` again.") from None
    except OSError as error:
        raise StoreError(
            f"Cannot finish recovering: {error}.",
            "Check that you may write there and that the disk has room, then run `recover` again.",
        ) from error
    return Answer([*recovery.said, *_requests(store, recovery), f"Seal: {store.log.seal()}"])


def unfinished_recoveries(store: Store) -> Iterator[str]:
    """Name each script of lost entries that has not been run, and each backup that was set aside."""
    for script in sorted(store.folder.glob(f"{_SCRIPT}*.txt")) if store.folder else ():
        text = script.read_text(encoding="utf-8", errors="replace")
        keys = re.findall(rf"--key ({PLAIN_KEY})", text)
        if keys and not any(map(store.log.entry_with_key, keys)):
            yield f"{script} holds lost entries, and has not been run. `run` it, or delete it."
    for file in filter(is_set_aside, copies_of(store)):
        yield f"{file} was set aside, and may hold lost entries. `recover` looks into it."


class _Recovery:
    """One pass over all the copies, made while nobody on this computer can record."""

    def __init__(self, store: Store, named: Path | None) -> None:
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
        if self.said:
            back_up(self._store)
        else:
            self.said.append("The log has every entry of the backups here. Nothing was changed.")
            self.said += unfinished_recoveries(self._store)
        if (second := second_backup(self._store)) and not second.file.is_file():
            self.said.append(
                f"The second backup, {second.file}, is missing, and may hold more. "
                "Connect its disk, and run `recover` again."
            )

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
            script = self._write_script(copy)
            self._retold.append(copy)
            self.said += [
                f"The log and {copy.file} part after entry {copy.shared.entry}, and each has entries that "
                f"the other lacks. The log is unchanged, and the copy's {span} can be recorded again, with "
                "the same dice. Read this script, take out what was typed again since, and then:",
                Verbatim(f"  {command_line('brickledger', 'run', str(script))}"),
            ]
        self.found.append(copy.last)

    def _write_script(self, copy: Comparison) -> Path:
        script = unused_name((self._store.folder or Path.cwd()) / f"{_SCRIPT}.txt")
        lines = [
            f"# What {copy.file.name} had after entry {copy.shared.entry}, where the log parts from it.",
            '# A line with "# needs" is refused unless the entry or loan that it names is the one meant.',
            "# If the log's day has been settled since, put `day open` first, or add --day N to each line.",
            *Retelling(self._log, copy.shared.entry, lines_beyond(copy)).lines(),
        ]
        with script.open("xb") as out:
            out.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))
            make_durable(out)
        return script

    def _is_done_with(self, copy: Comparison) -> bool:
        if not (copy.is_ours or copy.file.parent == self._store.folder):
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


def _requests(store: Store, recovery: _Recovery) -> Iterator[str]:
    if not (recovery.found or recovery.has_lost):
        return
    stream = RequestStream(store.log)

    def close_all(batch: Batch) -> list[Request]:
        # One that waits in the older log may have been recorded since, and must not be again.
        turn = stream.turn(batch)
        return [turn.put(closed(it, LAPSED, _LAPSED)) for it in [*turn.waiting.values()]]

    if lapsed := len(transact(store, close_all)):
        yield f"Closed {counted(lapsed, 'waiting request')}, which may have been answered since. Players can ask again."
    if stream.length or (store.folder and (store.folder / DEVICES_FILE).exists()):
        yield "Backups hold no players' requests, so any that were made since the log's copy are lost."


def _span(first: int, last: int) -> str:
    return f"entry {last}" if first == last else f"entries {first} to {last}"
