"""`recover`: get back the entries that a log has lost."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cli.app.general.job import HasStore, Job, Progress
from cli.app.jobs.lost_entries import Retelling
from cli.app.requests.decisions import closed
from cli.app.requests.request import LAPSED, Request
from cli.app.requests.stream import RequestStream
from cli.app.syntax.menu import Invocation
from cli.app.syntax.quotes import command_line
from cli.app.syntax.scripts import ScriptLine, read_script, run_lines
from commands.engine.receipts import Receipt
from commands.recorder import transact
from commands.transaction import Transaction
from ledger.backup.alerts import SCRIPT
from ledger.backup.backups import Backups
from ledger.backup.copies import Divergence, compare, lines_beyond
from ledger.backup.recovery import Recovery, put_away, span
from ledger.base.answers import Answer, Table, Verbatim
from ledger.base.errors import NotUnderstoodError, StoreError
from ledger.base.files import DISK, read_text
from ledger.base.forms import Role, form, option
from ledger.base.wording import counted
from ledger.log.entries import decode
from ledger.store.disk import LOG_FILE, unused_name, write_whole
from ledger.store.log import ConflictError
from ledger.store.store import Store

_PREVIEWED = 50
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
    named = _copy_named(store, file)

    def run(*_: object) -> Recovery:
        recovery = Recovery(store, named)
        recovery.run(partial(_retold, store))
        if recovery.said:
            Backups(store).update()
        return recovery

    try:
        recovery = store.write(run)
    except ConflictError:
        raise StoreError("Another house recorded meanwhile.", "Run `recover` again.") from None
    except OSError as error:
        raise StoreError(
            f"Cannot finish recovering: {error}.",
            "Check that you may write there and that the disk has room, then run `recover` again.",
        ) from error
    said = recovery.said or [_NOTHING_LOST]
    if (second := Backups(store).second()) and second.folder and not second.file.is_file():
        said.append(
            f"The second backup, {second.file}, is missing, and may hold more. "
            "Connect its disk, and run `recover` again."
        )
    return Answer([*said, *_requests(store, recovery), f"Seal: {store.log.seal()}"])


def recovery_preview(store: Store, file: Path | None = None) -> Answer:
    """Say what `recover` would get back, changing nothing."""
    recovery = Recovery(store, _copy_named(store, file))
    stretches, tables = recovery.stretches(), []
    for copy in stretches:
        entries = map(decode, islice(lines_beyond(store.log, copy), _PREVIEWED))
        lost = span(copy.shared.entry + 1, copy.last.entry)
        title = (
            f"This puts back {lost}, just as before"
            if copy.shared == store.log.seal()
            else f"Others have been recorded in place of {lost}. You will choose which to record again"
        )
        rows = [(it.statements[0].day, it.statements[0].summary) for it in entries]
        tables.append(Table(("day", "what"), rows, title))
    lost_for_good = recovery.beyond_recovery([it.last for it in stretches])
    nothing = "" if tables or lost_for_good else "No copy has an entry that the log lacks."
    return Answer([*tables, lost_for_good or "", nothing])


class LostLine(NamedTuple):
    """A line of the script that `recover` wrote, and any entry that has said the same since."""

    line: ScriptLine
    typed_again: int | None


def lost_lines(store: Store, script: Path) -> list[LostLine]:
    text = read_text(DISK, script)
    parted = re.search(r"after entry (\d{1,9})", text)
    since: dict[str, list[int]] = {}
    for entry in map(decode, store.log.lines(int(parted[1]))) if parted else ():
        since.setdefault(entry.statements[0].command.line, []).append(entry.number)
    return [
        LostLine(it, (since.get(it.form.line()) or [0]).pop(0) or None) for it in read_script(text)
    ]


def record_again(store: Store, script: Path, chosen: Collection[int]) -> list[Receipt]:
    """Record some lines of the script, by their places, and have done with it."""
    lines = [it.line for n, it in enumerate(lost_lines(store, script)) if n in chosen]
    receipts = run_lines(store, lines)
    put_away(script)
    return receipts


def _copy_named(store: Store, file: str | Path | None) -> Path | None:
    named = None if file is None else Path(file).expanduser().absolute()
    if named and store.folder and named.resolve() == (store.folder / LOG_FILE).resolve():
        raise NotUnderstoodError(f"{named} is the log itself.", "Name a copy of it.")
    if named and not (named.is_file() and compare(store.log, named).is_ours):
        raise NotUnderstoodError(
            f"{named} is no copy of this campaign.",
            "Name its backup.jsonl, its brickledger.sqlite, or a file from `export --to events`.",
        )
    return named


def _retold(store: Store, copy: Divergence) -> Verbatim:
    """Write what only a copy has as a script, and give the line that runs it."""
    script = unused_name((store.folder or Path.cwd()) / f"{SCRIPT}.txt")
    lines = [
        f"# What the copy had after entry {copy.shared.entry}, where the log parts from it.",
        '# A line with "# needs" is refused unless the entry or loan that it names is the one meant.',
        "# If it opens a day while the log has one open, settle that first.",
        *Retelling(store.log, copy.shared.entry, lines_beyond(store.log, copy)).lines(),
    ]
    write_whole(script, "".join(f"{line}\n" for line in lines).encode(errors="replace"))
    return Verbatim(f"  {command_line('brickledger', 'run', str(script))}")


def _requests(store: Store, recovery: Recovery) -> Iterator[str]:
    if not (recovery.found or recovery.has_lost):
        return
    stream = RequestStream(store.log)

    def close_all(transaction: Transaction) -> list[Request]:
        # One that waits in the older log may have been recorded since, and must not be again.
        turn = stream.turn(transaction)
        return [turn.put(closed(it, LAPSED, _LAPSED)) for it in [*turn.waiting.values()]]

    if lapsed := len(transact(store, close_all)):
        yield f"Closed {counted(lapsed, 'waiting request')}, which may have been answered since. Players can ask again."
