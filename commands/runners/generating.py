"""`level generate`: a new level, made to take an exact number of blocks."""

from collections.abc import Sequence

from commands.clerk import Clerk
from commands.command import Decision, Draft
from commands.naming import valid_name
from commands.runners.adding import REPLACE, NewLevel
from commands.runners.level_file import LevelFile
from commands.runners.referee import is_touching_enough
from commands.runners.shelf import level_called
from commands.runners.starting import PLAYER
from commands.searches import Search, found
from ledger.codec import CONVERTER, Data
from ledger.errors import NotUnderstoodError, RefusedError
from ledger.forms import Access, argument, form, option
from ledger.runners.levels import Level
from ledger.state import State
from ledger.wording import counted

MOST_BLOCKS = 5
_SEEDS = 999_999
_WORKER_SECONDS = 120  # Running out is an error, and never another level.


@form("level generate", example="level generate Maze --blocks 3 --seed 7", access=Access.ATTESTED)
class GenerateLevel(NewLevel):
    """Make a new level whose best solution takes exactly so many blocks.

    The solver proves it, for the level's own set and for any of the standard blocks.
    """

    name: str = argument("What to call it.")
    blocks: int = option(f"How many blocks it takes, from 1 to {MOST_BLOCKS}.", metavar="N")
    seed: int | None = option(
        "The same seed makes the same level. Default: any.", default=None, metavar="N"
    )
    gravity: bool = option("Have a gravity block that it cannot be solved without.", default=False)
    maker: str | None = option("Whose it is.", default=None, metavar="NAME", suggests=PLAYER)
    replace_: bool = option(REPLACE, default=False)

    def design(self, clerk: Clerk) -> LevelFile:
        if not 1 <= self.blocks <= MOST_BLOCKS:
            raise NotUnderstoodError(
                f"--blocks cannot be {self.blocks}.", f"Give a number from 1 to {MOST_BLOCKS}."
            )
        if (seed := self._seed(clerk)) < 0:
            raise NotUnderstoodError(f"--seed cannot be {seed}.", "Give 0 or more.")
        name = valid_name(self.name)
        self._make_way(Draft(clerk.state), clerk, name)  # A taken name is refused before the wait.
        # Kept apart from its name and maker, so that a fix of those leaves it as it is.
        kept = clerk.once(
            f"generated:{self.blocks} {seed} {self.gravity}", lambda: self._made(clerk.state, seed)
        )
        return LevelFile(name, CONVERTER.structure(kept, Level))

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        """The size and the set are left out, since a quote's seed is not the request's."""
        _, *more = super().offer(state, clerk)
        gravity = ", with gravity" if self.gravity else ""
        maker = f" for {self.maker}" if self.maker else ""
        takes = counted(self.blocks, "block")
        return f"Make the level {self.name}{maker}, to take {takes}{gravity}.", *more

    def decide(self, state: State, clerk: Clerk) -> Decision:
        added = super().decide(state, clerk)
        takes = counted(self.blocks, "block")
        made = f"Its best solution takes {takes}, and its seed is {self._seed(clerk)}."
        return added._replace(summary=f"{added.summary} {made}")

    def _seed(self, clerk: Clerk) -> int:
        if self.seed is not None:
            return self.seed
        old = level_called(clerk.state, self.name)
        purpose = f"seed of {self.name}, after {old and old.id}"
        return clerk.once("seed:picked", lambda: clerk.at_random(purpose, _SEEDS))

    def _made(self, state: State, seed: int) -> Data:
        from commands.runners.generator.proving import generate  # Help need not load it.

        wanted = self.blocks, seed, self.gravity, is_touching_enough(state)
        if not (level := found(Search(generate, wanted, _WORKER_SECONDS))):
            raise RefusedError(f"Seed {seed} led to no such level.", "Try another seed.")
        made: Data = CONVERTER.unstructure(level)
        return made
