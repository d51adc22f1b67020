"""The Backups page, and the desk's way to get lost entries back. No path is ever taken from a form."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from starlette.responses import Response

from cli.app.general.job import Recorded
from cli.app.general.replies import recorded_lines
from cli.app.jobs.backups import back_up_now, other_disks, restored_lines
from cli.app.jobs.recovery import LostLine, lost_lines, record_again, recover, recovery_preview
from cli.web.desk.commands import attachment
from cli.web.server.habits import note_campaign
from cli.web.server.pages import Facts, done, page, reply
from cli.web.server.routes import GAMEMASTER, Visit, route
from ledger.backup.alerts import LOST, Alert, unrun_scripts
from ledger.backup.archive import restore
from ledger.backup.backups import Backups, age
from ledger.backup.copies import compare
from ledger.backup.files import Papers, append_to
from ledger.backup.home import KeptCopy, delete_copy, described, kept_copies
from ledger.base.answers import Answer, Verbatim
from ledger.base.errors import BrickledgerError, MissingError, NotUnderstoodError, RefusedError
from ledger.store.disk import BACKUP_FILE, unused_name
from ledger.store.store import Store

_FOLDER_ON_A_DISK = "Brickledger backups"


def keeping(visit: Visit) -> Facts:
    """Give what `live/alerts.html` shows: each alert, with what dealing with it would do."""
    store, alerts = visit.table.store, visit.table.check_keeping()
    losses = tuple(it for it in alerts if it.kind == LOST)
    scripts: dict[str, list[LostLine]] = {}
    for script in unrun_scripts(store) if alerts else ():
        scripts[script.name] = []
        with suppress(BrickledgerError):  # It has been edited, and `run` will say what is wrong.
            scripts[script.name] = lost_lines(store, script)
    return {"alerts": alerts, "recovery": losses and _preview(store, losses), "scripts": scripts}


@lru_cache(maxsize=1)
def _preview(store: Store, losses: Sequence[Alert]) -> Answer:
    """It reads every backup, so it is made again only when the alerts change."""
    return recovery_preview(store)


def known_copies(visit: Visit) -> list[KeptCopy]:
    """Give what can be restored with no upload: a backup whose log has gone, and this computer's copies."""
    left = None if visit.table.has_campaign else described(Path(visit.table.location, BACKUP_FILE))
    return [*filter(None, [left]), *kept_copies()]


def backups_page(visit: Visit) -> Response:
    store = visit.table.store
    backups = Backups(store)
    own = backups.folders().values()
    return page(
        visit,
        "backups",
        backups=backups.all(),
        second=backups.second(),
        newest=store.log.length(),
        disks=other_disks(store.folder) if store.folder else [],
        copies=[it for it in known_copies(visit) if it.file.parent not in own],
        age=age,
        **keeping(visit),
    )


def back_up_all(visit: Visit) -> Response:
    return _done(visit, [it.standing(it.entry) for it in back_up_now(visit.table.store)])


def choose_disk(visit: Visit) -> Response:
    store = visit.table.store
    disks = {it.id: it for it in other_disks(store.folder)} if store.folder else {}
    if (disk := disks.get(visit.text("disk") or "")) is None:
        raise MissingError("That disk is not there now.", "Connect it, and load the page again.")
    *_, second = back_up_now(store, disk.folder / _FOLDER_ON_A_DISK / Backups(store).folder_name())
    return _done(visit, [f"The second backup is in {second.folder}."])


def stop_second(visit: Visit) -> Response:
    Backups(visit.table.store).stop_second()
    return _done(visit, ["No second backup is kept from now on."])


def download(visit: Visit) -> Response:
    """Write one afresh, since a backup's own file may grow while it is sent."""
    store = visit.table.store
    papers = Papers(store.log.papers(), None).line()
    name = f"{Backups(store).folder_name()}-{store.log.length()}.jsonl"
    return attachment(name, lambda file: append_to(file, store.log, papers, has_papers=False))


def recover_entries(visit: Visit) -> Response:
    return _done(visit, _recovered(visit.table.store, None))


def record_lost_lines(visit: Visit) -> Response:
    store = visit.table.store
    script = next((it for it in unrun_scripts(store) if it.name == visit.text("script")), None)
    if script is None:
        raise MissingError("Those entries have been dealt with.", "The history shows which.")
    chosen = [] if visit.text("none") else visit.form.getlist("lost")
    receipts = record_again(store, script, {int(it) for it in chosen if it.isdecimal()})
    return _done(visit, [*recorded_lines(Recorded(receipts), dry_run=False)])


def restore_copy(visit: Visit) -> Response:
    """With no campaign, it becomes this table's. One of this campaign gives back what the log lacks."""
    table, salvage = visit.table, visit.text("salvage") is not None
    with _chosen_copy(visit) as (file, is_upload):
        if not table.has_campaign:
            restored = table.restore(file, salvage=salvage, is_upload=is_upload)
            return reply(restored_lines(restored)) if restored.fault else done(then="/")
        if compare(table.store.log, file).is_ours:
            if visit.text("expect"):
                return _done(visit, _recovered(table.store, file))
            return reply(
                recovery_preview(table.store, file).sections,
                confirm="yes",
                anyway=None,
                dispute=None,
            )
        if table.store.log.file is None:
            raise RefusedError(
                "That is another campaign's.", "Serve an empty folder, and restore it there."
            )
        folder = unused_name(table.store.log.file.parent / "restored")
        lines = restored_lines(restore(file, folder, salvage=salvage, is_upload=is_upload))
        note_campaign(folder, copy.campaign if (copy := described(file)) else "", is_served=False)
        return done(
            [
                "That is another campaign, so this one is as it was.",
                *lines,
                "To play it, open it under Campaigns, on the computer that serves.",
            ]
        )


def delete(visit: Visit) -> Response:
    return done(
        [f"Deleted this computer's copy of {delete_copy(visit.text('copy') or '').campaign}."]
    )


@contextmanager
def _chosen_copy(visit: Visit) -> Iterator[tuple[Path, bool]]:
    known = {it.name: it.file for it in reversed(known_copies(visit))}
    if (name := visit.text("copy")) in known:
        yield known[name or ""], False
        return
    if (upload := visit.text("file")) not in visit.files:
        raise NotUnderstoodError("No backup was chosen.", "Choose one from the list, or a file.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        file = Path(scratch, "upload.jsonl")
        file.write_bytes(visit.files[upload or ""])
        try:
            yield file, True
        except BrickledgerError as error:
            error.cause = error.cause.replace(str(file), upload or "")
            raise


def _recovered(store: Store, file: Path | None) -> list[str]:
    """Leave out what is to be typed, since the desk offers the script's lines."""
    said = recover(store, file).sections
    pairs = zip(said, (*said[1:], ""), strict=True)
    return [
        str(it)
        for it, after in pairs
        if not isinstance(it, Verbatim) and not isinstance(after, Verbatim)
    ]


def _done(visit: Visit, lines: Sequence[str]) -> Response:
    visit.table.check_keeping()
    return done(lines)


ROUTES = [
    route("GET /backups", backups_page, GAMEMASTER),
    route("POST /backups/now", back_up_all, GAMEMASTER),
    route("POST /backups/second", choose_disk, GAMEMASTER),
    route("POST /backups/stop", stop_second, GAMEMASTER),
    route("POST /backups/download", download, GAMEMASTER),
    route("POST /backups/recover", recover_entries, GAMEMASTER),
    route("POST /backups/record", record_lost_lines, GAMEMASTER),
    route("POST /backups/restore", restore_copy, GAMEMASTER),
    route("POST /backups/delete", delete, GAMEMASTER),
]
