"""The ledger's own dice. Undoing is no free reroll: undone rolls wait to be used again, until the next day opens."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ledger.base.wording import entries, listed
from ledger.general.days import DayOpened, today
from ledger.log.entries import EntryStatement, Roll, UndoneRoll
from ledger.log.postings import Id
from ledger.state.records import State

_MOST_BETWEEN_DAYS = 100


class Dice:
    """Unpredictable dice that repeat themselves only within one request.

    So a preview and the entry that follows it agree, while a dry run foretells nothing.
    """

    def __init__(self, source: random.Random | None = None) -> None:
        self._source = source or random.SystemRandom()
        self._rolled: dict[tuple[int, str, int], int] = {}

    def roll(self, entry: int, purpose: str, die: int) -> int:
        key = (entry, purpose, die)
        if key not in self._rolled:
            self._rolled[key] = self._source.randint(1, die)
        return self._rolled[key]


class UndoneRolls(NamedTuple):
    """The undone rolls that a command may meet, and whether the gamemaster sets them aside."""

    rolls: Sequence[UndoneRoll] = ()
    reroll: bool = False

    def first(self, roller: Id | None, purpose: str, die: int) -> UndoneRoll | None:
        theirs = (it for it in self.rolls if (it.roll.roller, it.roll.die) == (roller, die))
        return next((it for it in theirs if _is_same_purpose(it.roll.purpose, purpose)), None)

    def at(self, then: State) -> "UndoneRolls":
        """They wait only for play on their own day, however late that is recorded."""
        return self._replace(rolls=[it for it in self.rolls if it.day == today(then).number])


NONE_WAITING = UndoneRolls()


def undone_after(
    undone: Sequence[UndoneRoll], statements: Sequence[EntryStatement], entry: int, *, is_open: bool
) -> tuple[UndoneRoll, ...]:
    """Give the rolls that wait once an entry with these statements is made."""
    waiting = list(undone)
    for statement in statements:
        rolls = [it for it in statement.command.rolls if it.used and it.source == "ledger"]
        waiting = [it for it in waiting if it.entry != statement.entry]
        if statement.voided:
            waiting += [UndoneRoll(statement.entry, statement.day, it) for it in rolls]
        elif statement.entry == entry and any(isinstance(it, DayOpened) for it in statement.events):
            waiting = [it for it in waiting if it.day >= statement.day]
        elif statement.command.told_in == entry:
            for roll in rolls:
                met = UndoneRolls(waiting).first(*_kind(roll))
                if met and (roll.rerolled or roll.reused == met.entry):
                    waiting.remove(met)
    # Each entry carries them all, and a campaign of battles may never open a day to clear them.
    return tuple(
        sorted(waiting if is_open else waiting[-_MOST_BETWEEN_DAYS:], key=lambda it: it.entry)
    )


def remarks(rolls: Sequence[Roll], waiting: UndoneRolls) -> list[str]:
    """Tell whoever typed a command what became of the undone rolls."""
    used = [it for it in rolls if it.used]
    if waiting.reroll:
        idle = "--reroll changed nothing, as there was no earlier roll to set aside."
        return [] if any(it.rerolled for it in used) else [idle]
    met = [it for it in used if any(it.reused == each.entry for each in waiting.rolls)]
    shown = listed(f"{it.value} for {it.purpose}" for it in met)
    undone = entries(dict.fromkeys(it.reused or 0 for it in met))
    again = (
        f"Undoing is no free reroll, so this has the {shown} of {undone}. --reroll rolls afresh."
    )
    return [again] if met else []


def _is_same_purpose(one: str, other: str) -> bool:
    """An entry with many rollers puts a name first, so `Ann to-hit` in a volley is her `to-hit`."""
    return f" {one}".endswith(f" {other}") or f" {other}".endswith(f" {one}")


def _kind(roll: Roll) -> tuple[Id | None, str, int]:
    return roll.roller, roll.purpose, roll.die
