"""An army's sheet: a row for each unit, as `army export` writes them."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from attrs import asdict, evolve

from cli.app.imports.past import Past
from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row, Spreadsheet
from cli.app.imports.steps import CellError, RowStep, SheetKind, option_columns, options_of
from cli.app.legoverse.rows import EARNED, ENLISTING, FIGURES, KIT, Enlisting, differences, unit_row
from commands.engine.clerk import Clerk
from commands.engine.command import Command
from commands.engine.dice import Dice
from commands.engine.notation import within
from commands.legoverse.armies.catalogue import listings, look_up
from commands.legoverse.armies.costs import split_number
from commands.legoverse.armies.enlistment import MOST_AT_ONCE, AddArmy
from commands.legoverse.armies.limits import alike
from commands.legoverse.armies.refits import SetLimits, has_fought
from commands.legoverse.armies.veterans import AddVeteran
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import one_of
from ledger.base.wording import a, counted, listed
from ledger.legoverse.armies import ARMIES, MAN, VEHICLE, roster, unit_scope
from ledger.legoverse.battles import Limits, limits_of
from ledger.state.lookup import Lookup
from ledger.state.names import name_key, name_of

_OF_A_UNIT = ("type", "squad", *KIT, "veteran", EARNED, *FIGURES)
_NOTHING = ("", "0", "no", "none", "n/a", "-", "\u2013", "\u2014")
_BETWEEN_ITEMS = re.compile(r"[;/]|\s(?:\+|&|and)\s", re.IGNORECASE)
_SEVERAL = re.compile(r"(\d\d?) ?[x\u00d7]? (.+)|(.+?) ?[x\u00d7] ?(\d\d?)", re.IGNORECASE)


class UnitNames:
    """The rows are all those of one army. What there is to say of them goes in the sheet's notes."""

    def __init__(self, army: str, rows: Sequence[Row], sheet: Spreadsheet, past: Past) -> None:
        self._past, self._has_counts = past, "count" in sheet.headings
        state = past.transaction.state
        known = Lookup(state).exact(army, "army")
        self._scope = unit_scope(known.id) if known else ""
        units = roster(state, known.id) if known else []
        self.serving = {name_key(name_of(state, it.id)): it for it in units}
        self.of_row = dict(_as_written(rows))
        written = {name_key(it) for names in self.of_row.values() for it in names}
        unlisted = {key: it for key, it in self.serving.items() if key not in written}
        for number, names in self.of_row.items():
            for place, name in enumerate(names):
                others = () if name_key(name) in self.serving else self._other_names(name)
                if key := next((it for it in map(name_key, others) if it in unlisted), None):
                    names[place] = name_of(state, unlisted.pop(key).id)
                    sheet.notes.append(f"Row {number}: {name} is taken to be {names[place]}.")
        if kept := [it.name for it in alike(state, [*unlisted.values()])]:
            sheet.notes.append(f"{army} keep {listed(kept)}, though in no row. See `army remove`.")

    def _other_names(self, name: str) -> Iterator[str]:
        if renamed := self._past.renamed(name, self._scope):
            yield renamed.name
        stem, number = split_number(name_key(name))
        for each in (stem, stem.removesuffix("s"), f"{stem}s"):
            yield f"{each} {number}" if number else each
            if self._has_counts:  # A row of one gives no number.
                yield each if number else f"{each} 1"


def _as_written(rows: Sequence[Row]) -> Iterator[tuple[int, list[str]]]:
    """Counted units are numbered, on from those of the same name above."""
    numbered = Counter[str]()
    for row in (it for it in rows if "unit" in it.cells):
        name, count = row.cells["unit"], min(int(row.cells.get("count", 1)), MOST_AT_ONCE)
        if count > 1:
            above = numbered[name_key(name)]
            numbered[name_key(name)] += count
            yield row.number, [f"{name} {above + n}" for n in range(1, count + 1)]
        else:
            yield row.number, [name]


class Army(SheetKind):
    """A unit that is on the roster already is changed to match its row, in the columns that there are."""

    replaces = True

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        self._clerk = Clerk(self.state, 0, Dice())
        self._units: dict[str, UnitNames] = {}
        self._named: dict[str, set[str]] = defaultdict(set)  # Each army's units so far.
        self._raised: set[str] = set()
        self._limits: dict[str, Data] = {}  # Each army's, as the rows so far leave them.

    @classmethod
    def columns(cls) -> Sequence[Column]:
        return (
            Column("kind", "text"),
            Column("army", "name", required=True, may_be_empty=True),
            Column("player", "name", ("owner",)),
            Column("unit", "name", ("name",), required=True, may_be_empty=True),
            Column("type", "name"),
            Column("count", "whole", ("quantity", "qty", "number"), is_rare=True, is_a_count=True),
            Column("squad", "name"),
            *(Column(heading, "text", (section,)) for heading, section in KIT.items()),
            Column("veteran", "yes"),
            Column(EARNED, "whole", ("earned",)),
            Column("sp", "whole", ("structure", "structure points")),
            *(Column(it, "whole") for it in FIGURES[1:]),
            Column("cost", "whole", ("points", "pts"), is_rare=True),
            *option_columns([SetLimits]),
        )

    def rows(self) -> Sequence[Row]:
        """An empty army repeats the one above. Its player may be in any of its rows."""
        rows, army, players = [], dict[str, str](), dict[str, dict[str, str]]()
        every = sorted((*self.sheet.rows, *self.sheet.spoilt), key=lambda it: it.number)
        spoilt = {it.number for it in self.sheet.spoilt}  # They still name an army and its player.
        for row in map(self._in_todays_names, every):
            army = {"army": row.cells["army"]} if "army" in row.cells else army
            rows += [] if row.number in spoilt else [Row(row.number, army | row.cells)]
            if "player" in row.cells:
                players.setdefault(name_key(army.get("army", "")), {"player": row.cells["player"]})
        for key, name in {
            name_key(it): it for row in rows if (it := row.cells.get("army"))
        }.items():
            own = [it for it in rows if name_key(it.cells.get("army", "")) == key]
            self._units[key] = UnitNames(name, own, self.sheet, self.past)
        return [
            Row(it.number, players.get(name_key(it.cells.get("army", "")), {}) | it.cells)
            for it in rows
        ]

    def steps(self, row: Row) -> Iterator[RowStep]:
        if not (army := row.cells.get("army")):
            raise CellError("army", "It is empty.", "Name the army in its first row.")
        if name_key(army) not in self._raised:
            yield from self._raising(army, row.cells.get("player"))
        yield from self._limiting(army, row)
        if "unit" in row.cells:
            for name in self._names(army, row):
                for command in self._enlisting(army, name, row):
                    yield RowStep(command, (army, name), ("unit", *row.cells))
        elif any(map(_told(row).__contains__, _OF_A_UNIT)):
            raise CellError("unit", "It is empty.", "Give the unit a name.")
        self._raised.add(name_key(army))  # Only now, since a bad row's steps are thrown away.

    def _in_todays_names(self, row: Row) -> Row:
        """An army's old name is free for a new one, unless a sheet gave it rows under that name."""
        cells = dict(row.cells)
        if player := self.past.renamed(cells.get("player", ""), "player"):
            cells["player"] = player.name
        if army := self.past.renamed(cells.get("army", ""), "army"):
            meanings = (it.meanings[0] for it in self.past.records)
            if any(name_key(army.name) == (it.get("army") or it.get("name")) for it in meanings):
                cells["army"] = army.name
        return row._replace(cells=cells)

    def _raising(self, army: str, player: str | None) -> Iterator[RowStep]:
        if (known := self._clerk.lookup.exact(army, "army")) is None:
            if player is None:
                raise CellError("player", f"Nobody is named for {army}.", "Say whose army it is.")
            yield RowStep(AddArmy(army, player=player), (army,), ("player", "army"))
        elif player and self._clerk.find(player, "player").id != self.state[ARMIES][known.id]:
            owner = name_of(self.state, self.state[ARMIES][known.id])
            raise CellError(
                "player",
                f"There is already an army {known.name}, of {owner}'s.",
                "Rename this one.",
            )

    def _limiting(self, army: str, row: Row) -> Iterator[RowStep]:
        """A limit stays unless a cell changes it. Only in an `army` row does an empty one lift it."""
        known, options = self._clerk.lookup.exact(army, "army"), options_of(SetLimits)
        recorded = asdict(limits_of(self.state, known.id) if known else Limits())
        was = self._limits.get(name_key(army), recorded)
        is_own = name_key(row.cells.get("kind", "")) == "army"
        now = dict(was)
        for column, field in options.items():
            if column in (self.sheet.headings if is_own else row.cells):
                cell = row.cells.get(column)
                now[field.name] = (
                    cell not in (None, "no") if field.kind is bool else cell and int(cell)
                )
        self._limits[name_key(army)] = now
        if now != was:
            yield RowStep(SetLimits(army, **now), (army, "", "limits"), tuple(options))

    def _names(self, army: str, row: Row) -> list[str]:
        within(int(row.cells.get("count", 1)), 1, MOST_AT_ONCE, "The count")
        names = self._units[name_key(army)].of_row[row.number]
        seen = self._named[name_key(army)]
        if twice := next((it for it in names if name_key(it) in seen), None):
            raise CellError(
                "unit", f"{twice} is in an earlier row too.", "Rename one, or count them."
            )
        seen.update(map(name_key, names))
        return names

    def _enlisting(self, army: str, name: str, row: Row) -> Iterator[Command]:
        if was := self._units[name_key(army)].serving.get(name_key(name)):
            unsaid = unit_row(self.state, was).items()
            kept = {key: str(it) for key, it in unsaid if it and key not in self.sheet.headings}
            row = Row(row.number, kept | row.cells)
        form, earned = self._form(army, name, row), row.cells.get(EARNED)
        wanted = form.unit(self._clerk)
        if earned is not None and not wanted.veteran:
            if earned != "0":
                raise CellError(EARNED, f"{name} is not a veteran.", "Empty the cell.")
            earned = None
        if was is None:
            yield form if earned is None else form.replace(veteran=False)
            cost = int(row.cells.get("cost", wanted.cost))
            if cost not in (wanted.cost, wanted.cost * int(row.cells.get("count", 1))):
                self.sheet.notes.append(
                    f"Row {row.number}: by this catalogue {row.cells['unit']} costs "
                    f"{counted(wanted.cost, 'point')}, not {cost}."
                )
        else:
            is_veteran = wanted.veteran and (earned is None or was.veteran)
            yield from differences(self.state, [was], evolve(wanted, veteran=is_veteran))
        if earned is not None and not (was and has_fought(self.state, was)):
            yield AddVeteran(army, name, earned=int(earned))

    def _form(self, army: str, name: str, row: Row) -> Enlisting:
        told = _told(row)
        kind = _kind(told)
        options, fields = options_of(ENLISTING[kind]), dict[str, object]()
        for column in (it for it in _OF_A_UNIT if it in told and it != EARNED):
            if (field := options.get(KIT.get(column, column))) is None:
                raise CellError(column, f"No {kind} has that.", "Empty the cell.")
            fields[field.name] = True if field.kind is bool else told[column]
            if column in KIT:
                items = self._items(column, told[column])
                if len(items) > 1 and not field.many:
                    raise CellError(column, "A man rides only one.", "Leave one in the cell.")
                fields[field.name] = items if field.many else items[0]
        for column, field in options.items():
            if field.required and column not in told:
                raise CellError(column, f"It is missing, and {a(kind)} needs it.", field.help)
        return ENLISTING[kind].from_data({"army": army, "name": name, **fields})

    def _items(self, column: str, cell: str) -> list[str]:
        listed_names = listings(self.state, KIT[column]).keys()
        parts = [it.strip() for line in cell.splitlines() for it in line.split(",") if it.strip()]
        names = [name for it in parts for name in _spelt_out(it, listed_names)]
        try:
            return [look_up(self._clerk, KIT[column], it).name for it in names or [cell]]
        except NotUnderstoodError as error:
            raise CellError(column, error.cause, *error.advice) from error


def _told(row: Row) -> dict[str, str]:
    return {column: it for column, it in row.cells.items() if it.lower() not in _NOTHING}


def _spelt_out(text: str, catalogue: Container[str]) -> list[str]:
    """Read `Bow and Sword`, `2 Pistols` and `Pistol x2`, unless the catalogue has that very name."""
    if name_key(text) in catalogue:
        return [text]
    if len(parts := _BETWEEN_ITEMS.split(text)) > 1:
        return [name for it in parts if it.strip() for name in _spelt_out(it.strip(), catalogue)]
    if not (several := _SEVERAL.fullmatch(text)):
        return [text]
    name, count = several[2] or several[3], int(several[1] or several[4])
    return [name if name_key(name) in catalogue else name.removesuffix("s")] * max(count, 1)


def _kind(told: dict[str, str]) -> str:
    """A row with a type is a man, and one with any of a vehicle's own parts is a vehicle."""
    if "kind" in told:
        return one_of(tuple(ENLISTING), told["kind"], "The kind")
    if "type" in told:
        return MAN
    if "sp" in told and told.keys() & {*FIGURES[1:], "weapons", "mounts"}:
        return VEHICLE
    raise CellError("kind", "It is missing.", f"Give a man's type, or {listed(ENLISTING, 'or')}.")
