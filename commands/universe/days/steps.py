"""What other chapters do as a day opens, and as it is settled.

A step is decided like a command, on the state that the steps before it have left. They go in
the order of their keys, such as "50 loans".
"""

from collections.abc import Callable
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
    steps: HookTable[DayStep], draft: Draft, clerk: Clerk, summary: Callable[[list[str]], str]
) -> Decision:
    """Give one decision for what is in a draft, and the steps that follow it."""
    taken = [Decision("", [])]
    for key in sorted(steps):
        draft.add(*taken[-1].events)  # Those of the last step need never be tried.
        clerk.step = key.partition(" ")[2]
        taken.append(steps[key](draft.state, clerk))
    return Decision(
        summary([it.summary for it in taken if it.summary]),
        [*draft.events, *taken[-1].events],
        [breach for it in taken for breach in it.breaches],
        (warning for it in taken for warning in it.warnings),
        lambda after: (part for it in taken if it.details for part in it.details(after)),
    )


def as_found_by(key: str, state: State) -> State:
    """Take a settlement as far as one of its steps, and give what that would find."""
    draft, clerk = Draft(state), Clerk(state, 0, Dice(), is_typed=False)
    for earlier in sorted(it for it in SETTLEMENT if it < key):
        draft.add(*SETTLEMENT[earlier](draft.state, clerk).events)
    return draft.state
