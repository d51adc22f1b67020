"""`serve`: the live table."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cli.app.general.text import to_json
from cli.app.syntax.menu import Invocation
from cli.terminal.output import console
from cli.terminal.session import Session, TerminalTool
from ledger.base.answers import Drawing, Section, Verbatim
from ledger.base.errors import BrickledgerError, MissingError
from ledger.base.forms import form, option
from ledger.store.locations import usual_location

if TYPE_CHECKING:
    from cli.web.server.table import LiveTable

_PORT = 2424


@form("serve", example="serve --lan")
class Serve(TerminalTool):
    """Serve the live table: pages for the gamemaster, the players and the television.

    It opens the gamemaster's page, which offers to start or restore a campaign if there is none here.
    It is plain HTTP, meant for a home network. Ctrl-C stops it.
    """

    lan: bool = option("Let other devices on this network join.", default=False)
    port: int = option(f"Default: {_PORT}. With 0, any that is free.", default=_PORT, metavar="N")
    address: str | None = option(
        "A name by which devices reach this computer.", default=None, metavar="HOST"
    )
    no_open: bool = option("Do not open a browser.", default=False)
    json: bool = option("Print only its URL and a gamemaster's token, in JSON.", default=False)

    last: bool = option(
        "Serve the campaign that was served last, as it was, or offer a new one.", default=False
    )

    def use(self, session: Session, call: Invocation) -> None:
        from cli.web.server.addresses import PortInUseError, listen  # Help must not wait for these.
        from cli.web.server.habits import habits
        from cli.web.server.host import Server

        session.in_json = self.json
        lan = self.lan or (self.last and habits().shares)
        try:
            listener = listen(self.port, lan=lan)
        except PortInUseError:
            if not self.last or self.no_open or self.json:
                raise
            import webbrowser

            webbrowser.open(f"http://127.0.0.1:{self.port}")  # The shortcut was opened twice.
            raise
        with closing(listener):
            server = Server(self._table(session, listener.getsockname()[1], lan=lan))
            try:
                with suppress(SystemExit):  # A signal to stop is its usual end.
                    server.serve_on(listener, lambda: self._announce(server.table))
            finally:
                server.table.close()
        _warn_of(server.table)
        if server.is_busy():
            # Nothing interrupts a thread, and whatever it was storing is whole or absent.
            sys.stdout.flush()
            os._exit(0)

    def _table(self, session: Session, port: int, *, lan: bool) -> "LiveTable":
        from cli.web.server.addresses import addresses
        from cli.web.server.habits import fresh_folder, known_campaigns
        from cli.web.server.table import LiveTable

        def opened(location: str | Path) -> LiveTable:
            table = LiveTable(location, where, console.note, session.services)
            if table.has_campaign:
                with console.progress("Catching up"):
                    table.store.look(lambda _: None)
            return table

        where = addresses(port, lan=lan, given=self.address)
        if session.location or not self.last:
            return opened(session.location or _location())
        with suppress(
            BrickledgerError, StopIteration
        ):  # From the list, a page can say what is wrong.
            return opened(next(iter(known_campaigns())))
        return opened(fresh_folder())

    def _announce(self, table: "LiveTable") -> None:
        token = table.devices.server_token()
        # A browser never sends what follows the #, so the token reaches no proxy's log.
        link = f"{table.addresses.local}/enter#{token}"
        if self.json:
            print(to_json({"url": table.addresses.local, "token": token}))
        else:
            console.show(_welcome(table, link))
        sys.stdout.flush()
        _warn_of(table)
        if not (self.no_open or self.json):
            import webbrowser

            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


@form("shortcut", example="shortcut")
class Shortcut(TerminalTool):
    """Put Brickledger on the desktop. It opens the last campaign in the browser, with no terminal."""

    def use(self, session: Session, call: Invocation) -> None:
        from cli.web.server.shortcut import make_shortcut

        console.show([make_shortcut()])


def _warn_of(table: "LiveTable") -> None:
    if table.damage:
        console.note(f"{table.damage} The gamemaster's page offers its backups.", "Warning")
    for it in table.alerts:
        console.note(str(it), "Warning")


def _location() -> str | Path:
    try:
        return usual_location()
    except MissingError:
        return Path.cwd()


def _welcome(table: "LiveTable", link: str) -> Iterator[Section]:
    from cli.web.server.admission import IF_IT_FAILS
    from cli.web.server.habits import habits

    yield (
        f"Serving {table.name}. Ctrl-C stops."
        if table.has_campaign
        else "There is no campaign here yet, so the page will offer to start or restore one. Ctrl-C stops."
    )
    yield "The gamemaster's page, which is for you alone:"
    yield Verbatim(f"  {link}")
    if not habits().was_offered_a_shortcut:
        yield "Next time you need no terminal: the page offers a desktop shortcut, as `shortcut` does."
    if shared := table.addresses.shared:
        yield "Players and the television open this address, or scan the code:"
        yield Verbatim(f"  {shared[0]}")
        yield Drawing(_qr_code(shared[0]))
        if not table.addresses.is_lan:
            yield "Without --lan, that works only through a proxy on this computer."
            return
        yield "If a phone cannot connect:"
        yield from (f"  {it}" for it in IF_IT_FAILS)
        yield from (Verbatim(f"  Or try {it}") for it in shared[1:])
    elif table.addresses.is_lan:
        yield "This computer is on no network, so no other device can join. Connect it to the Wi-Fi."
    else:
        yield "To let phones and the television join, tap the button on that page, or add --lan."


def _qr_code(address: str) -> tuple[str, ...]:
    import io

    import segno

    drawn = io.StringIO()
    segno.make(address, micro=False).terminal(out=drawn, compact=True, border=2)
    return tuple(drawn.getvalue().splitlines())
