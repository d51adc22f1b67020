"""How an army stands after a change: its total, its limits, and its units with the alike together."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from commands.legoverse.costs import doubts
from commands.legoverse.limits import excesses, limits_in_words
from commands.legoverse.notation import split_number
from ledger.legoverse.armies import Unit, roster
from ledger.legoverse.battles import Limits
from ledger.legoverse.limits import limits_of
from ledger.names import name_of
from ledger.postings import Id
from ledger.state import State
from ledger.wording import counted


class Alike(NamedTuple):
    """Units that differ only in their numbers, such as Guard 1 to 10."""

    name: str
    units: list[Unit]
    names: list[str]

    @property
    def each(self) -> Unit:
        return self.units[0]


def alike(state: State, units: Iterable[Unit]) -> Iterator[Alike]:
    def likeness(numbered: tuple[int, Unit]) -> object:
        row, unit = numbered
        stem, number = split_number(name_of(state, unit.id))
        return stem, (1 if number is None else number) - row, evolve(unit, id="")

    for _, numbered in groupby(enumerate(units), likeness):
        run = [unit for _, unit in numbered]
        names = [name_of(state, it.id) for it in run]
        last = names[-1] if split_number(names[0])[1] is None else names[-1].split()[-1]
        yield Alike(f"{names[0]} to {last}" if run[1:] else names[0], run, names)


def total(state: State, army: Id) -> str:
    """Write `5 units, 48 points`, or against a budget `5 units, 48 of 100 points`."""
    units, budget = roster(state, army), limits_of(state, army).budget
    cost = sum(it.cost for it in units)
    points = counted(cost, "point") if budget is None else f"{cost} of {counted(budget, 'point')}"
    return f"{counted(len(units), 'unit')}, {points}"


def over_limits(state: State, army: Id, *, but: str = "") -> list[str]:
    found = excesses(
        limits_of(state, army), army, roster(state, army), lambda id: name_of(state, id)
    )
    return [f"Over a limit ({limit}): {cause}" for rule, cause, limit in found if rule != but]


def against_limits(state: State, army: Id) -> list[str]:
    """Give an army's limits, if it has any, and then each that it breaks."""
    limits = limits_of(state, army)
    if limits == Limits():
        return []
    return [f"Limits: {limits_in_words(limits)}.", *over_limits(state, army)]


def doubts_of(state: State, units: Iterable[Unit], *, is_named: bool = True) -> list[str]:
    return [
        f"{it.name}: {doubt}" if is_named else doubt
        for it in alike(state, units)
        for doubt in doubts(it.each)
    ]


def army_total(army: Id) -> Callable[[State], list[str]]:
    """Give the details of a reply that changes what an army costs."""
    return lambda after: [
        f"  Now {name_of(after, army)}: {total(after, army)}.",
        *limits_broken(army)(after),
    ]


def limits_broken(army: Id) -> Callable[[State], list[str]]:
    return lambda after: [f"  {it}" for it in over_limits(after, army)]
