"""The clerk: looks up names, hands out numbers and rolls dice, each once and for all.

Whatever the clerk settles is stored with the entry. When a correction decides the entry
again, the clerk gives the same answers, so no rule has to think about corrections.
"""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

from attrs import evolve

from commands.engine.dice import NONE_WAITING, Dice, UndoneRolls
from commands.engine.notation import free_name
from ledger.base.errors import Breach, LimitError, NotUnderstoodError
from ledger.base.files import NO_FILES, Files
from ledger.base.services import Searcher
from ledger.base.workers import Task
from ledger.log.entries import Roll, StoredCommand
from ledger.log.events import Event
from ledger.log.places import Place
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, Named, Subject, name_key, named, scope_of
from ledger.state.records import State

T = TypeVar("T")
# Gives the state just before a place in play.
Past = Callable[[Place], State]

KEPT_IDS = "kept ids"  # The one part of a memo that even a retyped fix inherits.


class Clerk:
    """Serves one decision of one entry."""

    def __init__(
        self,
        state: State,
        entry: int,
        dice: Dice,
        *,
        told: StoredCommand | None = None,
        is_typed: bool = True,
        present: State | None = None,
        last_serials: Mapping[str, int] | None = None,
        memo: dict[str, Any] | None = None,
        waiting: UndoneRolls = NONE_WAITING,
        files: Files = NO_FILES,
        search: Searcher = Task.run,
        past: Past | None = None,
        did: Sequence[Event] = (),
    ) -> None:
        self.state = state
        self.entry = entry
        self.recording = told.told_in if told else entry  # In a fix, the fix's own number.
        self.is_typed = is_typed  # The command is being typed now, not decided again.
        self.lookup = Lookup(state, present)
        self.memo: dict[str, Any] = dict(told.memo) if told else {} if memo is None else memo
        self.serials = dict(told.serials) if told else {}
        self.breaches: list[Breach] = []
        self.waiting = waiting
        self.looks_back = False  # It serves a report on a day that was named.
        self.step = ""  # In an entry of several steps, its name keeps one's dice from another's.
        self.did = did  # In a correction, the entry's events until now.
        self.files = files
        self.search = search  # A rule's only way to do long work, which is never under the lock.
        self.past = (
            past  # Only for what is shown as a command is typed, since no correction reaches it.
        )
        self._dice = dice
        self._excused = told.excuses if told else {}
        self._kept = {roll.purpose: roll for roll in told.rolls} if told else {}
        self._used: dict[str, Roll] = {}
        self._last_serials = last_serials or {}
        self._created = 0
        self._entry_memo, self._is_a_step = self.memo, False
        self._keys_used: list[str] = []

    def once(self, key: str, choose: Callable[[], T]) -> T:
        """Make a choice the first time, and repeat it ever after. It must be plain JSON data."""
        if key not in self.memo:
            self.memo[key] = choose()
        chosen: T = self.memo[key]
        return chosen

    def for_step(self, key: str, state: State) -> "Clerk":
        """Give a clerk for one command within another, whose answers are kept apart under a key."""
        clerk = copy(self)
        clerk.state, clerk.lookup, clerk._is_a_step = state, Lookup(state), True
        clerk.memo = self.memo[key] = dict(self.memo.get(key, {}))
        return clerk

    def refuse_when_typed(self, objection: Exception | Breach) -> None:
        """Object to a command as it is typed, but never when a correction decides it again.

        This is for what can only be a slip of the typist's, such as asking for what is so
        already. A correction can bring the same about, and then the entry must still stand.
        """
        if not self.is_typed:
            return
        if isinstance(objection, Exception):
            raise objection
        self.breaches.append(objection)

    def must_have_room(self, taken: int, most: int, what: str, remedy: str) -> None:
        if taken >= most:
            self.refuse_when_typed(
                LimitError(f"There are {taken:,} {what}, which is the most there can be.", remedy)
            )

    def judges_afresh(self, rule: str) -> bool:
        """Say whether the command is being typed, or was recorded in breach of this rule."""
        return self.is_typed or rule in self._excused

    def is_under(self, rule: str) -> bool:
        """Say whether an entry was typed under a rule that earlier releases lacked. No correction carries one back."""
        return self.once(rule, lambda: True) if self.is_typed else rule in self.memo

    def find(self, text: str, *sorts: str, scope: str | None = None) -> Subject:
        """Give what a name meant when it was typed."""
        key = f"{scope or scope_of(sorts[0])}:{text}"
        id = self.once(key, lambda: self.lookup.find(text, sorts, scope).id)
        return self.existing(id, text, *sorts)

    def existing(self, id: Id, text: str, *sorts: str) -> Subject:
        """Give something chosen earlier, which a correction may since have undone."""
        subject = self.state[SUBJECTS].get(id)
        if subject is None or subject.sort not in sorts:
            raise NotUnderstoodError(f"{text} would not exist at that point in play.")
        return subject

    def new_id(self) -> Id:
        """Give the id of the next thing that this entry creates."""
        self._created += 1
        return f"{self.entry}:{self._created}"

    def _kept_id(self, key: str) -> Id:
        """Give an id that stays with its key, should a correction alter what else the entry creates."""
        while key in self._keys_used:
            key += "+"
        self._keys_used.append(key)
        kept = self._entry_memo[KEPT_IDS] = dict(self._entry_memo.get(KEPT_IDS, {}))
        return f"{self.entry}:{kept.setdefault(key, len(kept) + 1)}"

    def name_new(
        self, sort: str, name: str, *, owner: str = "", scope: str | None = None, key: str = ""
    ) -> Named:
        """Name something new. If the name is taken, the error suggests one of its `owner`'s.

        Where what an entry creates depends on the state, each thing needs a `key`. In a step, its name serves.
        """
        scope = scope or scope_of(sort)
        name = free_name(self.state, name, scope, owner=owner)
        key = key or (f"{sort} {name_key(name)}" if self._is_a_step else "")
        return named(self._kept_id(key) if key else self.new_id(), sort, name, scope)

    def number(self, sort: str, letter: str) -> Named:
        """Name something new by its place in the order of recording, such as loan L3."""
        serial = self.serials.setdefault(sort, self._last_serials.get(sort, 0) + 1)
        return named(self.new_id(), sort, f"{letter}{serial}")

    def at_random(self, purpose: str, most: int) -> int:
        """Pick a number that is no roll of play. It holds though others record in the meantime."""
        return self._dice.roll(0, purpose, most)

    def roll(
        self, purpose: str, die: int, told: int | None = None, roller: Id | None = None
    ) -> int:
        """Give the table's roll if it was told, else the one kept for this purpose, else a new one."""
        purpose = purpose if purpose.startswith(self.step) else f"{self.step} {purpose}"
        if told is None:
            roll = evolve(self._untold(purpose, die, roller), die=die, roller=roller, used=True)
        else:
            value = 10 if told == 0 and (die == 10 or not self.is_typed) else told
            if self.is_typed and not 1 <= value <= die:
                raise NotUnderstoodError(
                    f"A D{die} cannot show {told} (the {purpose} roll).",
                    f"Give a roll from 1 to {die}, or leave it out and the ledger will roll.",
                )
            roll = Roll(purpose, die, value, "table", roller)
        if roll.value > die:
            self.breaches.append(_too_big(purpose, die, roll.value))
        self._used[purpose] = roll
        return roll.value

    def draw(self, purpose: str, among: Sequence[Id]) -> Id:
        """Draw one by lot, where an id may stand more than once. Taking out a losing lot never changes the winner."""
        key = f"drawn {self.step} {purpose}"
        seed = self.once(key, lambda: self._dice.roll(self.entry, key, 2**48))
        # Each lot has a number of its own, which no other lot's coming or going alters.
        lots = [(it, n) for it, count in Counter(among).items() for n in range(count)]
        return min(lots, key=lambda lot: random.Random(f"{seed} {lot}").random())[0]

    def pass_roll_on(self, purpose: str, to: str) -> None:
        """Keep a roll under another purpose, which a correction has put in the place of its own."""
        self._kept[to] = evolve(self._kept.pop(purpose), purpose=to)

    def _untold(self, purpose: str, die: int, roller: Id | None) -> Roll:
        kept, undone = self._kept.get(purpose), self.waiting.first(roller, purpose, die)
        if kept and not (self.waiting.reroll and kept.source == "ledger"):
            return kept
        if undone and not self.waiting.reroll:
            return evolve(undone.roll, reused=undone.entry, rerolled=False)
        value = self._dice.roll(self.entry, purpose, die)
        return Roll(purpose, die, value, "ledger", rerolled=bool(kept or undone))

    def rolls(self) -> tuple[Roll, ...]:
        """Give the rolls to store. Unused ones are kept, in case they are needed again."""
        spare = (
            evolve(roll, used=False) for key, roll in self._kept.items() if key not in self._used
        )
        return (*self._used.values(), *spare)


def _too_big(purpose: str, die: int, value: int) -> Breach:
    return Breach(
        "roll-too-big",
        f"The {purpose} roll was {value}, but its die is now a D{die}.",
        "Corrections, a roll always counts as shown.",
        "Fix that entry with a new roll",
    )
