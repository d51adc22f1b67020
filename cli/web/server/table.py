"""One house's table: its campaign, which may be yet to start, with its requests and devices."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cli.app.general.newsroom import Newsroom
from cli.app.requests.actions import Requests
from cli.app.requests.request import Request
from cli.app.wiring import LOCAL, for_a_server
from cli.web.server.addresses import Addresses
from cli.web.server.changes import Changes, Version
from cli.web.server.devices import Devices
from cli.web.server.habits import note_campaign
from cli.web.server.seats import Seats, has_secrets
from commands.engine.command import Options
from commands.general.campaign import Init
from commands.recorder import start_campaign
from ledger.backup.alerts import Alert, alerts
from ledger.backup.archive import Restored, restore
from ledger.backup.backups import back_up
from ledger.backup.recovery import move_database, put_away
from ledger.base.errors import BrickledgerError, MissingError, RefusedError
from ledger.base.files import Files
from ledger.base.services import Services
from ledger.general.campaign import CampaignStarted
from ledger.log.entries import DamagedLogError
from ledger.log.history import entry_at
from ledger.log.postings import Id
from ledger.store.disk import LOG_FILE
from ledger.store.locations import is_url, open_store
from ledger.store.store import Store
from projections.database.kept import KeptViews

_WATCH_SECONDS = 0.15
_KEEPING_SECONDS = 3


class NoCampaignError(RefusedError):
    """The server is up, but the gamemaster has yet to start the campaign."""


class LiveTable:
    def __init__(
        self,
        location: str | Path,
        addresses: Addresses,
        warn: Callable[[str], None],
        services: Services = LOCAL,
    ) -> None:
        self.own_services, self.services = services, for_a_server(services)
        self.location = location
        self.addresses = addresses
        self.warn = warn
        self.name = "Brickledger"
        self.devices = Devices()
        self.seats = Seats(self.devices)
        self.changes = Changes()
        self.views = KeptViews()
        self.alerts: list[Alert] = []
        self.damage: str | None = None  # Why the log that is here cannot be opened.
        self._opened: tuple[Store, Requests, Newsroom] | None = None
        self._asked: dict[int, Request] = {}
        self._looking = threading.RLock()
        self._closing = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._keeper = threading.Thread(
            target=self._keep, daemon=True
        )  # A disk may be slow to answer.
        self._open_if_there()

    @property
    def has_campaign(self) -> bool:
        return self._opened is not None

    @property
    def store(self) -> Store:
        return self._campaign()[0]

    @property
    def requests(self) -> Requests:
        return self._campaign()[1]

    @property
    def newsroom(self) -> Newsroom:
        return self._campaign()[2]

    def start(self, init: Init, options: Options, files: Files) -> None:
        with self._looking:
            start_campaign(self.location, init, options, files)
            self._open_if_there()

    def restore(self, file: Path, *, salvage: bool, is_upload: bool) -> Restored:
        with self._looking:
            log = Path(self.location).expanduser() / LOG_FILE
            kept = put_away(log) if self.damage else None
            try:
                restored = restore(file, self.location, salvage=salvage, is_upload=is_upload)
            except BrickledgerError:
                if kept:
                    move_database(kept, log)
                raise
            self.damage = None
            self._open_if_there()
        return restored

    def check_keeping(self) -> list[Alert]:
        """Find what is wrong with the campaign's keeping, which each of the gamemaster's pages shows."""
        with suppress(BrickledgerError):  # Each page's own request will say what is wrong.
            self.alerts = alerts(self.store, looks_far=True)
        return self.alerts

    def watch(self) -> None:
        """Follow the store, so that what a terminal or another house records is shown too."""
        self.look()
        self._watcher.start()
        self._keeper.start()

    def look(self) -> None:
        """Tell those who listen of anything new."""
        with self._looking:  # So that no older version is published after a newer one.
            was = self.changes.version
            try:
                now = self._version()
                if now.seal != was.seal:
                    self.seats.has_secrets = self.store.look(has_secrets)
                concerned = self._concerned(was, now) if now != was else None
            except BrickledgerError:  # Each page's own request will say what is wrong.
                now, concerned = was._replace(is_reachable=False), None
            if now != was:
                self.changes.publish(now, concerned)

    def close(self) -> None:
        self._closing.set()
        for thread in (self._watcher, self._keeper):
            if thread.is_alive():
                thread.join()
        self.devices.close()
        self.views.close()
        if self._opened:
            with suppress(BrickledgerError):
                back_up(self.store)
            self.check_keeping()
            self.store.close()

    def _version(self) -> Version:
        if not self._opened:
            return Version(devices=self.devices.version())
        self.requests.stream.latest()
        return Version(
            str(self.store.log.seal()),
            self.requests.stream.length,
            self.devices.version(),
            hash((*self.alerts, self.addresses)),
        )

    def _concerned(self, was: Version, now: Version) -> set[Id] | None:
        """Give the players whom a change concerns, or None if that may be anyone."""
        if not self._opened:
            return None
        players, asked = (
            self.newsroom.take_concerned(),
            {it.id: it for it in self.requests.stream.latest()},
        )
        changed = [it for id, it in asked.items() if self._asked.get(id) is not it]
        self._asked = asked
        if players is None or was[2:] != now[2:]:
            return None
        return players.union(*((it.asker, *it.concerned) for it in changed))

    def _watch(self) -> None:
        kept_up_to = None
        while not self._closing.wait(_WATCH_SECONDS):
            with suppress(BrickledgerError):
                self._open_if_there()
                if self._opened and (seal := self.changes.version.seal) != kept_up_to:
                    self.requests.keep_up()
                    kept_up_to = seal
            self.look()

    def _keep(self) -> None:
        while not self._closing.wait(_KEEPING_SECONDS):
            self.check_keeping()

    def _campaign(self) -> tuple[Store, Requests, Newsroom]:
        if self._opened is None:
            raise NoCampaignError("There is no campaign yet.", "The gamemaster must start one.")
        return self._opened

    def _open_if_there(self) -> None:
        with self._looking:
            if self._opened:
                return
            try:
                store = open_store(self.location, self.services)
            except DamagedLogError as error:
                if is_url(self.location):
                    raise
                self.damage = error.cause
                return
            except MissingError:
                if Path(self.location).is_file():
                    raise
                return
            first = entry_at(store.log, 1)
            events = first.statements[0].events if first else ()
            started = next(it for it in events if isinstance(it, CampaignStarted))
            if store.folder:
                self.devices.keep_in(store.folder, started.identity)
            if not is_url(self.location):  # An address may hold a password.
                note_campaign(Path(self.location).expanduser().absolute(), started.name)
            self.name, self._opened = started.name, (store, Requests(store), Newsroom(store))
            self.check_keeping()
