"""Numbers as spreadsheets write them: 1 234,50 €, (12), 10.0, 5%."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from ledger.errors import NotUnderstoodError
from ledger.forms import one_of
from ledger.limits import MAX_AMOUNT

MARKS = {"point": ".", "comma": ","}

_DRESS = re.compile(r"[$€£¥%]|^'|(?<=\d[.,])-$")
_SIGNED = re.compile(
    r"\((?P<owed>.*)\)|[-\u2212\u2013](?P<less>.*)|(?P<trailing>.*)-|\+?(?P<plain>.*)"
)
_SPELLINGS = {
    mark: re.compile(
        rf"""(?P<whole>\d*
              | [1-9]\d{{0,2}}(?P<gap>[{other}\s'\u2019])(?:\d{{3}}(?P=gap))*\d{{3}}
              | [1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})  # Lakhs.
            (?:[{mark}](?P<part>\d*))?(?P<power>e[+-]?\d\d?)?""",
        re.VERBOSE | re.IGNORECASE,
    )
    for mark, other in (".,", ",.")
}


def readings(text: str) -> dict[str, Decimal]:
    """Give what a text means with each decimal mark that it could have."""
    if any(it.isdigit() and not it.isdecimal() for it in text[:100]):
        return {}  # A footnote's raised digit would be read as one more of the number's.
    bare = _DRESS.sub("", unicodedata.normalize("NFKC", text[:100])).strip()
    signed = _SIGNED.fullmatch(bare)
    if signed is None or not re.search(r"^[^eE]*\d", bare):
        return {}
    sign, digits = "" if signed.lastgroup == "plain" else "-", signed[signed.lastgroup or 0].strip()
    spelt = {mark: spelling.fullmatch(digits) for mark, spelling in _SPELLINGS.items()}
    return {
        mark: Decimal(f"{sign}0{_digits(it['whole'])}.{it['part'] or 0}{it['power'] or ''}")
        for mark, it in spelt.items()
        if it
    }


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


class Numbers:
    """Reads the numbers of one file. Those that are plain settle those that are not."""

    def __init__(self, texts: Iterable[str], separator: str, told: str | None) -> None:
        each = (readings(text) for text in set(texts))
        shown = {mark for meanings in each if len(meanings) == 1 for mark in meanings}
        self._told = MARKS[one_of(tuple(MARKS), told, "--decimal")] if told else None
        self._mark = self._told or (min(shown) if len(shown) == 1 else None)
        # As when typing, a comma before three digits is thousands, unless the file hints otherwise.
        self._commas_group = not shown and separator != ";"

    def read(self, text: str) -> Decimal:
        meanings = readings(text)
        if not meanings:
            raise NotUnderstoodError(
                f'"{text[:40]}" is not a number.', "Write it in digits, such as 12 or 12.50."
            )
        if self._told and self._told not in meanings:
            raise NotUnderstoodError(
                f'"{text}" does not have the decimal mark that --decimal names.', "Write it again."
            )
        if len(set(meanings.values())) == 1:
            return next(iter(meanings.values()))
        if mark := self._mark or ("." if self._commas_group and "," in text else None):
            return meanings[mark]
        raise NotUnderstoodError(
            f'"{text}" could have thousands or decimals, so it is ambiguous.',
            f"Add --decimal point if it means {plain(meanings['.'])}, "
            f"or --decimal comma if it means {plain(meanings[','])}.",
        )


def checked(number: Decimal, *, whole: bool) -> str:
    """Write a number as a command takes it, having checked that nothing is lost."""
    if not number.is_finite() or abs(number) > MAX_AMOUNT:
        raise NotUnderstoodError("That number is too large.", f"The most is {MAX_AMOUNT:,}.")
    number = round(number, 9)  # Sums in a spreadsheet leave crumbs, as in 0.30000000000000004.
    if whole and number != round(number):
        raise NotUnderstoodError(f"{plain(number)} is not a whole number.", "Give one that is.")
    if number != round(number, 2):
        raise NotUnderstoodError(
            f"{plain(number)} has more than two decimals.",
            "Round it to hundredths. If those are thousands, say which mark is --decimal.",
        )
    return plain(number)


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}" if number else "0"
