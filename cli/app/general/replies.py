"""Word a receipt: what happened, and what the figures are now."""

from collections.abc import Iterator

import attrs

from cli.app.general.job import Recorded
from commands.engine.receipts import Receipt
from ledger.base.answers import Section, Table
from ledger.base.wording import counted, listed, number

_RESTATED_SHOWN = 15


def receipt_sections(
    receipt: Receipt, *, lead: str = "", headline_only: bool = False
) -> Iterator[Section]:
    yield headline(receipt, lead)
    if headline_only:
        return
    yield from remarks(receipt)
    if receipt.is_correction:
        yield from _consequences(receipt)
    yield from _balances(receipt)
    yield from receipt.details


def headline(receipt: Receipt, lead: str = "") -> str:
    if receipt.dry_run:
        return f"{lead or 'Dry run, nothing recorded'}: {receipt.summary}"
    return f"Entry {receipt.entry}: {receipt.summary}" if receipt.recorded else receipt.summary


def remarks(receipt: Receipt) -> Iterator[str]:
    """Give what must be said of an entry, however short the reply."""
    if receipt.reading:
        yield f"  Read as: {receipt.reading}"
    if rolled := [it for it in receipt.rolls if it.source == "ledger"]:
        shown = [f"{it.value} on a D{it.die} ({it.purpose})" for it in rolled[:10]]
        yield f"  The ledger rolled {listed(shown + ['more'] * (len(rolled) > 10))}."
    for flag in receipt.flags:
        yield f"  Flagged: {flag.detail} ({flag.reason})"
    for warning in receipt.warnings:
        yield f"  Note: {warning}"
    if receipt.handovers:
        yield "  To make the carpet match:"
    for it in receipt.handovers:
        giver = it.giver[0].upper() + it.giver[1:] if it.giver.startswith("the ") else it.giver
        yield f"    {giver} hands {it.receiver} {number(it.amount)} {it.item}."


def _balances(receipt: Receipt) -> Iterator[str]:
    figures: dict[str, list[str]] = {}
    for it in receipt.balances:
        figures.setdefault(it.subject, []).append(f"{number(it.amount)} {it.item}")
    if figures:
        yield "  Now " + "; ".join(f"{who}: {', '.join(its)}" for who, its in figures.items()) + "."


def _consequences(receipt: Receipt) -> Iterator[Section]:
    shown, rest = receipt.restated[:_RESTATED_SHOWN], receipt.restated[_RESTATED_SHOWN:]
    if shown:
        yield Table(("entry", "was", "now"), map(attrs.astuple, shown), "Entries that change")
    if rest:
        yield f"... and {len(rest)} more."
    rows = map(attrs.astuple, receipt.differences)
    yield Table(("who", "what", "was", "now"), rows, "Figures that change", "  No figure changes.")


def recorded_lines(recorded: Recorded, *, dry_run: bool) -> Iterator[str]:
    """Give a line for each of many entries, and then one for them all."""
    receipts, notes, most, if_none = recorded
    if if_none and not any(it.recorded or it.dry_run for it in receipts):
        yield if_none
    shown = [it for n, it in enumerate(receipts) if most is None or n < most or any(remarks(it))]
    for it in shown:
        is_entry = (it.dry_run and dry_run) or it.recorded
        yield f"{it.entry}: {it.summary}" if is_entry else headline(it)
        yield from remarks(it)
    if len(shown) < len(receipts):
        yield f"... and {len(receipts) - len(shown):,} more."
    yield from (f"Note: {note}" for note in notes)
    if dry_run:
        yield "Dry run, nothing recorded."
    else:
        done = [it for it in receipts if it.recorded]
        seal = f" Seal: {done[-1].seal}" if done else ""
        yield f"Recorded {counted(len(done), 'entry', 'entries')}.{seal}"
