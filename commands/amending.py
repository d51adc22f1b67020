"""Record a void, a fix or a late entry: one mechanism for every command."""

from attrs import evolve

from commands.batch import Batch
from commands.command import Command
from commands.consequences import Consequences
from commands.corrections import Change, EntryHistory, Fix, Undo, Void
from commands.judging import stored_form
from commands.options import Options
from commands.receipts import Receipt
from commands.restating import Context, Restating
from ledger.corrections import EntryFixed, EntryVoided
from ledger.days import day_numbered, today
from ledger.entries import Statement
from ledger.errors import NotUnderstoodError, RefusedError
from ledger.events import Event
from ledger.forms import Form
from ledger.lookup import Lookup
from ledger.places import END, Place, just_before, place_of
from ledger.replay import state_as_of
from ledger.wording import entries


def amend(batch: Batch, form: Form, options: Options, *, brief: bool) -> Receipt:
    batch.present.save()  # Earlier states are read from the snapshots.
    history, number = EntryHistory(batch, batch.seal.entry), batch.seal.entry + 1
    if isinstance(form, Command):
        place = _late_place(batch, history, form, options)
        if place == place_of(number):
            return batch.play(form, options, brief=brief)
        undecided = Statement(number, 0, place, stored_form(form, number), "")
        own, changes = None, [Change(None, undecided, form)]
    elif isinstance(form, Fix) and isinstance(form.command, Command):
        own, changes = _fix(batch, history, form, options)
    elif isinstance(form, Void | Undo):
        own, changes = _void(batch, history, form, options)
    else:
        raise NotUnderstoodError(
            "That is not a command of play.", "Only those can be recorded, or be what a fix says."
        )
    return _restate(batch, own, changes, form, options, brief=brief)


def _restate(
    batch: Batch,
    own: Statement | None,
    changes: list[Change],
    form: Form,
    options: Options,
    *,
    brief: bool,
) -> Receipt:
    reason = batch.excuse(options)
    context = Context(
        batch,
        batch.seal.entry,
        batch.snapshots,
        batch.state,
        batch.dice,
        batch.last_serials,
        reason,
    )
    restating = Restating(context, changes)
    restating.run()

    statements = [now for _, now in restating.restated]
    typed = next((it for it in statements if it.command.told_in == batch.seal.entry + 1), None)
    first = own or typed
    assert first is not None  # A correction with no statement of its own is a late entry.
    if not options.dry_run:
        others = [statement for statement in statements if statement is not first]
        batch.add([first, *others], form, options, amends=restating.start)

    after = restating.corrected.state
    shown = evolve(typed, entry=first.entry, summary=first.summary) if typed else first
    receipt = batch.receipt(shown, restating.decision, None, options)
    consequences = Consequences(batch.state, after, restating.restated)
    receipt = evolve(
        receipt,
        is_correction=True,
        restated=tuple(consequences.entries()),
        differences=() if brief else tuple(consequences.differences()),
        handovers=tuple(consequences.handovers()),
    )
    if not options.dry_run:
        restating.corrected.save()
        batch.present = restating.corrected
    return receipt


def _fix(
    batch: Batch, history: EntryHistory, fix: Fix, options: Options
) -> tuple[Statement, list[Change]]:
    place, moved = None, ""
    if options.is_late:
        place = _late_place(batch, history, fix.command, options)
        moved = f"is on day {options.day} and "
    if options.before is not None:
        moved = f"comes before entry {options.before} and "
    summary = f"Fixed entry {fix.entry}, which now {moved}reads: {fix.command.line()}"
    own = _own(batch, fix, summary, EntryFixed(fix.entry, fix.reason, place))
    return own, [history.fixing(fix, own.entry, place)]


def _void(
    batch: Batch, history: EntryHistory, form: Void | Undo, options: Options
) -> tuple[Statement, list[Change]]:
    if options.is_late:
        raise NotUnderstoodError(
            "A void has no place in play, so it cannot be late.", "Leave out --day and --before."
        )
    targets = sorted(set(form.entries)) if isinstance(form, Void) else [history.to_undo()]
    if not targets:
        raise NotUnderstoodError("No entry was named.", "Give the numbers of the entries to void.")
    lines = [history.latest(target).command.line for target in targets]
    summary = f"Voided {entries(targets)}" + (f": {lines[0]}" if len(targets) == 1 else ".")
    own = _own(batch, form, summary, *(EntryVoided(it, form.reason) for it in targets))
    return own, history.voiding(own)


def _own(batch: Batch, form: Form, summary: str, *marks: Event) -> Statement:
    number = batch.seal.entry + 1
    day = today(batch.state).number
    return Statement(number, day, None, stored_form(form, number), summary, marks)


def _late_place(batch: Batch, history: EntryHistory, command: Command, options: Options) -> Place:
    """Give the place that --day or --before names, which may be the end of play."""
    if command.bounds_a_day:
        raise RefusedError(
            f"`{command.words}` cannot be recorded late or moved.", "Leave out --day and --before."
        )
    number = batch.seal.entry + 1
    if options.before is not None:
        neighbour: Place | None = _place_of(history, options.before)
    else:
        evening = None if options.day is None else _end_of_day(batch, options.day)
        then = state_as_of(batch.snapshots, batch, batch.seal.entry, evening or END)
        neighbour = command.belongs_before(Lookup(then, batch.state)) or evening
    return just_before(neighbour, number) if neighbour else place_of(number)


def _end_of_day(batch: Batch, number: int) -> Place | None:
    day = day_numbered(batch.state, number)
    if day is None:
        raise NotUnderstoodError(
            f"There is no day {number}.", f"Days so far run from 0 to {today(batch.state).number}."
        )
    first_day = day_numbered(batch.state, 1)
    return first_day.opened if first_day and day.number == 0 else day.settled


def _place_of(history: EntryHistory, entry: int) -> Place:
    place = history.latest(entry).place
    if place is None or entry == 1:
        what = "started the campaign" if entry == 1 else "is a correction, with no place in play"
        raise NotUnderstoodError(
            f"Nothing can come before entry {entry}: it {what}.", "Name another entry."
        )
    return place
