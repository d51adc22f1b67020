"""What a correction changes: figures, ranks, and who must hand whom what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from commands.receipts import TOTALS, Difference, Handover, Restated, is_owner, label, value
from commands.universe.losses import corrected_losses
from ledger.disputes import DISPUTES, DisputeRuled
from ledger.entries import Statement
from ledger.events import Event
from ledger.legoverse.armies import UNITS, UnitChanged, UnitDismissed, UnitEnlisted, army_cost
from ledger.legoverse.battles import POINTS_LEFT
from ledger.legoverse.veterans import VeteranFell
from ledger.names import SUBJECTS, name_of
from ledger.postings import DEBT, GOODS, Id, Posting, figure, hundredths
from ledger.state import State
from ledger.universe.scoring import standings

Pair = tuple[Statement | None, Statement]


class Consequences:
    """Compares the present before a correction with the present after it."""

    def __init__(self, before: State, after: State, restated: Sequence[Pair]) -> None:
        self._before, self._after, self._restated = before, after, restated
        self._net: Counter[tuple[str, Id, Id]] = Counter()
        for pair in restated:
            for sign, statement in zip((-1, 1), pair, strict=True):
                for event in statement.events if statement and statement.place else ():
                    for book, subject, item, amount in event.postings:
                        self._net[book, subject, item] += sign * amount

    def entries(self) -> Iterator[Restated]:
        for was, now in self._restated:
            if was and (before := _reading(was)) != (after := _reading(now)):
                yield Restated(now.entry, before, after)

    def differences(self) -> Iterator[Difference]:
        for book, subject, item in self._figures():
            before, after = (value(it, book, subject, item) for it in (self._before, self._after))
            if before != after:
                what = self._label(book, subject, item)
                yield Difference(self._name(subject), what, before, after)
        yield from self._army_costs()
        yield from self._scores()

    def endings(self) -> Iterator[str]:
        touched = [it for pair in self._restated for it in pair if it]
        for id in {
            it.dispute for each in touched for it in each.events if isinstance(it, DisputeRuled)
        }:
            was, now = (it[DISPUTES].get(id) for it in (self._before, self._after))
            if was and was.ruling and now and not now.ruling:
                yield f"This reopens dispute {self._name(id)}. Its ruling no longer stands: {was.ruling}"
        if any(event.stored_name.endswith("_ended") for it in touched for event in it.events):
            from commands.endings import (
                changed_endings,  # Most corrections need not load three games.
            )

            yield from changed_endings(self._before, self._after, touched)

    def losses(self) -> Iterator[str]:
        net = [Posting(*key, amount) for key, amount in self._net.items()]
        return corrected_losses(self._before, self._after, net)

    def handovers(self) -> Iterator[Handover]:
        by_item: dict[Id, dict[Id, int]] = {}
        for (book, subject, item), amount in self._net.items():
            if book == GOODS and amount:
                by_item.setdefault(item, {})[subject] = amount
        for item, net in by_item.items():
            for giver, receiver, amount in _pair_off(net):
                if is_owner(self._knowing(giver), giver) or is_owner(
                    self._knowing(receiver), receiver
                ):
                    ends = self._holder(giver), self._holder(receiver)
                    yield Handover(*ends, self._name(item), figure(GOODS, item, amount))

    def _figures(self) -> list[tuple[str, Id, Id]]:
        figures: dict[tuple[str, Id, Id], None] = {}
        for book, subject, item in (key for key, amount in self._net.items() if amount):
            if book == GOODS and not is_owner(self._knowing(subject), subject):
                continue
            if book == DEBT or book not in TOTALS:
                figures[book, subject, item] = None
            if book in TOTALS:
                figures[book, subject, ""] = None
        return sorted(figures, key=lambda it: (it[0] != GOODS, self._name(it[1]), not it[2]))

    def _army_costs(self) -> Iterator[Difference]:
        """An army's cost is no posting, and a copy's may change with no change in its summary."""
        events = (event for pair in self._restated for it in pair if it for event in it.events)
        for army in dict.fromkeys(filter(None, map(_army_changed_by, events))):
            was, now = (Decimal(army_cost(it, army)) for it in (self._before, self._after))
            if was != now:
                yield Difference(self._name(army), "army points", was, now)

    def _scores(self) -> Iterator[Difference]:
        before, after = (_scoreboard(state) for state in (self._before, self._after))
        for player, what in {**after, **before}:
            if (was := before.get((player, what))) != (now := after.get((player, what))):
                yield Difference(self._name(player), what, was, now)

    def _label(self, book: str, subject: Id, item: Id) -> str:
        state = self._knowing(item)
        if book != POINTS_LEFT:
            return label(state, book, item)
        unit = self._knowing(subject)[UNITS].get(subject)
        return f"{'hit' if unit and unit.is_man else 'structure'} points at {name_of(state, item)}"

    def _knowing(self, id: Id) -> State:
        """Give a state that knows of something, which the correction may have made or unmade."""
        return self._after if id in self._after[SUBJECTS] else self._before

    def _name(self, id: Id) -> str:
        return name_of(self._knowing(id), id)

    def _holder(self, id: Id) -> str:
        subject = self._knowing(id)[SUBJECTS].get(id)
        return (
            f"the mine on {subject.name}"
            if subject and subject.sort == "planet"
            else self._name(id)
        )


def _reading(statement: Statement) -> str:
    if statement.voided:
        return "void"
    return " ".join((statement.summary, *(f"Flagged: {flag.detail}" for flag in statement.flags)))


def _army_changed_by(event: Event) -> Id | None:
    if isinstance(event, UnitEnlisted | UnitChanged):
        return event.unit.army
    return event.army if isinstance(event, UnitDismissed | VeteranFell) else None


def _scoreboard(state: State) -> dict[tuple[Id, str], Decimal]:
    board = {}
    for it in standings(state):
        if it.score is not None and it.rank is not None:
            board[it.player, "score"] = hundredths(it.rounded_score)
            board[it.player, "rank"] = Decimal(it.rank)
    return board


def _pair_off(net: dict[Id, int]) -> Iterator[tuple[Id, Id, int]]:
    """Match those who have too much with those who have too little, largest first."""
    while any(net.values()):
        giver, receiver = min(net, key=net.__getitem__), max(net, key=net.__getitem__)
        amount = min(-net[giver], net[receiver])
        net[giver] += amount
        net[receiver] -= amount
        yield giver, receiver, amount
