"""The levels on offer, and how well a player has done at each."""

import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from cli.app.requests.request import Request
from commands.runners.shelf import NamedLevel, all_levels, credit, level_called, starter_levels
from ledger.errors import MissingError
from ledger.limits import MAX_NAME_LENGTH
from ledger.names import name_key
from ledger.postings import Id
from ledger.runners.levels import RETIRED_LEVELS, Level
from ledger.state import State
from projections.views import Views

_REPLACED = re.compile(r" \(old( \d+)?\)$")


class Shelved(NamedTuple):
    id: Id
    name: str
    design: Level
    maker: str | None
    is_retired: bool

    @property
    def is_put_away(self) -> bool:
        """Each change to a level leaves the one before, and those would crowd the shelf."""
        return self.is_retired or _REPLACED.search(self.name) is not None


class Best(NamedTuple):
    """The fewest blocks with which a player has solved a level, and with which anyone has."""

    own: int
    anyone: int


def shelf(state: State) -> list[Shelved]:
    return [_shelved(state, it) for it in all_levels(state, retired=True)]


def shelved(state: State, id: Id) -> Shelved:
    for level in all_levels(state, retired=True):
        if level.id == id:
            return _shelved(state, level)
    raise MissingError("There is no such level.", "Go back, and pick another.")


def _shelved(state: State, level: NamedLevel) -> Shelved:
    return Shelved(*level, credit(state, level.design), level.id in state[RETIRED_LEVELS])


def bests(views: Views, player: str) -> dict[tuple[str, bool], Best]:
    """Give a player's best at each level that they have solved: by name, and if any block was allowed."""
    rows = views.rows(
        """SELECT level, fewest_blocks, blocks, min(blocks) OVER (PARTITION BY level, fewest_blocks) AS least
           FROM level_rankings WHERE blocks IS NOT NULL QUALIFY player = $player""",
        player=player,
    )
    return {(it.level, it.fewest_blocks): Best(it.blocks, it.least) for it in rows}


def unused_name(state: State, stem: str, asked: Iterable[Request]) -> str:
    """Suggest a name, so that a child who cannot spell need not think of one."""
    taken = {*starter_levels(), *(name_key(it.command["fields"].get("name", "")) for it in asked)}
    ideas = (stem[: MAX_NAME_LENGTH - 10] + (f" {n}" if n > 1 else "") for n in count(1))
    return next(it for it in ideas if name_key(it) not in taken and not level_called(state, it))
