"""Read numbers as people type them, exactly."""

import re

from ledger.errors import NotUnderstoodError
from ledger.limits import MAX_AMOUNT

# A comma before one or two digits is decimal, and before three is thousands.
_SPELLINGS = (
    re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(?P<part>\d*))?"),
    re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?:\.\d{3})+),(?P<part>\d{1,2})"),
    re.compile(r"(?P<whole>)\.(?P<part>\d+)"),
)


def read_hundredths(text: object, what: str, *, zero: bool = False, signed: bool = False) -> int:
    """Read an amount with up to two decimals, giving it in hundredths."""
    typed = str(text).strip()
    digits = typed[1:] if typed[:1] in ("+", "-") else typed
    found = next(filter(None, (spelling.fullmatch(digits) for spelling in _SPELLINGS)), None)
    if found is None:
        raise NotUnderstoodError(
            f'{what} cannot be "{typed[:40]}".', "Write a number in digits, such as 12 or 12.50."
        )
    whole, part = re.sub("[,.]", "", found["whole"]).lstrip("0") or "0", found["part"] or ""
    if len(part) > 2:
        raise NotUnderstoodError(
            f"{what} cannot be {typed[:40]}: it has more than two decimals.",
            "Round it to hundredths. For thousands, write 1000 or 1,000.",
        )
    if len(whole) > 13 or (value := int(whole) * 100 + int(part.ljust(2, "0"))) > MAX_AMOUNT * 100:
        raise NotUnderstoodError(f"{what} is too large.", f"The most is {MAX_AMOUNT:,}.")
    negative = typed.startswith("-")
    if (negative and not signed) or (value == 0 and not zero):
        least = "zero or more" if zero else "other than zero" if signed else "above zero"
        raise NotUnderstoodError(f"{what} cannot be {typed}.", f"Give a number {least}.")
    return -value if negative else value


def read_whole(text: object, what: str, *, zero: bool = False) -> int:
    whole, part = divmod(read_hundredths(text, what, zero=zero), 100)
    if part:
        raise NotUnderstoodError(f"{what} cannot be {text}.", "Give a whole number.")
    return whole


def read_percent(text: object, what: str, most: int) -> int:
    """Read `2.5` or `2.5%`, giving hundredths of a percent."""
    rate = read_hundredths(str(text).strip().removesuffix("%"), what, zero=True)
    if rate > most * 100:
        raise NotUnderstoodError(
            f"{what} cannot be {text}.", f"Give a percentage from 0 to {most}."
        )
    return rate


def within(value: int, least: int, most: int, what: str) -> int:
    if not least <= value <= most:
        raise out_of_range(value, least, most, what)
    return value


def out_of_range(value: int, least: int, most: int, what: str) -> NotUnderstoodError:
    return NotUnderstoodError(
        f"{what} cannot be {value}.", f"Give a whole number from {least} to {most:,}."
    )


def read_rolls(text: str | None, most: int | None) -> list[int | None]:
    """Read `12,3,1` into `most` rolls, or as many as there are. Any left out, as in `12,,1`, are None."""
    typed = [] if text is None else re.split(r"\s*,\s*|\s+", text.strip())
    if not all(re.fullmatch(r"\d{0,6}", roll) for roll in typed):
        raise NotUnderstoodError(
            f'The rolls cannot be "{text}".', "Write whole numbers between commas, such as 7,3."
        )
    most = len(typed) if most is None else most
    if len(typed) > most:
        raise NotUnderstoodError(
            f"That is {len(typed)} rolls, and there is use for only {most}.", "Leave out the rest."
        )
    return [int(roll) if roll else None for roll in typed] + [None] * (most - len(typed))


def having_rolled(told: int | str | None) -> str:
    """Give the end of a sentence that tells of any dice rolled at the table."""
    return "" if told is None else f", having rolled {told}"
