"""Numbers and names, as people type them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from ledger.base.errors import NotUnderstoodError
from ledger.base.limits import MAX_AMOUNT, MAX_NAME_LENGTH
from ledger.base.wording import a
from ledger.log.postings import BIN, GAMEMASTER, MONEY, Id
from ledger.state.names import NAMES, SUBJECTS, Subject, name_key, split_prefix
from ledger.state.records import State

# A comma before one or two digits is decimal, and before three is thousands.
_SPELLINGS = (
    re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(?P<part>\d*))?"),
    re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?:\.\d{3})+),(?P<part>\d{1,2})"),
    re.compile(r"(?P<whole>)\.(?P<part>\d+)"),
)
_FAULTS = (
    (re.compile('[,"\u201c-\u201f]'), "has a comma or a double quote in it", "Leave that out."),
    (re.compile("^-"), "starts with a dash, like an option", "Start it with a letter."),
    (
        re.compile(r"^\+?[\d. ]*\d[\d. ]*([eE][+-]?\d+)?$"),
        "looks like a number",
        "Put a word in it.",
    ),
)
# Controls, and the marks that make a terminal show text backwards.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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


def free_name(state: State, text: str, scope: str, *, owner: str = "", of: Id = "") -> str:
    """Give a tidy name that nothing else in its scope has, or say what is wrong with it."""
    name = valid_name(text)
    if scope == "world" and name_key(name) in (MONEY, BIN, GAMEMASTER):
        raise NotUnderstoodError(f'"{name}" has a meaning already.', "Choose another name.")
    # A loan is named by its number or by its debtor, so only these names could be taken for one.
    if scope in ("world", "player") and re.fullmatch(r"l\d+", name, re.IGNORECASE):
        raise NotUnderstoodError(
            f'The name "{name}" looks like a loan\'s number.', "Put a word in it."
        )
    holder = _holder_of(state, name, scope)
    if holder is None or holder.id == of:
        return name
    owned = [f"{owner}'s {name}"] if owner else []
    ideas = (owned.pop() if owned else f"{name} {number}" for number in count(2 - len(owned)))
    idea = next(idea for idea in ideas if not _holder_of(state, idea, scope))
    raise NotUnderstoodError(
        f'There is already {a(holder.sort)} called "{holder.name}".',
        f'Choose another name, such as "{idea}".',
    )


def numbered_names(name: str) -> Iterator[str]:
    """Give a name, and then the same with 2, 3 and so on."""
    return (f"{name} {n}" if n > 1 else name for n in count(1))


def valid_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not any(
        unicodedata.category(letter)[0] not in "CZM" or letter > "\U0001f000" for letter in name
    ):
        raise NotUnderstoodError("A name cannot be empty.", "Give it at least one letter.")
    if len(name) > MAX_NAME_LENGTH:
        raise NotUnderstoodError(
            f"That name is {len(name)} characters long.", f"Keep it to {MAX_NAME_LENGTH}."
        )
    if _UNPRINTABLE.search(text.replace("\t", " ").strip()):
        raise NotUnderstoodError("That name has a control character in it.", "Type it again.")
    for pattern, fault, remedy in _FAULTS:
        if pattern.search(name):
            raise NotUnderstoodError(f'The name "{name}" {fault}.', remedy)
    if sort := split_prefix(name)[0]:
        raise NotUnderstoodError(
            f'A name cannot start with "{sort}:", which says what sort of name follows.',
            "Leave out the colon.",
        )
    return name


def _holder_of(state: State, name: str, scope: str) -> Subject | None:
    subject = state[SUBJECTS].get(state[NAMES.of(scope)].get(name_key(name)) or "")
    return None if subject is None or subject.gone else subject
