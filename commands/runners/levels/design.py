"""Add a level: from a file, drawn in a line, copied from another, or generated."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Self

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, Parties
from commands.engine.notation import valid_name
from commands.runners.levels.catalogue import described, pictures
from commands.runners.levels.files import LevelFile, checked_level, read_level
from commands.runners.levels.likeness import forerunners
from commands.runners.levels.shelf import (
    LEVEL,
    NamedLevel,
    credit,
    find_level,
    level_called,
    starter_levels,
)
from commands.runners.play.attempts import PLAYER
from commands.runners.rules.referee import is_touching_enough
from commands.runners.solver.search import UNKNOWN, UNSOLVABLE, best_solution
from ledger.base.codec import CONVERTER, Data
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.base.files import read_text
from ledger.base.forms import Access, Role, argument, form, option, quoted
from ledger.base.wording import counted, listed
from ledger.base.workers import Task
from ledger.log.postings import GAMEMASTER
from ledger.runners.attempts import CONTESTS
from ledger.runners.boards import STANDARD_BLOCKS
from ledger.runners.levels import Level, LevelAdded
from ledger.state.names import SUBJECTS, name_key, name_of, named, unknown_name
from ledger.state.records import State

REPLACE = "Take the name of an older level, which is kept with its attempts."
_ROW = re.compile(r"[^/\s]+")
MOST_BLOCKS = 5
_SEEDS = 999_999
_WORKER_SECONDS = 120  # Running out is an error, and never another level.


class NewLevel(Command):
    """Adds a level, wherever its design comes from. The clerk keeps the design."""

    __slots__ = ()

    maker: str | None
    replace_: bool

    def design(self, clerk: Clerk) -> LevelFile:
        """Give the level and its name. This is asked only once, as the command is typed."""
        raise NotImplementedError

    def asked_by(self, player: str) -> Self:
        return self if (self.maker or "").strip() else self.replace(maker=player)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        """A player adds a level of their own making, and replaces only their own."""
        name, level, _ = self._kept(clerk)
        old = _displaced(state, name)
        return Parties(
            [level.made_by] if level.made_by else [],
            [old.design.made_by or GAMEMASTER] if old else [],
        )

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        name, level, _ = self._kept(clerk)
        terms = [f"Add the level {described(state, name, level)}."]
        if _displaced(state, name):
            terms.append("It takes the place of the level that has that name.")
        if best_solution(clerk, level).verdict == UNSOLVABLE:
            terms.append("It cannot be solved with its blocks.")
        others = (it for it in forerunners(state, level) if it[0].design.made_by != level.made_by)
        if nearest := min(others, key=lambda it: it[1], default=None):
            other, cells = nearest
            maker = f", by {by}" if (by := credit(state, other.design)) else ""
            terms.append(f"It is like {other.name}{maker}, with {counted(cells, 'cell')} changed.")
        return terms

    def drawing(self, state: State, clerk: Clerk) -> Sequence[str]:
        return self._kept(clerk).level.grid

    def decide(self, state: State, clerk: Clerk) -> Decision:
        (called, level, ignored), draft = self._kept(clerk), Draft(state)
        if level.made_by and level.made_by not in state[SUBJECTS]:
            level = evolve(level, made_by=None)
        aside = self._make_way(draft, clerk, called)
        name = named(clerk.new_id(), "level", called)
        draft.add(name, LevelAdded(name.id, level))
        unused = [f"A level has no use for {listed(ignored)}."] if ignored else []
        return Decision(
            f"Added the level {described(state, name.name, level)}.{aside}",
            draft.events,
            warnings=chain(
                unused, _contests_left_behind(draft, called), _doubts(clerk, name.name, level)
            ),
            details=lambda _: pictures(level),
        )

    def _kept(self, clerk: Clerk) -> LevelFile:
        kept = clerk.once(self._memo_key(), lambda: self._credited(clerk))
        return LevelFile(
            kept["name"], CONVERTER.structure(kept["design"], Level), tuple(kept["ignored"])
        )

    def _memo_key(self) -> str:
        """A fix that changes a field must not be given the design that was kept."""
        fields = json.dumps(self.data(), sort_keys=True).encode()
        return f"design:{hashlib.sha256(fields).hexdigest()[:12]}"

    def _credited(self, clerk: Clerk) -> Data:
        name, level, ignored = self.design(clerk)
        maker = " ".join((self.maker or "").split()) or level.maker
        player = clerk.lookup.exact(maker, "player") if maker else None
        level = evolve(level, maker=maker, made_by=player.id if player else None)
        return {"name": name, "design": CONVERTER.unstructure(level), "ignored": list(ignored)}

    def _make_way(self, draft: Draft, clerk: Clerk, name: str) -> str:
        """Rename the level that has this name, so that its attempts keep their own grid."""
        old = level_called(draft.state, name)
        if old is None:
            return ""
        if not (self.replace_ or old.design.starter):
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f'There is already a level called "{old.name}".',
                    "Choose another name.",
                    "If this is a new version of it, add --replace.",
                )
            )
        ideas = (f"{old.name[:230]} (old{f' {n}' if n > 1 else ''})" for n in count(1))
        aside = next(idea for idea in ideas if not level_called(draft.state, idea))
        draft.add(named(old.id, "level", aside))
        return f" The one before is now called {aside}."


def _displaced(state: State, name: str) -> NamedLevel | None:
    """Give the level that has this name, even if it is a starter that nobody has played."""
    return level_called(state, name) or starter_levels().get(name_key(name))


def _contests_left_behind(draft: Draft, name: str) -> Iterator[str]:
    old = level_called(draft.before, name)
    for contest in draft.before[CONTESTS].values():
        if old and contest.level == old.id:
            yield (
                f"{name_of(draft.state, contest.id)} goes on at {name_of(draft.state, old.id)}. "
                "Attempts at the new level do not count in it."
            )


def _doubts(clerk: Clerk, name: str, level: Level) -> Iterator[str]:
    finding = best_solution(clerk, level)
    if finding.verdict == UNSOLVABLE:
        yield f"{name} is unsolvable with its blocks. Mend it, and add it again with --replace."
    elif finding.verdict == UNKNOWN:
        yield f"Whether it can be solved is unknown. `level solve {quoted(name)}` looks for longer."


@form("level add", example="level add wall.toml --maker Mia", access=Access.ATTESTED)
class AddLevel(NewLevel):
    """Add a level from a small text file, which is not needed again.

    The file has name = "...", a grid of S start, E end, # permanent, . free and
    ^ v < > gravity blocks, and under [blocks] each block drawn with #.
    """

    file: str = argument("The level file, in TOML.", role=Role.READS)
    maker: str | None = option(
        "Who made it. Default: the maker in the file.",
        default=None,
        metavar="NAME",
        suggests=PLAYER,
    )
    replace_: bool = option(REPLACE, default=False)

    def design(self, clerk: Clerk) -> LevelFile:
        return read_level(read_text(clerk.files, self.file), self.file)

    def _memo_key(self) -> str:
        return "file"  # Whatever else a fix changes, the file may be gone.


@form(
    "level draw",
    example='level draw Hop "...#./S..#E/#####" --block dot --maker Mia',
    access=Access.ATTESTED,
)
class DrawLevel(NewLevel):
    """Add a level with no file, by giving its rows.

    S is the start, E the end, # permanent, . free, and ^ v < > are gravity blocks.
    """

    name: str = argument("What to call it.")
    rows: Sequence[str] = argument("Its rows from the top, apart or with / between.", metavar="ROW")
    block: Sequence[str] = option(
        "A block of its set: a standard one, or your own as in step=#./##. Give it twice for two.",
        default=(),
    )
    maker: str | None = option("Who made it.", default=None, metavar="NAME", suggests=PLAYER)
    replace_: bool = option(REPLACE, default=False)

    def design(self, clerk: Clerk) -> LevelFile:
        return checked_level(self.name, _ROW.findall(" ".join(self.rows)), blocks_named(self.block))


def blocks_named(typed: Sequence[str]) -> dict[str, Sequence[str]]:
    """Give the rows of blocks as `--block` takes them, by name. The second `dot` is `dot 2`."""
    standard = {block.name: block.rows for block in STANDARD_BLOCKS}
    blocks: dict[str, Sequence[str]] = {}
    for text in typed:
        name, is_own, picture = text.partition("=")
        name = " ".join(name.split()) if is_own else name_key(name)
        if not is_own and name not in standard:
            remedy = "`level blocks` shows the standard set. Draw your own as in step=#./##."
            raise unknown_name(text, "standard block", standard, remedy)
        taken = set(map(name_key, blocks))
        ideas = (f"{name} {n}" if n > 1 else name for n in count(1))
        free = next(it for it in ideas if name_key(it) not in taken)
        blocks[free] = _ROW.findall(picture) if is_own else standard[name]
    return blocks


@form(
    "level copy",
    example='level copy "First Steps" "Second Steps" --maker Mia',
    access=Access.ATTESTED,
)
class CopyLevel(NewLevel):
    """Copy a level under a new name, with no attempts."""

    level: str = argument("Which level.", suggests=LEVEL)
    name: str = argument("What to call the copy.")
    maker: str | None = option(
        "Whose the copy is. Default: the same maker's.",
        default=None,
        metavar="NAME",
        suggests=PLAYER,
    )
    replace_: bool = option(REPLACE, default=False)

    def design(self, clerk: Clerk) -> LevelFile:
        original = find_level(clerk, self.level).design
        copy = Level(original.grid, original.blocks, credit(clerk.state, original))
        return LevelFile(valid_name(self.name), copy)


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
            f"generated:{self.blocks} {seed} {self.gravity}", lambda: self._made(clerk, seed)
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

    def _made(self, clerk: Clerk, seed: int) -> Data:
        wanted = self.blocks, seed, self.gravity, is_touching_enough(clerk.state)
        task = Task("commands.runners.solver.generator:generate", wanted, _WORKER_SECONDS)
        if not (level := clerk.search(task)):
            raise RefusedError(f"Seed {seed} led to no such level.", "Try another seed.")
        made: Data = CONVERTER.unstructure(level)
        return made
