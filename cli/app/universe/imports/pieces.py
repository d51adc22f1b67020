"""Pieces: a row for each kind in the gamemaster's catalogue."""

from collections.abc import Hashable, Iterator, Sequence

from cli.app.imports.meanings import Meaning
from cli.app.imports.past import Past
from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row, Spreadsheet
from cli.app.imports.steps import RowStep, SheetKind
from commands.universe.goods.pieces import PART_NUMBER, AllowPiece, BanPiece, CataloguePieces
from ledger.base.forms import Form
from ledger.state.lookup import Lookup
from ledger.state.names import NAMES, SUBJECTS, name_key
from ledger.state.records import State
from ledger.universe.goods import KINDS, ROLES

PART_NUMBER_HEADINGS = ("part num", "part no", "item no", "item number")
_LONGEST_CHAIN = 10
# From this many new kinds on, an entry lists a good number of them, which is far quicker.
_MANY, _TO_AN_ENTRY = 1_000, 100


class Pieces(SheetKind):
    """A kind that is not allowed is listed and then banned, so that its name is known."""

    replaces = True

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        told = {
            it.number: it.cells["part number"] for it in sheet.rows if "part number" in it.cells
        }
        self._numbers = {row: it for row, it in told.items() if PART_NUMBER.fullmatch(it)}
        is_bare = name_key(sheet.headings.get("part number", "")) == "number"
        if is_bare and len({*told.values()}) < len(told):  # Then it says how many there are.
            self._numbers = {}
        if odd := [row for row in told if row not in self._numbers]:
            sheet.notes.append(
                f"What is no part number was left out, such as {told[odd[0]][:40]} in row {odd[0]}."
            )

    @classmethod
    def columns(cls) -> Sequence[Column]:
        names = ("kind", "piece", "part", "part name", "piece name", "item name", "description")
        return (
            Column("name", "name", names, required=True),
            Column("part number", "code", (*PART_NUMBER_HEADINGS, "number"), is_rare=True),
            Column("accessory", "yes"),
            Column("acts as", "name", ("as",)),
            Column("allowed", "yes"),
        )

    def rows(self) -> Sequence[Row]:
        """A piece may act as one that is listed further down."""
        rows = self.sheet.rows
        if "acts as" not in self.sheet.headings:
            return rows
        models = {name_key(row.cells["name"]): name_key(_model(row) or "") for row in rows}

        def depth(row: Row) -> int:
            chain = [name_key(row.cells["name"])]
            while (model := models.get(chain[-1])) and len(chain) < _LONGEST_CHAIN:
                chain.append(model)
            return len(chain)

        return sorted(rows, key=depth)

    def steps(self, row: Row) -> Iterator[RowStep]:
        name = row.cells["name"]
        if row.cells.get("accessory") == "no" and self._is_accessory(name):
            self.sheet.notes.append(f"Row {row.number}: {name} is an accessory, and stays one.")
        allowed = AllowPiece(
            name,
            accessory=row.says("accessory"),
            as_=_model(row),
            number=self._numbers.get(row.number),
        )
        yield RowStep(allowed, (name,), ("name", "acts as"))
        if row.cells.get("allowed") == "no":
            yield RowStep(BanPiece(name), (name,), ("name",))

    def topics(self, meaning: Meaning) -> Iterator[Hashable]:
        yield meaning.get("kind")

    def gathered(self, steps: Sequence[RowStep]) -> Iterator[tuple[Form, list[int]]]:
        if len(steps) < _MANY:
            return
        # Each new kind would be looked for in these, in vain.
        self.state[SUBJECTS].learn_keys()
        self.state[NAMES.of("world")].learn_keys()
        self.state[ROLES].learn_keys()
        lookup, met = Lookup(self.state), set()
        plain: dict[bool, list[tuple[int, str]]] = {False: [], True: []}
        for place, (form, *_) in enumerate(steps):
            if isinstance(form, AllowPiece) and (key := name_key(form.kind)) not in met:
                met.add(key)
                if form.as_ is None and not lookup.exact(key, "world"):
                    plain[form.accessory].append(
                        (place, CataloguePieces.word(form.kind, form.number))
                    )
        for accessory, kinds in plain.items():
            for start in range(0, len(kinds), _TO_AN_ENTRY):
                places, words = zip(*kinds[start : start + _TO_AN_ENTRY], strict=True)
                yield CataloguePieces(words, accessory=accessory), [*places]

    def afterwards(self, state: State) -> Iterator[RowStep]:
        """A row that was imported before may have gained its part number since."""
        if not self.past.records:
            return iter(())
        lookup = Lookup(state)
        rows = ((it.cells["name"], self._numbers.get(it.number)) for it in self.sheet.rows)
        lacking = [(name, it) for name, it in rows if it and not lookup.part(it)]
        return catalogued([it for it in lacking if lookup.exact(it[0], "world")])

    def _is_accessory(self, name: str) -> bool:
        known = Lookup(self.state).exact(name, "world")
        kind = self.state[KINDS].get(known.id) if known else None
        return kind is not None and kind.accessory


def catalogued(kinds: Sequence[tuple[str, str]]) -> Iterator[RowStep]:
    """List kinds by their names and part numbers, in as few entries as are easy to read."""
    words = [CataloguePieces.word(*it) for it in kinds]
    for start in range(0, len(words), _TO_AN_ENTRY):
        yield RowStep(CataloguePieces(words[start : start + _TO_AN_ENTRY]), (), ("part number",))


def _model(row: Row) -> str | None:
    model = row.cells.get("acts as")
    return model if model and name_key(model) != name_key(row.cells["name"]) else None
