"""How games and chapters plug in. What their folders declare is found, and never listed.

A folder's `__init__.py` is its manifest. Each name in capitals there answers the hook of that
name, and text such as ".loans:collect" stands for what is so called in that folder. Nothing is
imported until it is asked for.
"""

import os
import re
import zlib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from ledger.base.installation import ROOT

T = TypeVar("T")
_MANIFEST = ".__init__"
_named = cache(resolve_name)  # A replay asks some hooks at every entry.


class Hook(Generic[T]):
    """A list that manifests add to, each with one thing or a list of them."""

    def __init__(self, layer: str, name: str) -> None:
        self._layer, self._name = layer, name

    def __iter__(self) -> Iterator[T]:
        for folder, answer in answers(self._layer, self._name).items():
            for each in answer if isinstance(answer, list) else [answer]:
                found = _resolved(folder, each)
                yield from found if isinstance(found, list) else [found]


class HookTable(Mapping[str, T]):
    """A table that manifests add to, each with a dictionary."""

    def __init__(self, layer: str, name: str) -> None:
        self._layer, self._name = layer, name

    @cached_property
    def _rows(self) -> dict[str, tuple[str, Any]]:
        rows: dict[str, tuple[str, Any]] = {}
        for folder, answer in answers(self._layer, self._name).items():
            for key, value in _resolved(folder, answer).items():
                if rows.setdefault(key, (folder, value))[0] != folder:
                    raise TypeError(f"{rows[key][0]} and {folder} both have {self._name}[{key!r}]")
        return rows

    def __getitem__(self, key: str) -> T:
        found: T = _resolved(*self._rows[key])
        return found

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


@cache
def answers(layer: str, name: str) -> dict[str, Any]:
    """Give what each manifest in a layer has under a name, by its folder."""
    given = re.compile(rb"(?m)^%b[ :]" % name.encode())
    sources = _sources(layer).items()
    found = (it for it, text in sources if it.endswith(_MANIFEST) and given.search(text))
    folders = [it.removesuffix(_MANIFEST) for it in found]
    in_turn = folders if name == "GAME" else sorted(folders, key=_turn)
    return {it: getattr(import_module(it), name) for it in in_turn}


@cache
def games() -> dict[str, str]:
    """Give each game's title by the name of its folders, in the order that they are shown."""
    found = sorted(answers("ledger", "GAME").items(), key=lambda it: it[1])
    return {folder.rpartition(".")[2]: title for folder, (_, title) in found}


def game_of(module: str) -> str | None:
    return next((it for it in module.split(".") if it in games()), None)


@cache
def declarations(layer: str, decorator: str) -> dict[str, str]:
    """Give each class under a decorator such as `@form("mine", ...)` as `module:Class`, by that name."""
    pattern = re.compile(rb'\n@%b\(\s*"([^"]+)"[\s\S]*?\nclass (\w+)' % decorator.encode())
    sources, found = _sources(layer), dict[str, str]()
    for module in sorted(sources, key=_turn):
        for name, kind in pattern.findall(sources[module]):
            path = f"{module}:{kind.decode()}"
            if found.setdefault(name.decode(), path) != path:
                raise TypeError(f"{found[name.decode()]} and {path} are both called {name!r}")
    return found


@cache
def code_version(layer: str) -> str:
    """Fingerprint a layer's source, so that a cache made by other code is never trusted."""
    return f"{zlib.crc32(b''.join(_sources(layer).values())):08x}"


def _resolved(folder: str, answer: Any) -> Any:
    is_a_reference = isinstance(answer, str) and answer.startswith(".") and ":" in answer
    return _named(folder + answer) if is_a_reference else answer


def _turn(module: str) -> tuple[int, str]:
    """What is shared comes first, and then each game."""
    return [None, *games()].index(game_of(module)), module


@cache
def _sources(layer: str) -> dict[str, bytes]:
    """Read a layer's modules, which is a hundred times as quick as importing them."""
    sources = {}
    for entry in sorted(os.scandir(ROOT.joinpath(*layer.split("."))), key=lambda it: it.name):
        name, _, suffix = entry.name.partition(".")
        if name.isidentifier() and suffix == "py":
            with open(entry, "rb", buffering=0) as file:  # noqa: PTH123
                sources[f"{layer}.{name}"] = file.read()
        elif entry.name.isidentifier() and name != "__pycache__" and entry.is_dir():
            sources |= _sources(f"{layer}.{name}")
    return sources
