"""Labels: the words that may mark a row as a total, such as `Zed Total` or `Total pieces: 12`."""

import re
from collections.abc import Container
from typing import NamedTuple

from cli.app.imports.sheets.columns import heading_key

_LONGEST = 200
_WORD = r"(?P<how>(?:grand|sub|running)\W*)?(?P<word>totals?|sum|result)"
_FIGURE = r"[$€£]?\s*(?P<figure>-?\d(?:[\d.,]*\d)?)"
_LEADING = re.compile(rf"\W*{_WORD}(?:\W+(?P<link>(?:for|of)\s+)?(?P<of>.*))?", re.DOTALL)
_TRAILING = re.compile(rf"(?P<of>.+?)(?:['\u2019]s)?\W+(?:in\s+)?{_WORD}\W*", re.DOTALL)
_WITH_ITS_FIGURE = re.compile(rf"(?P<label>.+?)[:=]\s*{_FIGURE}(?:[^\d:=]*|\s*\(.*\))", re.DOTALL)
_BEFORE_A_FIGURE = re.compile(rf"(?P<label>\D+?)[\s(]{_FIGURE}\)?\s*")
_COUNTING = re.compile(rf"{_FIGURE}(?P<of>\D*)")
_PADDING = re.compile(r"\b(number|no|count|of|the|all|overall|different|so far|to date)\b")
# What a sheet's rows are, or a stretch of them, which nobody is called.
_STRETCHES = "day|week|session|page|set|box|squad"
_GROUP = re.compile(
    rf"""| qty | men | entries | accessories | equipment | money | (army|page|today)s?
        | (part|piece|item|kind|type|lot|row|unit|(heavy)?weapon|mount|skill|vehicle|player|character|loan)s
        | ({_STRETCHES})\d+ | (mon|tues|wednes|thurs|fri|satur|sun)day""",
    re.VERBOSE,
)


class Label(NamedTuple):
    of: str  # Its other words as a key, unless they only say what the rows are.
    figure: str | None  # One that is written in the same cell.
    is_sure: bool  # No name is put like that.
    is_trailing: bool  # As a spreadsheet writes it, `Zed Total`, and as few names are.


def label_in(cell: str, headings: Container[str]) -> Label | None:
    text = cell[:_LONGEST].lower()
    told = _WITH_ITS_FIGURE.fullmatch(text)
    split = told or _BEFORE_A_FIGURE.fullmatch(text)
    if split and (label := _label(split["label"], headings)) and (told or not _is_a_stretch(text)):
        return label._replace(figure=split["figure"], is_sure=label.is_sure or bool(told))
    return _label(text, headings)


def _label(text: str, headings: Container[str]) -> Label | None:
    if not (found := _LEADING.fullmatch(text) or _TRAILING.fullmatch(text)):
        return None
    of, figure = found["of"] or "", None
    if (counting := _COUNTING.fullmatch(of)) and _is_a_group(counting["of"]):
        of, figure = counting["of"], counting["figure"]
    is_total, is_group = found["word"].startswith("total"), _is_a_group(of)
    is_trailing = found.re is _TRAILING
    signs = (
        found["how"] and (is_trailing or is_group or found["how"].startswith("sub")),
        found.groupdict().get("link"),
        text.rstrip().endswith(":"),
        is_group and heading_key(of),
    )
    key = "" if is_group or heading_key(of) in headings else heading_key(of)
    return Label(key, figure, is_total and any(signs), is_total and is_trailing)


def _is_a_stretch(text: str) -> bool:
    """In `Total for day 2`, the number is no figure."""
    return bool(re.search(rf"\b(?:{_STRETCHES})\W*\d+\W*$", text))


def _is_a_group(words: str) -> bool:
    return bool(_GROUP.fullmatch(heading_key(_PADDING.sub("", words))))
