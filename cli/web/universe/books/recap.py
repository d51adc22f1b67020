"""The recap that ends a settlement. The desk and the television fetch it apart, since it needs the views."""

import re
from functools import partial

from markupsafe import Markup, escape
from starlette.responses import Response

from cli.web.html.renderer import plain, render
from cli.web.server.routes import DEVICES, GAMEMASTER, Visit, route
from cli.web.site.served import drawn
from ledger.state.moments import NOW
from projections.database.views import Views
from projections.universe.books.annals import Finding
from projections.universe.books.recap import Lessons


def emphasised(finding: Finding) -> Markup:
    """Tell a finding with its figures in bold."""
    figures = {key: plain(str(it)) for key, it in finding.spoken.items()}
    numbers = {
        key: Markup("<b>{}</b>").format(it)
        for key, it in figures.items()
        if re.fullmatch(r"-?[\d,.]+", it)
    }
    return escape(finding.words).format_map(figures | numbers)


def _panel(visit: Visit, *, to_the_room: bool) -> Response:
    def draw(views: Views) -> str:
        recap = Lessons(views).recap(to_the_room=to_the_room)
        return render("live/recap-panel.html", recap=recap, to_the_room=to_the_room, live={})

    return Response(drawn(visit, ("recap", to_the_room), draw, NOW), media_type="text/html")


ROUTES = [
    route("GET /recap/desk", partial(_panel, to_the_room=False), GAMEMASTER, is_slow=True),
    route("GET /recap/room", partial(_panel, to_the_room=True), DEVICES, is_slow=True),
]
