"""The points budget, and the limits on armies that the rulebook suggests."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from commands.command import Command
from commands.legoverse.goes import group_of
from commands.numbers import within
from ledger.errors import Breach
from ledger.forms import form, option
from ledger.legoverse.armies import Unit
from ledger.legoverse.battles import Limits
from ledger.legoverse.catalogue import SKILL
from ledger.limits import MAX_AMOUNT
from ledger.postings import Id
from ledger.wording import counted, listed

_FIVE = 5


@form("", example="")
class Limited(Command):
    """The limits that a battle may have. Each is off unless given."""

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
    for rule, cause, agreed in (
        *_costs(limits, called(army), units, called),
        *_kit(limits, called(army), units, called),
    ):
        yield Breach(
            rule, cause, f"Army limits, {agreed}.", "Trim the army or leave units --without"
        )


Excess = tuple[str, str, str]  # The rule's id, the cause, and the limit in words.


def _costs(
    limits: Limits, army: str, units: Sequence[Unit], called: Callable[[Id], str]
) -> Iterator[Excess]:
    men = [it for it in units if it.is_man]
    if (most := limits.budget) is not None and (cost := sum(it.cost for it in units)) > most:
        cause = f"{army} cost {cost} points, {cost - most} too many."
        yield "over-budget", cause, f"a budget of {most} points a side"
    if (most := limits.points_per_man) is not None and (
        dear := [f"{called(it.id)} costs {it.cost}" for it in men if it.cost > most]
    ):
        yield "points-per-man", f"In {army}, {listed(dear)}.", f"at most {most} points a man"
    if (most := limits.points_per_five) is not None:
        cost, allowed = sum(it.cost for it in men), most * max(len(men), _FIVE) // _FIVE
        if cost > allowed:
            cause = f"{army} spend {cost} points on {counted(len(men), 'man', 'men')}, and may spend {allowed}."
            yield "points-per-five", cause, f"at most {most} points for five men"


def _kit(
    limits: Limits, army: str, units: Sequence[Unit], called: Callable[[Id], str]
) -> Iterator[Excess]:
    men = [it for it in units if it.is_man]
    if (most := limits.heavy_per_squad) is not None:
        names = {group_of(it): f"the squad {it.squad}" if it.squad else called(it.id) for it in men}
        heavy = Counter(group_of(man) for man in men for it in man.kit if it.is_heavy)
        for group, count in heavy.items():
            if count > most:
                cause = f"In {army}, {names[group]} has {counted(count, 'heavy weapon')}."
                yield "heavy-per-squad", cause, f"at most {counted(most, 'heavy weapon')} a squad"
    artifacts = [it.name for unit in units for it in unit.kit if it.artifact]
    if (most := limits.artifacts_per_side) is not None and len(artifacts) > most:
        cause = f"{army} have {counted(len(artifacts), 'artifact')}: {listed(artifacts)}."
        yield "artifacts-per-side", cause, f"at most {counted(most, 'artifact')} a side"
    skilled = [called(it.id) for it in men if it.carried(SKILL)]
    if limits.one_skilled_in_five and len(skilled) > max(len(men) // _FIVE, 1):
        cause = f"{len(skilled)} of the {len(men)} men of {army} have skills: {listed(skilled)}."
        yield "one-skilled-in-five", cause, "only one man in five has skills"
