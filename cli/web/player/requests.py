"""Requests on the pages: how one is shown, and the buttons that answer it."""

from typing import NamedTuple

from starlette.responses import Response

from cli.app.requests.request import REFUSED, WAITING, Request, RequestAnswer
from cli.web.html.wording import without_syntax
from cli.web.server.controls import controls_for, form_called, form_in
from cli.web.server.pages import Facts, done, page
from cli.web.server.routes import GAMEMASTER, PEOPLE, Handler, Visit, route
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.base.forms import whole_number
from ledger.log import postings
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State


class Shown(NamedTuple):
    """A request, with names for its ids."""

    request: Request
    asker: str
    waiting_for: list[str]  # The players.
    needs_gamemaster: bool
    outcome: str

    @property
    def is_a_motion(self) -> bool:
        return getattr(form_called(self.request.command["command"]), "is_a_motion", False)


def shown(state: State, request: Request) -> Shown:
    players = [name_of(state, it) for it in request.waiting_for if it != postings.GAMEMASTER]
    is_needed = postings.GAMEMASTER in request.waiting_for
    return Shown(
        request, name_of(state, request.asker), players, is_needed, without_syntax(request.outcome)
    )


def offers_to(visit: Visit, state: State, requests: list[Request]) -> list[tuple[Shown, Subject]]:
    """Give what waits for an answer from anyone on the device."""
    return [
        (shown(state, it), state[SUBJECTS][player])
        for it in requests
        for player in visit.user.playing(state)
        if it.status == WAITING and player in it.waiting_for
    ]


def answer(action: str) -> Handler:
    def handler(visit: Visit) -> Response:
        request = getattr(visit.table.requests, action)(answering(visit))
        if request.status == REFUSED:
            raise RefusedError(f"It could not be recorded. {request.outcome}")
        return done()

    return handler


def accept_all(visit: Visit) -> Response:
    """Accept just those that were on the gamemaster's screen, oldest first."""
    troubles = []
    for seen in visit.form.getlist("request"):
        id, _, revision = str(seen).partition(".")
        given = RequestAnswer(
            visit.user, whole_number(id, "A request"), revision=whole_number(revision, "A revision")
        )
        try:
            request = visit.table.requests.accept(given)
            troubles += [request.outcome] if request.status in (REFUSED, WAITING) else []
        except RefusedError as error:
            troubles.append(error.cause)
    return done(f"One was not recorded. {it}" for it in troubles)


def amend_page(visit: Visit) -> Response:
    request = visit.table.requests.one(visit.user, visit.number)
    kind = form_called(request.command["command"])

    def gather(state: State) -> Facts:
        return {
            "it": shown(state, request),
            "controls": controls_for(kind, state, request.command["fields"]),
        }

    return page(visit, "amend", gather, kind=kind)


def amend(visit: Visit) -> Response:
    visit.table.requests.amend(answering(visit), form_in(visit.form))
    return done(then="/")


def unchosen(visit: Visit) -> Response:
    """A form that says yes or no comes here unless a button says where, so that its default is neither."""
    raise NotUnderstoodError("No answer was chosen.", "Tap one of the buttons.")


def answering(visit: Visit) -> RequestAnswer:
    revision = whole_number(visit.text("revision"), "The revision")
    return RequestAnswer(
        visit.user, visit.number, visit.text("player"), visit.text("reason"), revision
    )


ROUTES = [
    *(
        route(f"POST /requests/{{id}}/{it}", answer(it), PEOPLE)
        for it in ("accept", "decline", "withdraw")
    ),
    route("POST /unchosen", unchosen, PEOPLE),
    route("POST /requests/accept-all", accept_all, GAMEMASTER),
    route("GET /requests/{id}/amend", amend_page, GAMEMASTER),
    route("POST /requests/{id}/amend", amend, GAMEMASTER),
]
