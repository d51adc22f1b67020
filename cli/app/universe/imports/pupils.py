"""A pupil, as a school's register has her and as the campaign may: by a first name and an age."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import product
from typing import NamedTuple

from cli.app.imports.sheets.columns import Column, NoHeaderError, heading_key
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
_SUFFIX = re.compile(r",? (?:[JS]n?r|II|III|IV)\b\.?")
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


def puts_surnames_first(sheet: Spreadsheet) -> bool:
    """Its heading may say so, or most of its names may be like LI Wei."""
    names = [_whole_name(it.cells).split() for it in sheet.rows]
    shouted = sum(it[0].isupper() and not it[-1].isupper() for it in names if it)
    heading = heading_key(sheet.headings.get("name", ""))
    is_said = sheet.reading.surname_first or heading.startswith(("last", "surname"))
    return is_said or 2 * shouted > max(len(names), 2)


def pupil_in(row: Row, dates: Dates, *, surname_first: bool) -> Pupil:
    cells = row.cells
    first, last = _parted(_whole_name(cells), surname_first=surname_first)
    own = as_name(_ASIDE.sub("", cells.get("preferred name") or cells.get("first name", "")))
    last = cells.get("preferred surname") or cells.get("last name") or last
    if last and name_key(own).endswith(f" {name_key(last)}"):
        own = own[: -len(last)].strip()
    if not (first := own or as_name(first)):
        cause = "It is empty, or its first name cannot be told from its surname."
        raise CellError("name", cause, 'Write it as "Jones, Mia", or remove the row.')
    initial = next((it.upper() for it in last if it.isalpha()), "")
    first = first.title() if first.isupper() and first[2:] else first
    return Pupil(first, initial, _age(row, dates))


def _whole_name(cells: dict[str, str]) -> str:
    return _SUFFIX.sub("", _ASIDE.sub("", cells.get("name") or cells.get("player", ""))).strip()


def _parted(name: str, *, surname_first: bool) -> tuple[str, str]:
    """Read Mia Rose Jones, "Jones, Mia", JONES Mia or Jones Mia."""
    last, _, rest = name.partition(",")
    if given := rest.replace(",", " ").split():
        return given[0], last
    words, short = last.split(), 1 if surname_first else 2  # AJ is a first name.
    own = [it for it in words if not (it.isupper() and it.rstrip(".")[short:])]
    if own and own != words:
        return own[0], next(it for it in words if it not in own)
    if surname_first and words[1:]:
        return "" if words[2:] else words[1], words[0]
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
