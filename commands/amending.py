"""Record a void, a fix or a late entry: one mechanism for every command."""

from typing import Any

from attrs import evolve

from commands.batch import Batch
from commands.command import Command
from commands.consequences import Consequences
from commands.corrections import Change, EntryHistory, Fix, SplitDay, Undo, Void
from commands.judging import stored_form
from commands.options import Options
from commands.receipts import Receipt
from commands.resetting import with_fields_set
from commands.restating import Context, Restating
from commands.undone_rolls import Waiting
from commands.universe.days import OpenDay
from commands.universe.settlement import Settle
from ledger.corrections import GROUNDS, EntryFixed, EntryVoided
from ledger.days import day_numbered, today
from ledger.entries import Statement
from ledger.errors import NotUnderstoodError, RefusedError
from ledger.events import Event
from ledger.forms import Form
from ledger.history import in_order_of_play
from ledger.lookup import Lookup
from ledger.memory import hoarding
from ledger.places import END, Place, just_before, place_of
from ledger.replay import state_as_of
from ledger.wording import entries

_OTHER_HALF = "split with"  # In the memo of each of a split's two entries.


@hoarding()
def amend(batch: Batch, form: Form, options: Options, *, brief: bool) -> Receipt:
    batch.present.save()  # Earlier states are read from the snapshots.
    history, number = EntryHistory(batch, batch.seal.entry), batch.seal.entry + 1
    if isinstance(form, Command):
        place = _late_place(batch, history, form, options)
        if place == place_of(number):
            return batch.play(form, options, brief=brief)
        undecided = Statement(number, 0, place, stored_form(form, number), "")
        own, changes = None, [Change(None, undecided, form)]
    elif isinstance(form, SplitDay):
        return _split(batch, history, form, options, brief=brief)
    elif isinstance(form, Fix):
        own, changes = _fix(batch, history, form, options)
    elif isinstance(form, Void | Undo):
        own, changes = _void(batch, history, form, options)
    else:
        raise _not_of_play()
    return _restate(batch, own, changes, options, brief=brief)


def _restate(
    batch: Batch,
    own: Statement | None,
    changes: list[Change],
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
        Waiting(batch.undone, options.reroll),
    )
    restating = Restating(context, changes)
    restating.run()

    statements = [now for _, now in restating.restated]
    new = [it for it in statements if it.command.told_in > batch.seal.entry]
    together, typed = new[:-1], new[-1] if new else None
    first = own or typed
    assert first is not None  # A correction with no statement of its own is a late entry.
    if not options.dry_run:
        for half in together:  # The settlement of a split.
            batch.add([half], options.replace(key=None), amends=restating.start)
        others = [it for it in statements if it is not first and it not in together]
        batch.add([first, *others], options, amends=restating.start)

    after = restating.corrected.state
    shown = evolve(typed, entry=first.entry, summary=first.summary) if typed else first
    if together:
        shown = evolve(shown, summary=" ".join(it.summary for it in new))
    receipt = batch.receipt(shown, restating.decision, None, options)
    consequences = Consequences(batch.state, after, restating.restated)
    receipt = evolve(
        receipt,
        is_correction=True,
        warnings=tuple(
            dict.fromkeys((*receipt.warnings, *consequences.endings(), *consequences.losses()))
        ),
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
    if not isinstance(fix.command, Command | None):
        raise _not_of_play()
    was, fixed, memo = history.to_fix(fix.entry), fix.command, dict[str, Any]()
    if fixed is None:
        fixed, memo = with_fields_set(was.command, fix.set)
    fix, place, moved = Fix(fix.entry, fixed, reason=fix.reason), None, ""
    if options.is_late:
        place = _late_place(batch, history, fixed, options)
        moved = f"is on day {options.day} and "
    if options.before is not None:
        moved = f"comes before entry {options.before} and "
    summary = f"Fixed entry {fix.entry}, which now {moved}reads: {fixed.line()}"
    own = _own(batch, fix, summary, EntryFixed(fix.entry, fix.reason, place))
    return own, [history.fixing(was, fixed, own.entry, place, memo)]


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
    halves = (history.statements(it)[0].command.memo.get(_OTHER_HALF) for it in targets)
    targets = sorted({*targets, *filter(None, halves)})
    grounds = {int(entry): it for entry, it in batch.state[GROUNDS].items()}
    if isinstance(form, Undo):
        targets += [
            it for it in grounds.get(targets[0], ()) if it > 1 and not history.latest(it).voided
        ]
    targets = sorted({*targets, *(entry for entry, it in grounds.items() if {*it} & {*targets})})
    lines = [history.latest(target).command.line for target in targets]
    summary = f"Voided {entries(targets)}" + (f": {lines[0]}" if len(targets) == 1 else ".")
    own = _own(batch, form, summary, *(EntryVoided(it, form.reason) for it in targets))
    return own, history.voiding(own)


def _split(
    batch: Batch, history: EntryHistory, split: SplitDay, options: Options, *, brief: bool
) -> Receipt:
    day, place = today(batch.state), _place_of(history, split.entry)
    if options.is_late:
        raise NotUnderstoodError(
            "The entry says where the day is split.", "Leave out --day and --before."
        )
    if day.number == 0 or not day.opened < place <= (day.settled or END):
        raise RefusedError(
            f"Entry {split.entry} is not in the middle of the newest day.",
            "Only that day can be split. `log` shows each entry's day.",
        )
    then = state_as_of(batch.snapshots, batch, batch.seal.entry, place)
    absent = [Lookup(then, batch.state).name(it) for it in today(then).absent]
    first, second = batch.seal.entry + 1, batch.seal.entry + 2
    changes = []
    for number, other, command in (
        (first, second, Settle()),
        (second, first, OpenDay(absent=absent, date=split.date)),
    ):
        stored = evolve(stored_form(command, number), memo={_OTHER_HALF: other})
        changes.append(
            Change(None, Statement(number, 0, just_before(place, number), stored, ""), command)
        )
    return _restate(batch, None, changes, options, brief=brief)


def _not_of_play() -> NotUnderstoodError:
    return NotUnderstoodError(
        "That is not a command of play.", "Only those can be recorded, or be what a fix says."
    )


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
        evening = None if options.day is None else _end_of_day(batch, int(options.day))
        then = state_as_of(batch.snapshots, batch, batch.seal.entry, evening or END)
        lookup = Lookup(then, batch.state)
        start = None if options.day is None else command.belongs_after(lookup)
        first = None if start is None else _next_after(batch, start, command)
        neighbour = first or command.belongs_before(lookup) or evening
    return just_before(neighbour, number) if neighbour else place_of(number)


def _next_after(batch: Batch, start: Place, command: Command) -> Place | None:
    """Give the next place in play. Others of a command's kind stay first, so the newest counts."""
    later = in_order_of_play(batch, batch.seal.entry, start)
    return next((it.place for it in later if it.command.words != command.words), None)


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
