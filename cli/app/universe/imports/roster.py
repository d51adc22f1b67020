"""The roster: a row for each character, with its player and their figures so far."""

from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from functools import partial

from cli.app.imports.meanings import Meaning
from cli.app.imports.past import Past, Record
from cli.app.imports.sheets.columns import Column, NoHeaderError, heading_key
from cli.app.imports.sheets.sheet import Row, Source, Spreadsheet
from cli.app.imports.steps import CellError, Plan, RowStep, SheetKind
from cli.app.universe.imports.pupils import register_in
from cli.app.universe.imports.register import Register
from commands.universe.goods.mines import HOME, AddPlanet
from commands.universe.people.adjustments import Adjust
from commands.universe.people.players import AddCharacter, AddPlayer, full
from ledger.base.wording import listed, number
from ledger.general.days import today
from ledger.general.people import PLAYERS
from ledger.log.postings import DAYS, ENERGY, HEALTH, POINTS, hundredths
from ledger.state.lookup import Lookup
from ledger.state.names import name_key
from ledger.state.records import State
from ledger.universe.goods import PLANETS

OPENING = "opening balance"
_OF_THE_PLAYER = ("age", "points", "days played")
_OF_THE_CHARACTER = ("money", HEALTH, ENERGY)


class RosterSheet(SheetKind):
    """A player with several characters has several rows, and their own figures count once."""

    typed_as = (Adjust.words,)

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        # Once there is a planet, an unknown one is more likely a slip than a new world.
        self._founds_planets = not list(self.state[PLANETS])
        self._names_planets = any("planet" in row.cells for row in sheet.rows)
        self._spellings: dict[str, str] = {}
        self._first_told: dict[tuple[str, str], Row] = {}
        for row in sheet.rows:
            for column in (*row.cells.keys() & _OF_THE_PLAYER, "player"):
                self._first_told.setdefault((name_key(row.cells["player"]), column), row)

    @classmethod
    def columns(cls) -> Sequence[Column]:
        return (
            Column("player", "name", ("player name", "players", "name"), required=True),
            Column(
                "age",
                "whole",
                ("player age", "years"),
                required=True,
                may_be_empty=True,
                per="player",
            ),
            Column(
                "character",
                "name",
                ("character name", "characters", "minifig", "figure"),
                required=True,
                may_be_empty=True,
            ),
            Column("planet", "name", ("home planet", "world")),
            Column("money", "amount", ("cash", "coins", "balance")),
            Column("points", "amount", ("total points", "pts"), per="player"),
            Column("days played", "whole", ("days", "sessions"), per="player"),
            Column(HEALTH, "whole", ("hp",)),
            Column(ENERGY, "whole"),
        )

    @classmethod
    def plans(cls, source: Source) -> Iterator[Plan]:
        try:
            yield from super().plans(source)
        except NoHeaderError as error:
            if (register := register_in(source)) is None:
                needs = "A school's register needs only names, and ages or dates of birth."
                raise NoHeaderError(error.cause, *error.advice, needs) from error
            yield Plan(Register, register)

    def steps(self, row: Row) -> Iterator[RowStep]:
        self._must_be_one_person(row)
        figures = {column: self._of_the_player(row, column) for column in _OF_THE_PLAYER}
        if self._first_told[name_key(row.cells["player"]), "player"] is row:
            yield from _player(row.cells["player"], figures)
        if "character" in row.cells:
            yield from self._planet(row)
            yield from _character(row, full(self.state), is_new="points" not in self.sheet.headings)
        elif any(column in row.cells for column in _OF_THE_CHARACTER):
            raise CellError(
                "character", "It is empty.", "Name the character that has these figures."
            )

    def topics(self, meaning: Meaning) -> Iterator[Hashable]:
        yield meaning.words, meaning.get("name") or meaning.get("who")

    def is_a_row(self, record: Record) -> bool:
        return record.meanings[0].words != AddPlanet.words  # Only the first import founds planets.

    def _must_be_one_person(self, row: Row) -> None:
        """Rows with one name are one player's only if nothing that is left out tells them apart."""
        name = row.cells["player"]
        other = self._first_told[name_key(name), "player"].number
        theirs, ours = self.sheet.left_out(other), self.sheet.left_out(row.number)
        for heading in theirs | ours:
            first, own = theirs.get(heading, "")[:40], ours.get(heading, "")[:40]
            if name_key(first) != name_key(own):
                is_alike = name_key(first[:1]) == name_key(own[:1])
                endings = (it if is_alike or not it else f"{it[0]}." for it in (first, own))
                apart = listed(f"{name} {it}".strip() for it in endings).rstrip(".")
                raise CellError(
                    "player",
                    f'Row {other} has {name} too, but its {heading} is "{first}", not "{own}".',
                    f"If they are two people, name them apart, as {apart}.",
                    f"If they are one, make the {heading} the same in both, or remove that column. It is not imported.",
                )

    def _of_the_player(self, row: Row, column: str) -> str | None:
        player = row.cells["player"]
        first = self._first_told.get((name_key(player), column))
        if first and row.cells.get(column) not in (None, first.cells[column]):
            raise CellError(
                column,
                f"{player} has {row.cells[column]} here, but {first.cells[column]} in row {first.number}.",
                "This is the player's figure, not the character's. Give it once, or the same each time.",
            )
        return first.cells[column] if first else None

    def _planet(self, row: Row) -> Iterator[RowStep]:
        name = row.cells.get("planet") if self._names_planets else HOME
        if self._founds_planets and name:
            first = self._spellings.setdefault(heading_key(name) or name, name)
            if name_key(first) != name_key(name):
                raise CellError("planet", f'"{name}" is very like "{first}".', "Spell it one way.")
            yield RowStep(
                AddPlanet(name),
                ("planet", name),
                ("planet",),
                is_done=lambda state: Lookup(state).exact(name, "planet") is not None,
            )


def _player(name: str, figures: dict[str, str | None]) -> Iterator[RowStep]:
    age, points, days = figures["age"], figures["points"] or "0", int(figures["days played"] or 0)
    if age is None:
        raise CellError("age", "It is empty.", "Give the player's age in whole years.")
    if days < 0:
        raise CellError("days played", f"Nobody has played {days} days.", "Give 0 or more.")
    has_joined = partial(_has_joined, name, int(age))
    yield RowStep(
        AddPlayer(name, age=int(age)), ("player", name), ("player", "age"), is_done=has_joined
    )
    yield RowStep(
        Adjust(f"player:{name}", reason=OPENING, points=points, days=days),
        ("score", name),
        ("points", "days played"),
        is_done=partial(_has_scored, name, Decimal(points), days),
        is_zero=points == "0" and not days,
    )


def _has_joined(name: str, age: int, state: State) -> bool:
    player = Lookup(state).exact(name, "player")
    if player and (known := state[PLAYERS][player.id].age) != age:
        raise CellError(
            "age",
            f"{player.name} is {known} in the ledger, not {age}.",
            "Mend the cell, or record a birthday with `player age`.",
        )
    return player is not None


def _has_scored(name: str, points: Decimal, days: int, state: State) -> bool:
    """Opening figures come out as typed, so they cannot go on top of others."""
    player = Lookup(state).find(name, ["player"])
    earned, played = hundredths(state.total(POINTS, player.id)), state.total(DAYS, player.id)
    if (earned, played) == (points, days):
        return True
    if (earned and points) or (days and played > today(state).is_open):
        raise CellError(
            "points" if earned and points else "days played",
            f"{player.name} is in the ledger already, with points {number(earned)} and days played {played}.",
            "Leave the cell empty, and change the figure with `adjust`.",
        )
    return False


def _character(row: Row, most: dict[str, int], *, is_new: bool) -> Iterator[RowStep]:
    """A group that has no points yet has not paid for its characters."""
    name, money = row.cells["character"], row.cells.get("money", "0")
    added = AddCharacter(
        name, player=row.cells["player"], planet=row.cells.get("planet"), existing=not is_new
    )
    yield RowStep(
        added,
        ("character", name),
        ("character", "planet"),
    )
    health, energy = (_lost(row, book, most[book]) for book in (HEALTH, ENERGY))
    yield RowStep(
        opening_goods(f"character:{name}", money, "money").replace(health=-health, energy=-energy),
        ("figures", name),
        _OF_THE_CHARACTER,
        is_zero=money == "0" and not (health or energy),
    )


def opening_goods(owner: str, quantity: str, item: str) -> Adjust:
    """Less than nothing is an overdraft, which is a breach."""
    goods = f"{quantity.lstrip('-')} {item}".strip() if quantity != "0" else None
    if quantity.startswith("-"):
        return Adjust(owner, reason=OPENING, remove=goods)
    return Adjust(owner, reason=OPENING, add=goods)


def _lost(row: Row, book: str, most: int) -> int:
    left = int(row.cells.get(book, most))
    if not 0 <= left <= most:
        raise CellError(book, f"It cannot be {left}.", f"Give {book} from 0 to {most}.")
    return most - left
