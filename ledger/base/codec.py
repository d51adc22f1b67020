"""Turn attrs classes into plain data and back, without cattrs' silent coercions."""

from collections.abc import Callable
from typing import Any, ClassVar

from cattrs import Converter

from ledger.base.errors import StoreError

Data = dict[str, Any]


def strict_converter(*, omit_if_default: bool = False) -> Converter:
    """Make a converter that refuses to read 9.99 as 9, or None as "None"."""
    converter = Converter(detailed_validation=False, omit_if_default=omit_if_default)
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly)
    return converter


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, not {value!r}")
    return value


CONVERTER = strict_converter()


class Versioned:
    """Something stored by name, whose fields may change between releases.

    To change them, append a function to `upcasts` that turns the old data into the new.
    """

    __slots__ = ()
    upcasts: ClassVar[tuple[Callable[[Data], Data], ...]] = ()

    @classmethod
    def stored_version(cls) -> int:
        return len(cls.upcasts) + 1

    @classmethod
    def upcast(cls, data: Data, version: int) -> Data:
        """Bring data that was stored at `version` up to date."""
        if version > len(cls.upcasts) + 1:
            raise too_new(f"version {version} of {cls.__name__}")
        for step in cls.upcasts[version - 1 :]:
            data = step(data)
        return data


def too_new(what: str) -> StoreError:
    return StoreError(
        f"This campaign holds {what}, which is from a newer Brickledger.",
        "Upgrade Brickledger to open it. Nothing was changed.",
    )


def not_installed(what: str) -> StoreError:
    return StoreError(
        f"This campaign holds {what}, from a game that is not installed or a newer Brickledger.",
        "Upgrade Brickledger, with all its games, to open it. Nothing was changed.",
    )
