"""The designer. A draft lives in the browser until it is offered, which is an ordinary `level draw`."""

from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from cli.app.requests.players import waiting
from cli.app.runners.levels import Sketch, Tryout, shelf, shelved, sketch_of, unused_name
from cli.web.runners.board import gesture_in, ghost_data, part_of, refusal_data
from cli.web.runners.shelf import puzzle_page
from cli.web.server.pages import Facts
from cli.web.server.routes import PEOPLE, Visit, json_response, route
from commands.runners.levels.files import MAX_SIDE
from commands.runners.rules.referee import empty_board
from commands.runners.solver.search import solve_level
from ledger.base.codec import Data
from ledger.base.errors import BreachError, NotUnderstoodError
from ledger.runners.boards import STANDARD_BLOCKS
from ledger.runners.levels import Level
from ledger.state.names import Subject
from ledger.state.records import State

_SECONDS = 3  # It is asked after every stroke, so it must soon be free for the next.
_BLANK = Level((*["......."] * 4, "S.....E", "#######"), ())


def design_page(visit: Visit) -> Response:
    """Begin from nothing, from one's own level to replace it, or from another's to make a new one."""

    def gather(state: State, player: Subject) -> Facts:
        level = shelved(state, visit.query["level"]) if "level" in visit.query else None
        is_own = level is not None and level.design.made_by == player.id
        asked = waiting(visit.table.requests, player.id, "level")
        stem = level.name if level else f"{player.name}'s level"
        return {
            "source": level,
            "is_own": is_own,
            "name": stem if is_own else unused_name(state, stem, asked),
            "made": [
                "/".join(it.design.grid) for it in shelf(state) if it.design.made_by == player.id
            ],
            "sketch": sketch_of(level.design if level else _BLANK),
        }

    return puzzle_page(visit, "design", gather, standard=STANDARD_BLOCKS, most_side=MAX_SIDE)


def check(visit: Visit) -> Response:
    """Give only a count. The moves would solve any level for whoever painted it again."""
    sketch = Sketch.from_data(part_of(visit.json(), "sketch"))
    try:
        level = visit.table.store.look(sketch.level)
    except NotUnderstoodError as error:
        return json_response({"refusal": refusal_data(error)})
    board = visit.table.store.look(lambda state: empty_board(state, level))
    finding = solve_level(
        board, level.blocks, reuse=False, seconds=_SECONDS, search=visit.table.services.search
    )
    return json_response({"verdict": finding.verdict, "blocks": finding.blocks})


def try_move(visit: Visit) -> Response:
    body = visit.json()
    gesture = gesture_in(body)

    def play(state: State) -> Data:
        if gesture.do == "again":
            return _tryout(state, {**body, "played": ""}).scene()
        tryout = _tryout(state, body)
        try:
            tryout.play(gesture)
        except BreachError as error:
            return {**tryout.scene(), "refusal": refusal_data(error)}
        return tryout.scene()

    return json_response(visit.table.store.look(play))


def try_hold(visit: Visit) -> Response:
    body = visit.json()

    def hold(state: State) -> Data:
        tryout = _tryout(state, body)
        return ghost_data(gesture_in(body).ghost(tryout.state, tryout.attempt))

    return json_response(visit.table.store.look(hold))


def _tryout(state: State, body: Mapping[str, Any]) -> Tryout:
    return Tryout(state, Sketch.from_data(part_of(body, "sketch")), str(body.get("played", "")))


ROUTES = [
    route("GET /puzzles/design", design_page, PEOPLE),
    route("POST /puzzles/design/check", check, PEOPLE, is_slow=True),
    route("POST /puzzles/design/move", try_move, PEOPLE),
    route("POST /puzzles/design/hold", try_hold, PEOPLE),
]
