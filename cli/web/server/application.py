"""Put the routes together, and serve them until told to stop."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from types import FrameType

import uvicorn
from anyio import CapacityLimiter
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.app.general.users import ROLES
from cli.web.server import admission
from cli.web.server.pages import explain, navigate
from cli.web.server.routes import ANYONE, Handler, Visit, guarded, json_response, route
from cli.web.server.table import LiveTable
from cli.web.server.turns import Turns
from ledger.base.errors import MissingError, NotUnderstoodError
from ledger.base.manifests import Hook, HookTable

_REPORTS_AT_ONCE = 6
_ROUTES = Hook[Route]("cli.web", "ROUTES")
FRONT_PAGES = HookTable[Handler]("cli.web", "FRONT_PAGES")  # For each role.


def front_page(visit: Visit) -> Response:
    if not (visit.is_admitted or visit.bearer):
        return admission.join_page(visit)
    response = FRONT_PAGES[visit.user.role](visit)
    return response if visit.bearer else visit.remember(response, visit.token)


ROUTES = [route("GET /", front_page, ANYONE), *_ROUTES]


def application(table: LiveTable) -> Starlette:
    async def missing(request: Request, _: Exception) -> Response:
        return await guarded(_no_such_page, ANYONE)(request)

    app = Starlette(
        routes=ROUTES,
        exception_handlers={404: missing, 405: _wrong_method},
    )
    app.router.redirect_slashes = False
    app.state.table, app.state.explain = table, explain
    app.state.running, app.state.attempts = set(), admission.Attempts()
    app.state.kept, app.state.navigate = {}, navigate
    app.state.turns = Turns()
    app.state.slow = {role: CapacityLimiter(_REPORTS_AT_ONCE) for role in ROLES}
    return app


async def _no_such_page(visit: Visit) -> Response:
    raise MissingError("There is no such page.", "Check the address.")


def _wrong_method(request: Request, _: Exception) -> Response:
    matching = (it for it in ROUTES if it.path_regex.match(request.url.path))
    allowed = ", ".join(sorted({method for it in matching for method in it.methods or ()}))
    response = json_response(NotUnderstoodError("Wrong method.", f"Use {allowed}.").data(), 405)
    response.headers["Allow"] = allowed
    return response


class Server(uvicorn.Server):
    """Ends the streams when it is stopped, since they would otherwise keep it waiting."""

    def __init__(self, table: LiveTable) -> None:
        self._table, self._app = table, application(table)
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
        self._table.watch()
        for name in (
            "SIGHUP",
            "SIGBREAK",
        ):  # To raise in the middle of the loop could leave it hanging.
            if (number := getattr(signal, name, None)) and callable(signal.getsignal(number)):
                signal.signal(number, self.handle_exit)
        with (
            closing(self._table.services.workers),
            suppress(KeyboardInterrupt),
        ):
            announce()
            # On Windows, the usual loop stops listening for good after one failed accept.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self.serve([listener]))

    def is_busy(self) -> bool:
        """Say whether a handler is still at work, such as on a long query."""
        return bool(self._app.state.running)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._table.changes.close()
        super().handle_exit(sig, frame)
