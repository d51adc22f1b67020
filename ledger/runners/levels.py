"""Levels. Each is stored whole, so that no file or upgrade can change a past attempt."""

from attrs import frozen

from ledger.events import Event, event
from ledger.postings import Id
from ledger.runners.blocks import Block
from ledger.state import Register, State

START, END, PERMANENT, FREE = "S", "E", "#", "."
GRAVITY_BLOCKS = {"^": "up", "v": "down", "<": "left", ">": "right"}


@frozen
class Level:
    grid: tuple[str, ...]
    blocks: tuple[Block, ...]
    maker: str | None = None
    made_by: Id | None = None  # The maker, if they are a player.
    starter: bool = False


LEVELS = Register("levels", Level)
RETIRED_LEVELS = Register("retired levels", bool)


@event("level_added")
class LevelAdded(Event):
    level: Id
    design: Level

    def evolve(self, state: State) -> None:
        state[LEVELS][self.level] = self.design


@event("level_retired")
class LevelRetired(Event):
    """It is no longer offered for play. Its attempts and rankings stay."""

    level: Id

    def evolve(self, state: State) -> None:
        state[RETIRED_LEVELS][self.level] = True


@event("level_returned")
class LevelReturned(Event):
    level: Id

    def evolve(self, state: State) -> None:
        state[RETIRED_LEVELS][self.level] = None
