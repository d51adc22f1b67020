"""Find a level by name: one in the campaign, or a starter, which is stored when first played."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Draft
from ledger.base.codec import CONVERTER, Data
from ledger.base.errors import Breach
from ledger.base.forms import quoted
from ledger.log.postings import Id
from ledger.runners.levels import LEVELS, RETIRED_LEVELS, Level, LevelAdded, starter_files
from ledger.state.names import NAMES, name_key, name_of, named, split_prefix
from ledger.state.records import State

LEVEL = ("level",)


class NamedLevel(NamedTuple):
    id: Id
    name: str
    design: Level


@cache
def starter_levels() -> dict[str, NamedLevel]:
    """Give the levels that come with the program, from easy to hard."""
    from commands.runners.levels.files import read_level  # A step need not pay for loading TOML.

    return {
        name_key(name): _starter(name, level)
        for name, level, _ in (
            read_level(file.read_text(encoding="utf-8"), file.name) for file in starter_files()
        )
    }


def _starter(name: str, level: Level) -> NamedLevel:
    # Its id is not an entry's, so that voiding its first use leaves the later ones whole.
    return NamedLevel(f"starter:{name_key(name)}", name, evolve(level, starter=True))


def stored_level(state: State, id: Id) -> NamedLevel:
    return NamedLevel(id, name_of(state, id), state[LEVELS][id])


def level_called(state: State, name: str) -> NamedLevel | None:
    id = state[NAMES.of("level")].get(name_key(name))
    return stored_level(state, id) if id else None


def find_level(clerk: Clerk, text: str) -> NamedLevel:
    state = clerk.state
    chosen = clerk.once(f"level:{text}", lambda: _choose(clerk, text))
    if isinstance(chosen, str):
        return stored_level(state, clerk.existing(chosen, text, "level").id)
    starter = _starter(chosen["name"], CONVERTER.structure(chosen["design"], Level))
    if starter.id in state[LEVELS]:
        return stored_level(state, starter.id)
    return level_called(state, starter.name) or starter


def _choose(clerk: Clerk, text: str) -> Id | Data:
    """Give a level's id, or for a starter all of it, in case this entry ever has to store it."""
    name, starters = split_prefix(text)[1], starter_levels()
    level = None if clerk.lookup.exact(name, "level") else starters.get(name_key(name))
    if level is None:
        found = clerk.lookup.find(text, LEVEL, also=[it.name for it in starters.values()])
        level = stored_level(clerk.state, found.id)
    if level.design.starter and name_key(level.name) in starters:
        return {"name": level.name, "design": CONVERTER.unstructure(level.design)}
    return level.id


def take_level(draft: Draft, clerk: Clerk, text: str) -> NamedLevel:
    """Find a level to play, and store it if this is a starter's first use."""
    level = find_level(clerk, text)
    if level.id not in draft.state[LEVELS]:
        draft.add(named(level.id, "level", level.name), LevelAdded(level.id, level.design))
    return level


def must_be_on_offer(state: State, level: NamedLevel) -> Iterator[Breach]:
    if level.id in state[RETIRED_LEVELS]:
        yield Breach(
            "level-retired",
            f"{level.name} has been retired.",
            "Block Runners, a retired level is not played.",
            "Choose another level",
            how=f"Bring it back with `level return {quoted(level.name)}`",
        )


def all_levels(state: State, *, retired: bool = False) -> list[NamedLevel]:
    """Give the starters in their order, then the campaign's own. The retired come only if asked for."""
    starters = [level_called(state, it.name) or it for it in starter_levels().values()]
    listed = {level.id for level in starters}
    own = [stored_level(state, id) for id in state[LEVELS] if id not in listed]
    levels = [*starters, *sorted(own, key=lambda level: name_key(level.name))]
    return [it for it in levels if retired or it.id not in state[RETIRED_LEVELS]]


def credit(state: State, level: Level) -> str | None:
    """Give the name of a level's maker."""
    return name_of(state, level.made_by) if level.made_by else level.maker


def level_names(state: State) -> list[str]:
    return [it.name for it in all_levels(state)]
