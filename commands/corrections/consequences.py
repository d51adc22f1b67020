"""What a correction changes: figures, ranks, and who must hand whom what."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import evolve

from commands.engine.receipts import (
    TOTALS,
    Difference,
    Handover,
    Receipt,
    Restated,
    is_owner,
    label,
    value,
)
from ledger.base.manifests import Hook, HookTable
from ledger.general.disputes import DISPUTES, DisputeRuled
from ledger.log.entries import EntryStatement
from ledger.log.postings import DEBT, GOODS, Id, Posting, figure, handovers
from ledger.state.names import SUBJECTS, name_of
from ledger.state.records import State

Pair = tuple[EntryStatement | None, EntryStatement]


class Consequences:
    """Compares the present before a correction with the present after it."""

    def __init__(self, before: State, after: State, restated: Sequence[Pair]) -> None:
        self.before, self.after, self._restated = before, after, restated
        # Those of every statement that it touches, as it was and as it is.
        self.events = [event for pair in restated for it in pair if it for event in it.events]
        self._net: Counter[tuple[str, Id, Id]] = Counter()
        for pair in restated:
            for sign, statement in zip((-1, 1), pair, strict=True):
                for event in statement.events if statement and statement.place else ():
                    for book, subject, item, amount in event.postings:
                        self._net[book, subject, item] += sign * amount

    def added_to(self, receipt: Receipt, *, brief: bool) -> Receipt:
        return evolve(
            receipt,
            is_correction=True,
            warnings=tuple(dict.fromkeys((*receipt.warnings, *self._warnings()))),
            restated=tuple(self._entries()),
            differences=() if brief else tuple(self._differences()),
            handovers=tuple(self._handovers()),
        )

    def _entries(self) -> Iterator[Restated]:
        for was, now in self._restated:
            if was and (before := _reading(was)) != (after := _reading(now)):
                yield Restated(now.entry, before, after)

    def _differences(self) -> Iterator[Difference]:
        for book, subject, item in self._figures():
            before, after = (value(it, book, subject, item) for it in (self.before, self.after))
            if before != after:
                what = self._label(book, subject, item)
                yield Difference(self.name(subject), what, before, after)
        for differences in DIFFERENCES:
            yield from differences(self)

    def _warnings(self) -> Iterator[str]:
        for id in {it.dispute for it in self.events if isinstance(it, DisputeRuled)}:
            was, now = (it[DISPUTES].get(id) for it in (self.before, self.after))
            if was and was.ruling and now and not now.ruling:
                yield f"This reopens dispute {self.name(id)}. Its ruling no longer stands: {was.ruling}"
        for warnings in CORRECTION_WARNINGS:
            yield from warnings(self)

    def postings(self) -> list[Posting]:
        """Give what the correction adds to each figure."""
        return [Posting(*key, amount) for key, amount in self._net.items()]

    def endings(
        self, ids: Iterable[Id], result: Callable[[State, Id], str | None]
    ) -> Iterator[str]:
        """Say which of some contests are reopened, ended or changed. One that is not over has the result ""."""
        for id in ids:
            was, now, name = (
                result(self.before, id),
                result(self.after, id),
                name_of(self.after, id),
            )
            if was and now == "":
                yield f"This reopens {name}, which was over. Before: {was}"
            elif now and was == "":
                yield f"This ends {name}. {now}"
            elif was and now and was != now:
                yield f"This changes the result of {name}. Before: {was} Now: {now}"

    def _handovers(self) -> Iterator[Handover]:
        for giver, receiver, item, amount in handovers(it for it in self.postings() if it.amount):
            if any(is_owner(self.knowing(it), it) for it in (giver, receiver)):
                ends = self._holder(giver), self._holder(receiver)
                yield Handover(*ends, self.name(item), figure(GOODS, item, amount))

    def _figures(self) -> list[tuple[str, Id, Id]]:
        figures: dict[tuple[str, Id, Id], None] = {}
        for book, subject, item in (key for key, amount in self._net.items() if amount):
            if book == GOODS and not is_owner(self.knowing(subject), subject):
                continue
            if book == DEBT or book not in TOTALS:
                figures[book, subject, item] = None
            if book in TOTALS:
                figures[book, subject, ""] = None
        return sorted(figures, key=lambda it: (it[0] != GOODS, self.name(it[1]), not it[2]))

    def _label(self, book: str, subject: Id, item: Id) -> str:
        if own := LABELS.get(book):
            return own(self, subject, item)
        return label(self.knowing(item), book, item)

    def knowing(self, id: Id) -> State:
        """Give a state that knows of something, which the correction may have made or unmade."""
        return self.after if id in self.after[SUBJECTS] else self.before

    def name(self, id: Id) -> str:
        return name_of(self.knowing(id), id)

    def _holder(self, id: Id) -> str:
        subject = self.knowing(id)[SUBJECTS].get(id)
        return (
            f"the mine on {subject.name}" if subject and subject.sort == "planet" else self.name(id)
        )


def _reading(statement: EntryStatement) -> str:
    if statement.voided:
        return "void"
    return " ".join((statement.summary, *(f"Flagged: {flag.detail}" for flag in statement.flags)))


# What else a game or a chapter has to say of a correction: in words, and in figures that are no postings.
CORRECTION_WARNINGS = Hook[Callable[[Consequences], Iterable[str]]](
    "commands", "CORRECTION_WARNINGS"
)
DIFFERENCES = Hook[Callable[[Consequences], Iterable[Difference]]]("commands", "DIFFERENCES")
# For a book of a game's own, what to call a subject's figure for an item.
LABELS = HookTable[Callable[[Consequences, Id, Id], str]]("commands", "LABELS")
