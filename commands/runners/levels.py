"""Add levels, and look at them."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from attrs import evolve

from commands.clerk import Clerk
from commands.command import Command, Decision, Draft, Parties, StateReport
from commands.runners.level_file import read_level
from commands.runners.referee import empty_board
from commands.runners.shelf import (
    LEVEL,
    all_levels,
    credit,
    find_level,
    level_called,
    starter_levels,
)
from commands.runners.solver import UNKNOWN, UNSOLVABLE, solve_level
from commands.runners.starting import PLAYER
from ledger.answers import Answer, Section, Table
from ledger.codec import CONVERTER, Data
from ledger.errors import NotUnderstoodError
from ledger.forms import Access, Role, argument, form, option, quoted
from ledger.names import SUBJECTS, name_key, named
from ledger.postings import GAMEMASTER
from ledger.runners.blocks import STANDARD_BLOCKS
from ledger.runners.drawing import draw_blocks, draw_board
from ledger.runners.levels import GRAVITY_BLOCKS, Level, LevelAdded
from ledger.state import State
from ledger.textfiles import read_text
from ledger.wording import counted, listed

CHECK_SECONDS = 5


@form("level add", example="level add wall.toml --maker Mia", access=Access.ATTESTED)
class AddLevel(Command):
    """Add a level from a small text file, which is not needed again.

    The file has name = "...", a grid of S start, E end, # permanent, . free and
    ^ v < > gravity blocks, and under [blocks] each block drawn with #.
    """

    searches = True

    file: str = argument("The level file, in TOML.", role=Role.READS)
    maker: str | None = option(
        "Who made it. Default: the maker in the file.",
        default=None,
        metavar="NAME",
        suggests=PLAYER,
    )
    replace_: bool = option(
        "Take the name of an older level, which is kept with its attempts.", default=False
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        """A player adds a level of their own making, and replaces only their own."""
        file = clerk.once("file", lambda: self._read(clerk))
        maker, old = file["design"]["made_by"], level_called(state, file["name"])
        return Parties([maker] if maker else [], [old.design.made_by or GAMEMASTER] if old else [])

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        file = clerk.once("file", lambda: self._read(clerk))
        level = CONVERTER.structure(file["design"], Level)
        is_taken = level_called(state, file["name"]) or name_key(file["name"]) in starter_levels()
        takes_over = ["It takes the place of the level that has that name."] if is_taken else []
        return f"Add the level {_described(state, file['name'], level)}.", *takes_over

    def decide(self, state: State, clerk: Clerk) -> Decision:
        file, draft = clerk.once("file", lambda: self._read(clerk)), Draft(state)
        level = CONVERTER.structure(file["design"], Level)
        if level.made_by and level.made_by not in state[SUBJECTS]:
            level = evolve(level, made_by=None)
        aside = self._make_way(draft, clerk, file["name"])
        name = named(clerk.new_id(), "level", file["name"])
        draft.add(name, LevelAdded(name.id, level))
        ignored = [f"A level has no use for {listed(file['ignored'])}."] if file["ignored"] else []
        return Decision(
            f"Added the level {_described(state, name.name, level)}.{aside}",
            draft.events,
            warnings=chain(ignored, _doubts(state, name.name, level)),
            details=lambda _: _pictures(level),
        )

    def _read(self, clerk: Clerk) -> Data:
        name, level, ignored = read_level(read_text(self.file), self.file)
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
                    "Change the name in the file, or add --replace if this is a new version.",
                )
            )
        ideas = (f"{old.name[:230]} (old{f' {n}' if n > 1 else ''})" for n in count(1))
        aside = next(idea for idea in ideas if not level_called(draft.state, idea))
        draft.add(named(old.id, "level", aside))
        return f" The one before is now called {aside}."


def _doubts(state: State, name: str, level: Level) -> Iterator[str]:
    board = empty_board(state, level)
    finding = solve_level(board, level.blocks, reuse=False, seconds=CHECK_SECONDS)
    if finding.verdict == UNSOLVABLE:
        yield f"{name} is unsolvable with its blocks. Mend the file, and add it with --replace."
    elif finding.verdict == UNKNOWN:
        yield f"Whether it can be solved is unknown. `level solve {quoted(name)}` looks for longer."


@form("level show", example='level show "First Steps"', access=Access.PLAYERS)
class ShowLevel(StateReport):
    """Draw a level and its blocks."""

    name: str = argument("Which level.", suggests=LEVEL, rest=True)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        _, name, level = find_level(clerk, self.name)
        return Answer([f"{_described(state, name, level)}.", *_pictures(level)])


@form("level list", example="level list", access=Access.PLAYERS)
class ListLevels(StateReport):
    """List the starter levels, from easy to hard, and then the campaign's own."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (name, _size(level), len(level.blocks), _turns_gravity(level), credit(state, level))
            for _, name, level in all_levels(state)
        ]
        return Answer([Table(("level", "size", "blocks", "gravity", "maker"), rows, "Levels")])


@form("level blocks", example="level blocks", access=Access.PLAYERS)
class StandardBlocks(StateReport):
    """Draw the standard blocks, which any level may use when playing for fewest blocks."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        names = listed(block.name for block in STANDARD_BLOCKS)
        return Answer([f"The standard blocks are {names}.", draw_blocks(STANDARD_BLOCKS)])


def _described(state: State, name: str, level: Level) -> str:
    maker = f", by {credit(state, level)}" if level.maker else ""
    return f"{name}{maker}: {_size(level)}, with {counted(len(level.blocks), 'block')}"


def _size(level: Level) -> str:
    return f"{len(level.grid[0])} by {len(level.grid)}"


def _turns_gravity(level: Level) -> bool:
    return any(symbol in row for row in level.grid for symbol in GRAVITY_BLOCKS)


def _pictures(level: Level) -> Iterator[Section]:
    yield draw_board(level.grid)
    arrows = " An arrow turns gravity its way." if _turns_gravity(level) else ""
    yield f"S is the start, E the end, and # is solid.{arrows}"
    if level.blocks:
        yield draw_blocks(level.blocks)
