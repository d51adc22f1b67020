"""Record a void, a fix or a late entry: one mechanism for every command."""

from attrs import evolve

from commands.batch import Batch
from commands.command import Command
from commands.consequences import Consequences
from commands.corrections import Change, Dossier, Fix, Undo, Void
from commands.judging import excuse, telling_of
from commands.options import Options
from commands.receipts import Receipt
from commands.restating import Restating, Setting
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


def amend(batch: Batch, request: Form, options: Options, *, brief: bool) -> Receipt:
    batch.present.save()  # Earlier states are read from the snapshots.
    dossier, number = Dossier(batch, batch.seal.entry), batch.seal.entry + 1
    if isinstance(request, Command):
        place = _late_place(batch, dossier, request, options)
        if place == place_of(number):
            return batch.play(request, options, brief=brief)
        undecided = Statement(number, 0, place, telling_of(request, number), "")
        own, changes = None, [Change(None, undecided, request)]
    elif isinstance(request, Fix) and isinstance(request.command, Command):
        own, changes = _fix(batch, dossier, request, options)
    elif isinstance(request, Void | Undo):
        own, changes = _void(batch, dossier, request, options)
    else:
        raise NotUnderstoodError(
            "That is not a command of play.", "Only those can be recorded, or be what a fix says."
        )
    return _restate(batch, own, changes, request, options, brief=brief)


def _restate(
    batch: Batch,
    own: Statement | None,
    changes: list[Change],
    request: Form,
    options: Options,
    *,
    brief: bool,
) -> Receipt:
    reason = excuse(batch.state, options.anyway)
    setting = Setting(
        batch,
        batch.seal.entry,
        batch.snapshots,
        batch.state,
        batch.dice,
        batch.last_serials,
        reason,
    )
    restating = Restating(setting, changes)
    restating.run()

    statements = [now for _, now in restating.restated]
    typed = next((it for it in statements if it.telling.told_in == batch.seal.entry + 1), None)
    first = own or typed
    assert first is not None  # A correction with no statement of its own is a late entry.
    if not options.dry_run:
        others = [statement for statement in statements if statement is not first]
        batch.add([first, *others], request, options, amends=restating.start)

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
    batch: Batch, dossier: Dossier, fix: Fix, options: Options
) -> tuple[Statement, list[Change]]:
    place, moved = None, ""
    if options.is_late:
        place = _late_place(batch, dossier, fix.command, options)
        moved = f"is on day {options.day} and "
    if options.before is not None:
        moved = f"comes before entry {options.before} and "
    summary = f"Fixed entry {fix.entry}, which now {moved}reads: {fix.command.line()}"
    own = _own(batch, fix, summary, EntryFixed(fix.entry, fix.reason, place))
    return own, [dossier.fixing(fix, own.entry, place)]


def _void(
    batch: Batch, dossier: Dossier, request: Void | Undo, options: Options
) -> tuple[Statement, list[Change]]:
    if options.is_late:
        raise NotUnderstoodError(
            "A void has no place in play, so it cannot be late.", "Leave out --day and --before."
        )
    targets = sorted(set(request.entries)) if isinstance(request, Void) else [dossier.to_undo()]
    if not targets:
        raise NotUnderstoodError("No entry was named.", "Give the numbers of the entries to void.")
    lines = [dossier.latest(target).telling.line for target in targets]
    summary = f"Voided {entries(targets)}" + (f": {lines[0]}" if len(targets) == 1 else ".")
    own = _own(batch, request, summary, *(EntryVoided(it, request.reason) for it in targets))
    return own, dossier.voiding(own)


def _own(batch: Batch, request: Form, summary: str, *marks: Event) -> Statement:
    number = batch.seal.entry + 1
    day = today(batch.state).number
    return Statement(number, day, None, telling_of(request, number), summary, marks)


def _late_place(batch: Batch, dossier: Dossier, command: Command, options: Options) -> Place:
    """Give the place that --day or --before names, which may be the end of play."""
    if command.keeps_time:
        raise RefusedError(
            f"`{command.words}` cannot be recorded late or moved.", "Leave out --day and --before."
        )
    number = batch.seal.entry + 1
    if options.before is not None:
        neighbour: Place | None = _place_of(dossier, options.before)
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


def _place_of(dossier: Dossier, entry: int) -> Place:
    place = dossier.latest(entry).place
    if place is None or entry == 1:
        what = "started the campaign" if entry == 1 else "is a correction, with no place in play"
        raise NotUnderstoodError(
            f"Nothing can come before entry {entry}: it {what}.", "Name another entry."
        )
    return place
