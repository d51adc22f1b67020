"""The dispute desk: why a figure is what it is, each entry in full, complaints and rulings."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlencode

from starlette.responses import RedirectResponse, Response

from cli.app.general.recent import disputes_of
from cli.app.general.reports import read_views
from cli.web.html.wording import sections_for_a_child
from cli.web.server.errors import worded
from cli.web.server.pages import Facts, page
from cli.web.server.routes import PEOPLE, Visit, route
from cli.web.site.slider import slider_of
from ledger.base.errors import MissingError, NotUnderstoodError
from ledger.base.forms import checked_text
from ledger.state.figures import Figure, figure_named, figure_with_ids
from ledger.state.lookup import Lookup
from ledger.state.moments import Moment, states_at
from ledger.state.names import SUBJECTS, Subject
from ledger.state.records import State
from projections.database.views import Views
from projections.general.disputes import FullEntry, case, full_entry
from projections.general.workings import Working, working

Told = TypeVar("Told", Working, FullEntry)


def why_page(visit: Visit) -> Response:
    """A link names its figure, and leads on to an address that no renaming changes."""
    slider = slider_of(visit)

    def work(views: Views) -> Working:
        return _for(
            visit, working(views, views.consult(lambda then, now: _figure_at(visit, then, now)))
        )

    try:
        if "figure" not in visit.query:
            ids = _named(visit, slider.moment).ids
            query = filter(None, (urlencode({"figure": ids}, doseq=True), slider.query))
            return RedirectResponse(f"/why?{'&'.join(query)}")
        facts: Facts = {"working": read_views(visit.table.store, visit.user, work, slider.moment)}
    except NotUnderstoodError as error:
        if not slider.is_back:
            raise
        facts = {"working": None, "error": worded(error, for_gamemaster=False)._replace(advice=[])}
    return page(visit, "why", slider=slider, **facts)


def _for(visit: Visit, told: Told) -> Told:
    """A child has nowhere to type what a report advises."""
    return (
        told
        if visit.user.is_gamemaster
        else told._replace(sections=sections_for_a_child(told.sections))
    )


def _named(visit: Visit, moment: Moment) -> Figure:
    names = [checked_text(visit.query.get(it, ""), it) for it in ("book", "of", "item")]
    store = visit.table.store
    return store.read(
        lambda snapshots, head: figure_named(
            _finder(Lookup(*states_at(snapshots, store.log, head, moment))), *names
        )
    )


def _finder(lookup: Lookup) -> Callable[..., Subject]:
    return lambda name, *sorts: lookup.find(name, sorts)


def _figure_at(visit: Visit, then: State, now: State) -> Figure:
    """Give the figure in the address, with its latest names, if it was in the game then."""
    ids = visit.query.getlist("figure")
    if len(ids) not in (2, 3):
        raise NotUnderstoodError("That is no entry or figure.", "Start from its own page.")
    figure_with_ids(then, *ids)
    return figure_with_ids(now, *ids)


def entry_page(visit: Visit) -> Response:
    slider, number, store = slider_of(visit), visit.number, visit.table.store
    try:
        entry = _for(
            visit,
            read_views(store, visit.user, lambda views: full_entry(views, number), slider.moment),
        )
    except MissingError:
        if not (slider.is_back and 0 < number <= store.log.length()):
            raise
        entry = None
    return page(
        visit, "entry", entry=entry, number=number, slider=slider, newest=store.log.length()
    )


def complaint_page(visit: Visit) -> Response:
    """Ask what is wrong with an entry or a figure, in a form that opens a dispute."""
    entry = visit.query.get("entry", "")
    number = int(entry) if entry.isdecimal() and len(entry) < 10 else None
    about = number and read_views(
        visit.table.store, visit.user, lambda views: full_entry(views, number).row.summary
    )

    def gather(state: State) -> Facts:
        own = [state[SUBJECTS][it] for it in visit.user.playing(state)]
        players = Lookup(state).everything("player") if visit.user.is_gamemaster else own
        chosen = [it for it in players if it.id == visit.query.get("player")]
        return {
            "players": players,
            "player": next(iter(chosen or (players if len(players) == 1 else ())), None),
            "figure": None if number else _figure_at(visit, state, state),
        }

    seen = checked_text(visit.query.get("seen", ""), "The note")
    return page(
        visit,
        "complaint",
        gather,
        entry=number,
        about=about,
        seen=seen,
        query=visit.request.url.query,
    )


def disputes_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        return {"disputes": sorted(disputes_of(state), key=lambda it: it.ruling is not None)}

    return page(visit, "disputes", gather)


def dispute_page(visit: Visit) -> Response:
    it = read_views(visit.table.store, visit.user, lambda views: case(views, visit.path["name"]))
    entries = [_for(visit, each) for each in it.entries]
    return page(
        visit,
        "dispute",
        case=it._replace(entries=entries, working=it.working and _for(visit, it.working)),
    )


ROUTES = [
    route("GET /why", why_page, PEOPLE, is_slow=True),
    route("GET /entries/{id}", entry_page, PEOPLE, is_slow=True),
    route("GET /complain", complaint_page, PEOPLE, is_slow=True),
    route("GET /disputes", disputes_page, PEOPLE),
    route("GET /disputes/{name}", dispute_page, PEOPLE, is_slow=True),
]
