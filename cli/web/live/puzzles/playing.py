"""The board that a player plays on. Its script sends each move here, and draws what comes back."""

from starlette.responses import Response

from cli.app.acting import waiting
from cli.app.puzzles.boards import attempt_of, board_since, stamp_of
from cli.app.puzzles.contests import contest_of
from cli.app.requests.actions import Asking
from cli.web.live.pages import Facts
from cli.web.live.puzzles.frames import carry_out, player_in, puzzle_page
from cli.web.live.puzzles.replies import gesture_in, ghost_data, refusal_data
from cli.web.live.routes import PEOPLE, Visit, json_response, route
from ledger.codec import Data
from ledger.errors import NotUnderstoodError, RefusedError
from ledger.forms import whole_number
from ledger.names import Subject, name_of
from ledger.runners.attempts import current_attempt
from ledger.state import State


def play_page(visit: Visit) -> Response:
    """Everyone's moves fetch this again, so it holds only a stamp of the board."""

    def gather(state: State, player: Subject) -> Facts:
        attempt = current_attempt(state, player.id)
        asked = waiting(visit.table.requests, player.id, "puzzle")
        return {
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
        carry_out(visit, player, Asking(command, key=visit.query.get("key")))
    except (RefusedError, NotUnderstoodError) as error:
        refusal = refusal_data(error)
    return json_response({**_board(visit, player), "refusal": refusal})


def hold(visit: Visit) -> Response:
    player, gesture = player_in(visit), gesture_in(visit.json())
    ghost = visit.table.store.look(lambda it: gesture.ghost(it, attempt_of(it, player.id)))
    return json_response(ghost_data(ghost))


def _board(visit: Visit, player: Subject) -> Data:
    after = whole_number(visit.query.get("after", "0"), "The last entry seen")
    return board_since(visit.table.store, visit.table.requests, player.id, after)


ROUTES = [
    route("GET /puzzles/play", play_page, PEOPLE),
    route("GET /puzzles/board", get_board, PEOPLE),
    route("POST /puzzles/move", move, PEOPLE),
    route("POST /puzzles/hold", hold, PEOPLE),
]
