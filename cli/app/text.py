"""Values as text that is safe to show anywhere."""

import math
import re
import unicodedata
from decimal import Decimal

from ledger.wording import number

_HARMFUL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return _HARMFUL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def cell_text(value: object, *, rounded: bool = True) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return ("yes" if value else "no") if rounded else str(value).lower()
    if rounded and isinstance(value, Decimal | float) and math.isfinite(value):
        return number(value)
    return str(value)


def columns_in(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)
