"""What other chapters do as a day opens, and as it is settled.

A step is decided like a command, on the state that the steps before it have left. They go in
the order of their keys, such as "50 loans".
"""

from collections.abc import Callable, Mapping
from typing import Self

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft
from commands.engine.dice import Dice
from ledger.base.manifests import HookTable
from ledger.state.records import State

DayStep = Callable[[State, Clerk], Decision]
# These are also taken when someone arrives late. A summary is a sentence, or empty.
OPENING = HookTable[DayStep]("commands", "OPENING")
# A summary follows "Day 3 is settled, with", or is empty.
SETTLEMENT = HookTable[DayStep]("commands", "SETTLEMENT")


class Handing(str):
    """A payment, worded as something to do. Where other steps move money too, only its `account` is told."""

    account: str

    @classmethod
    def of(cls, giver: str, receiver: str, what: str) -> Self:
        handing = cls(f"{giver} hands {receiver} {what}")
        handing.account = f"{giver} pays {receiver} {what}"
        return handing


def take_steps(
    steps: Mapping[str, DayStep], draft: Draft, clerk: Clerk, summary: Callable[[list[str]], str]
) -> Decision:
    """Add the steps to a draft, and give one decision for all that is then in it."""
    taken = []
    for key in sorted(steps):
        clerk.step = key.partition(" ")[2]
        taken.append(steps[key](draft.state, clerk))
        draft.add(*taken[-1].events)
    return Decision(
        summary([it.summary for it in taken if it.summary]),
        draft.events,
        [breach for it in taken for breach in it.breaches],
        (warning for it in taken for warning in it.warnings),
        lambda after: (part for it in taken if it.details for part in it.details(after)),
    )


def steps_before(key: str, draft: Draft) -> None:
    """Take a settlement as far as one of its steps, to see what that would find."""
    earlier = {it: SETTLEMENT[it] for it in SETTLEMENT if it < key}
    take_steps(earlier, draft, Clerk(draft.state, 0, Dice(), is_typed=False), lambda _: "")
