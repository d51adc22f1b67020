"""The die of an attack, which stays with its man, or with its weapon on a vehicle that has several."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from commands.clerk import Clerk
from commands.legoverse.catalogue import D10
from commands.legoverse.field import rolling_as
from ledger.legoverse.armies import Unit
from ledger.legoverse.catalogue import WEAPON, Listing

_TO_HIT = re.compile(r"(?:^| )(to-hit(?: \d+)?(?: with .+)?)$")


class Armed(NamedTuple):
    """One attack: who makes it, and with what."""

    unit: Unit
    weapon: Listing
    nth: int = 1  # A vehicle may make several,
    copy: int = 1  # and several with weapons of one kind.

    @property
    def key(self) -> str:
        return f"{self.unit.id}#{self.nth}"

    @property
    def seat(self) -> str:
        """Say whose a typed roll is."""
        return f"{self.unit.id}#{self.weapon.key}#{self.copy}" if self.names_weapon else self.key

    @property
    def names_weapon(self) -> bool:
        return not self.unit.is_man and len({it.key for it in self.unit.carried(WEAPON)}) > 1

    @property
    def by_weapon(self) -> str:
        return f"{_numbered(self.copy)} with {self.weapon.name}"

    @property
    def by_order(self) -> str:
        return _numbered(self.nth)


def attacks_with(unit: Unit, weapons: Sequence[Listing]) -> list[Armed]:
    keys = [it.key for it in weapons]
    return [Armed(unit, it, n, keys[:n].count(it.key)) for n, it in enumerate(weapons, 1)]


def roll_in_volley(
    clerk: Clerk, armed: Armed, line: Sequence[Armed], name: str, told: int | None
) -> int:
    usual, kept = f"{rolling_as(clerk, armed.unit.id, name)} {_purpose(armed)}", _kept(clerk, armed)
    taken = {_own(kept, it) for it in line if it.unit.id == armed.unit.id}
    spare = [it for it in kept if it not in taken and _names_a_weapon(it)]
    return _roll(clerk, armed, usual, _own(kept, armed) or next(iter(spare), None), told)


def roll_alone(clerk: Clerk, armed: Armed, told: int | None) -> int:
    """Roll for a single attack, which keeps its die though a fix names another weapon or attacker."""
    kept = _kept(clerk, armed)
    spare = [*kept, *(it.purpose for it in clerk.rolls() if _TO_HIT.match(it.purpose))]
    usual = armed.by_weapon if armed.names_weapon else _numbered(1)
    return _roll(clerk, armed, usual, _own(kept, armed) or next(iter(spare), None), told)


def _roll(clerk: Clerk, armed: Armed, usual: str, kept: str | None, told: int | None) -> int:
    """A die that passes to another weapon takes that one's name. An older entry's names none."""
    is_passed_on = kept and _kind(kept) != _kind(usual)
    if kept and is_passed_on and (_names_a_weapon(kept) or (armed.names_weapon and clerk.is_typed)):
        clerk.pass_roll_on(kept, usual)
        kept = usual
    return clerk.roll(kept or usual, D10, told, armed.unit.id)


def _kept(clerk: Clerk, armed: Armed) -> list[str]:
    """Give the labels of the unit's dice that the entry has already, as it has in a correction."""
    return [it.purpose for it in clerk.rolls() if it.roller == armed.unit.id and _kind(it.purpose)]


def _own(kept: Sequence[str], armed: Armed) -> str | None:
    kinds = (armed.by_weapon, armed.by_order)
    return next((it for kind in kinds for it in kept if _kind(it) == kind), None)


def _purpose(armed: Armed) -> str:
    return armed.by_weapon if armed.names_weapon else armed.by_order


def _kind(label: str) -> str:
    """Give a label without its roller's name, or nothing if it is not for a roll to hit."""
    return found[1] if (found := _TO_HIT.search(label)) else ""


def _names_a_weapon(label: str) -> bool:
    return " with " in _kind(label)


def _numbered(nth: int) -> str:
    return "to-hit" if nth == 1 else f"to-hit {nth}"
