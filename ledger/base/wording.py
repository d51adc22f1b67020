"""Numbers and lists as they are read aloud."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

# What a spreadsheet would run, and what it follows. Where lists are parted by semicolons or tabs,
# a CSV file is split at those, and at line ends, whatever its quotes. DuckDB reads this pattern too.
FORMULA = r'(^|[;\t\r\n])([ "]*[-=+@])'
_ROOMY = Context(prec=400, rounding=ROUND_HALF_UP)


def amount(minor_units: int) -> str:
    """Write money or points: 90, 36.66, -0.50."""
    whole, cents = divmod(abs(minor_units), 100)
    sign = "-" if minor_units < 0 else ""
    return f"{sign}{whole}.{cents:02}" if cents else f"{sign}{whole}"


def number(value: Decimal | float) -> str:
    """Write a figure to two decimals, or to none if it is whole."""
    return amount(int(_ROOMY.to_integral_value(_ROOMY.scaleb(Decimal(str(value)), 2))))


def signed(value: Decimal | float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """Write `a, b and c`."""
    *rest, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(count: int, singular: str, plural: str = "") -> str:
    """Write `1 day` or `3 days`."""
    return f"{count} {singular if abs(count) == 1 else plural or singular + 's'}"


def duration(seconds: int | None) -> str | None:
    """Write `4:05`, or `1:04:05` from an hour up."""
    if seconds is None:
        return None
    hours, minutes = divmod(max(seconds, 0) // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{max(seconds, 0) % 60:02}"


def entries(numbers: Iterable[int]) -> str:
    """Write `entry 4` or `entries 4 and 9`."""
    cited = sorted(set(numbers))
    return f"{'entry' if len(cited) == 1 else 'entries'} {listed(cited)}"


def a(noun: str) -> str:
    """Write `a tool` or `an entity`."""
    return f"an {noun}" if noun[0] in "aeio" else f"a {noun}"
