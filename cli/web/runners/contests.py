"""The gamemaster starts a contest, and everyone may watch its replays once it is over."""

from itertools import count

from starlette.responses import Response

from cli.app.runners.contests import contests_of, is_competing, on_the_screen, replayable, replays
from cli.app.runners.levels import shelf, shelved
from cli.web.desk.commands import perform
from cli.web.player.games import Door, Show
from cli.web.runners.shelf import puzzle_page
from cli.web.server.controls import Choice, Control
from cli.web.server.pages import Facts, tints
from cli.web.server.routes import DEVICES, GAMEMASTER, PEOPLE, Visit, json_response, route
from commands.runners.play.contests import MOST_PLAYERS
from ledger.base.errors import NotUnderstoodError
from ledger.log.postings import Id
from ledger.runners.attempts import PLAYING, current_attempt
from ledger.state.lookup import Lookup, playing
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.store.log import EntryLog
from projections.database.files import with_views

_KINDS = (
    Choice("", "A race", "The first to the star wins, with the level's own blocks", "ahead"),
    Choice("yes", "Fewest blocks", "Any block may be used, and the fewest wins", "blocks"),
)


def host_page(visit: Visit) -> Response:
    def gather(state: State, _: Subject) -> Facts:
        if "level" not in visit.query:
            return {"levels": [it for it in shelf(state) if not it.is_put_away]}
        return {"level": shelved(state, visit.query["level"]), "controls": _controls(state)}

    return puzzle_page(visit, "host", gather)


def start(visit: Visit) -> Response:
    if not visit.text("f.players"):
        raise NotUnderstoodError("Who plays?", "Tap at least one name.")
    return perform(visit)


def _controls(state: State) -> list[Control]:
    colours = tints(state)
    players = [
        Choice(it.name, it.name, _busy_with(state, it), "person", colours[it.id])
        for it in playing(state)
    ]
    advice = f"Tap 1 to {MOST_PLAYERS}."
    if any(it.note for it in players):
        advice += " Whoever is in the middle of a level gives it up."
    names = (f"Contest {n}" for n in count(1))
    name = next(it for it in names if not Lookup(state).exact(it, "contest"))
    return [
        Control("f.players", "chips", "Who plays?", advice, choices=players, many=True),
        Control("f.fewest_blocks", "chips", "What kind?", choices=_KINDS),
        Control("f.hints", "tick", "Allow hints", "The result shows how many each took."),
        Control("f.name", "text", "What is it called?", values=[name], required=True),
    ]


def _busy_with(state: State, player: Subject) -> str:
    attempt = current_attempt(state, player.id)
    is_busy = attempt and attempt.status == PLAYING and not attempt.is_untouched
    return f"at {name_of(state, attempt.level)}" if attempt and is_busy else ""


def contest_page(visit: Visit) -> Response:
    id = visit.query.get("contest", "")
    return puzzle_page(visit, "contest", lambda state, _: {"contest": replayable(state, id)})


def get_replays(visit: Visit) -> Response:
    store = visit.table.store
    contest = store.look(lambda state: replayable(state, visit.query.get("contest", "")))
    moves = with_views(store, lambda views: replays(views, contest))
    by_id = {it.player: moves.get(it.name, []) for it in contest.lanes}
    return json_response({"grid": contest.design.grid, "moves": by_id})


def doors(state: State, player: Id) -> list[Door]:
    comes_first = bool(contests_of(state, player))
    if is_competing(state, player):
        return [Door(40, "Contest!", "blocks", f"/puzzles/play?player={player}", True, comes_first)]
    return [
        Door(
            40,
            "Puzzles",
            "blocks",
            f"/puzzles?player={player}",
            False,
            comes_first,
            chapter="runners",
        )
    ]


def show(state: State, log: EntryLog) -> Show | None:
    """A contest under way comes before anything else, and its replay after."""
    contest = on_the_screen(state, log)
    return contest and Show(10 if contest.is_over else 90, "live/puzzles/television.html", contest)


ROUTES = [
    route("GET /puzzles/host", host_page, GAMEMASTER),
    route("POST /puzzles/host", start, GAMEMASTER),
    route("GET /puzzles/contest", contest_page, PEOPLE),
    route("GET /puzzles/replays", get_replays, DEVICES, is_slow=True),
]
