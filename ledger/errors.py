"""The ways a request fails. Each gives a cause, then what to do about it."""

import re
from collections.abc import Sequence
from typing import ClassVar


class BrickledgerError(Exception):
    """A failure that a gamemaster can act on."""

    exit_status: ClassVar[int]

    def __init__(self, cause: str, *advice: str) -> None:
        self.cause = _without_passwords(cause)
        self.advice = tuple(map(_without_passwords, advice))
        super().__init__(self.cause, *self.advice)

    def __str__(self) -> str:
        return "\n  ".join((self.cause, *self.advice))

    def locate(self, where: str) -> None:
        """Say where in a file the failing request stands."""
        self.cause = f"{_without_passwords(where)}: {self.cause}"


class NotUnderstoodError(BrickledgerError):
    """The request makes no sense: an unknown name, a negative payment, a 7 on a D6."""

    exit_status = 2


class RefusedError(BrickledgerError):
    """The request makes sense but cannot be granted, or a check failed."""

    exit_status = 1


class BreachError(RefusedError):
    """The request breaks rules of the game. Giving a reason records it anyway."""

    def __init__(self, cause: str, *advice: str, rules: Sequence[str] = ()) -> None:
        super().__init__(cause, *advice)
        self.rules = tuple(rules)


class StoreError(BrickledgerError):
    """The campaign's log is damaged, too new or out of reach."""

    exit_status = 3


def _without_passwords(text: str) -> str:
    """Hide the password of an address that was typed in the wrong place, and so is quoted back."""
    text = re.sub(r"\bpassword=[^&\s]+", "password=***", text)
    return re.sub(r"(postgres\w*:/+[^:/\s]*:)\S+(?=@)", r"\1***", text)
