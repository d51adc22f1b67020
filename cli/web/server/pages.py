"""What all live pages share: their frame, scripts and styles, the replies to their forms, and errors."""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.app.general.recent import before_days
from cli.app.syntax.menu import WEB_MENU, Invocation
from cli.app.syntax.questions import ask_first, question_for
from cli.app.syntax.scripts import read_typed, split_words
from cli.web.html.charts import tint
from cli.web.html.renderer import Lazy, assets, render
from cli.web.server.errors import UnadmittedError, worded
from cli.web.server.imports import ways_on
from cli.web.server.places import places
from cli.web.server.routes import ANYONE, Visit, route
from commands.engine.chapters import in_sight
from ledger.base.answers import Section
from ledger.base.errors import BrickledgerError, MissingError, Question
from ledger.base.forms import Form, checked_text
from ledger.general.days import today
from ledger.general.people import PLAYERS
from ledger.log.postings import Id, entry_of
from ledger.state.records import State

_TYPES = {".js": "text/javascript", ".css": "text/css"}
Facts = dict[str, Any]


@cache
def _files() -> dict[str, bytes]:
    files = (*assets("screen.css"), *assets("live/*"))
    return {it.name: it.read_bytes() for it in files if it.suffix in _TYPES}


@cache
def folder() -> str:
    """Give their address, which changes when any of them does, so browsers may keep them."""
    return f"/assets/{zlib.crc32(b''.join(_files().values())):08x}"


def get_asset(visit: Visit) -> Response:
    name = visit.path["name"]
    if name not in _files():
        raise MissingError("There is no such file.", "Load the page again.")
    keep = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(_files()[name], media_type=_TYPES[Path(name).suffix], headers=keep)


def frame(visit: Visit) -> Facts:
    """Give what `live/head.html` needs, on any page."""
    user = visit.user if visit.is_admitted else None
    alerts = visit.table.alerts if user and user.is_gamemaster else []
    return {
        "assets": folder(),
        "version": str(visit.version),
        "user": user,
        "alerts": alerts,
        "places": places(),
        "is_host": visit.is_host,
        "is_seated": visit.is_shared and not visit.is_vacant,
    }


def page(
    visit: Visit, template: str, gather: Callable[[State], Facts] | None = None, **facts: Any
) -> Response:
    """Draw a page from the state at one seal. A template may read more of it, so it is drawn there."""

    def draw(state: State) -> Response:
        shared = {
            "state": state,
            "day": today(state),
            "before_days": Lazy(partial(before_days, state)),
            "chapters": Lazy(lambda: in_sight(state)),
            "tints": tints(state),
        }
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


def answered(visit: Visit) -> dict[str, str]:
    """Give what was answered in an earlier reply, which must not be lost with it."""
    names = (it for it in visit.form if it.startswith(("sure", "chosen.")))
    return {it: value for it in names if (value := visit.text(it))}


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
    earlier = answered(visit)
    if is_gamemaster and visit.override and (way_on := ways_on(error)):
        flags = (f"--{way_on[1]}", "--key NAME")  # The buttons stand for these.
        words = words._replace(
            advice=[it for it in words.advice if not any(flag in it for flag in flags)]
        )
        earlier.pop(f"chosen.{way_on[1]}", None)
        return reply(error=words, way_on=way_on, answered=earlier)
    return reply(error=words, override=visit.override if error.breaches else None, answered=earlier)


def navigate(visit: Visit, answer: Response) -> Response:
    """Make a whole page of the answer to a form, for a browser that runs none of our scripts."""
    if not answer.headers.get("content-type", "").startswith("text/html"):
        return answer
    came_from = (
        urlsplit(visit.request.headers.get("referer", "/"))._replace(scheme="", netloc="").geturl()
    )
    back = came_from if re.match("/(?![/\\\\])", came_from) else "/"
    said, then = bytes(answer.body).decode().strip(), answer.headers.get("Brickledger-Done")
    if then and (then != "stay" or not said):
        response: Response = RedirectResponse(back if then == "stay" else then, 303)
    else:
        # The answer may be a question, whose buttons send the same form again.
        sent = (
            [] if then else [it for it in visit.form.multi_items() if f'name="{it[0]}"' not in said]
        )
        response = bare_page(
            visit, "answer", said=Markup(said), sent=sent, to=visit.request.url.path, back=back
        )
        response.status_code = answer.status_code
    response.raw_headers += [it for it in answer.raw_headers if it[0] == b"set-cookie"]
    return response


def line_in(visit: Visit) -> str:
    line, answer = visit.text("line") or "", visit.text("choice") or visit.text("answer")
    if answer and (unfinished := visit.text("unfinished")):
        options = str(visit.form.get("options", ""))
        line = Question("", unfinished, tuple(visit.form.getlist("offered")), options).answered(
            answer
        )
    visit.line = checked_text(line, "The line")  # So that an error can be turned into a question.
    return line


def read(line: str) -> Invocation:
    return read_typed(split_words(line), WEB_MENU, or_speech=True)


ROUTES = [
    route("GET /assets/{version}/{name}", get_asset, ANYONE),
]
