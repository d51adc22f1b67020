"""Put the routes together."""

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
from cli.web.server.tablets import seat_page
from cli.web.server.turns import Turns
from ledger.base.errors import MissingError, NotUnderstoodError
from ledger.base.manifests import Hook, HookTable

_REPORTS_AT_ONCE = 6
_ROUTES = Hook[Route]("cli.web", "ROUTES")
FRONT_PAGES = HookTable[Handler]("cli.web", "FRONT_PAGES")  # For each role.


def front_page(visit: Visit) -> Response:
    if not (visit.is_admitted or visit.bearer):
        return admission.join_page(visit)
    response = (seat_page if visit.is_vacant else FRONT_PAGES[visit.user.role])(visit)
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
