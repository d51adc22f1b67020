"""What the builder's buttons do to a draft."""

import secrets
from collections.abc import Iterable

from starlette.responses import HTMLResponse, Response

from cli.web.live.armies.forms import FORMS
from cli.web.live.armies.pages import draft_in, drafts_of, standing
from cli.web.live.controls import form_in
from cli.web.live.errors import worded
from cli.web.live.pages import done
from cli.web.live.routes import PEOPLE, Visit, route
from cli.web.renderer import render
from commands.command import Command
from commands.legoverse.copying import CopyArmy
from commands.legoverse.editing import Edit
from commands.legoverse.totals import over_limits
from ledger.errors import NotUnderstoodError, RefusedError
from ledger.lookup import Lookup
from ledger.names import name_of
from ledger.state import State


def start(visit: Visit) -> Response:
    which = drafts_of(visit).start(visit.text("player") or "", visit.text("name") or "")
    return done(then=f"/armies/{which}")


def change(visit: Visit) -> Response:
    key = (visit.text("key") or secrets.token_hex(8))[:100]
    drafts_of(visit).add(visit.path["which"], key, lambda edit: _commands(visit, edit))
    return done(then=visit.then)


def quote(visit: Visit) -> Response:
    """Give the total as it would be with a form as it stands, and whatever would be wrong."""

    def look(state: State) -> Response:
        draft = draft_in(visit, state)
        draft.must_be_theirs()
        facts, old = standing(draft.edit), draft.edit.doubts()
        was = facts["cost"]
        try:
            draft.tried(_commands(visit, draft.edit))
        except (NotUnderstoodError, RefusedError) as error:
            words = worded(error, for_gamemaster=False)
            note = " ".join((words.cause, *words.advice[-1:]))
        else:
            facts = standing(draft.edit)
            # A phone has room for one remark, and the total speaks for the budget.
            new = [it for it in draft.edit.doubts() if it not in old]
            over = over_limits(draft.edit.state, draft.edit.army, but="over-budget")
            note = next(iter(new + over), "")
        return HTMLResponse(render("live/armies/quote.html", **facts, was=was, note=note))

    return visit.table.store.look(look)


def undo(visit: Visit) -> Response:
    drafts_of(visit).take_out(visit.path["which"], visit.text("tap") or "")
    return done()


def discard(visit: Visit) -> Response:
    drafts_of(visit).discard(visit.path["which"])
    return done(then=visit.then)


def send(visit: Visit) -> Response:
    drafts_of(visit).send(visit.path["which"])
    return done()


def copy(visit: Visit) -> Response:
    def read(state: State) -> tuple[str, CopyArmy]:
        command = form_in(visit.form, {"army": draft_in(visit, state).name})
        if not isinstance(command, CopyArmy) or command.player is None:
            raise NotUnderstoodError("Whose is the copy?", "Answer that first.")
        return Lookup(state).find(command.player, ["player"]).id, command

    drafts_of(visit).submit(*visit.table.store.look(read), visit.text("key"))
    return done(then="/armies")


def _commands(visit: Visit, edit: Edit) -> Iterable[Command]:
    """One of the builder's forms says what it means. Any other button is one command."""
    form = FORMS.get(visit.text("form") or "")
    if form and form.meant:
        return list(form.meant(visit, edit))
    command = form_in(visit.form, {"army": name_of(edit.state, edit.army)})
    if not isinstance(command, Command) or "army" not in command.data():
        raise NotUnderstoodError("That is no change to an army.", "Use the army's own buttons.")
    return [command]


ROUTES = [
    route("POST /armies", start, PEOPLE),
    *(
        route(f"POST /armies/{{which}}/{it.__name__}", it, PEOPLE)
        for it in (change, quote, undo, discard, send, copy)
    ),
]
