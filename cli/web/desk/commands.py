"""Carry out any form or line that the gamemaster sends. A file that it writes is a download."""

import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from attrs import evolve
from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from cli.app.general.job import HasStore, Job, Recorded
from cli.app.general.replies import receipt_sections, recorded_lines
from cli.app.general.reports import ask
from cli.app.requests.players import lapsing
from cli.app.syntax.completion import Suggestion, hint, read_partly, suggest, written
from cli.app.syntax.grammar import HelpWantedError
from cli.app.syntax.menu import WEB_MENU, Invocation, is_entry, is_report
from cli.app.syntax.names import live_names
from cli.web.html.renderer import marked
from cli.web.server.controls import form_called, form_in, listed_values, values_in
from cli.web.server.pages import answered, asking_first, done, line_in, read, reply
from cli.web.server.routes import GAMEMASTER, Visit, json_response, route
from commands.corrections.amendment import Correction
from commands.corrections.forms import Fix
from commands.engine.chapters import chapter_of, in_sight
from commands.engine.command import USUAL_EXCUSE, Command, Options
from commands.engine.dice import Dice
from commands.general.disputes import RuleOnDispute
from commands.recorder import preview, record
from commands.speech.say import Say
from ledger.base.errors import BrickledgerError, NotUnderstoodError, StaleError
from ledger.base.forms import Field, Form, Role, checked_text, form_fields
from ledger.state.moments import Moment
from ledger.state.names import WORLD, name_key
from ledger.store.store import Store

_SUGGESTED = 12
_USUAL = ("mine", "pay", "give", "trade", "convert", "lend", "repay", "attack", "why", "fix")


def download_field(kind: type[Form]) -> Field | None:
    return next((it for it in form_fields(kind) if it.role is Role.WRITES), None)


def download(campaign: HasStore, call: Invocation, field: Field) -> Response:
    assert isinstance(call.form, Job)
    wanted = getattr(call.form, field.name) or call.form.usual_name(call.form.data())
    name = re.sub(r"[^\w .-]", "-", re.split(r"[/\\]", wanted)[-1]).strip(" .")[-100:] or "download"

    def write(file: Path) -> None:
        job = call.form.replace(**{field.name: str(file)})
        assert isinstance(job, Job)
        job.perform(campaign, call, lambda done, total: None)

    return attachment(name, write)


def attachment(name: str, write: Callable[[Path], None]) -> Response:
    scratch = Path(tempfile.mkdtemp(prefix="brickledger-"))
    try:
        write(file := scratch / f"made{Path(name).suffix}")
        if file.is_dir():
            file, name = Path(shutil.make_archive(str(scratch / "all"), "zip", file)), f"{name}.zip"
    except BaseException as error:
        shutil.rmtree(scratch, ignore_errors=True)
        if isinstance(error, BrickledgerError):
            error.cause = error.cause.replace(str(file), name)
        raise
    tidy_up = BackgroundTask(shutil.rmtree, scratch, ignore_errors=True)
    return FileResponse(
        file, filename=name, media_type="application/octet-stream", background=tidy_up
    )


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
        return reply(ask(visit.store, call.form, call.moment)[0].sections)
    if field := download_field(kind):
        return download(visit, call, field)
    if is_first_look := bool(visit.text("preview") and not visit.text("expect")):
        call = call._replace(options=call.options.replace(dry_run=True))
    assert isinstance(call.form, Job)
    result = call.form.perform(visit, call, lambda done, total: None)
    if not isinstance(result, Recorded):
        return reply(result.sections)
    if is_first_look and result.receipts:
        said = ["About to record:", *(it.summary for it in result.receipts), *result.notes]
        return reply(said, confirm="yes", anyway=None, dispute=None, answered=answered(visit))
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
            form_in(
                visit.form,
                {field.key: kind.usual_name(values)} if field and issubclass(kind, Job) else {},
            )
        )
    options = call.options.replace(**values_in(visit.form, Options, "o"))
    if visit.text("override"):
        options = options.replace(anyway=visit.text("anyway") or USUAL_EXCUSE)
    if options.key is None and not (isinstance(call.form, Job) and call.form.needs_no_key):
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
    store, form, options = visit.store, call.form, call.options
    meant = _meaning(store, form) or form
    settles = isinstance(meant, Command) and meant.bounds_a_day and not meant.opens_a_day
    is_weighty = options.is_late or settles or isinstance(meant, Correction)
    dispute = visit.text("dispute")
    is_weighty = is_weighty or dispute is not None or getattr(meant, "is_shown_first", False)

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
    lapses = store.look(lambda state: lapsing(state, visit.table.requests)) if settles else []
    return reply(
        [*remark, *sections, *lapses],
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
        lambda state: suggest(
            words, typed.replace('"', ""), lambda it: live_names(state, it), WEB_MENU
        )
    )
    if words and not found and not hint(line, WEB_MENU):  # A sentence may name anyone or anything.
        names = visit.table.store.look(
            lambda state: live_names(state, (*WORLD, "player", "planet"))
        )
        found = [
            Suggestion(*it) for it in names if typed and name_key(it[0]).startswith(name_key(typed))
        ]
    if not line:
        shown = visit.table.store.look(in_sight)
        found = [Suggestion(it) for it in _USUAL if chapter_of(it) in shown]
    suggestions = []
    for it in found[:_SUGGESTED]:
        text = written(it, typed)
        whole = line.removesuffix(typed) + text + ("" if text.count('"') % 2 else " ")
        suggestions.append({"word": it.word, "meaning": it.meaning, "line": whole})
    reading = None
    with suppress(NotUnderstoodError):
        reading = _meaning(visit.table.store, read(line).form)
    said = f"Reads as: {reading.line()}" if reading else hint(line, WEB_MENU)
    return json_response({"hint": marked(said), "suggestions": suggestions})


ROUTES = [
    route("POST /do", perform, GAMEMASTER),
    route("GET /complete", complete, GAMEMASTER),
]
