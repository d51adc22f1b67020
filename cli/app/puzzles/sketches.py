"""A level that is still being designed: can it be solved, and how does it play? Nothing is recorded."""

from collections.abc import Sequence

from cli.app.puzzles.moves import Gesture
from cli.app.puzzles.scenes import moves_in, scene_of
from commands.clerk import Clerk
from commands.command import Draft
from commands.dice import Dice
from commands.runners.adding import DrawLevel
from commands.runners.notation import read_moves
from commands.runners.referee import Referee
from commands.runners.shelf import NamedLevel
from commands.runners.starting import begin
from ledger.codec import Data
from ledger.errors import BreachError
from ledger.forms import Form, form, option
from ledger.names import name_key, named
from ledger.postings import GAMEMASTER
from ledger.runners.attempts import Attempt
from ledger.runners.blocks import STANDARD_BLOCKS, Block
from ledger.runners.levels import Level, LevelAdded
from ledger.state import State

_ID, _NAME = "sketch", "Your level"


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
