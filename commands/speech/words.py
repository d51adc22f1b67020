"""The words of a sentence: splitting it up, numbers, and the forms of verbs."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from ledger.state.names import name_key

_WORD = re.compile(
    r"""(?P<pause>[,;:!]|\.(?!\d)|(?<=\d)[-/](?=\d)|\s[-\u2013\u2014]\s)
      | (?P<skipped>["\u201c\u201d()]|(?<=[^\W\d])-(?=[^\W\d]))
      | [1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?!\d) | \d*\.\d+ | \d+
      | ['\u2019](?:s|ve|m|re)\b | x(?=\d)
      | [^\W\d](?:\w|[\u0300-\u036f]|['\u2019](?!(?:s|ve|m|re)\b)(?=\w))* | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_UNITS = {word: n for n, word in enumerate(_SMALL.split())}
_ROUND = "twenty thirty forty fifty sixty seventy eighty ninety"
_TENS = {word: 10 * n for n, word in enumerate(_ROUND.split(), 2)}
_SCALES = {"million": 10**6, "thousand": 1000, "hundred": 100}
_IRREGULAR = """be been, beat beaten, begin began begun, bite bit bitten, blow blew blown, break broke broken,
    bring brought, build built, buy bought, come came, dig dug, draw drew drawn, drink drank drunk,
    drive drove driven, fight fought, find found, flee fled, fly flew flown, forgive forgave forgiven,
    get got gotten, give gave given, go went gone, grow grew grown, have has had, hold held, leave left,
    become became, bid bid, cut cut, lay laid, withdraw withdrew withdrawn,
    lend lent, lose lost, make made, pay paid payed, repay repaid, ride rode ridden, run ran, sell sold,
    send sent, shoot shot, sleep slept, spend spent, strike struck, swim swam swum, swing swung,
    take took taken, tear tore torn,
    throw threw thrown, wear wore worn, win won, travel travelled traveled, cancel cancelled canceled,
    hit hit, let let, shut shut, split split, put put, set set, quit quit, write wrote written"""
_DOUBLING = ("equip", "unequip", "transfer", "travel", "cancel", "begin")
_PASTS = {verb: pasts for verb, *pasts in map(str.split, _IRREGULAR.split(","))}


class Word(NamedTuple):
    key: str  # As it is matched.
    start: int
    end: int
    after_pause: bool = False


def phrases(listed: str) -> tuple[str, ...]:
    return tuple(" ".join(it.split()) for it in listed.split(","))


def split_sentence(text: str) -> list[Word]:
    """Commas and the like are dropped, since dictation leaves them out too."""
    words, pause = [], False
    for found in _WORD.finditer(text):
        if found.lastgroup is None:
            words.append(Word(name_key(found[0]), *found.span(), pause))
        pause = found.lastgroup == "pause" or (pause and found.lastgroup == "skipped")
    return words


@cache
def forms_of(verb: str) -> frozenset[str]:
    """Give every way to say a verb."""
    doubles = verb in _DOUBLING or re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb)
    stem = verb + verb[-1] if doubles else verb if verb.endswith("ee") else verb.removesuffix("e")
    is_soft_y = re.search(r"[^aeiou]y$", verb)
    third = (
        f"{verb[:-1]}ies"
        if is_soft_y
        else verb + ("es" if verb.endswith(("s", "sh", "ch", "o")) else "s")
    )
    pasts = _PASTS.get(verb) or [f"{verb[:-1]}ied" if is_soft_y else f"{stem}ed"]
    return frozenset((verb, third, f"{stem}ing", *pasts))


def numbers_at(words: Sequence[Word], at: int) -> Iterator[tuple[int, Decimal]]:
    """Give each number that starts at a word, and where it ends: `twenty five` is 20, and also 25."""
    keys = [it.key for it in words[at : at + 1]]
    for word in words[at + 1 : at + 12]:
        if word.after_pause:
            break
        keys.append(word.key)
    if keys and re.fullmatch(r"[0-9,.]*[0-9]", keys[0]):
        value = Decimal(keys[0].replace(",", ""))
        yield at + 1, value
        if len(keys) > 1 and keys[1] in _SCALES:
            yield at + 2, value * _SCALES[keys[1]]
        return
    for length in range(1, len(keys) + 1):
        if (spoken := _spoken(keys[:length])) is not None:
            yield at + length, spoken


def _spoken(keys: Sequence[str]) -> Decimal | None:
    match keys:
        case ["half", "a", "dozen"]:
            return Decimal(6)
        case ["a", "pair", "of"]:
            return Decimal(2)
        case [*many, "dozen"] if dozens := _multiplier(many, 20):
            return Decimal(12 * dozens)
        case [*units, "and", "a", "half"] if whole := _whole(units):
            return whole + Decimal("0.5")
    whole = _whole(keys)
    return None if whole is None else Decimal(whole)


def _whole(keys: Sequence[str]) -> int | None:
    for word, scale in _SCALES.items():
        if word in keys:
            at = keys.index(word)
            many, rest = _multiplier(keys[:at], 1000), keys[at + 1 :]
            part = _whole(rest[rest[:1] == ["and"] :]) if rest else 0
            return None if not many or part is None or part >= scale else many * scale + part
    match keys:
        case [word]:
            return _UNITS.get(word, _TENS.get(word))
        case [tens, unit] if tens in _TENS and 0 < _UNITS.get(unit, 0) < 10:
            return _TENS[tens] + _UNITS[unit]
    return None


def _multiplier(keys: Sequence[str], below: int) -> int | None:
    many = 1 if keys in ([], ["a"]) else _whole(keys)
    return many if many and many < below else None


def is_number_word(key: str) -> bool:
    return (key[-1].isdecimal() and not key[0].isalpha()) or key in (
        *_UNITS,
        *_TENS,
        *_SCALES,
        "dozen",
    )
