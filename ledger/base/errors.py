"""The ways a request fails. Each gives a cause, then what to do about it."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

# No text has this in it, and its space makes a line put quotes round it.
HOLE = "\N{OBJECT REPLACEMENT CHARACTER} \N{OBJECT REPLACEMENT CHARACTER}"


class Breach(NamedTuple):
    """A rule of the game that an act breaks, worded to be read aloud."""

    rule: str  # An id that never changes: corrections compare breaches by it.
    cause: str
    rule_text: str
    remedy: str
    refuses: bool = True  # If not, it is flagged without anyone having to say why.
    how: str = ""  # What to type for the remedy. A player's phone leaves this out.
    drawing: tuple[str, ...] = ()  # The board on which it went wrong, in lines of text.


class BrickledgerError(Exception):
    """A failure that someone can act on. How to override a breach is for each interface to say."""

    exit_status: ClassVar[int]
    kind: ClassVar[str]

    def __init__(self, cause: str, *advice: str, breaches: Sequence[Breach] = ()) -> None:
        self.cause = _without_passwords(cause)
        self.advice = tuple(map(_without_passwords, advice))
        self.breaches = tuple(breaches)
        super().__init__(self.cause, *self.advice)

    def __str__(self) -> str:
        return "\n  ".join((self.cause, *self.advice))

    def locate(self, where: str) -> None:
        """Say where in a file the failing request stands."""
        self.cause = f"{_without_passwords(where)}: {self.cause}"

    def data(self) -> dict[str, Any]:
        """Give the error as programs get it, from `--json` and the API."""
        breaches = [{"rule": it.rule, "cause": it.cause} for it in self.breaches]
        body = {"kind": self.kind, "cause": self.cause, "advice": list(self.advice)}
        return {"error": {**body, "breaches": breaches}}


class NotUnderstoodError(BrickledgerError):
    """The request makes no sense: an unknown name, a negative payment, a 7 on a D6."""

    exit_status, kind = 2, "not_understood"


PRICE_HOLE = HOLE * 2  # Goods, of which a bare number is money.
_LEAD_IN = re.compile(r"^((from|to|in|at|with|for|off|on|by) )?(the )?")


class Question(NamedTuple):
    """The one thing to ask, and the line that the answer completes."""

    words: str
    line: str  # It has a HOLE for the answer.
    choices: tuple[str, ...] = ()  # If there is just one, yes means that.
    options: str = ""  # Whatever else was typed, which follows the line.

    def answered(self, said: str) -> str:
        """Give the whole line. A line that is only a hole is replaced by the answer."""
        said = said.strip()
        if self.choices and said.lower().rstrip(".!") in ("y", "yes", "yeah", "yep", "ok"):
            said = self.choices[0] if len(self.choices) == 1 else said
        elif self.line == HOLE and said.isdecimal() and 0 < int(said) <= len(self.choices):
            said = self.choices[int(said) - 1]
        if self.line == HOLE:
            return said + self.options
        said = _LEAD_IN.sub("", said.replace('"', ""))
        price = f"{said} money" if re.fullmatch(r"[\d.,]+", said) else said
        whole = self.line.replace(PRICE_HOLE, price).replace(HOLE, said)
        return whole + self.options


class UnclearError(NotUnderstoodError):
    """Something is missing or misspelt. An interface that can ask may ask for just that."""

    def __init__(self, cause: str, *advice: str, question: Question | None = None) -> None:
        super().__init__(cause, *advice)
        self.question = question


class RefusedError(BrickledgerError):
    """The request makes sense but cannot be granted, or a check failed."""

    exit_status, kind = 1, "refused"


class BreachError(RefusedError):
    """The request breaks rules of the game. Giving a reason records it anyway."""

    kind = "breach"

    def __init__(
        self, cause: str, *advice: str, rules: Sequence[str] = (), breaches: Sequence[Breach] = ()
    ) -> None:
        super().__init__(cause, *advice, breaches=breaches)
        self.rules = (*rules, *(breach.rule for breach in breaches))


class KnockOnError(BreachError):
    """A correction would make later entries break rules."""


class StaleError(RefusedError):
    """The campaign has moved on since something was shown, so agreeing to that no longer counts."""

    kind = "stale"


class ForbiddenError(RefusedError):
    """It is not this person's to do or to see."""

    kind = "forbidden"


class LimitError(RefusedError):
    """There are too many of something at once, such as waiting requests."""

    kind = "limit"


class MissingError(NotUnderstoodError):
    """There is no such campaign, request, device or page."""


class StoreError(BrickledgerError):
    """The campaign's log is damaged, too new or out of reach."""

    exit_status, kind = 3, "store"


class InDoubtError(StoreError):
    """The store went out of reach just as it was told to record, so it may or may not have."""


def _without_passwords(text: str) -> str:
    """Hide the password of an address that was typed in the wrong place, and so is quoted back."""
    text = re.sub(r"\bpassword=[^&\s]+", "password=***", text)
    return re.sub(r"(postgres\w*:/+[^:/\s]*:)\S+(?=@)", r"\1***", text)
