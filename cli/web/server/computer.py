"""What a terminal would otherwise be needed for: the network, other campaigns, the shortcut, and stopping."""

from pathlib import Path
from typing import Any

from starlette.responses import HTMLResponse, Response

from cli.web.server.habits import changing_habits, fresh_folder, habits, known_campaigns
from cli.web.server.pages import done, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from cli.web.server.shortcut import make_shortcut
from ledger.backup.backups import age, modified
from ledger.base.errors import ForbiddenError, MissingError
from ledger.store.disk import LOG_FILE


def other_campaigns(visit: Visit) -> dict[Path, tuple[str, str]]:
    """Give each one's name, and how long ago it was played."""
    own, known = Path(visit.table.location).absolute(), known_campaigns() if visit.is_host else {}
    played = {it: modified(it / LOG_FILE) for it in known if it != own}
    return {it: (known[it], age(when)) for it, when in played.items() if when}


def offers_a_shortcut(visit: Visit) -> bool:
    return visit.is_host and not habits().was_offered_a_shortcut


def campaigns_page(visit: Visit) -> Response:
    _host(visit)
    return page(
        visit, "campaigns", where=visit.table.store.where, other_campaigns=other_campaigns(visit)
    )


def open_campaign(visit: Visit) -> Response:
    """A folder is chosen from the list. With none, it is a new one."""
    host, known = _host(visit), {str(it): it for it in known_campaigns()}
    if (wanted := visit.text("folder")) and wanted not in known:
        raise MissingError("That campaign is not there now.", "Load the page again.")
    assert visit.device
    label, folder = visit.device.label, known[wanted] if wanted else fresh_folder()
    if folder == Path(visit.table.location).absolute():
        return done(then="/")
    visit.table = host.turn_to(folder)
    token = visit.cookie()
    if not ((known_as := visit.table.devices.with_token(token)) and known_as.is_by_the_link):
        token = visit.table.devices.add_by_the_link(label.partition(",")[0])
    return visit.remember(done(then=visit.then or "/"), token)


def share(visit: Visit) -> Response:
    _host(visit).share(lan=visit.text("lan") == "yes")
    return done()


def shortcut(visit: Visit) -> Response:
    _host(visit)
    if visit.text("wanted") == "yes":
        return done([make_shortcut()])
    with changing_habits() as it:
        it.was_offered_a_shortcut = True
    return done(["You can make one later, under More and then Campaigns."])


def stop(visit: Visit) -> Response:
    _host(visit).stop()
    return HTMLResponse('<p id="closed" class="lead">The table is closed, and all is saved.</p>')


def _host(visit: Visit) -> Any:
    if not visit.is_host:
        raise ForbiddenError(
            "Only the computer that serves can do that.", "Use the page that opened there."
        )
    return visit.request.app.state.host


ROUTES = [
    route("GET /campaigns", campaigns_page, GAMEMASTER),
    route("POST /campaigns/open", open_campaign, GAMEMASTER),
    route("POST /computer/share", share, GAMEMASTER),
    route("POST /computer/shortcut", shortcut, GAMEMASTER),
    route("POST /computer/stop", stop, GAMEMASTER),
]
