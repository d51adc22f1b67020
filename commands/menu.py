"""Every command, and every report that needs the rules, by its words. Those words are also its name in the log."""

from functools import cache

from commands import legoverse, runners, universe
from commands.command import Command
from ledger.codec import too_new
from ledger.entries import StoredCommand
from ledger.errors import NotUnderstoodError
from ledger.forms import Form, load, unpacked

# Headings, in the order that help shows them.
MENU: dict[str, dict[str, str]] = {
    "Set up a campaign": {
        "rules": "commands.house_rules:Rules",
        "rules set": "commands.house_rules:SetRule",
        **universe.SET_UP,
        "rename": "commands.renaming:Rename",
    },
    "Run a day": universe.DAY,
    "Record play": {"say": "commands.saying:Say", **universe.PLAY},
    "Lend and repay": universe.DEBT,
    "Fight": universe.FIGHTING,
    "Health, travel and animals": universe.LIVING,
    **legoverse.MENU,
    **runners.MENU,
    "Correct a mistake": {
        "undo": "commands.corrections:Undo",
        "void": "commands.corrections:Void",
        "fix": "commands.corrections:Fix",
        "adjust": "commands.universe.adjusting:Adjust",
    },
    "See how things stand": {"standings": "commands.universe.scoring:Standings"},
    "Settle an argument": {
        "count": "commands.universe.counting:Count",
        "note": "commands.disputes:Note",
        "dispute open": "commands.disputes:OpenDispute",
        "dispute rule": "commands.disputes:RuleOnDispute",
    },
}
_PATHS = {"init": "commands.universe.founding:Init"} | {
    words: path for heading in MENU.values() for words, path in heading.items()
}


def all_forms() -> list[type[Form]]:
    return [load(path) for path in _PATHS.values()]


def command_of(stored: StoredCommand) -> Command:
    """Make a stored command again, to decide it anew."""
    kind = _command_type(stored.words)
    return kind(**kind.upcast(stored.data, stored.version))


@cache
def _command_type(words: str) -> type[Command]:
    if words not in _PATHS:
        raise too_new(f"a command called {words}")
    kind: type[Command] = load(_PATHS[words])
    return kind


def command_from(data: object) -> Command:
    """Make a command of play from plain data."""
    words, fields = unpacked(data)
    if words not in _PATHS or not issubclass(kind := _command_type(words), Command):
        raise NotUnderstoodError(
            f'"{words[:40]}" is not a command of play.', "Only those can be what a fix says."
        )
    return kind.from_data(fields)
