"""The shelf of levels, and all that can be done with one."""

from starlette.responses import Response

from cli.app.acting import waiting
from cli.app.invocation import Invocation
from cli.app.puzzles.contests import contests_of, ended_contests
from cli.app.puzzles.shelves import Best, bests, shelf, shelved, unused_name
from cli.web.live.controls import form_called
from cli.web.live.downloads import download, download_field, usual_name
from cli.web.live.pages import Facts
from cli.web.live.puzzles.frames import player_in, puzzle_page
from cli.web.live.routes import PEOPLE, Visit, route
from ledger.names import Subject
from ledger.runners.attempts import PLAYING, current_attempt
from ledger.state import State
from projections.database import with_views

_REPLAYS = 3


def shelf_page(visit: Visit) -> Response:
    def gather(state: State, player: Subject) -> Facts:
        return {
            **_shared(visit, state, player, f"{player.name}'s surprise"),
            "levels": shelf(state),
            "contests": contests_of(state, player.id),
            "hosted": contests_of(state) if visit.user.is_gamemaster else [],
            "ended": ended_contests(state, _REPLAYS),
        }

    return puzzle_page(visit, "shelf", gather, bests=_bests(visit))


def level_page(visit: Visit) -> Response:
    def gather(state: State, player: Subject) -> Facts:
        level = shelved(state, visit.query.get("level", ""))
        return {**_shared(visit, state, player, level.name), "level": level}

    return puzzle_page(visit, "level", gather, bests=_bests(visit))


def _shared(visit: Visit, state: State, player: Subject, new_name: str) -> Facts:
    attempt = current_attempt(state, player.id)
    asked = waiting(visit.table.requests, player.id, "level")
    return {
        "under_way": attempt if attempt and attempt.status == PLAYING else None,
        "asked": asked,
        "new_name": unused_name(state, new_name, asked),
    }


def _bests(visit: Visit) -> dict[tuple[str, bool], Best]:
    name = player_in(visit).name
    return with_views(visit.table.store, lambda views: bests(views, name))


def level_file(visit: Visit) -> Response:
    return _made_by("level export", visit)


def level_sheet(visit: Visit) -> Response:
    """Show the page itself, since a tablet prints that more easily than a download."""
    response = _made_by("level print", visit)
    del response.headers["Content-Disposition"]
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    return response


def _made_by(words: str, visit: Visit) -> Response:
    """Run a job that tells no more of a level than `level show` does, and so is open to a player."""
    kind = form_called(words)
    name = visit.table.store.look(lambda state: shelved(state, visit.query.get("level", "")).name)
    field = download_field(kind)
    assert field
    job = kind.from_data({"name": name, field.key: usual_name(kind, {"name": name})})
    return download(visit.table, Invocation(job), field)


ROUTES = [
    route("GET /puzzles", shelf_page, PEOPLE, is_slow=True),
    route("GET /puzzles/level", level_page, PEOPLE, is_slow=True),
    route("GET /puzzles/file", level_file, PEOPLE, is_slow=True),
    route("GET /puzzles/sheet", level_sheet, PEOPLE, is_slow=True),
]
