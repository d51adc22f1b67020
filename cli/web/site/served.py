"""Reports and the report's pages, kept live."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial

from starlette.responses import RedirectResponse, Response

from cli.app.general.reports import ask, is_open_to, read_views
from cli.app.syntax.menu import is_report
from cli.web.html.wording import sections_for_a_child
from cli.web.server.controls import controls_for, form_called, values_in
from cli.web.server.errors import worded
from cli.web.server.pages import Facts, frame, page
from cli.web.server.routes import PEOPLE, Visit, route
from cli.web.site.folder import FRONT_PAGE
from cli.web.site.site import render_file
from cli.web.site.slider import slider_of
from ledger.base.errors import ForbiddenError, MissingError, NotUnderstoodError
from ledger.base.forms import form_fields
from ledger.state.moments import Moment
from ledger.state.records import State
from projections.database.views import Views

CHOICES = ("since", "player")  # What a served page may be narrowed by.
_KEPT_CHARACTERS = 20_000_000


class PageCache:
    """The pages last drawn, so that a family looking at one page draws it once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pages: OrderedDict[Hashable, str] = OrderedDict()

    def get(self, key: Hashable) -> str | None:
        with self._lock:
            return self._pages.get(key)

    def put(self, key: Hashable, text: str) -> None:
        with self._lock:
            self._pages[key] = text
            while len(self._pages) > 50 or sum(map(len, self._pages.values())) > _KEPT_CHARACTERS:
                self._pages.popitem(last=False)


def report_page(visit: Visit) -> Response:
    """Show a report's form, and its answer once the form is filled in."""
    kind = form_called(visit.path["words"])
    if not is_report(kind):
        raise MissingError(f"`{kind.words}` is not a report.", "Choose one from the commands.")
    if not is_open_to(visit.user, kind):
        raise ForbiddenError("That report is the gamemaster's.", "Ask them to look.")
    values, moment = values_in(visit.query, kind), values_in(visit.query, Moment, "m")
    facts: Facts = {"sections": None, "error": None}
    if values or not any(it.required for it in form_fields(kind)):
        try:
            report, when = kind.from_data(values), Moment.from_data(moment)
            said = ask(visit.table.store, report, when, user=visit.user)[0].sections
            facts["sections"] = said if visit.user.is_gamemaster else sections_for_a_child(said)
        except NotUnderstoodError as error:
            facts["error"] = worded(error, for_gamemaster=visit.user.is_gamemaster)

    def gather(state: State) -> Facts:
        controls = controls_for(kind, state, values) + controls_for(Moment, state, moment, "m")
        return {"controls": [it for it in controls if it.widget != "file"]}

    return page(visit, "report", gather, kind=kind, **facts)


def site_page(visit: Visit) -> Response:
    name, slider = visit.path["name"], slider_of(visit)
    choices = {it: visit.query[it] for it in CHOICES if it in visit.query}
    seal = visit.table.store.log.seal()  # Read first, so that a page never claims a newer one.

    def draw(views: Views) -> str | None:
        # These follow the seal alone, so a change of request or device does not draw them again.
        live = frame(visit) | {"version": str(seal), "slider": slider, "query": slider.query}
        return render_file(views, name, live=live | {"choices": choices})

    text = drawn(visit, name, draw, slider.moment, (seal, slider, *choices.items()))
    if text is None and slider.is_back and name.endswith(".html") and name != FRONT_PAGE:
        return RedirectResponse(f"{FRONT_PAGE}?{slider.query}")  # It had not happened yet.
    if text is None:
        raise MissingError("There is no such page.", "It may have been undone.")
    return Response(text, media_type="text/javascript" if name.endswith(".js") else "text/html")


def drawn(
    visit: Visit,
    name: Hashable,
    draw: Callable[[Views], str | None],
    moment: Moment,
    variant: Hashable = None,
) -> str | None:
    """Draw something from the views, unless that has been done for this user at this seal."""
    store, cache = visit.table.store, visit.kept(PageCache)
    if (text := cache.get(key := (name, variant, visit.user, store.log.seal()))) is None:
        kept = store.using(views=store.services.views or partial(visit.table.views.read, name))
        if (text := read_views(kept, visit.user, draw, moment)) is not None:
            cache.put(key, text)
    return text


ROUTES = [
    route("GET /reports/{words}", report_page, PEOPLE, is_slow=True),
    route("GET /pages/{name}", site_page, PEOPLE, is_slow=True),
]
