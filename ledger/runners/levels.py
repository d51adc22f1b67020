"""Levels. Each is stored whole, so that no file or upgrade can change a past attempt."""

from functools import cache
from pathlib import Path

from attrs import frozen

from ledger.base.installation import FIXTURES
from ledger.log.events import Event, event
from ledger.log.postings import Id
from ledger.runners.boards import Block
from ledger.state.records import Register, State

START, END, PERMANENT, FREE = "S", "E", "#", "."
GRAVITY_BLOCKS = {"^": "up", "v": "down", "<": "left", ">": "right"}
RETIRED_LEVELS = Register("retired levels", bool)


@frozen
class Level:
    grid: tuple[str, ...]
    blocks: tuple[Block, ...]
    maker: str | None = None
    made_by: Id | None = None  # The maker, if they are a player.
    starter: bool = False


LEVELS = Register("levels", Level)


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


def starter_files() -> list[Path]:
    """Give them from easy to hard."""
    return sorted((FIXTURES / "levels").glob("*.toml"))


@cache
def starter_names() -> list[str]:
    import tomllib  # A step need not pay for loading this.

    return [tomllib.loads(file.read_text(encoding="utf-8"))["name"] for file in starter_files()]
