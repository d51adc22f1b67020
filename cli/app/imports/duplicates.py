"""Duplicates: rows that are new to `import`, but that someone may have typed already."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from attrs import evolve

from cli.app.imports.meanings import Meanings
from cli.app.imports.past import Past
from cli.app.menu import MENU
from commands.receipts import Receipt
from ledger.entries import Statement
from ledger.forms import form_fields
from ledger.history import entry_at


def with_duplicates(
    receipts: list[Receipt], earlier: Iterable[Statement], past: Past, *, by_day: bool
) -> list[Receipt]:
    """Add a note to each receipt whose entry is like an earlier one. That one is matched only once."""
    meanings = Meanings(past.batch.state, {})
    alike: dict[Hashable, list[Statement]] = defaultdict(list)
    for statement in earlier:
        for likeness in _likenesses(statement, meanings):
            alike[by_day and statement.day, likeness].append(statement)
    matched: set[int] = set()

    def noted(receipt: Receipt) -> Receipt:
        entry = entry_at(past.batch, receipt.entry) if receipt.entry else None
        for likeness in _likenesses(entry.statements[0], meanings) if entry else ():
            for twin in alike.get((by_day and receipt.day, likeness), ()):
                if twin.entry not in matched:
                    matched.add(twin.entry)
                    note = (
                        f"This is likely a duplicate of entry {twin.entry} "
                        f"({twin.command.line[:200]}). If so, `void {receipt.entry}`."
                    )
                    return evolve(receipt, warnings=(*receipt.warnings, note))
        return receipt

    return [*map(noted, receipts)] if alike else receipts


def _likenesses(statement: Statement, meanings: Meanings) -> Iterator[Hashable]:
    """Entries are alike if they move the same figures, or say the same but for their options."""
    if statement.voided or statement.place is None:
        return
    if postings := sorted(it for event in statement.events for it in event.postings):
        yield tuple(postings)
    fields = form_fields(MENU[statement.command.words])
    main = {it.key for it in fields if not it.flag or it.placeholder == "GOODS"}
    for meaning in meanings.of_entry(statement):
        gist = tuple(it for it in meaning.fields if it[0] in main)
        yield (meaning.words, gist) if len(gist) > 1 else meaning
