"""The HTTP API. Each route is a few lines over the application, and forms check its bodies."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from cli.app.general.reports import ask
from cli.app.general.text import answer_data, receipt_data
from cli.app.general.users import user_of
from cli.app.requests.petitions import Petition
from cli.app.requests.request import Request, RequestAnswer
from cli.app.syntax.menu import Invocation, is_entry, is_report
from cli.web.server.bodies import (
    AnswerBody,
    AskingBody,
    DeviceBody,
    Expecting,
    files_in,
    invocation_in,
    must_hold_only,
    part,
)
from cli.web.server.changes import Stream
from cli.web.server.openapi import openapi
from cli.web.server.routes import (
    DEVICES,
    GAMEMASTER,
    PEOPLE,
    Handler,
    Visit,
    guarded,
    json_response,
    route,
)
from commands.engine.command import Options
from commands.recorder import record
from ledger.base.errors import ForbiddenError, NotUnderstoodError
from ledger.base.forms import Form
from ledger.state.moments import Moment


def post_entry(visit: Visit) -> Response:
    body = visit.json()
    must_hold_only(body, Options, Expecting, and_a_form=True)
    call = _invocation(visit, body)
    if not is_entry(type(call.form)):
        raise NotUnderstoodError(f"`{call.form.words}` is not one entry.", _elsewhere(call.form))
    options = call.options.replace(**part(Options, body).data())
    receipt = record(visit.store, call.form, options, expect=part(Expecting, body).expect)
    warnings = (*receipt.warnings, *_warnings(visit))
    return json_response(receipt_data(evolve(receipt, warnings=warnings)))


def post_report(visit: Visit) -> Response:
    body = visit.json()
    must_hold_only(body, Moment, and_a_form=True)
    call = _invocation(visit, body)
    if not is_report(type(call.form)):
        raise NotUnderstoodError(f"`{call.form.words}` is not a report.", _elsewhere(call.form))
    moment = call.moment.replace(**part(Moment, body).data())
    answer, seal = ask(visit.store, call.form, moment, user=visit.user)
    return json_response({"seal": str(seal), **answer_data(answer), "warnings": _warnings(visit)})


def _warnings(visit: Visit) -> list[str]:
    return [str(it) for it in visit.table.check_keeping()] if visit.user.is_gamemaster else []


def get_warnings(visit: Visit) -> Response:
    return json_response([it._asdict() for it in visit.table.check_keeping()])


def post_device(visit: Visit) -> Response:
    must_hold_only(body := visit.json(), DeviceBody)
    wanted = part(DeviceBody, body)
    user = visit.table.store.look(lambda state: user_of(state, wanted.role, wanted.players))
    id, token = visit.table.devices.add(user, wanted.label[:60])
    return json_response({"id": id, "token": token})


def delete_device(visit: Visit) -> Response:
    visit.table.devices.remove(visit.number)
    return json_response({"id": visit.number})


def post_request(visit: Visit) -> Response:
    body = visit.json()
    call = _asked(visit, body, AskingBody)
    given = part(AskingBody, body)
    key, note = given.key or call.options.key, given.note or call.options.note
    asking = Petition(call.form, given.player, key, note, given.appeal, files_in(body))
    return _described(visit, visit.table.requests.ask(visit.user, asking))


def get_requests(visit: Visit) -> Response:
    visit.table.requests.keep_up()
    requests = visit.table.requests.seen_by(visit.user)
    return json_response(visit.table.store.look(lambda state: [it.data(state) for it in requests]))


def get_request(visit: Visit) -> Response:
    visit.table.requests.keep_up()
    return _described(visit, visit.table.requests.one(visit.user, visit.number))


def answer_request(action: str) -> Handler:
    def handler(visit: Visit) -> Response:
        must_hold_only(body := visit.json(), AnswerBody)
        return _described(visit, getattr(visit.table.requests, action)(_answer(visit, body)))

    return handler


def amend_request(visit: Visit) -> Response:
    call = _asked(visit, body := visit.json(), AnswerBody)
    return _described(
        visit, visit.table.requests.amend(_answer(visit, body), call.form, files_in(body))
    )


async def get_changes(visit: Visit) -> Response:
    return _Events(visit)


class _Events(StreamingResponse):
    """Holds one of the limited streams for just as long as it is sent."""

    def __init__(self, visit: Visit) -> None:
        table, self._changes = visit.table, visit.table.changes
        device, players = (
            visit.device.id if visit.device else 0,
            () if visit.user.is_gamemaster else visit.user.players,
        )
        self._stream = Stream(
            device, players, visit.query.get("page"), is_patient="patient" in visit.query
        )
        table.changes.open(self._stream)
        events = table.changes.events(
            self._stream, lambda: table.devices.with_token(visit.token) is not None
        )
        super().__init__(
            events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._changes.shut(self._stream)


def _elsewhere(form: Form) -> str:
    if is_entry(type(form)) or is_report(type(form)):
        return f"Send it to /api/{'entries' if is_entry(type(form)) else 'reports'}."
    return "It is for the terminal, or the gamemaster's pages."


def _invocation(visit: Visit, body: Mapping[str, Any]) -> Invocation:
    visit.files.update((name, text.encode()) for name, text in files_in(body).items())
    return invocation_in(body)


def _asked(visit: Visit, body: Mapping[str, Any], rest: type[Form]) -> Invocation:
    """Read what a player asks for. How and when an entry is recorded is not theirs to say."""
    call = invocation_in(body)
    for name in {*call.options.data(), *part(Options, body).data()} - {"key", "note"}:
        raise ForbiddenError(f'Only the gamemaster can give "{name}".', "Leave it out.")
    must_hold_only(body, rest, and_a_form=True)
    return call


def _answer(visit: Visit, body: Mapping[str, Any]) -> RequestAnswer:
    given = part(AnswerBody, body)
    return RequestAnswer(visit.user, visit.number, given.player, given.reason, given.revision)


def _described(visit: Visit, request: Request) -> Response:
    return json_response(visit.table.store.look(request.data))


ROUTES = [
    route("POST /api/entries", post_entry, GAMEMASTER),
    route("POST /api/reports", post_report, DEVICES, is_slow=True),
    Route("/api/changes", guarded(get_changes, DEVICES), name="GET /api/changes"),
    route("GET /api/warnings", get_warnings, GAMEMASTER),
    route("POST /api/devices", post_device, GAMEMASTER),
    route("DELETE /api/devices/{id}", delete_device, GAMEMASTER),
    route("POST /api/requests", post_request, PEOPLE),
    route("GET /api/requests", get_requests, PEOPLE),
    route("GET /api/requests/{id}", get_request, PEOPLE),
    *(
        route(f"POST /api/requests/{{id}}/{action}", answer_request(action), PEOPLE)
        for action in ("accept", "decline", "withdraw")
    ),
    route("POST /api/requests/{id}/amend", amend_request, PEOPLE),
    route("GET /api/openapi.json", lambda _: json_response(openapi()), DEVICES),
]
