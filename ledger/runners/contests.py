"""Contests: players who try one level against each other."""

from attrs import evolve, frozen

from ledger.events import Event, event
from ledger.places import Place
from ledger.postings import Id
from ledger.state import Register, State


@frozen
class Finish:
    """An attempt that solved the level. It has no count of blocks if a moderator struck it out."""

    attempt: Id
    player: Id
    blocks: int | None


@frozen
class Contest:
    id: Id
    level: Id
    players: tuple[Id, ...]
    fewest_blocks: bool
    started: Place
    finishes: tuple[Finish, ...] = ()  # In the order that they came.
    allows_hints: bool = False
    hinted: tuple[Id, ...] = ()  # A player for each hint that was taken.

    def noting(self, finish: Finish) -> "Contest":
        """Add a finish. A verdict on an earlier one leaves it in its place."""
        finishes = {it.attempt: it for it in self.finishes}
        if finish.blocks is not None or finish.attempt in finishes:
            finishes[finish.attempt] = finish
        return evolve(self, finishes=tuple(finishes.values()))

    def winners(self) -> tuple[tuple[Id, ...], int]:
        """Give who has won so far, and with how many blocks."""
        solved = [(it.player, it.blocks) for it in self.finishes if it.blocks is not None]
        rivals = solved if self.fewest_blocks else solved[:1]
        fewest = min((blocks for _, blocks in rivals), default=0)
        return tuple(player for player in self.players if (player, fewest) in rivals), fewest


CONTESTS = Register("contests under way", Contest)
ENDED_CONTESTS = Register("contests ended", Contest)  # A verdict can still change who won one.


@event("contest_started")
class ContestStarted(Event):
    contest: Id
    level: Id
    players: tuple[Id, ...]
    fewest_blocks: bool
    hints: bool = False

    def evolve(self, state: State) -> None:
        state[CONTESTS][self.contest] = Contest(
            self.contest,
            self.level,
            self.players,
            self.fewest_blocks,
            state.place,
            allows_hints=self.hints,
        )


@event("contest_ended")
class ContestEnded(Event):
    contest: Id
    winners: tuple[Id, ...]

    def evolve(self, state: State) -> None:
        state[ENDED_CONTESTS][self.contest] = state[CONTESTS].get(self.contest)
        state[CONTESTS][self.contest] = None
