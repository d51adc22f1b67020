"""Errors as HTTP statuses, and in words for someone who has no terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.web.html.wording import as_typed, is_for_typing, without_syntax
from ledger.base.errors import (
    BrickledgerError,
    ForbiddenError,
    LimitError,
    MissingError,
    NotUnderstoodError,
    RefusedError,
    StoreError,
)


class UnadmittedError(RefusedError):
    kind = "unadmitted"


class TooLargeError(RefusedError):
    kind = "too_large"


# The most particular first.
STATUSES: dict[type[BrickledgerError], int] = {
    UnadmittedError: 401,
    ForbiddenError: 403,
    MissingError: 404,
    TooLargeError: 413,
    LimitError: 429,
    NotUnderstoodError: 400,
    RefusedError: 409,
    StoreError: 503,
}


class Worded(NamedTuple):
    cause: str
    advice: list[str]
    drawing: Sequence[str] = ()


def status_of(error: BrickledgerError) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(error, kind))


def worded(error: BrickledgerError, *, for_gamemaster: bool) -> Worded:
    """The gamemaster has a command bar, and so keeps advice to type. A child gets none of it."""
    drawing = error.breaches[0].drawing if error.breaches else ()
    if for_gamemaster:
        return Worded(error.cause, [*map(as_typed, error.advice)], drawing)
    advice = (it for it in error.advice if it.startswith("Rule:") or not is_for_typing(it))
    return Worded(without_syntax(error.cause), list(map(without_syntax, advice)), drawing)
