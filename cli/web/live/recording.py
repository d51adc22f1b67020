"""Carry out what the gamemaster sends: any form, or a line from the command bar."""

from contextlib import suppress
from functools import lru_cache

from attrs import evolve
from starlette.responses import Response

from cli.app.completion.lines import hint, read_partly, written
from cli.app.completion.names import live_names
from cli.app.completion.suggestions import Suggestion, suggest
from cli.app.invocation import Invocation, is_entry, is_report
from cli.app.jobs.job import Job, Recorded
from cli.app.misuse import HelpWantedError
from cli.app.replies import receipt_sections, recorded_lines
from cli.app.reports import ask
from cli.web.live.controls import form_called, form_in, listed_values, values_in
from cli.web.live.downloads import download, download_field, usual_name
from cli.web.live.lines import line_in, read
from cli.web.live.pages import asking_first, done, reply
from cli.web.live.routes import GAMEMASTER, Visit, json_response, route
from cli.web.menu import MENU
from cli.web.renderer import marked
from commands.command import Act
from commands.corrections import Fix
from commands.dice import Dice
from commands.disputes import RuleOnDispute
from commands.options import USUAL_EXCUSE, Options
from commands.recording import preview, record
from commands.saying import Say
from commands.universe.settlement import Settle
from ledger.errors import NotUnderstoodError, StaleError
from ledger.forms import Form, checked_text
from ledger.moments import Moment
from ledger.names import WORLD, name_key
from ledger.store.store import Store

_SUGGESTED = 12
_USUAL = ("mine", "pay", "give", "trade", "convert", "lend", "repay", "attack", "why", "fix")


def perform(visit: Visit) -> Response:
    visit.override = "anyway"
    try:
        call = _invocation(visit)
    except HelpWantedError as wanted:
        return done(then=f"/forms/{wanted.words.replace(' ', '-')}")
    kind = form_called(call.form.words)
    if is_entry(kind):
        return _record(visit, call)
    if is_report(kind):
        return reply(ask(visit.table.store, call.form, call.moment)[0].sections)
    if field := download_field(kind):
        return download(visit.table, call, field)
    assert isinstance(call.form, Job)
    result = call.form.perform(visit.table, call, lambda done, total: None)
    if not isinstance(result, Recorded):
        return reply(result.sections)
    lines = recorded_lines(result, dry_run=call.options.dry_run)
    return reply(lines) if call.options.dry_run else done(lines)


def _invocation(visit: Visit) -> Invocation:
    if "line" in visit.form:
        call = read(line_in(visit))
    elif "fixing" in visit.form:
        call = Invocation(_fix_in(visit))
    else:
        kind = form_called(visit.text("command") or "")
        field, values = download_field(kind), values_in(visit.form, kind)
        call = Invocation(
            form_in(visit.form, {field.key: usual_name(kind, values)} if field else {})
        )
    options = call.options.replace(**values_in(visit.form, Options, "o"))
    if visit.text("override"):
        options = options.replace(anyway=visit.text("anyway") or USUAL_EXCUSE)
    # To an import, a key names the sheet, and its rows are safe to send twice without one.
    if options.key is None and call.form.words != "import":
        options = options.replace(key=visit.text("key"))
    moment = call.moment.replace(**values_in(visit.form, Moment, "m"))
    chosen = values_in(visit.form, type(call.form), "chosen")
    return call._replace(
        form=call.form.replace(**chosen) if chosen else call.form, options=options, moment=moment
    )


def _fix_in(visit: Visit) -> Fix:
    """Give the fix that changes just what was changed in an entry's form."""
    kind = form_called(visit.text("command") or "")
    was, now = values_in(visit.form, kind, "was"), values_in(visit.form, kind)
    changed = [key for key in {**was, **now} if was.get(key) != now.get(key)]
    if not changed and not {"day", "before"} & values_in(visit.form, Options, "o").keys():
        raise NotUnderstoodError("Nothing has been changed.", "Change what was wrong first.")
    settings = [
        f"{key}={it}" for key in changed or [*now][:1] for it in listed_values(now.get(key)) or [""]
    ]
    return Fix.from_data(
        {"entry": visit.text("fixing"), "set": settings, "reason": visit.text("reason")}
    )


def _meaning(store: Store, form: Form) -> Form | None:
    """Give the command that a sentence means, if it is one and has a meaning."""
    with suppress(NotUnderstoodError):
        return store.look(form.meaning) if isinstance(form, Say) else None
    return None


def _record(visit: Visit, call: Invocation) -> Response:
    """Record an entry. A correction or a settlement is shown first, and again if the log moves."""
    store, form, options = visit.table.store, call.form, call.options
    meant = _meaning(store, form) or form
    is_weighty = options.is_late or not isinstance(meant, Act | Say) or isinstance(meant, Settle)
    dispute = visit.text("dispute")
    is_weighty = is_weighty or dispute is not None

    def ruling(correction: int) -> Form:
        return RuleOnDispute(dispute or "", visit.text("ruling") or "", correction=[correction])

    dice, remark = _dice_for(options.key) if is_weighty and options.key else None, []
    if options.dry_run:
        return reply(receipt_sections(record(store, form, options)))
    if not is_weighty and (question := asking_first(visit, meant)):
        return question
    if not is_weighty or visit.text("expect"):
        try:
            receipt = record(
                store,
                form,
                options,
                dice=dice,
                expect=visit.text("expect"),
                together=ruling if dispute else None,
            )
            return done(receipt_sections(receipt), then=visit.then)
        except StaleError:
            remark = ["Something was recorded meanwhile, so please look again."]
    shown = preview(store, form, options, dice)
    if not shown.receipt.dry_run:
        return done(receipt_sections(shown.receipt))
    sections = receipt_sections(
        evolve(shown.receipt, balances=()), lead="What if" if dispute else "About to record"
    )
    return reply(
        [*remark, *sections],
        confirm=str(shown.seal),
        anyway=options.anyway,
        dispute=dispute,
        ruling=visit.text("ruling"),
    )


@lru_cache(maxsize=200)
def _dice_for(key: str) -> Dice:
    """Give the same dice to a form's preview and to the entry that follows it."""
    return Dice()


def complete(visit: Visit) -> Response:
    """Give what the command bar's line may become, by the prompt's own completion."""
    line = checked_text(visit.query.get("line", ""), "The line")
    words, typed = read_partly(line)
    found = visit.table.store.look(
        lambda state: suggest(words, typed.replace('"', ""), lambda it: live_names(state, it), MENU)
    )
    if words and not found and not hint(line, MENU):  # A sentence may name anyone or anything.
        names = visit.table.store.look(
            lambda state: live_names(state, (*WORLD, "player", "planet"))
        )
        found = [
            Suggestion(*it) for it in names if typed and name_key(it[0]).startswith(name_key(typed))
        ]
    if not line:
        found = [Suggestion(it) for it in _USUAL]
    suggestions = []
    for it in found[:_SUGGESTED]:
        text = written(it, typed)
        whole = line.removesuffix(typed) + text + ("" if text.count('"') % 2 else " ")
        suggestions.append({"word": it.word, "meaning": it.meaning, "line": whole})
    reading = None
    with suppress(NotUnderstoodError):
        reading = _meaning(visit.table.store, read(line).form)
    said = f"Reads as: {reading.line()}" if reading else hint(line, MENU)
    return json_response({"hint": marked(said), "suggestions": suggestions})


ROUTES = [route("POST /do", perform, GAMEMASTER), route("GET /complete", complete, GAMEMASTER)]
