"""The public name of each command and report, which follows from where it is declared."""

import sys
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from ledger.base.manifests import declarations, game_of

_FOUNDING = "Init"  # `Campaign.create` records it.
_GENERAL = ("Status", "WhyRules")  # These tell of the whole campaign, though in one game's words.


def paths_of(game: str | None) -> dict[str, str]:
    """Give each class of a game's, or of none, by its name."""
    paths = (
        it for layer in ("commands", "projections") for it in declarations(layer, "form").values()
    )
    named = {it.partition(":")[2]: it for it in paths if _home(it) == game}
    return {name: named[name] for name in sorted(named) if name != _FOUNDING}


def _home(path: str) -> str | None:
    return None if path.endswith(tuple(f":{it}" for it in _GENERAL)) else game_of(path)


def names_for(module: str, game: str | None) -> tuple[list[str], Callable[[str], Any]]:
    """Give a public module's `__all__` and `__getattr__`. A class is imported when it is first used."""
    paths = paths_of(game)

    def find(name: str) -> Any:
        if name not in paths:
            raise AttributeError(
                f"module {module!r} has no attribute {name!r}", name=name, obj=sys.modules[module]
            )
        return resolve_name(paths[name])

    return list(paths), find
