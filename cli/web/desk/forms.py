"""A form for every command, and for fixing an entry."""

import inspect

from starlette.responses import Response

from cli.app.jobs.transfer import Import
from cli.app.syntax.grammar import summary_of
from cli.app.syntax.menu import WEB_MENU, is_report, shared_by
from cli.web.html.wording import without_syntax
from cli.web.server.controls import controls_for, form_called, is_on_the_web, values_in
from cli.web.server.imports import for_an_import
from cli.web.server.pages import Facts, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from commands.corrections.history import EntryHistory
from commands.engine.chapters import chapter_of
from commands.engine.command import Options
from commands.engine.menu import command_of
from ledger.base.forms import Form, Role, form_fields, packed
from ledger.state.moments import Moment
from ledger.state.records import State


def commands_page(visit: Visit) -> Response:
    menu = {
        heading: [
            (it.words, summary_of(it), address_of(it), chapter_of(it.words))
            for it in map(WEB_MENU.__getitem__, paths)
            if is_on_the_web(it)
        ]
        for heading, paths in WEB_MENU.headings.items()
    }
    return page(visit, "commands", menu=menu)


def address_of(kind: type[Form]) -> str:
    """A report that reads a file must be sent as a form."""
    is_asked = is_report(kind) and all(it.role is not Role.READS for it in form_fields(kind))
    return f"/{'reports' if is_asked else 'forms'}/{kind.words.replace(' ', '-')}"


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


ROUTES = [
    route("GET /fix/{id}", fix_page, GAMEMASTER),
    route("GET /forms", commands_page, GAMEMASTER),
    route("GET /forms/{words}", form_page, GAMEMASTER),
]
