"""The gamemaster starts a contest: a level from the shelf, and then who plays and for what."""

from itertools import count

from starlette.responses import Response

from cli.app.days import playing
from cli.app.puzzles.shelves import shelf, shelved
from cli.web.live.controls import Choice, Control
from cli.web.live.pages import Facts, tints
from cli.web.live.puzzles.frames import puzzle_page
from cli.web.live.recording import perform
from cli.web.live.routes import GAMEMASTER, Visit, route
from commands.runners.contests import MOST_PLAYERS
from ledger.errors import NotUnderstoodError
from ledger.lookup import Lookup
from ledger.names import Subject, name_of
from ledger.runners.attempts import PLAYING, current_attempt
from ledger.state import State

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


ROUTES = [
    route("GET /puzzles/host", host_page, GAMEMASTER),
    route("POST /puzzles/host", start, GAMEMASTER),
]
