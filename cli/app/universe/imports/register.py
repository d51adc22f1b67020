"""A school's register. Nothing else of a row is stored than a first name, an age and perhaps an initial.

So its entries have no keys, and a later register is compared with the players themselves.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cli.app.imports.past import Past
from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.dates import Dates
from cli.app.imports.sheets.sheet import Row, Spreadsheet
from cli.app.imports.steps import CellError, NamesakeError, RowStep, SheetKind
from cli.app.universe.imports.pupils import BORN, COLUMNS, Pupil, pupil_in, puts_surnames_first
from commands.engine.notation import numbered_names
from commands.general.campaign import Rename
from commands.universe.goods.mines import HOME, AddPlanet
from commands.universe.people.players import AddCharacter, AddPlayer, SetAge
from ledger.base.forms import Form
from ledger.base.wording import counted, listed
from ledger.general.people import PLAYERS, player_of
from ledger.log.postings import entry_of
from ledger.state.lookup import Lookup, playing
from ledger.state.names import Subject, name_key
from ledger.universe.goods import PLANETS

_ENDING = r"(?: (?P<initial>[^\W\d])\.?)?(?: \d+)?"
_A_CLASS = 5  # So many namesakes of the same ages are no coincidence.


class Register(SheetKind):
    label = "register"

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        self._lookup = Lookup(self.state)
        self._dates = Dates(
            (it.cells[BORN] for it in sheet.rows if BORN in it.cells), sheet.reading.dates
        )
        self._surname_first, here = puts_surnames_first(sheet), sheet.reading.here
        self._here = None if here is None else {*map(int, re.findall(r"\d{1,9}", here))}
        self._pupils: dict[int, Pupil] = {}
        for row in sheet.rows:
            with suppress(CellError):  # Its step will say so.
                self._pupils[row.number] = self._pupil_in(row)
        self._firsts = Counter(name_key(it.first) for it in self._pupils.values())
        self._known: dict[int, Subject] = {}
        joined = sorted(self._lookup.everything("player"), key=lambda it: entry_of(it.id))
        if self._here != set():
            for player in sorted(joined, key=lambda it: " " not in it.name):  # Initials are surer.
                self._pair(player)
        self._settle_namesakes()
        self._taken = {name_key(it.name) for it in joined}
        self._seen: dict[tuple[str, ...], int] = {}
        sheet.notes.append(
            "Only first names and ages were kept, and an initial where one is shared."
        )
        if known := self._known:
            who = (
                counted(len(known), "pupil")
                if len(known) >= _A_CLASS
                else listed(map(self._label, known))
            )
            sheet.notes.append(f"Taken to be here already: {who}. If all are new, add --here none.")

    @classmethod
    def columns(cls) -> Sequence[Column]:
        return COLUMNS

    def steps(self, row: Row) -> Iterator[RowStep]:
        columns = (*row.cells, "name")
        return (RowStep(it, (), columns) for it in self._commands(row))

    def _commands(self, row: Row) -> Iterator[Form]:
        pupil, known = self._pupil_in(row), self._known.get(row.number)
        self._must_be_listed_once(row)
        if known is None:
            yield AddPlayer(name := self._name_for(pupil, row), age=pupil.age)
        else:
            name = known.name
            if name_key(name) == name_key(pupil.first) and pupil.initial and self._is_shared(pupil):
                yield from self._renaming(known, name := self._name_for(pupil, row))
            if pupil.age > self.state[PLAYERS][known.id].age:
                yield SetAge(name, pupil.age)
        if (character := row.cells.get("character")) and not self._has(known, character):
            if not list(self.state[PLANETS]) and HOME not in self._taken:
                self._taken.add(HOME)
                yield AddPlanet(HOME)
            yield AddCharacter(character, player=name)

    def _pair(self, player: Subject) -> None:
        """Find a player's row. She may have had a birthday since, or the register may be older than one."""
        age = self.state[PLAYERS][player.id].age
        rows = {
            number: it
            for number, it in self._pupils.items()
            if number not in self._known and abs(it.age - age) <= 1 and _may_be(it, player.name)
        }
        if len({it.initial for it in rows.values()}) > 1:
            answers = {_listing(*(self._here or ()), n): self._label(n) for n in rows}
            rows = {n: it for n, it in rows.items() if n in (self._here or ())}
            if not rows:
                raise NamesakeError(
                    f"Which of these is the {player.name} who is here already?", answers
                )
        if rows:
            self._known[min(rows, key=lambda it: abs(rows[it].age - age))] = player

    def _settle_namesakes(self) -> None:
        """In a list that is not the whole group's, a name that is here already may well be another's."""
        paired = len(self._known)
        is_a_class = paired >= _A_CLASS and 2 * paired >= len(self._pupils)
        if not paired or is_a_class or 2 * paired > len(playing(self.state)):
            return
        if self._here is None:
            names = listed(map(self._label, self._known))
            answers = {_listing(*self._known): "The same", "none": "New, with the same name"}
            raise NamesakeError(f"{names}: the same as here already, or new?", answers)
        self._known = {n: it for n, it in self._known.items() if n in self._here}

    def _pupil_in(self, row: Row) -> Pupil:
        return pupil_in(row, self._dates, surname_first=self._surname_first)

    def _label(self, row: int) -> str:
        first, initial, age = self._pupils[row]
        return f"{first} {initial}".strip() + f", {age} (row {row})"

    def _must_be_listed_once(self, row: Row) -> None:
        cells = (*row.cells.values(), *self.sheet.left_out(row.number).values())
        if (other := self._seen.setdefault(tuple(map(name_key, cells)), row.number)) != row.number:
            raise CellError(
                next(iter(row.cells)),
                f"Row {other} is just the same.",
                "Remove one. If they are two pupils, add a column that tells them apart.",
            )

    def _is_shared(self, pupil: Pupil) -> bool:
        paired = {it.id for it in self._known.values()}
        others = (it for it in self._lookup.everything("player") if it.id not in paired)
        return self._firsts[name_key(pupil.first)] > 1 or any(
            _may_be(pupil._replace(initial=""), it.name) for it in others
        )

    def _name_for(self, pupil: Pupil, row: Row) -> str:
        stem = f"{pupil.first} {pupil.initial * self._is_shared(pupil)}".strip()
        name = next(it for it in numbered_names(stem) if name_key(it) not in self._taken)
        self._taken.add(name_key(name))
        if name != stem:
            self.sheet.notes.append(f"There is another {stem}, so row {row.number} is {name}.")
        return name

    def _renaming(self, player: Subject, name: str) -> Iterator[Form]:
        if self._has(player, player.name):
            yield Rename(f"character:{player.name}", name)
        yield Rename(f"player:{player.name}", name)

    def _has(self, player: Subject | None, character: str) -> bool:
        it = self._lookup.exact(character, "world")
        return bool(player and it and player_of(self.state, it.id) == player.id)


def _may_be(pupil: Pupil, name: str) -> bool:
    found = re.fullmatch(re.escape(name_key(pupil.first)) + _ENDING, name_key(name))
    return bool(
        found and (not pupil.initial or found["initial"] in (None, name_key(pupil.initial)))
    )


def _listing(*rows: int) -> str:
    return ",".join(map(str, sorted({*rows})))
