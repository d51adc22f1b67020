"""Pieces: a row for each kind in the gamemaster's catalogue."""

from collections.abc import Iterator, Sequence

from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row
from cli.app.imports.steps import Kind, Step
from commands.universe.pieces import AllowPiece, BanPiece
from ledger.lookup import Lookup
from ledger.names import name_key
from ledger.universe.pieces import KINDS

_LONGEST_CHAIN = 10


class Pieces(Kind):
    """A kind that is not allowed is listed and then banned, so that its name is known."""

    replaces = True

    @classmethod
    def columns(cls) -> Sequence[Column]:
        names = ("kind", "piece", "part", "part name", "piece name", "item name", "description")
        return (
            Column("name", "name", names, required=True),
            Column("accessory", "yes"),
            Column("acts as", "name", ("as",)),
            Column("allowed", "yes"),
        )

    def rows(self) -> Sequence[Row]:
        """A piece may act as one that is listed further down."""
        rows = self.sheet.rows
        models = {name_key(row.cells["name"]): name_key(_model(row) or "") for row in rows}

        def depth(row: Row) -> int:
            chain = [name_key(row.cells["name"])]
            while (model := models.get(chain[-1])) and len(chain) < _LONGEST_CHAIN:
                chain.append(model)
            return len(chain)

        return sorted(rows, key=depth)

    def steps(self, row: Row) -> Iterator[Step]:
        name = row.cells["name"]
        if row.cells.get("accessory") == "no" and self._is_accessory(name):
            self.sheet.notes.append(f"Row {row.number}: {name} is an accessory, and stays one.")
        allowed = AllowPiece(name, accessory=row.says("accessory"), as_=_model(row))
        yield Step(allowed, (name,), ("name", "acts as"))
        if row.cells.get("allowed") == "no":
            yield Step(BanPiece(name), (name,), ("name",))

    def _is_accessory(self, name: str) -> bool:
        known = Lookup(self.state).exact(name, "world")
        kind = self.state[KINDS].get(known.id) if known else None
        return kind is not None and kind.accessory


def _model(row: Row) -> str | None:
    model = row.cells.get("acts as")
    return model if model and name_key(model) != name_key(row.cells["name"]) else None
