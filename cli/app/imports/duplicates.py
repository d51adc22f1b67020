"""Duplicates: rows that are new to `import`, but that someone may have typed already."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import takewhile

from attrs import evolve

from cli.app.imports.meanings import Meanings
from cli.app.imports.past import Past
from cli.app.menu import MENU
from commands.receipts import Receipt
from ledger.days import day_numbered, today
from ledger.entries import Statement
from ledger.forms import form_fields
from ledger.history import entry_at, in_order_of_play, row_before


def with_duplicates(
    receipts: list[Receipt], past: Past, known: Container[int], *, is_play: bool
) -> list[Receipt]:
    """Add a note to each receipt whose entry is like an earlier one. That one is matched only once.

    `known` are the entries of the sheet's own older rows. Play is alike only on the same date.
    """
    state, days = past.batch.state, range(today(past.batch.state).number + 1) if is_play else ()
    dates = {n: day.date or n for n in days if (day := day_numbered(state, n))}
    earlier = _played(past, dates, receipts) if is_play else map(past.history.latest, past.others)
    meanings = Meanings(state)
    alike: dict[Hashable, list[Statement]] = defaultdict(list)
    for statement in earlier if receipts else ():
        for likeness in _likenesses(statement, meanings) if statement.entry not in known else ():
            alike[dates.get(statement.day), likeness].append(statement)
    matched: set[int] = set()

    def noted(receipt: Receipt) -> Receipt:
        entry = entry_at(past.batch, receipt.entry) if receipt.entry else None
        for likeness in _likenesses(entry.statements[0], meanings) if entry else ():
            for twin in alike.get((dates.get(receipt.day), likeness), ()):
                if twin.entry not in matched:
                    matched.add(twin.entry)
                    note = (
                        f"This is likely a duplicate of entry {twin.entry} "
                        f"({twin.command.line[:200]}). If so, `void {receipt.entry}`."
                    )
                    return evolve(receipt, warnings=(*receipt.warnings, note))
        return receipt

    return [*map(noted, receipts)] if alike else receipts


def _played(
    past: Past, dates: dict[int, str | int], receipts: list[Receipt]
) -> Iterable[Statement]:
    """Give the entries from before this import, over the dates that it has added to."""
    touched = {dates.get(it.day) for it in receipts}
    days = [number for number, date in dates.items() if date in touched]
    first = day_numbered(past.batch.state, days[0]) if days else None
    if first is None or row_before(first.opened) >= past.head:
        return ()
    play = in_order_of_play(past.batch, past.head, first.opened)
    return takewhile(lambda it: it.day <= days[-1], play)


def _likenesses(statement: Statement, meanings: Meanings) -> Iterator[Hashable]:
    """Entries are alike if they move the same figures, or say the same but for their options."""
    if statement.voided or statement.place is None or statement.entry == 1:
        return
    if postings := sorted(it for event in statement.events for it in event.postings):
        yield tuple(postings)
    fields = form_fields(MENU[statement.command.words])
    main = {it.key for it in fields if not it.flag or it.placeholder == "GOODS"}
    for meaning in meanings.of_entry(statement):
        gist = tuple(it for it in meaning.fields if it[0] in main)
        yield (meaning.words, gist) if len(gist) > 1 else meaning
