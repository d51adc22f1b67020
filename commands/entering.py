"""Add anything that records to a batch: a command, a sentence, a series or a correction."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from commands.batch import Batch, content_of
from commands.clerk import Clerk
from commands.command import Command, NothingToDoError, Series
from commands.options import PLAIN, Options
from commands.receipts import Receipt
from commands.saying import Say, reworded
from ledger.days import today
from ledger.errors import BreachError, NotUnderstoodError
from ledger.forms import Form
from ledger.lookup import Lookup

_IN_SIGHT = 10  # Lines after which a reply's first may have left the screen.


def add_entry(
    batch: Batch, form: Form, options: Options = PLAIN, *, brief: bool = False
) -> Receipt:
    """A brief receipt, with no balances or details, is quicker."""
    if repeat := repeated(batch, form, options):
        return repeat
    # A key stands for the words as they were given, whatever they come to mean.
    batch.keyed = content_of(form, options) if options.key else None
    if isinstance(options.day, str):
        from ledger.dates import day_number

        options = options.replace(day=day_number(batch.state, batch, options.day))
    try:
        return _as_meant(batch, form, options, brief=brief)
    except NothingToDoError as nothing:
        day = today(batch.state).number
        return Receipt(entry=None, recorded=False, summary=str(nothing), day=day)


def repeated(batch: Batch, form: Form, options: Options) -> Receipt | None:
    return batch.repeat(options.key, content_of(form, options)) if options.key else None


def _as_meant(batch: Batch, form: Form, options: Options, *, brief: bool) -> Receipt:
    if isinstance(fixed := getattr(form, "command", None), Say):
        form = evolve(form, command=fixed.meaning(batch.state))  # type: ignore[misc]
    if isinstance(form, Say):
        meant = form.meaning(batch.state)
    else:
        try:
            return _add(batch, form, options, brief=brief)
        except NotUnderstoodError as error:
            if batch.agreement:  # What was agreed to must be what is recorded.
                raise
            meant = reworded(form, error, batch.state)
    return evolve(_add(batch, meant, options, brief=brief), reading=meant.line())


def _add(batch: Batch, form: Form, options: Options, *, brief: bool) -> Receipt:
    if isinstance(form, Series):
        return _series(batch, form, options)
    if isinstance(form, Command) and not (
        options.is_late or form.belongs_before(Lookup(batch.state))
    ):
        return batch.play(form, options, brief=brief)
    from commands.amending import amend  # Only corrections pay for loading this.

    return amend(batch, form, options, brief=brief)


def _series(batch: Batch, series: Series, options: Options) -> Receipt:
    """Give one receipt for all its entries. A dry run tries only the first, and shows no dice."""
    if options.is_late:
        raise NotUnderstoodError(
            f"`{series.words}` cannot be late.", "Leave out --day and --before."
        )
    state, clerk = batch.state, Clerk(batch.state, batch.seal.entry + 1, batch.dice)
    offer = " ".join(series.offer(state, clerk))
    receipts: list[Receipt] = []
    for choices in series.steps(state, clerk):
        receipts.append(_first_that_stands(batch, choices, options))
        if options.dry_run:
            return Receipt(
                entry=receipts[0].entry,
                recorded=False,
                dry_run=True,
                summary=offer,
                day=receipts[0].day,
            )
        options = options.replace(key=None)
    if not receipts:
        raise NothingToDoError("Nobody in it can act.")
    *before, last = receipts
    earlier = [f"Entry {it.entry}: {it.summary}" for it in before]
    details = (*(["Before that:", *earlier] if earlier else []), *last.details)
    if len(earlier) > _IN_SIGHT:
        details += (f"In the end: {last.summary}",)
    warnings = tuple(dict.fromkeys(it for each in receipts for it in each.warnings))
    return evolve(
        last,
        details=details,
        warnings=warnings,
        flags=tuple(it for each in receipts for it in each.flags),
    )


def _first_that_stands(batch: Batch, choices: Sequence[Command], options: Options) -> Receipt:
    *preferred, last = choices
    for command in preferred:
        with suppress(BreachError):
            if not batch.play(command, Options(dry_run=True), brief=True).flags:
                return batch.play(command, options, brief=False)
    return batch.play(last, options, brief=False)
