"""`recover`: get back the entries that a log has lost."""

import re
from collections.abc import Iterator
from functools import partial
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
from ledger.copies import Comparison, compare, copies_of, is_set_aside, lines_beyond
from ledger.errors import NotUnderstoodError, StoreError
from ledger.forms import Role, form, option
from ledger.recovery import Recovery
from ledger.store.campaign import LOG_FILE
from ledger.store.disk import make_durable, unused_name
from ledger.store.log import ConflictError
from ledger.store.second_backup import second_backup
from ledger.store.store import DEVICES_FILE, Store
from ledger.wording import counted

_SCRIPT = "missing-entries"
_NOTHING_LOST = "The log has every entry of the backups here. Nothing was changed."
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
    recovery = Recovery(store, named, partial(_retold, store))

    def run(*_: object) -> None:
        recovery.run()
        if recovery.said:
            back_up(store)

    try:
        store.write(run)
    except ConflictError:
        raise StoreError("Another house recorded meanwhile.", "Run `recover` again.") from None
    except OSError as error:
        raise StoreError(
            f"Cannot finish recovering: {error}.",
            "Check that you may write there and that the disk has room, then run `recover` again.",
        ) from error
    said = recovery.said or [_NOTHING_LOST, *unfinished_recoveries(store)]
    if (second := second_backup(store)) and not second.file.is_file():
        said.append(
            f"The second backup, {second.file}, is missing, and may hold more. "
            "Connect its disk, and run `recover` again."
        )
    return Answer([*said, *_requests(store, recovery), f"Seal: {store.log.seal()}"])


def unfinished_recoveries(store: Store) -> Iterator[str]:
    """Name each script of lost entries that has not been run, and each backup that was set aside."""
    for script in sorted(store.folder.glob(f"{_SCRIPT}*.txt")) if store.folder else ():
        text = script.read_text(encoding="utf-8", errors="replace")
        keys = re.findall(rf"--key ({PLAIN_KEY})", text)
        if keys and not any(map(store.log.entry_with_key, keys)):
            yield f"{script} holds lost entries, and has not been run. `run` it, or delete it."
    for file in filter(is_set_aside, copies_of(store)):
        yield f"{file} was set aside, and may hold lost entries. `recover` looks into it."


def _retold(store: Store, copy: Comparison) -> Verbatim:
    """Write what only a copy has as a script, and give the line that runs it."""
    script = unused_name((store.folder or Path.cwd()) / f"{_SCRIPT}.txt")
    lines = [
        f"# What {copy.file.name} had after entry {copy.shared.entry}, where the log parts from it.",
        '# A line with "# needs" is refused unless the entry or loan that it names is the one meant.',
        "# If the log's day has been settled since, put `day open` first, or add --day N to each line.",
        *Retelling(store.log, copy.shared.entry, lines_beyond(copy)).lines(),
    ]
    with script.open("xb") as out:
        out.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))
        make_durable(out)
    return Verbatim(f"  {command_line('brickledger', 'run', str(script))}")


def _requests(store: Store, recovery: Recovery) -> Iterator[str]:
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
