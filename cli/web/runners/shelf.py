"""The shelf of levels, and what all the puzzle pages share."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from starlette.responses import Response

from cli.app.general.job import Job
from cli.app.requests.petitions import Petition
from cli.app.requests.players import player_for, players_of, submit, turned_down, waiting
from cli.app.runners.contests import contests_of, ended_contests
from cli.app.runners.levels import Best, bests, ranking, shelf, shelved, unused_name
from cli.app.syntax.menu import Invocation
from cli.web.desk.commands import download, download_field
from cli.web.player.requests import offers_to
from cli.web.server.controls import form_called, form_in
from cli.web.server.pages import Facts, done, page
from cli.web.server.routes import PEOPLE, Visit, route
from ledger.runners.attempts import ATTEMPTS, PLAYING, current_attempt
from ledger.state.names import Subject
from ledger.state.records import State
from projections.database.files import with_views

_REPLAYS = 3


def player_in(visit: Visit) -> Subject:
    return visit.table.store.look(lambda state: _player(visit, state))


def _player(visit: Visit, state: State) -> Subject:
    return player_for(state, visit.user, visit.query.get("player"))


def puzzle_page(
    visit: Visit, template: str, gather: Callable[[State, Subject], Facts], **facts: Any
) -> Response:
    requests = visit.table.requests.seen_by(visit.user)

    def look(state: State) -> Facts:
        player = _player(visit, state)
        return {
            "player": player,
            "players": players_of(state, visit.user),
            "me": urlencode({"player": player.id}),
            "offers": offers_to(visit, state, requests),
            **gather(state, player),
        }

    return page(visit, f"puzzles/{template}", look, **facts)


def carry_out(visit: Visit, player: Subject, asking: Petition) -> bool:
    return submit(visit.table.store, visit.table.requests, visit.user, player, asking)


def send_form(visit: Visit) -> Response:
    """The page that follows says if it waits for the gamemaster."""
    carry_out(visit, player_in(visit), Petition(form_in(visit.form), key=visit.text("key")))
    return done(then=visit.then)


def shelf_page(visit: Visit) -> Response:
    def gather(state: State, player: Subject) -> Facts:
        whose = f"{player.name}'s surprise" if player.id in visit.user.players else "Surprise"
        return {
            **_shared(visit, state, player, whose),
            "has_rankings": any(state[ATTEMPTS]),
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

    level, player = _level_name(visit), player_in(visit).name
    own, places = with_views(
        visit.table.store, lambda views: (bests(views, player), ranking(views, level))
    )
    return puzzle_page(visit, "level", gather, bests=own, ranking=places)


def _level_name(visit: Visit) -> str:
    return visit.table.store.look(lambda state: shelved(state, visit.query.get("level", "")).name)


def _shared(visit: Visit, state: State, player: Subject, new_name: str) -> Facts:
    attempt = current_attempt(state, player.id)
    asked = waiting(visit.table.requests, player.id, "level")
    return {
        "under_way": attempt if attempt and attempt.status == PLAYING else None,
        "asked": asked,
        "refusal": turned_down(visit.table.requests, player.id, "level"),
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
    name = _level_name(visit)
    field = download_field(kind)
    assert field and issubclass(kind, Job)
    job = kind.from_data({"name": name, field.key: kind.usual_name({"name": name})})
    return download(visit.table, Invocation(job), field)


ROUTES = [
    route("POST /puzzles/do", send_form, PEOPLE),
    route("GET /puzzles", shelf_page, PEOPLE, is_slow=True),
    route("GET /puzzles/level", level_page, PEOPLE, is_slow=True),
    route("GET /puzzles/file", level_file, PEOPLE, is_slow=True),
    route("GET /puzzles/sheet", level_sheet, PEOPLE, is_slow=True),
]
