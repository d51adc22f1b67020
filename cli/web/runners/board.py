"""The board that a player plays on. Its script sends each move here, and draws what it is told."""

from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from cli.app.requests.petitions import Petition
from cli.app.requests.players import waiting
from cli.app.runners.boards import attempt_of, board_since, stamp_of
from cli.app.runners.contests import contest_of
from cli.app.runners.moves import Gesture, Ghost
from cli.web.html.wording import without_syntax
from cli.web.runners.shelf import carry_out, player_in, puzzle_page
from cli.web.server.errors import worded
from cli.web.server.pages import Facts
from cli.web.server.routes import PEOPLE, Visit, json_response, route
from ledger.base.codec import Data
from ledger.base.errors import Breach, BrickledgerError, NotUnderstoodError, RefusedError
from ledger.base.forms import whole_number
from ledger.runners.attempts import current_attempt, rivals_among
from ledger.runners.boards import address
from ledger.state.names import Subject, name_of
from ledger.state.records import State

# By the rule that is broken. Any other gets its cause alone.
_IN_SHORT = {
    "step-blocked": ("wall", "I can't get past!"),
    "step-along-gravity": ("wall", "I can only walk sideways."),
    "block-unsupported": ("falling", "It would fall!"),
    "block-outside": ("outside", "It sticks out!"),
    "block-on-character": ("person", "Not on me!"),
    "cell-not-free": ("cross", "Something is in the way."),
}


def part_of(body: Mapping[str, Any], key: str) -> Data:
    part = body.get(key)
    if not isinstance(part, dict):
        raise NotUnderstoodError(f'The body has no "{key}".', "Load the page again.")
    return part


def gesture_in(body: Mapping[str, Any]) -> Gesture:
    return Gesture.from_data(part_of(body, "gesture"))


def ghost_data(ghost: Ghost) -> Data:
    return {
        "cells": ghost.placement.cells,
        "corner": address(ghost.placement.corner),
        "obstacle": ghost.obstacle,
        "refusal": ghost.breach and _in_short(ghost.breach),
    }


def refusal_data(error: BrickledgerError) -> Data:
    if error.breaches:
        return _in_short(error.breaches[0])
    words = worded(error, for_gamemaster=False)
    return {"picture": "cross", "words": words.cause, "more": " ".join(words.advice)}


def _in_short(breach: Breach) -> Data:
    cause = without_syntax(breach.cause)
    picture, words = _IN_SHORT.get(breach.rule, ("cross", ""))
    return {"picture": picture, "words": words or cause, "more": cause if words else ""}


def play_page(visit: Visit) -> Response:
    """Everyone's moves fetch this again, so it holds only a stamp of the board."""

    def gather(state: State, player: Subject) -> Facts:
        attempt = current_attempt(state, player.id)
        asked = waiting(visit.table.requests, player.id, "puzzle")
        rivals = [] if "alone" in visit.query else rivals_among(state, attempt, visit.user.players)
        return {
            "onlookers": [name_of(state, it) for it in rivals],
            "level_id": attempt and attempt.level,
            "level": attempt and name_of(state, attempt.level),
            "stamp": stamp_of(attempt, asked),
            "asked": asked,
            "contest": contest_of(state, attempt),
        }

    return puzzle_page(visit, "play", gather)


def get_board(visit: Visit) -> Response:
    return json_response(_board(visit, player_in(visit)))


def move(visit: Visit) -> Response:
    """A move that is refused gets its board too, since the page may have been behind."""
    player, gesture = player_in(visit), gesture_in(visit.json())
    refusal = None
    try:
        command = visit.table.store.look(lambda it: gesture.command(it, attempt_of(it, player.id)))
        carry_out(visit, player, Petition(command, key=visit.query.get("key")))
    except (RefusedError, NotUnderstoodError) as error:
        refusal = refusal_data(error)
    return json_response({**_board(visit, player), "refusal": refusal})


def hold(visit: Visit) -> Response:
    player, gesture = player_in(visit), gesture_in(visit.json())
    ghost = visit.table.store.look(lambda it: gesture.ghost(it, attempt_of(it, player.id)))
    return json_response(ghost_data(ghost))


def _board(visit: Visit, player: Subject) -> Data:
    after = whole_number(visit.query.get("after", "0"), "The last entry seen")
    return board_since(
        visit.table.store, visit.table.requests, player.id, after, visit.user.players
    )


ROUTES = [
    route("GET /puzzles/play", play_page, PEOPLE),
    route("GET /puzzles/board", get_board, PEOPLE),
    route("POST /puzzles/move", move, PEOPLE),
    route("POST /puzzles/hold", hold, PEOPLE),
]
