"""Duplicates: rows that are new to `import`, but that someone may have typed already."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product, takewhile

from attrs import evolve

from cli.app.imports.meanings import Meanings
from cli.app.imports.past import Past
from cli.app.imports.steps import RowStep
from cli.app.syntax.menu import MENU
from commands.engine.receipts import Receipt
from ledger.base.forms import Notation, form_fields
from ledger.general.days import day_numbered, today
from ledger.log.entries import EntryStatement
from ledger.log.history import entry_at, in_order_of_play, row_before
from ledger.log.postings import GAMEMASTER, GOODS
from ledger.state.moments import date_of


class Duplicates:
    """Play is alike only on the same day or date. Opening figures are alike on any."""

    def __init__(self, past: Past, *, is_play: bool) -> None:
        self._past, self._is_play = past, is_play
        numbers = range(today(past.transaction.state).number + 1) if is_play else ()
        self._days = {n: day for n in numbers if (day := day_numbered(past.transaction.state, n))}
        self._meanings = Meanings(past.transaction.state)  # The import has changed the names since.

    def noted(
        self, added: Sequence[tuple[RowStep, Receipt]], known: Container[int]
    ) -> list[Receipt]:
        """Add a note to each receipt whose entry is like an earlier one, which is matched only once.

        `known` are entries to pass over, such as those of the sheet's own older rows.
        """
        days = [self._days_meant(step.about, receipt.day) for step, receipt in added]
        alike: dict[Hashable, list[EntryStatement]] = defaultdict(list)
        for statement in (it for it in self._earlier(set().union(*days)) if it.entry not in known):
            for likeness in self._likenesses(statement):
                alike[statement.day * self._is_play, likeness].append(statement)
        receipts, matched = [], set[Hashable]()
        for (_, receipt), meant in zip(added, days, strict=True):
            entry = (
                entry_at(self._past.transaction, receipt.entry) if alike and receipt.entry else None
            )
            likenesses = [*self._likenesses(entry.statements[0])] if entry else []
            twins = (
                (it, key[1]) for key in product(meant, likenesses) for it in alike.get(key, ())
            )
            if twin := next((it for it, how in twins if (it.entry, how) not in matched), None):
                matched.update(product([twin.entry], likenesses))
            receipts.append(_with_note(receipt, twin) if twin else receipt)
        return receipts

    def _likenesses(self, statement: EntryStatement) -> Iterator[Hashable]:
        """Entries are alike if they move the same figures, or say the same but for their options."""
        if statement.voided or statement.place is None or statement.entry == 1:
            return
        if postings := sorted(it for event in statement.events for it in event.postings):
            yield tuple(postings)
        if not self._is_play:  # Goods that were typed in one line may be in a row each.
            yield from (it for it in postings if it[0] == GOODS and it[1] != GAMEMASTER)
        fields = form_fields(MENU[statement.command.words])
        main = {it.key for it in fields if not it.flag or it.notation is Notation.GOODS}
        for meaning in self._meanings.of_entry(statement):
            gist = tuple(it for it in meaning.fields if it[0] in main)
            yield (meaning.words, gist) if len(gist) > 1 else meaning

    def _days_meant(self, about: Sequence[str], day: int) -> list[int]:
        """A row's date may be that of several days, or of one that was opened without saying so."""
        if not self._is_play:
            return [0]
        date = self._days[day].date if day in self._days else None
        return [day, *self._by_date.get(date or about[0], ())]

    @cached_property
    def _by_date(self) -> dict[str, list[int]]:
        days = defaultdict(list)
        for day in (it for it in self._days.values() if it.number):
            days[date_of(self._past.transaction, day).isoformat()].append(day.number)
        return days

    def _earlier(self, days: set[int]) -> Iterable[EntryStatement]:
        """Give the entries from before this import that its rows may repeat."""
        past = self._past
        if days and not self._is_play:
            return map(past.history.latest, past.others)
        first, last = self._days.get(min(days, default=-1)), max(days, default=0)
        if first is None or row_before(first.opened) >= past.head:
            return ()
        play = in_order_of_play(past.transaction, past.head, first.opened)
        return (it for it in takewhile(lambda it: it.day <= last, play) if it.day in days)


def _with_note(receipt: Receipt, twin: EntryStatement) -> Receipt:
    note = (
        f"This is likely a duplicate of entry {twin.entry} ({twin.command.line[:200]}). "
        f"If so, `void {receipt.entry}`."
    )
    return evolve(receipt, warnings=(*receipt.warnings, note))
