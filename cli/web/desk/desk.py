"""The gamemaster's pages: the desk, and a form for every command."""

import inspect
from datetime import datetime
from itertools import pairwise

from starlette.responses import Response

from cli.app.general.newsroom import UNDONE
from cli.app.general.recent import Recent, disputes_of, recent_entries
from cli.app.jobs.transfer import Import
from cli.app.requests.request import REFUSED, WAITING
from cli.app.syntax.grammar import summary_of
from cli.app.syntax.menu import WEB_MENU, is_report, shared_by
from cli.web.desk.backups import keeping, known_copies
from cli.web.html.wording import without_syntax
from cli.web.player.requests import shown
from cli.web.server.admission import waiting_to_join
from cli.web.server.controls import controls_for, form_called, is_on_the_web, values_in
from cli.web.server.imports import for_an_import
from cli.web.server.pages import Facts, bare_page, done, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from commands.corrections.forms import Undo
from commands.corrections.history import EntryHistory
from commands.engine.command import Options
from commands.engine.house_rules import RULES
from commands.engine.menu import command_of
from commands.engine.pauses import pause_warning
from commands.general.campaign import Init
from ledger.backup.backups import age
from ledger.base.files import Files
from ledger.base.forms import Form, Role, form_fields, packed
from ledger.general.corrections import GROUNDS
from ledger.general.days import Day, today
from ledger.general.people import CHARACTERS
from ledger.state.moments import Moment
from ledger.state.names import name_of
from ledger.state.records import State

_RECENT = 8
_LOOK_BACK = 60


def desk(visit: Visit) -> Response:
    if not visit.table.has_campaign:
        return bare_page(
            visit,
            "start",
            rules=RULES,
            name=Init().name,
            damage=visit.table.damage,
            copies=known_copies(visit),
            age=age,
        )
    log, requests = visit.table.store.log, visit.table.requests.stream.latest()
    recent = recent_entries(log, log.length(), _LOOK_BACK)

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
            "forgotten": _forgotten_settle(recent, today(state)),
            "undoing": _own_last(state, recent),
            "has_characters": bool(list(state[CHARACTERS])),
        }

    return page(visit, "desk", gather, **keeping(visit))


def start(visit: Visit) -> Response:
    """A rule that was left as it stood is the rulebook's to set."""
    typed = {key: visit.text(f"rule.{key}") or rule.default for key, rule in RULES.items()}
    rules = [f"{key}={value}" for key, value in typed.items() if value != RULES[key].default]
    rulebook = visit.text("rulebook") or visit.text("preset")
    init = Init(name=visit.text("name") or Init().name, rule=rules, rulebook=rulebook)
    visit.table.start(init, Options(key=visit.text("key")), Files(visit.files))
    return done(then="/setup/planet")


def commands_page(visit: Visit) -> Response:
    menu = {
        heading: [
            (it, summary_of(it), is_report(it) and not _reads_a_file(it))
            for it in map(WEB_MENU.__getitem__, paths)
            if is_on_the_web(it)
        ]
        for heading, paths in WEB_MENU.headings.items()
    }
    return page(visit, "commands", menu=menu)


def _reads_a_file(kind: type[Form]) -> bool:
    """Then it must be sent as a form, and cannot be asked for by an address."""
    return any(it.role is Role.READS for it in form_fields(kind))


def form_page(visit: Visit) -> Response:
    kind = form_called(visit.path["words"])
    shared = {Options: "o", Moment: "m"}

    def gather(state: State) -> Facts:
        controls = controls_for(kind, state, values_in(visit.query, kind))
        for part in (it for it in shared_by(kind) if it in shared):
            controls += controls_for(
                part, state, values_in(visit.query, part, shared[part]), shared[part]
            )
        return {"controls": [*for_an_import(controls)] if kind is Import else controls}

    return page(
        visit,
        "form",
        gather,
        kind=kind,
        dispute=visit.query.get("dispute"),
        about=without_syntax(inspect.getdoc(kind) or "").split("\n\n"),
    )


def fix_page(visit: Visit) -> Response:
    """Open an entry's own form, filled in."""
    log = visit.table.store.log
    statement = EntryHistory(log, log.length()).to_fix(visit.number)
    command = command_of(statement.command)

    def gather(state: State) -> Facts:
        own = controls_for(type(command), state, packed(command)["fields"])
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


def _own_last(state: State, recent: list[Recent]) -> list[int]:
    """Give the gamemaster's newest entry that stands, with the corrections that it rests on."""
    for entry, it in recent:
        is_an_undo = it.command.words == Undo.words or it.command.data.get("reason") == UNDONE
        if entry.number > 1 and not (entry.asked_by or it.voided or is_an_undo):
            void = {each.entry.number for each in recent if each.statement.voided}
            grounds = state[GROUNDS].get(str(entry.number)) or ()
            return [entry.number, *(each for each in grounds if each > 1 and each not in void)]
    return []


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
    route("GET /forms", commands_page, GAMEMASTER),
    route("GET /forms/{words}", form_page, GAMEMASTER),
    route("GET /files", lambda visit: page(visit, "files"), GAMEMASTER),
]
