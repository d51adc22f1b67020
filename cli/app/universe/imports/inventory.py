"""An inventory: the parts of a set, as Rebrickable, BrickLink or Studio lists them, for one owner."""

import html
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from cli.app.imports.marks import by_file, of_its_name, own_name
from cli.app.imports.meanings import Meaning
from cli.app.imports.past import Past
from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row, Spreadsheet
from cli.app.imports.steps import CellError, Comparison, RowStep, SheetKind
from cli.app.universe.imports.pieces import PART_NUMBER_HEADINGS, catalogued
from cli.app.universe.imports.roster import opening_goods
from commands.engine.command import Options
from commands.engine.notation import valid_name
from commands.universe.goods.pieces import PART_NUMBER
from commands.universe.people.adjustments import Adjust
from ledger.base.errors import NotUnderstoodError
from ledger.base.wording import counted, listed
from ledger.general.items import UNNAMED
from ledger.log.postings import BIN, GAMEMASTER, MONEY
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import as_name, name_key

# BrickLink's rows for what is in the box some other way: instead of a part, or made from parts.
_NOT_IN_THE_BOX = ("alternate", "counterpart")
_ASSEMBLED = ("m", "s", "minifig", "minifigure", "set")
_NAMED_IN_A_NOTE = 3


class Inventory(SheetKind):
    """Its rows belong to their file, since two sets may well have some of the same."""

    label = "inventory"
    typed_as = (Adjust.words,)

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        self._lookup = Lookup(self.state)
        self._owner = sheet.reading.owner or ""
        self._lookup.find(self._owner, HOLDERS)
        if len(sets := {row.cells.get("inventory id") for row in sheet.rows}) > 1:
            raise NotUnderstoodError(
                f"This lists the parts of {len(sets):,} sets.", "Download one set's inventory."
            )
        rows = [it for it in sheet.rows if not any(map(it.says, _NOT_IN_THE_BOX))]
        self._rows = [it for it in rows if it.cells["quantity"] != "0"]
        self._to_list: dict[str, tuple[str, str]] = {}  # Each name and number to catalogue.
        self._kinds = {row.number: self._kind_of(row) for row in self._rows}
        self._first = {self._kinds[row.number]: row for row in reversed(self._rows)}
        self._counts = Counter[str]()
        for row in self._rows:
            self._counts[self._kinds[row.number]] += int(row.cells["quantity"])
        sheet.notes += self._notes(len(sheet.rows) - len(rows))

    @classmethod
    def columns(cls) -> Sequence[Column]:
        numbers = (*PART_NUMBER_HEADINGS, "part", "blitemno", "item id", "fig num")
        optional = (
            Column("name", "text", ("item name", "part name", "item")),
            Column("description", "text"),
            Column("type", "text", ("item type",)),
            Column("spare", "yes", ("is spare", "extra")),
            *(Column(it, "yes", (f"is {it}",)) for it in _NOT_IN_THE_BOX),
            Column("inventory id", "text"),
            Column("owner", "name", ("character", "who", "holder")),
        )
        return (
            Column("part number", "code", numbers, required=True),
            Column(
                "quantity", "whole", ("qty", "count", "min qty"), required=True, is_a_count=True
            ),
            *(it._replace(is_rare=True) for it in optional),
        )

    @staticmethod
    def is_one(sheet: Spreadsheet) -> bool:
        """A column headed Part may as well hold names, as in any sheet of holdings."""
        numbers = sum(_is_a_number(row.cells["part number"]) for row in sheet.rows)
        return "owner" not in sheet.headings and (
            _is_downloaded(sheet) or 2 * numbers >= len(sheet.rows)
        )

    def rows(self) -> Sequence[Row]:
        return self._rows

    def steps(self, row: Row) -> Iterator[RowStep]:
        if row is self._rows[0]:
            yield from catalogued([*self._to_list.values()])
        if row.cells["quantity"].startswith("-"):
            raise CellError("quantity", "It is less than none.", "Give 0 or more.")
        if self._first[kind := self._kinds[row.number]] is row:
            number = row.cells["part number"]
            item = f"{UNNAMED}{number}" if self._is_numbered(number) else as_name(number)
            goods = opening_goods(self._owner, str(self._counts[kind]), item)
            yield RowStep(goods, own_name(self.sheet), ("part number", "quantity"))

    def topics(self, meaning: Meaning) -> Iterator[Hashable]:
        goods = meaning.get("add")
        yield from (item for item, _ in goods) if isinstance(goods, frozenset) else ()

    def comparisons(self, steps: Sequence[RowStep], options: Options) -> Iterator[Comparison]:
        """Under a name that was used before, it is that set only if it has some of the same parts."""
        forms, past = [it.form for it in steps], self.past
        owners = {
            reading(it).get("who") for it in forms[:1] for reading in (past.now, past.loosely)
        }
        records = [it for it in past.records if it.meanings[0].get("who") in owners]
        named = of_its_name(self.sheet, forms, records, past)
        parts = {topic for it in forms for topic in self.topics(past.now(it))}
        if not any(topic in parts for it in named for topic in self.topics(it.meanings[0])):
            files = by_file(records).values()
            same = (it for it in files if len(it) == len(forms) == past.shared(forms, it))
            named = next(same, [])
        yield Comparison(range(len(steps)), named, is_whole=True)

    def unrelated(self) -> Iterator[int]:
        own = f"import {self.label} "
        return (entry for entry, key in self.past.others.items() if key.startswith(own))

    def _is_numbered(self, text: str) -> bool:
        """A few parts have letters for a number, which in a sheet of one's own would be a slip."""
        if _is_a_number(text):
            return True
        is_a_name = self._lookup.exact(text, "world") or name_key(text) == MONEY
        may_be = _is_downloaded(self.sheet) and PART_NUMBER.fullmatch(text)
        return bool(may_be and not is_a_name and not self._lookup.singulars(text))

    def _kind_of(self, row: Row) -> str:
        """Give what tells a row's kind from others, and note if the catalogue must learn of it."""
        number = row.cells["part number"]
        if not self._is_numbered(number):
            return self._lookup.exact_item(number) or name_key(number)
        known, unnamed = self._lookup.exact(UNNAMED + number, "world"), UNNAMED + number
        name = self._name_in(row) or unnamed
        is_nameless = known and name_key(known.name) == name_key(unnamed) != name_key(name)
        if known and not (is_nameless and not self._lookup.exact(name, "world")):
            return known.id
        name = self._to_list.setdefault(name_key(number), (name, number))[0]
        kind = known or self._lookup.exact(name, "world")
        return kind.id if kind else name_key(name)

    def _name_in(self, row: Row) -> str | None:
        """Give the row's own name for its part, if a kind may have it."""
        with suppress(NotUnderstoodError):
            name = valid_name(
                as_name(html.unescape(row.cells.get("name") or row.cells.get("description", "")))
            )
            holder = self._lookup.exact(name, "world")
            is_free = (
                holder.sort == "kind" if holder else name_key(name) not in (MONEY, BIN, GAMEMASTER)
            )
            return name if is_free else None
        return None

    def _notes(self, left_out: int) -> Iterator[str]:
        yield (
            f"This is an inventory of {counted(self._counts.total(), 'piece')}, of "
            f"{counted(len(self._counts), 'kind')}. Colours were added together."
        )
        names = (name for name, _ in self._to_list.values())
        if new := [*dict.fromkeys(it for it in names if not self._lookup.exact(it, "world"))]:
            more = ["others"] if new[_NAMED_IN_A_NOTE:] else []
            yield f"Allowed {counted(len(new), 'new kind')}: {listed(new[:_NAMED_IN_A_NOTE] + more)}."
        if spares := sum(int(it.cells["quantity"]) for it in self._rows if it.says("spare")):
            yield f"It includes {counted(spares, 'spare')}."
        if left_out:
            yield f"Left out {counted(left_out, 'row')} of alternates and counterparts, which would count twice."
        if any(name_key(it.cells.get("type", "")) in _ASSEMBLED for it in self._rows):
            yield "Each minifigure or set in it counts as one piece."


def _is_downloaded(sheet: Spreadsheet) -> bool:
    return name_key(sheet.headings["part number"]) != "part" or "spare" in sheet.headings


def _is_a_number(text: str) -> bool:
    return bool(PART_NUMBER.fullmatch(text)) and any(map(str.isdecimal, text))
