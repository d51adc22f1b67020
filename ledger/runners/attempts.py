"""Attempts at a level, and contests. Events name cells by their addresses, and say where each move led."""

from collections.abc import Collection

from attrs import evolve, frozen

from ledger.log.events import Event, event
from ledger.log.places import Place
from ledger.log.postings import Id
from ledger.state.records import Register, State

PLAYING, SOLVED, FAILED = "playing", "solved", "failed"
# How an attempt can end.
REACHED_END = "reached the end"
FELL_OUT = "fell out"
ENDLESS_FALL = "endless fall"
GAVE_UP = "gave up"
CONTEST_ENDED = "contest ended"
VERDICT = "verdict"
_LATEST_AT = Register("latest attempt at", str)
_ON_THE_BOARD = Register("level on the board", str)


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


@frozen
class Attempt:
    id: Id
    player: Id
    level: Id
    fewest_blocks: bool
    contest: Id | None
    cell: str
    gravity: str
    placed: tuple[str, ...] = ()  # The cells that puzzle blocks fill.
    used: tuple[str, ...] = ()  # The names of those blocks.
    blocks: int = 0  # How many count. A moderator may say otherwise than `used`.
    status: str = PLAYING
    ending: str | None = None
    steps: int = 0
    hints: int = 0

    @property
    def is_untouched(self) -> bool:
        return self.status == PLAYING and not self.steps and not self.used


# Only a player's latest attempt at each level is kept.
ATTEMPTS = Register("attempts", Attempt)


def latest_attempt(state: State, player: Id, level: Id) -> Attempt | None:
    return state[ATTEMPTS].get(state[_LATEST_AT.of(level)].get(player) or "")


def current_attempt(state: State, player: Id) -> Attempt | None:
    """Give the attempt that a player's moves belong to, which may be over."""
    level = state[_ON_THE_BOARD].get(player)
    return latest_attempt(state, player, level) if level else None


def rivals_among(state: State, attempt: Attempt | None, players: Collection[Id]) -> list[Id]:
    """Give those of some players from whom an attempt is secret, while its contest lasts."""
    contest = state[CONTESTS].get(attempt.contest or "") if attempt else None
    return (
        [it for it in contest.players if it in players and it != attempt.player]
        if attempt and contest
        else []
    )


@event("attempt_started")
class AttemptStarted(Event):
    """`path` runs from the start to where the character comes to rest."""

    attempt: Id
    player: Id
    level: Id
    fewest_blocks: bool
    contest: Id | None
    path: tuple[str, ...]
    gravity: str
    refereed: bool  # If not, it was played on paper and only its verdict is known.
    in_place_of: Id | None = None  # An attempt with no move in it, which no longer counts as one.

    def evolve(self, state: State) -> None:
        if before := latest_attempt(state, self.player, self.level):
            state[ATTEMPTS][before.id] = None
        state[ATTEMPTS][self.attempt] = Attempt(
            self.attempt,
            self.player,
            self.level,
            self.fewest_blocks,
            self.contest,
            self.path[-1],
            self.gravity,
        )
        state[_LATEST_AT.of(self.level)][self.player] = self.attempt
        if self.refereed:
            state[_ON_THE_BOARD][self.player] = self.level


@event("step_taken")
class StepTaken(Event):
    """`path` runs from where the character stood to where it comes to rest, or leaves the grid."""

    attempt: Id
    direction: str
    path: tuple[str, ...]
    gravity: str

    def evolve(self, state: State) -> None:
        state[ATTEMPTS].amend(
            self.attempt,
            lambda it: evolve(it, cell=self.path[-1], gravity=self.gravity, steps=it.steps + 1),
        )


@event("block_placed")
class BlockPlaced(Event):
    attempt: Id
    block: str
    corner: str
    turn: int
    cells: tuple[str, ...]

    def evolve(self, state: State) -> None:
        state[ATTEMPTS].amend(
            self.attempt,
            lambda it: evolve(
                it, placed=it.placed + self.cells, used=(*it.used, self.block), blocks=it.blocks + 1
            ),
        )


@event("hint_given")
class HintGiven(Event):
    attempt: Id
    move: str | None  # None if no move can lead to the end.

    def evolve(self, state: State) -> None:
        state[ATTEMPTS].amend(self.attempt, lambda it: evolve(it, hints=it.hints + 1))
        if (attempt := state[ATTEMPTS].get(self.attempt)) and attempt.contest:
            state[CONTESTS].amend(
                attempt.contest, lambda it: evolve(it, hinted=(*it.hinted, attempt.player))
            )


@event("attempt_ended")
class AttemptEnded(Event):
    """A verdict may end an attempt a second time, and then it is the one that counts."""

    attempt: Id
    status: str
    ending: str
    blocks: int

    def evolve(self, state: State) -> None:
        if it := state[ATTEMPTS].get(self.attempt):
            state[ATTEMPTS][it.id] = evolve(
                it, status=self.status, ending=self.ending, blocks=self.blocks
            )
            finish = Finish(it.id, it.player, self.blocks if self.status == SOLVED else None)
            for contests in (CONTESTS, ENDED_CONTESTS):
                state[contests].amend(it.contest or "", lambda contest: contest.noting(finish))
