"""The gamemaster's pages: the desk, setting up, the day, and a form for every command."""

import inspect
from datetime import datetime
from itertools import pairwise

from starlette.responses import RedirectResponse, Response

from cli.app.codec import to_data
from cli.app.days import conversion_offers, playing, rest_offers
from cli.app.disputes import disputes_of
from cli.app.fights import turns
from cli.app.grammar import summary_of
from cli.app.invocation import is_report, shared_by
from cli.app.recent import Recent, recent_entries
from cli.app.requests.request import REFUSED, WAITING
from cli.web.live.answers import shown
from cli.web.live.backups import keeping, known_copies
from cli.web.live.controls import controls_for, form_called, is_on_the_web, values_in
from cli.web.live.errors import without_syntax
from cli.web.live.importing import for_an_import
from cli.web.live.joining import waiting_to_join
from cli.web.live.pages import Facts, bare_page, done, page
from cli.web.live.routes import GAMEMASTER, Visit, route
from cli.web.menu import MENU
from commands.batch import pause_warning
from commands.corrections import EntryHistory
from commands.house_rules import RULES
from commands.menu import command_of
from commands.options import Options
from commands.universe.founding import Init
from ledger.backup.backups import age
from ledger.days import Day, today
from ledger.lookup import Lookup
from ledger.moments import Moment
from ledger.names import name_of
from ledger.state import State
from ledger.universe.people import CHARACTERS

_RECENT = 8
_SET_UP = ("planet", "player", "character")


def desk(visit: Visit) -> Response:
    if not visit.table.has_campaign:
        return bare_page(
            visit, "start", rules=RULES, name=Init().name, copies=known_copies(visit), age=age
        )
    log, requests = visit.table.store.log, visit.table.requests.stream.latest()
    recent = recent_entries(log, log.length())

    def gather(state: State) -> Facts:
        return {
            "waiting": [shown(state, it) for it in requests if it.status == WAITING],
            "refused": [shown(state, it) for it in requests[-3:] if it.status == REFUSED],
            "joining": waiting_to_join(visit, state),
            "recent": [
                (*it, it.entry.asked_by and name_of(state, it.entry.asked_by))
                for it in recent[:_RECENT]
            ],
            "disputes": [it for it in disputes_of(state) if not it.ruling],
            "turns": turns(state),
            "forgotten": _forgotten_settle(recent, today(state)),
            "has_characters": bool(list(state[CHARACTERS])),
        }

    return page(visit, "desk", gather, **keeping(visit))


def start(visit: Visit) -> Response:
    rules = [f"{key}={value}" for key in RULES if (value := visit.text(f"rule.{key}"))]
    init = Init(name=visit.text("name") or Init().name, rule=rules)
    visit.table.start(init, Options(key=visit.text("key")))
    return done(then="/setup/planet")


def setup_page(visit: Visit) -> Response:
    step = visit.path["step"]
    if step not in _SET_UP or not visit.table.has_campaign:
        return RedirectResponse("/")

    def gather(state: State) -> Facts:
        lookup = Lookup(state)
        characters = [
            (name_of(state, it.id), it.player, name_of(state, it.player))
            for it in state[CHARACTERS].values()
        ]
        return {
            "planets": lookup.everything("planet"),
            "players": lookup.everything("player"),
            "characters": characters,
        }

    return page(visit, "setup", gather, step=step)


def day_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        day = today(state)
        return {
            "players": playing(state),
            "tired": rest_offers(state) if day.is_open else [],
        }

    return page(visit, "day", gather)


def settle_page(visit: Visit) -> Response:
    waiting = sum(it.status == WAITING for it in visit.table.requests.stream.latest())

    def gather(state: State) -> Facts:
        return {"offers": conversion_offers(state) if today(state).is_open else []}

    return page(visit, "settle", gather, waiting=waiting)


def commands_page(visit: Visit) -> Response:
    menu = {
        heading: [
            (it, summary_of(it), is_report(it))
            for it in map(MENU.__getitem__, paths)
            if is_on_the_web(it)
        ]
        for heading, paths in MENU.headings.items()
    }
    return page(visit, "commands", menu=menu)


def form_page(visit: Visit) -> Response:
    kind = form_called(visit.path["words"])
    shared = {Options: "o", Moment: "m"}

    def gather(state: State) -> Facts:
        controls = controls_for(kind, state, values_in(visit.query, kind))
        for part in shared_by(kind):
            controls += controls_for(part, state, {}, shared[part]) if part in shared else []
        return {"controls": [*for_an_import(controls)] if kind.words == "import" else controls}

    return page(
        visit,
        "form",
        gather,
        kind=kind,
        about=without_syntax(inspect.getdoc(kind) or "").split("\n\n"),
    )


def fix_page(visit: Visit) -> Response:
    """Open an entry's own form, filled in."""
    log = visit.table.store.log
    statement = EntryHistory(log, log.length()).to_fix(visit.number)
    command = command_of(statement.command)

    def gather(state: State) -> Facts:
        own = controls_for(type(command), state, to_data(command)["fields"])
        moves = [
            it for it in controls_for(Options, state, {}, "o") if it.name in ("o.day", "o.before")
        ]
        return {"controls": [*(it for it in own if it.widget != "file"), *moves]}

    return page(
        visit,
        "fix",
        gather,
        kind=type(command),
        statement=statement,
        dispute=visit.query.get("dispute"),
    )


def _forgotten_settle(recent: list[Recent], day: Day) -> tuple[int, str] | None:
    """Find the first entry after a long pause in the open day, and what to say of it."""
    for (entry, statement), (earlier, before) in pairwise(recent):
        pause = datetime.fromisoformat(entry.recorded_at) - datetime.fromisoformat(
            earlier.recorded_at
        )
        is_today = day.is_open and statement.day == before.day == day.number
        if (
            is_today
            and statement.place
            and (words := pause_warning(pause, day.number, entry.number))
        ):
            return entry.number, words
    return None


ROUTES = [
    route("GET /fix/{id}", fix_page, GAMEMASTER),
    route("POST /start", start, GAMEMASTER),
    route("GET /setup/{step}", setup_page, GAMEMASTER),
    route("GET /day", day_page, GAMEMASTER),
    route("GET /settle", settle_page, GAMEMASTER),
    route("GET /forms", commands_page, GAMEMASTER),
    route("GET /forms/{words}", form_page, GAMEMASTER),
    route("GET /files", lambda visit: page(visit, "files"), GAMEMASTER),
]
