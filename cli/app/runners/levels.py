"""The levels on offer, one that is still being designed, and `level export`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cli.app.general.job import HasStore, Job, Progress
from cli.app.requests.request import Request
from cli.app.runners.boards import moves_in, scene_of
from cli.app.runners.moves import Gesture
from cli.app.syntax.menu import Invocation
from commands.engine.clerk import Clerk
from commands.engine.command import Draft
from commands.engine.dice import Dice
from commands.runners.levels.design import DrawLevel
from commands.runners.levels.files import level_text
from commands.runners.levels.shelf import (
    LEVEL,
    NamedLevel,
    all_levels,
    credit,
    find_level,
    level_called,
    starter_levels,
)
from commands.runners.play.attempts import begin
from commands.runners.rules.notation import read_moves
from commands.runners.rules.referee import Referee
from ledger.base.answers import Answer
from ledger.base.codec import Data
from ledger.base.errors import BreachError, MissingError
from ledger.base.forms import Form, Role, argument, form, option
from ledger.base.limits import MAX_NAME_LENGTH
from ledger.general.people import PLAYERS
from ledger.log.postings import GAMEMASTER, Id
from ledger.runners.attempts import Attempt, current_attempt
from ledger.runners.boards import STANDARD_BLOCKS, Block
from ledger.runners.levels import LEVELS, RETIRED_LEVELS, Level, LevelAdded
from ledger.state.names import name_key, name_of, named
from ledger.state.records import State
from projections.database.views import Rows, Views
from projections.exports.drafts import drafting

_REPLACED = re.compile(r" \(old( \d+)?\)$")
_ID, _NAME = "sketch", "Your level"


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


def ranking(views: Views, level: str) -> Rows:
    return views.rows(
        "FROM level_rankings WHERE level = $level AND rank IS NOT NULL ORDER BY rank, player",
        level=level,
    )


def unused_name(state: State, stem: str, asked: Iterable[Request]) -> str:
    """Suggest a name, so that a child who cannot spell need not think of one."""
    taken = {*starter_levels(), *(name_key(it.command["fields"].get("name", "")) for it in asked)}
    ideas = (stem[: MAX_NAME_LENGTH - 10] + (f" {n}" if n > 1 else "") for n in count(1))
    return next(it for it in ideas if name_key(it) not in taken and not level_called(state, it))


@form("", example="")
class Sketch(Form):
    """A design, in the words of `level draw`."""

    rows: Sequence[str] = option("Its rows from the top.", default=())
    block: Sequence[str] = option("Its blocks.", default=())

    def level(self, state: State) -> Level:
        return DrawLevel(_NAME, self.rows, block=self.block).design(Clerk(state, 0, Dice())).level


def sketch_of(level: Level) -> Data:
    return {"rows": level.grid, "block": [_as_drawn(it) for it in level.blocks]}


def _as_drawn(block: Block) -> str:
    """A name is kept, but for the number of a repeat, which `level draw` gives again."""
    first, _, number = block.name.rpartition(" ")
    name = first if first and number.isdecimal() else block.name
    if Block(name_key(name), block.rows) in STANDARD_BLOCKS:
        return name_key(name)
    return f"{name.replace('=', ' ').strip() or 'block'}={'/'.join(block.rows)}"


class Tryout:
    """An attempt at a sketch, refereed on a fork of the state. The page keeps its moves."""

    def __init__(self, state: State, sketch: Sketch, played: str) -> None:
        level, clerk = sketch.level(state), Clerk(state, 0, Dice())
        self._draft, self._played = Draft(state), played
        self.state = self._draft.state
        self._draft.add(named(_ID, "level", _NAME), LevelAdded(_ID, level))
        self._referee: Referee = begin(
            self._draft, clerk, GAMEMASTER, NamedLevel(_ID, _NAME, level), fewest_blocks=False
        )
        self._referee.play(read_moves(clerk, level, played))
        self._seen = 0

    @property
    def attempt(self) -> Attempt:
        return self._referee.attempt

    def play(self, gesture: Gesture) -> None:
        """Make one more move, unless it is illegal."""
        self._seen = len(self._draft.events)
        move = gesture.move(self.state, self.attempt)
        trial = Referee(Draft(self.state), self.attempt.id)
        trial.play([move])
        if trial.breach:
            raise BreachError(trial.breach.cause, breaches=[trial.breach])
        self._referee.play([move])
        self._played = f"{self._played}, {move}".removeprefix(", ")

    def scene(self) -> Data:
        moves = moves_in(self.state, self.attempt, self._draft.events[self._seen :])
        return {**scene_of(self.state, self.attempt), "moves": list(moves), "played": self._played}


@form("level export", example='level export "First Steps" first-steps.toml')
class ExportLevel(Job):
    """Write a level as the file that `level add` reads, to change it or to give it away."""

    writes = "{name}.toml"

    name: str = argument("Which level.", suggests=LEVEL)
    file: str = argument("The file to write, in TOML.", role=Role.WRITES)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        text = campaign.store.look(self.text)
        with drafting(self.file, campaign.store.folder, force=self.force) as draft:
            draft.write_text(text, encoding="utf-8")
        return Answer([f"Wrote {self.file}. `level add` reads it, in this campaign or another."])

    def text(self, state: State) -> str:
        _, name, level = find_level(Clerk(state, 0, Dice()), self.name)
        return level_text(name, credit(state, level), level)


def starter_names(state: State, sort: str) -> list[tuple[str, str]]:
    return [(it.name, sort) for it in starter_levels().values()]


def block_names(state: State, sort: str) -> Iterator[tuple[str, str]]:
    """Give the blocks of the levels that are being played."""
    for attempt in filter(None, (current_attempt(state, it) for it in state[PLAYERS])):
        level = state[LEVELS][attempt.level]
        yield from ((it.name, f"in {name_of(state, attempt.level)}") for it in level.blocks)
