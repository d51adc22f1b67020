"""Every command, and every report that needs the rules, by its words. Those words are also its name in the log."""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name

from commands.engine.command import Command
from ledger.base.codec import not_installed
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form, unpacked
from ledger.base.manifests import declarations
from ledger.log.entries import StoredCommand


def command_paths() -> Mapping[str, str]:
    return declarations("commands", "form")


def all_forms() -> list[type[Form]]:
    return [*map(resolve_name, command_paths().values())]


def command_of(stored: StoredCommand) -> Command:
    """Make a stored command again, to decide it anew."""
    kind = command_type(stored.words)
    return kind(**kind.upcast(stored.data, stored.version))


@cache
def command_type(words: str) -> type[Command]:
    if words not in command_paths():
        raise not_installed(f"a command called {words}")
    kind: type[Command] = resolve_name(command_paths()[words])
    return kind


def command_from(data: object) -> Command:
    """Make a command of play from plain data."""
    words, fields = unpacked(data)
    if words not in command_paths() or not issubclass(kind := command_type(words), Command):
        raise NotUnderstoodError(
            f'"{words[:40]}" is not a command of play.', "Only those can be what a fix says."
        )
    return kind.from_data(fields)
