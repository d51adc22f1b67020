"""Distances and numbered names, as they are typed and written."""

import re

from commands.numbers import read_hundredths
from ledger.forms import Number, whole_number
from ledger.wording import amount


def read_inches(text: Number, what: str) -> int:
    return read_hundredths(text, what, zero=True)


def inches(hundredths: int) -> str:
    return "1 inch" if hundredths == 100 else f"{amount(hundredths)} inches"


def name_and_number(text: str, flag: str) -> tuple[str, int | None]:
    """Read `Di=6`, or `Di` alone."""
    if found := re.fullmatch(r"(.+)=\s*([+-]?[\d.]+)\s*", text):
        return found[1], whole_number(found[2], flag)
    return text, None


def split_number(name: str) -> tuple[str, int | None]:
    """Read `Guard 3`, or `Guard` alone."""
    found = re.fullmatch(r"(.+) (\d{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)
