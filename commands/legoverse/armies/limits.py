"""The points budget and the rulebook's suggested limits, and how an army stands against them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from commands.engine.command import Command
from commands.engine.notation import within
from commands.legoverse.armies.costs import doubts, split_number
from commands.legoverse.goes import group_of
from ledger.base.errors import Breach
from ledger.base.forms import form, option
from ledger.base.limits import MAX_AMOUNT
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import SKILL, Unit, roster
from ledger.legoverse.battles import Limits, limits_of
from ledger.log.postings import Id
from ledger.state.names import name_of
from ledger.state.records import State

_FIVE = 5
Excess = tuple[str, str, str]  # The rule's id, the cause, and the limit in words.


@form("", example="")
class Limited(Command):
    """The limits that a battle or an army may have. Each is off unless given."""

    budget: int | None = option(
        "The most that an army may cost.", default=None, kw_only=True, metavar="N"
    )
    points_per_man: int | None = option(
        "The most that a man may cost. The rulebook suggests 10.",
        default=None,
        kw_only=True,
        metavar="N",
    )
    points_per_five: int | None = option(
        "The most that men may cost for each five. It suggests 75.",
        default=None,
        kw_only=True,
        metavar="N",
    )
    heavy_per_squad: int | None = option(
        "The most heavy weapons in a squad. It suggests 1.", default=None, kw_only=True, metavar="N"
    )
    artifacts_per_side: int | None = option(
        "The most artifacts in an army. It suggests 1.", default=None, kw_only=True, metavar="N"
    )
    one_skilled_in_five: bool = option(
        "Only one man in five may have skills.", default=False, kw_only=True
    )

    def limits(self) -> Limits:
        def read(most: int | None, flag: str) -> int | None:
            return None if most is None else within(most, 0, MAX_AMOUNT, flag)

        return Limits(
            read(self.budget, "--budget"),
            read(self.points_per_man, "--points-per-man"),
            read(self.points_per_five, "--points-per-five"),
            read(self.heavy_per_squad, "--heavy-per-squad"),
            read(self.artifacts_per_side, "--artifacts-per-side"),
            self.one_skilled_in_five,
        )


def must_fit(
    limits: Limits, army: Id, units: Sequence[Unit], called: Callable[[Id], str]
) -> Iterator[Breach]:
    for rule, cause, agreed in excesses(limits, army, units, called):
        remedy, how = (
            "Trim the army, or change the limit",
            "Units may also stay at home, with --without",
        )
        yield Breach(rule, cause, f"Army limits, {agreed}.", remedy, how=how)


def excesses(
    limits: Limits, army: Id, units: Sequence[Unit], called: Callable[[Id], str]
) -> Iterator[Excess]:
    words = _worded(limits)
    for check in (_costs, _kit):
        for rule, cause in check(limits, called(army), units, called):
            yield rule, cause, words[rule]


def limits_in_words(limits: Limits) -> str:
    return "; ".join(_worded(limits).values()) or "none"


def _worded(limits: Limits) -> dict[str, str]:
    """Give each limit that is on, by the id of its rule."""
    figures = (
        ("over-budget", limits.budget, "a budget of {} a side", "point"),
        ("points-per-man", limits.points_per_man, "at most {} a man", "point"),
        ("points-per-five", limits.points_per_five, "at most {} for five men", "point"),
        ("heavy-per-squad", limits.heavy_per_squad, "at most {} a squad", "heavy weapon"),
        ("artifacts-per-side", limits.artifacts_per_side, "at most {} a side", "artifact"),
    )
    words = {
        rule: text.format(counted(most, unit))
        for rule, most, text, unit in figures
        if most is not None
    }
    if limits.one_skilled_in_five:
        words["one-skilled-in-five"] = "only one man in five has skills"
    return words


def _costs(
    limits: Limits, army: str, units: Sequence[Unit], called: Callable[[Id], str]
) -> Iterator[tuple[str, str]]:
    men = [it for it in units if it.is_man]
    if (most := limits.budget) is not None and (cost := sum(it.cost for it in units)) > most:
        cause = f"{army} cost {cost} points, {cost - most} too many."
        yield "over-budget", cause
    if (most := limits.points_per_man) is not None and (
        dear := [f"{called(it.id)} costs {it.cost}" for it in men if it.cost > most]
    ):
        yield "points-per-man", f"In {army}, {listed(dear)}."
    if (most := limits.points_per_five) is not None:
        cost, allowed = sum(it.cost for it in men), most * max(len(men), _FIVE) // _FIVE
        if cost > allowed:
            cause = f"{army} spend {cost} points on {counted(len(men), 'man', 'men')}, and may spend {allowed}."
            yield "points-per-five", cause


def _kit(
    limits: Limits, army: str, units: Sequence[Unit], called: Callable[[Id], str]
) -> Iterator[tuple[str, str]]:
    men = [it for it in units if it.is_man]
    if (most := limits.heavy_per_squad) is not None:
        names = {group_of(it): f"the squad {it.squad}" if it.squad else called(it.id) for it in men}
        heavy = Counter(group_of(man) for man in men for it in man.kit if it.is_heavy)
        for group, count in heavy.items():
            if count > most:
                cause = f"In {army}, {names[group]} has {counted(count, 'heavy weapon')}."
                yield "heavy-per-squad", cause
    artifacts = [it.name for unit in units for it in unit.kit if it.artifact]
    if (most := limits.artifacts_per_side) is not None and len(artifacts) > most:
        cause = f"{army} have {counted(len(artifacts), 'artifact')}: {listed(artifacts)}."
        yield "artifacts-per-side", cause
    skilled = [called(it.id) for it in men if it.carried(SKILL)]
    if limits.one_skilled_in_five and len(skilled) > max(len(men) // _FIVE, 1):
        cause = f"{len(skilled)} of the {len(men)} men of {army} have skills: {listed(skilled)}."
        yield "one-skilled-in-five", cause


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
