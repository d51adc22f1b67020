"""What every route does first and last: guards, who is asking, the body, and errors.

A handler is a plain function of a `Visit`. It runs on a thread, so none holds up another.
"""

import json
import re
import traceback
from collections.abc import Awaitable, Callable, Collection
from functools import cached_property, partial
from typing import Any, TypeVar

from anyio import to_thread
from starlette.datastructures import FormData, MultiDict, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Message

from cli.app.general.text import to_json
from cli.app.general.users import User
from cli.web.server.addresses import LOOPBACK
from cli.web.server.devices import Device
from cli.web.server.errors import TooLargeError, UnadmittedError, status_of
from cli.web.server.table import LiveTable
from ledger.base.errors import (
    BrickledgerError,
    ForbiddenError,
    MissingError,
    NotUnderstoodError,
    StoreError,
)
from ledger.base.limits import MAX_BODY_BYTES, MAX_FILE_BYTES
from ledger.store.store import Store

T = TypeVar("T")
REFRESH = "Brickledger-Refresh"
_REFRESH_PATIENCE = 1
GAMEMASTER = ("gamemaster",)
PEOPLE = ("gamemaster", "player")
DEVICES = (*PEOPLE, "screen")
ANYONE = None
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one. Each visit renews it.
_WHOLE = "An entry is whole or absent: the history shows which."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Visit:
    """One HTTP request, and the device that made it."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.table: LiveTable = request.app.state.table
        self.version = self.table.changes.version  # Read first, so a page never claims a newer one.
        self.query = request.query_params
        self.path = request.path_params
        self.body = b""
        self.form: MultiDict = MultiDict()
        self.files: dict[str, bytes] = {}
        self.override: str | None = None  # How the form that was sent can get past a breach.
        self.line: str | None = None
        scheme, _, self.bearer = request.headers.get("authorization", "").partition(" ")
        self.bearer = self.bearer.strip() if scheme.lower() == "bearer" else ""
        self.token = self.bearer or self.cookie()

    @cached_property
    def device(self) -> Device | None:
        return self.table.devices.with_token(self.token) if self.token else None

    @property
    def user(self) -> User:
        if self.device is None or self.device.user is None:
            raise UnadmittedError(
                "This device has not been admitted.", "Ask to join, or send a valid token."
            )
        if self.is_shared:
            return User("player", (*filter(None, [self.table.seats.player_at(self.device.id)]),))
        return self.device.user

    @property
    def is_shared(self) -> bool:
        return self.device is not None and self.table.seats.is_shared(self.device)

    @property
    def is_vacant(self) -> bool:
        return self.is_shared and not self.user.players

    @property
    def is_host(self) -> bool:
        """Say whether this is the gamemaster who started the table, at the computer that serves it."""
        client = self.request.client
        is_here = client is not None and client.host == LOOPBACK
        return bool(
            is_here and self.device and self.device.is_by_the_link and self.user.is_gamemaster
        )

    @property
    def is_admitted(self) -> bool:
        return self.device is not None and self.device.user is not None

    @property
    def is_api(self) -> bool:
        return self.request.url.path.startswith("/api/")

    @property
    def is_scriptless(self) -> bool:
        """Say whether the browser sent a form by itself, and so will show the answer as a page."""
        wants_a_page = "text/html" in self.request.headers.get("accept", "")
        return self.request.method == "POST" and wants_a_page and not self.is_api

    @property
    def number(self) -> int:
        """Give the id in the path."""
        if not re.fullmatch(r"[0-9]{1,9}", id := self.path["id"]):
            raise MissingError(f'Nothing has the id "{id[:40]}".', "An id is a whole number.")
        return int(id)

    @property
    def then(self) -> str | None:
        """Give the page of ours that a form leads to when it is done, if it names one."""
        address = self.text("then") or ""
        return address if re.fullmatch(r"/(?!/)[\w/?=&%:.-]*", address, re.ASCII) else None

    @property
    def store(self) -> Store:
        """Give the campaign, for commands that may name the files which came with this visit."""
        return self.table.store.given(self.files)

    def kept(self, kind: type[T]) -> T:
        """Give the server's one object of a class, such as a cache."""
        kept: dict[type[T], T] = self.request.app.state.kept
        return kept.get(kind) or kept.setdefault(kind, kind())

    def text(self, name: str) -> str | None:
        """Give a field of the form that was sent, or None if it was left empty."""
        return str(self.form.get(name, "")).strip() or None

    def json(self) -> dict[str, Any]:
        try:
            data = json.loads(self.body or b"{}")
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):
            raise NotUnderstoodError("The body is not a JSON object.", "Send one, in UTF-8.")
        return data

    def cookie(self) -> str:
        return self.request.cookies.get(self._cookie, "")

    def remember(self, response: Response, token: str) -> Response:
        """Give a browser its token. Ports share cookies, so each table's has its own name."""
        is_secure = self.request.url.scheme == "https"
        response.set_cookie(
            self._cookie, token, _COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax"
        )
        return response

    @property
    def _cookie(self) -> str:
        return f"brickledger-{self.table.devices.house}"


Handler = Callable[[Visit], Response]
Explain = Callable[[Visit, BrickledgerError], Response]


def json_response(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


def route(
    line: str,
    handler: Handler,
    roles: Collection[str] | None,
    *,
    is_slow: bool = False,
    patience: float = 0,
) -> Route:
    """Declare a route, as `POST /api/entries`. Slow ones share a few threads for each role.

    The rest take turns, and `patience` is for how many seconds one lets others go first.
    """
    method, path = line.split()

    def run(visit: Visit) -> Response:
        running: set[Visit] = visit.request.app.state.running
        running.add(visit)
        try:
            if visit.is_vacant and roles is PEOPLE:
                return _to_the_seat(visit)
            if visit.device and REFRESH not in visit.request.headers:
                visit.table.seats.touch(visit.device.id)
            return handler(visit)
        finally:
            running.remove(visit)
            if method != "GET" and not is_slow:
                visit.table.look()

    async def respond(visit: Visit) -> Response:
        if method != "GET":
            await _read_body(visit)
        shared = visit.request.app.state
        work = partial(to_thread.run_sync, run, visit, abandon_on_cancel=True)
        if is_slow:
            return await work(limiter=shared.slow[visit.user.role])
        is_a_refresh = REFRESH in visit.request.headers
        async with shared.turns.taken(_REFRESH_PATIENCE if is_a_refresh else patience):
            return await work()

    return Route(path, guarded(respond, roles), methods=[method], name=line)


def _to_the_seat(visit: Visit) -> Response:
    if visit.request.method == "GET" and not visit.is_api:
        return RedirectResponse("/", 303)
    raise ForbiddenError("Nobody is using this tablet.", "Tap your name first.")


def guarded(
    respond: Callable[[Visit], Awaitable[Response]], roles: Collection[str] | None
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        visit = Visit(request)
        try:
            if refusal := _foreign(visit):
                response = json_response(refusal.data(), status_of(refusal))
            else:
                if roles is not None and visit.user.role not in roles:
                    raise ForbiddenError(
                        f"That is not for a {visit.user.role}.", "Ask the gamemaster."
                    )
                response = await respond(visit)
        except BrickledgerError as error:
            response = await _explained(visit, error)
        except ClientDisconnect:
            response = Response(status_code=400)
        except Exception as error:  # noqa: BLE001
            visit.table.warn(
                f"{request.method} {request.url.path} failed: {traceback.format_exc()}"
            )
            fault = StoreError(
                f"{type(error).__name__}. This may be a fault in Brickledger.", _WHOLE
            )
            response = await _explained(visit, fault)
        if visit.is_scriptless:
            response = await to_thread.run_sync(request.app.state.navigate, visit, response)
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return endpoint


async def _explained(visit: Visit, error: BrickledgerError) -> Response:
    explain: Explain = visit.request.app.state.explain
    response = (
        json_response(error.data())
        if visit.is_api
        else await to_thread.run_sync(explain, visit, error)
    )
    response.status_code = status_of(error)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _foreign(visit: Visit) -> BrickledgerError | None:
    """Any web page can send a request to a local port, so where one comes from proves nothing."""
    headers, (reached_at, _) = visit.request.headers, visit.request.scope["server"]
    host, origin = headers.get("host", ""), headers.get("origin")
    if not visit.table.addresses.allows(host, reached_at):
        return NotUnderstoodError(
            "This server does not answer to that name.", "Start it with --address and the name."
        )
    if origin is not None and origin.partition("://")[2].lower() != host.lower():
        return ForbiddenError("That came from another site's page.", "Use this server's own pages.")
    return None


async def _read_body(visit: Visit) -> None:
    request = visit.request
    is_form = not visit.is_api
    may_upload = is_form and visit.is_admitted and visit.user.is_gamemaster
    most = MAX_BODY_BYTES + MAX_FILE_BYTES * may_upload
    too_large = TooLargeError(f"That is over {most // 10**6} MB.", "Send less at a time.")
    if int(request.headers.get("content-length") or 0) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    visit.body = bytes(body)
    if is_form:
        await _read_form(visit)


async def _read_form(visit: Visit) -> None:
    async def receive() -> Message:
        return {"type": "http.request", "body": visit.body}

    try:
        async with Request(visit.request.scope, receive).form(max_files=4) as form:
            visit.form = await _with_names_for_files(form, visit.files)
    except (
        HTTPException,
        ValueError,
    ) as error:  # Older Starlettes let the parser's own error through.
        raise NotUnderstoodError(
            f"The form cannot be read: {getattr(error, 'detail', error)}", "Send it again."
        ) from error


async def _with_names_for_files(form: FormData, files: dict[str, bytes]) -> MultiDict:
    fields = MultiDict()
    for name, value in form.multi_items():
        if not isinstance(value, UploadFile):
            fields.append(name, value)
        elif value.filename:
            files[value.filename] = await value.read()
            fields.append(name, value.filename)
    return fields
