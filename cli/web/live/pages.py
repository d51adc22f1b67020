"""What all live pages share: their frame, the replies to their forms, and errors."""

from collections.abc import Callable, Iterable
from typing import Any

from starlette.responses import HTMLResponse, Response

from cli.app.days import before_days
from cli.app.questions import ask_first, question_for
from cli.web.live import assets
from cli.web.live.errors import UnadmittedError, worded
from cli.web.live.importing import ways_on
from cli.web.live.routes import Visit
from cli.web.renderer import render, tint
from ledger.answers import Section
from ledger.days import today
from ledger.errors import BrickledgerError
from ledger.forms import Form
from ledger.postings import Id, entry_of
from ledger.state import State
from ledger.universe.people import PLAYERS

Facts = dict[str, Any]


def frame(visit: Visit) -> Facts:
    """Give what `live/head.html` needs, on any page."""
    user = visit.user if visit.is_admitted else None
    alerts = visit.table.alerts if user and user.is_gamemaster else []
    return {
        "assets": assets.folder(),
        "version": str(visit.version),
        "user": user,
        "alerts": alerts,
    }


def page(
    visit: Visit, template: str, gather: Callable[[State], Facts] | None = None, **facts: Any
) -> Response:
    """Draw a page from the state at one seal. A template may read more of it, so it is drawn there."""

    def draw(state: State) -> Response:
        shared = {"day": today(state), "before_days": before_days(state), "tints": tints(state)}
        return bare_page(visit, template, **shared | (gather(state) if gather else {}) | facts)

    if not visit.table.has_campaign:
        return bare_page(visit, template, **facts)
    return visit.table.store.look(draw)


def bare_page(visit: Visit, template: str, **facts: Any) -> Response:
    """Draw a page that needs nothing of the store."""
    campaign = visit.table.name if visit.is_admitted else "Brickledger"
    shared = {"live": frame(visit), "campaign": campaign, "day": None, "page": template}
    return HTMLResponse(render(f"live/{template}.html", **shared | facts))


def tints(state: State) -> dict[Id, str]:
    """Give each player's colour, which follows the order in which they joined."""
    joined = sorted(state[PLAYERS], key=entry_of)
    return {player: tint(n) for n, player in enumerate(joined)}


def reply(sections: Iterable[Section] = (), **facts: Any) -> Response:
    """Answer a form in its own place, leaving it as it was filled in."""
    return HTMLResponse(render("live/reply.html", sections=list(sections), **facts))


def done(sections: Iterable[Section] = (), *, then: str | None = None) -> Response:
    """Answer a form that has done its work, and perhaps lead to another page."""
    response = reply(sections)
    response.headers["Brickledger-Done"] = then or "stay"
    return response


def asking_first(visit: Visit, form: Form, again_at: str | None = None) -> Response | None:
    """Give a question in place of an act that takes something from another, unless it has been answered."""
    loss = (
        None if visit.text("sure") else visit.table.store.look(lambda state: ask_first(state, form))
    )
    return reply(loss=loss, again_at=again_at) if loss else None


def explain(visit: Visit, error: BrickledgerError) -> Response:
    try:
        is_gamemaster = visit.is_admitted and visit.user.is_gamemaster
    except BrickledgerError:  # The devices themselves cannot be read.
        visit.device, is_gamemaster = None, False
    words = worded(error, for_gamemaster=is_gamemaster)
    if visit.request.method == "GET":
        return bare_page(visit, "trouble", error=words, may_join=isinstance(error, UnadmittedError))
    if visit.line and (question := question_for(visit.line, error)):
        return reply(question=question)
    # What was answered in an earlier reply must not be lost with it.
    answered = {
        it: visit.text(it) for it in ("sure", "chosen.encoding", "chosen.gone") if visit.text(it)
    }
    if is_gamemaster and visit.override and (way_on := ways_on(error)):
        words = words._replace(advice=worded(error, for_gamemaster=False).advice)
        answered.pop(f"chosen.{way_on[1]}", None)
        return reply(error=words, way_on=way_on, answered=answered)
    return reply(
        error=words, override=visit.override if error.breaches else None, answered=answered
    )
