"""The replays of a contest that is over, for the table screen and for any player."""

from starlette.responses import Response

from cli.app.puzzles.contests import replayable, replays
from cli.web.live.puzzles.frames import puzzle_page
from cli.web.live.routes import DEVICES, PEOPLE, Visit, json_response, route
from projections.database import with_views


def contest_page(visit: Visit) -> Response:
    id = visit.query.get("contest", "")
    return puzzle_page(visit, "contest", lambda state, _: {"contest": replayable(state, id)})


def get_replays(visit: Visit) -> Response:
    store = visit.table.store
    contest = store.look(lambda state: replayable(state, visit.query.get("contest", "")))
    moves = with_views(store, lambda views: replays(views, contest))
    by_id = {it.player: moves.get(it.name, []) for it in contest.lanes}
    return json_response({"grid": contest.design.grid, "moves": by_id})


ROUTES = [
    route("GET /puzzles/contest", contest_page, PEOPLE),
    route("GET /puzzles/replays", get_replays, DEVICES, is_slow=True),
]
