"""What the puzzle pages share: whose they are, and how their forms are carried out."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from starlette.responses import Response

from cli.app.acting import player_for, players_of, submit
from cli.app.requests.actions import Asking
from cli.web.live.answers import offers_to
from cli.web.live.controls import form_in
from cli.web.live.pages import Facts, done, page
from cli.web.live.routes import PEOPLE, Visit, route
from ledger.names import Subject
from ledger.state import State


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


def carry_out(visit: Visit, player: Subject, asking: Asking) -> bool:
    return submit(visit.table.store, visit.table.requests, visit.user, player, asking)


def send_form(visit: Visit) -> Response:
    """The page that follows says if it waits for the gamemaster."""
    carry_out(visit, player_in(visit), Asking(form_in(visit.form), key=visit.text("key")))
    return done(then=visit.then)


ROUTES = [route("POST /puzzles/do", send_form, PEOPLE)]
