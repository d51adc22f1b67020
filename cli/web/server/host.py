"""Serve one table at a time, to this computer or the local network, until told to stop."""

import asyncio
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType

import uvicorn

from cli.web.server.addresses import REAL, Network, addresses, listen
from cli.web.server.application import application
from cli.web.server.beacon import Beacon, table_name
from cli.web.server.habits import changing_habits
from cli.web.server.table import LiveTable
from ledger.base.errors import BrickledgerError

_FOLLOW_SECONDS = 3
_PARTING_SECONDS = 10


class Server(uvicorn.Server):
    def __init__(self, table: LiveTable, network: Network = REAL) -> None:
        self.table, self._network, self._app = table, network, application(table)
        self._app.state.host = self
        self._beacon, self._changing, self._stopped = Beacon(), threading.RLock(), threading.Event()
        super().__init__(
            uvicorn.Config(
                self._app,
                lifespan="off",
                ws="none",
                log_config=None,
                log_level="critical",
                access_log=False,
                server_header=False,
                timeout_keep_alive=30,
                timeout_graceful_shutdown=1,
            )
        )

    def serve_on(self, listener: socket.socket, announce: Callable[[], None]) -> None:
        sys.setswitchinterval(0.0005)  # So that a long preview cannot starve an entry.
        self._settle_in(lan=self.table.addresses.is_lan)
        self.table.watch()
        follower = threading.Thread(target=self._follow, daemon=True)
        follower.start()
        # To raise in the middle of the loop could leave it hanging.
        for name in ("SIGHUP", "SIGBREAK"):
            if (number := getattr(signal, name, None)) and callable(signal.getsignal(number)):
                signal.signal(number, self.handle_exit)
        try:
            announce()
            # On Windows, the usual loop stops listening for good after one failed accept.
            with (
                suppress(KeyboardInterrupt),
                asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
            ):
                self._loop = runner.get_loop()
                runner.run(self.serve([listener]))
        finally:
            self._stopped.set()
            self.table.services.workers.close()
            follower.join()

    def share(self, *, lan: bool) -> None:
        """Let other devices reach the table, or stop them. Only a handler may call this."""
        with self._changing:
            if lan != self.table.addresses.is_lan:
                asyncio.run_coroutine_threadsafe(self._listen_again(lan=lan), self._loop).result()
                self._settle_in(lan=lan)

    def turn_to(self, location: Path) -> LiveTable:
        """Serve another campaign in place of this one. Only a handler may call this."""
        with self._changing:
            old = self.table
            self.table = LiveTable(location, old.addresses, old.warn, old.own_services)
            self._settle_in(lan=old.addresses.is_lan)
            self.table.watch()
            self._app.state.table, self._app.state.kept = self.table, {}
        old.changes.close()
        deadline = time.monotonic() + _PARTING_SECONDS
        while self._at_work_on(old) > 1 and time.monotonic() < deadline:
            time.sleep(0.05)
        old.services.workers.close()
        old.close()
        return self.table

    def is_busy(self) -> bool:
        """Say whether a handler is still at work, such as on a long query."""
        return bool(self._app.state.running)

    def stop(self) -> None:
        self.table.changes.close()  # The streams would keep it waiting.
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.table.changes.close()
        super().handle_exit(sig, frame)

    def _at_work_on(self, table: LiveTable) -> int:
        return sum(it.table is table for it in self._app.state.running.copy())

    async def _listen_again(self, *, lan: bool) -> None:
        port = self.table.addresses.port
        for it in self.servers:
            it.close()
        try:
            await self.startup([listen(port, lan=lan, network=self._network)])
        except BrickledgerError:
            await self.startup([listen(port, lan=not lan, network=self._network)])
            raise

    def _settle_in(self, *, lan: bool) -> None:
        self._find_addresses(lan=lan)
        with changing_habits() as it:
            it.shares = lan

    def _find_addresses(self, *, lan: bool) -> None:
        was, name = self.table.addresses, table_name(self.table.devices.house)
        self.table.addresses = addresses(
            was.port, lan=lan, given=was.given, name=name, network=self._network
        )

    def _follow(self) -> None:
        """Keep the addresses and the name right, as the computer moves between networks."""
        while not self._stopped.is_set():
            with self._changing:
                self._find_addresses(lan=self.table.addresses.is_lan)
                where, name = self.table.addresses, table_name(self.table.devices.house)
            if where.is_lan and (own := self._network.own()):
                self._beacon.announce(name, own[0], where.port)
            else:
                self._beacon.close()
            self._stopped.wait(_FOLLOW_SECONDS)
        self._beacon.close()
