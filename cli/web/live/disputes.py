"""The dispute desk: why a figure is what it is, each entry in full, complaints and rulings."""

from collections.abc import Callable
from typing import TypeVar

from starlette.responses import Response

from cli.app.reports import limit_views
from cli.web.live.errors import worded
from cli.web.live.looking_back import slider_of
from cli.web.live.pages import Facts, page
from cli.web.live.routes import PEOPLE, Visit, route
from ledger.errors import NotUnderstoodError
from ledger.figures import figure_named, figure_typed
from ledger.forms import checked_text
from ledger.history import entry_at
from ledger.lookup import Lookup
from ledger.moments import NOW, Moment
from ledger.names import SUBJECTS, Subject
from ledger.state import State
from projections.database import with_views
from projections.pages.disputes import all_disputes, case, full_entry
from projections.pages.working import Working, working
from projections.views import Views

T = TypeVar("T")


def _read(visit: Visit, work: Callable[[Views], T], moment: Moment = NOW) -> T:
    def limited(views: Views) -> T:
        limit_views(views, visit.user)
        return work(views)

    return with_views(visit.table.store, limited, moment)


def why_page(visit: Visit) -> Response:
    slider = slider_of(visit)
    names = [checked_text(visit.query.get(it, ""), it) for it in ("book", "of", "item")]

    def work(views: Views) -> Working:
        return working(views, figure_named(views.find, *names))

    try:
        facts: Facts = {"working": _read(visit, work, slider.moment)}
    except NotUnderstoodError as error:
        if not slider.is_back:
            raise
        facts = {"working": None, "error": worded(error, for_gamemaster=False)._replace(advice=[])}
    return page(visit, "why", slider=slider, **facts)


def entry_page(visit: Visit) -> Response:
    entry = _read(visit, lambda views: full_entry(views, visit.number))
    return page(visit, "entry", entry=entry, newest=visit.table.store.log.length())


def complaint_page(visit: Visit) -> Response:
    """Ask what is wrong with an entry or a figure, in a form that opens a dispute."""
    entry, figure = visit.query.get("entry", ""), visit.query.get("figure", "")
    number = int(entry) if entry.isdecimal() and len(entry) < 10 else 0
    is_entry = number and entry_at(visit.table.store.log, number)
    if not (is_entry or figure):
        raise NotUnderstoodError("That is no entry or figure.", "Start from its own page.")
    about = _read(visit, lambda views: full_entry(views, number).row.summary) if is_entry else ""

    def gather(state: State) -> Facts:
        lookup = Lookup(state)

        def find(name: str, *sorts: str) -> Subject:
            return lookup.find(name, sorts)

        own = [state[SUBJECTS][it] for it in visit.user.playing(state)]
        players = lookup.everything("player") if visit.user.is_gamemaster else own
        chosen = [it for it in players if it.id == visit.query.get("player")]
        return {
            "players": players,
            "player": next(iter(chosen or (players if len(players) == 1 else ())), None),
            "figure": figure and figure_typed(find, checked_text(figure, "The figure")),
        }

    return page(visit, "complaint", gather, entry=number if is_entry else None, about=about)


def disputes_page(visit: Visit) -> Response:
    return page(visit, "disputes", disputes=_read(visit, all_disputes))


def dispute_page(visit: Visit) -> Response:
    return page(visit, "dispute", case=_read(visit, lambda views: case(views, visit.path["name"])))


ROUTES = [
    route("GET /why", why_page, PEOPLE, is_slow=True),
    route("GET /entries/{id}", entry_page, PEOPLE, is_slow=True),
    route("GET /complain", complaint_page, PEOPLE, is_slow=True),
    route("GET /disputes", disputes_page, PEOPLE, is_slow=True),
    route("GET /disputes/{name}", dispute_page, PEOPLE, is_slow=True),
]
