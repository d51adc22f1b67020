"""A pupil, as a school's register has her and as the campaign may: by a first name and an age."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import product
from typing import NamedTuple

from cli.app.imports.sheets.columns import Column, NoHeaderError
from cli.app.imports.sheets.dates import DateOrderError, Dates
from cli.app.imports.sheets.sheet import Row, Source, Spreadsheet
from cli.app.imports.steps import CellError
from ledger.base.dates import NO_YEAR
from ledger.base.errors import NotUnderstoodError
from ledger.state.names import as_name, name_key

BORN = "date of birth"
_WHOSE = ("", "pupil", "pupil's", "student", "student's", "child", "child's", "legal", "learner")
_YEARS = re.compile(r"(\d{1,3})(?!\d)\s*(?:$|y|[.,:]\d)", re.IGNORECASE)
_ASIDE = re.compile(r"\(.*?\)")
# With these, a sheet of players is a roster that lacks its characters.
_FIGURES = {"money", "cash", "coins", "points", "days played", "planet", "health", "energy"}


class Pupil(NamedTuple):
    first: str
    initial: str  # Of the surname, if there is one.
    age: int


def _column(name: str, *also: str) -> Column:
    headings = (f"{whose} {it}" for whose in _WHOSE for it in (name, *also))
    return Column(name, "text", tuple(headings), may_be_empty=True, is_rare=True)


COLUMNS = (
    _column(
        "name", "", "names", "full name", "last first", "last name first name", "surname forename"
    ),
    _column("player", "player name", "players"),
    _column("first name", "first", "forename", "forenames", "given name", "christian name"),
    _column(
        "preferred name", "preferred first name", "preferred forename", "known as", "chosen name"
    ),
    _column("last name", "last", "surname", "family name"),
    _column("preferred surname", "preferred last name"),
    _column("age", "years"),
    _column(BORN, "dob", "birth date", "birthday", "born"),
    Column("character", "name", ("character name",)),
)


def register_in(source: Source) -> Spreadsheet | None:
    """It needs some column of names, and one of ages or of birthdays."""
    for needed in product(("first name", "name", "player", "preferred name"), ("age", BORN)):
        with suppress(NoHeaderError):
            sheet = source.sheet([_as_needed(it, needed) for it in COLUMNS])
            others = {name_key(it) for row in sheet.rows[:1] for it in sheet.left_out(row.number)}
            return None if "player" in sheet.headings and others & _FIGURES else sheet
    return None


def _as_needed(column: Column, needed: Sequence[str]) -> Column:
    """A column of ids may be headed Student, so a bare word counts only where no other has names."""
    is_spare = column.name == "name" and "first name" in needed
    also = () if is_spare else tuple(filter(str.strip, column.also))
    return column._replace(required=column.name in needed, also=also)


def pupil_in(row: Row, dates: Dates) -> Pupil:
    first, last = _names(row.cells)
    if not first:
        raise CellError("name", "It is empty.", "Give a first name, or remove the row.")
    initial = next((it.upper() for it in last if it.isalpha()), "")
    return Pupil(
        first.title() if first.isupper() and first[2:] else first, initial, _age(row, dates)
    )


def _names(cells: dict[str, str]) -> tuple[str, str]:
    surname = cells.get("preferred surname") or cells.get("last name", "")
    whole = _ASIDE.sub("", cells.get("name", ""))
    first, last = _parted(whole)
    if cells.get("last name") and name_key(surname) not in name_key(whole):
        first = whole  # Beside a column of surnames, it is the first name.
    own = (cells.get(it, "") for it in ("player", "preferred name", "first name"))
    first = as_name(_ASIDE.sub("", next(filter(None, own), first)))
    if surname and name_key(first).endswith(f" {name_key(surname)}"):
        first = first[: -len(surname)].strip()
    return first, surname or last


def _parted(name: str) -> tuple[str, str]:
    """Read Mia Rose Jones, "Jones, Mia" or JONES Mia."""
    last, comma, rest = name.partition(",")
    if comma and rest.strip():
        return rest.replace(",", " ").split()[0] if rest.strip(", ") else "", last
    words = last.split()
    own = [it for it in words if not (it.isupper() and it.rstrip(".")[2:])]
    if own and own != words:
        return own[0], next(it for it in words if it not in own)
    return "".join(words[:1]), "".join(words[1:][-1:])


def _age(row: Row, dates: Dates) -> int:
    years = _YEARS.match(row.cells.get("age", ""))
    if BORN not in row.cells:
        if years is None:
            cause = (
                f'"{row.cells["age"][:40]}" is no age.' if "age" in row.cells else "It is empty."
            )
            raise CellError("age", cause, "Give the age in whole years, or a date of birth.")
        return int(years[1])
    try:
        both = dates.meanings(row.cells[BORN])
    except NotUnderstoodError as error:
        raise CellError(BORN, error.cause, "Write it as 2018-03-14.") from error
    if both[0].year == NO_YEAR:
        raise CellError(BORN, "It has no year.", "Write it as 2018-03-14.")
    ages = {*map(_age_today, both)}
    if years and int(years[1]) in ages:
        return int(years[1])
    if len(ages) > 1:
        raise DateOrderError(row.cells[BORN], *both)
    if min(ages) < 1:
        raise CellError(BORN, "That is less than a year ago, or yet to come.", "Check its year.")
    return min(ages)


def _age_today(born: date) -> int:
    today = datetime.now().astimezone().date()
    age = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
    return age + 100 if age < -10 else age  # A grown-up's year had only two digits.
