"""Holdings and loans: what someone owned or owed before the ledger began."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from cli.app.imports.meanings import Meaning
from cli.app.imports.past import Past
from cli.app.imports.sheets.columns import Column, NoHeaderError
from cli.app.imports.sheets.sheet import Row, Source, Spreadsheet
from cli.app.imports.steps import CellError, Plan, RowStep, SheetKind
from cli.app.universe.imports.inventory import Inventory
from cli.app.universe.imports.roster import OPENING, opening_goods
from commands.universe.debt.loans import Lend
from commands.universe.goods.things import Build, Manufacture
from commands.universe.people.adjustments import Adjust
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import one_of
from ledger.base.wording import listed
from ledger.log.postings import MONEY
from ledger.state.lookup import Lookup
from ledger.state.names import as_name, name_key

_DESCRIBING = {
    "piece": (),
    "building": ("made of", "tall", "enclosed", "door", "planet"),
    "thing": ("made of", "acts as"),
}
_ALSO = {"kind": "piece", "pieces": "piece", MONEY: "piece", "vehicle": "thing"}
_OWED = ("owed", "owed now", "still owed", "amount owed", "owing", "outstanding", "remaining")


class Holdings(SheetKind):
    """Nothing is mined or used up: these are opening balances."""

    typed_as = (Adjust.words,)

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        self._counts = any("quantity" in row.cells for row in sheet.rows)
        lists_goods = any(row.cells["item"][0].isdigit() for row in sheet.rows)
        self._unread_counts = [] if self._counts or lists_goods else sheet.unread_figures

    @classmethod
    def columns(cls) -> Sequence[Column]:
        return (
            Column("owner", "name", ("character", "who", "holder"), required=True),
            Column("item", "text", ("goods", "piece", "part", "what", "kind"), required=True),
            Column("quantity", "amount", ("qty", "count", "amount", "number", "how many")),
            Column("type", "text", ("item kind",)),
            Column("made of", "text", ("parts", "from")),
            Column("tall", "yes"),
            Column("enclosed", "yes"),
            Column("door", "yes"),
            Column("planet", "name"),
            Column("acts as", "name", ("as",)),
        )

    @classmethod
    def plans(cls, source: Source) -> Iterator[Plan]:
        if (owner := source.reading.owner) is None:
            try:
                yield Plan(cls, source.sheet(cls.columns()))
            except NoHeaderError as error:
                if not _inventory_in(source):
                    raise
                raise NotUnderstoodError(
                    f"{source.what} is an inventory, with no column headed owner.",
                    "Say whose it is with --owner WHO.",
                ) from error
        elif inventory := _inventory_in(source):
            yield Plan(Inventory, inventory)
        else:
            sheet = source.sheet([it._replace(required=it.name == "item") for it in cls.columns()])
            owners = {name_key(it.cells.setdefault("owner", owner)) for it in sheet.rows}
            if owners - {name_key(owner)}:
                sheet.notes.append(f"--owner {owner} counts only for rows that name no owner.")
            yield Plan(cls, sheet)

    def topics(self, meaning: Meaning) -> Iterator[Hashable]:
        goods = meaning.get("add") or meaning.get("remove")
        if isinstance(goods, frozenset):
            yield from ((meaning.get("who"), item) for item, _ in goods)
        elif name := meaning.get("name"):
            yield name

    def steps(self, row: Row) -> Iterator[RowStep]:
        sort = _sort(row)
        yield self._pieces(row) if sort == "piece" else _made(row, sort)

    def _pieces(self, row: Row) -> RowStep:
        owner, item, quantity = row.cells["owner"], row.cells["item"], row.cells.get("quantity", "")
        if self._unread_counts:
            raise CellError(
                "quantity",
                f"There is none, but {listed(self._unread_counts, 'or')} may be meant.",
                "Give the column of counts the heading quantity.",
            )
        if not quantity and (self._counts or name_key(item) == MONEY):
            raise CellError("quantity", "It is empty, which could mean none or one.", "Say which.")
        # With no quantities, a cell may list goods as they are typed: 12 brick, tool.
        if quantity or Lookup(self.state).exact(as_name(item), "world"):
            item = as_name(item)
        columns = ("owner", "item", "quantity")
        if quantity == "0":
            return RowStep(
                Adjust(owner, reason=OPENING, add=f"0 {item}"), (owner, item), columns, is_zero=True
            )
        return RowStep(opening_goods(owner, quantity, item), (owner, item), columns)


def _inventory_in(source: Source) -> Spreadsheet | None:
    with suppress(NoHeaderError):
        sheet = source.sheet(Inventory.columns())
        return sheet if Inventory.is_one(sheet) else None
    return None


def _sort(row: Row) -> str:
    typed = name_key(row.cells.get("type", "piece"))
    sort = one_of(tuple(_DESCRIBING), _ALSO.get(typed, typed), "The type")
    for column in (*_DESCRIBING["building"], *_DESCRIBING["thing"]):
        if row.cells.get(column, "no") != "no" and column not in _DESCRIBING[sort]:
            raise CellError(
                column,
                f"That cannot be said of a {sort}.",
                "Empty the cell, or give the type as building or thing.",
            )
    return sort


def _made(row: Row, sort: str) -> RowStep:
    owner, name, parts = row.cells["owner"], as_name(row.cells["item"]), row.cells.get("made of")
    if row.cells.get("quantity", "1") != "1":
        raise CellError("quantity", f"There is only one {name}.", "Give each a row and a name.")
    tall, enclosed, door = map(row.says, ("tall", "enclosed", "door"))
    form = (
        Build(
            owner,
            name,
            from_=parts,
            tall=tall,
            enclosed=enclosed,
            door=door,
            planet=row.cells.get("planet"),
            existing=True,
        )
        if sort == "building"
        else Manufacture(owner, name, from_=parts, as_=row.cells.get("acts as"), existing=True)
    )
    columns = ("made of",) * bool(parts) + ("item", "owner", "acts as")
    return RowStep(form, (name,), columns)


class Loans(SheetKind):
    """No money moves, since it changed hands long ago."""

    typed_as = (Lend.words,)

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        self._gives_balances = any("balance" in row.cells for row in sheet.rows)

    @classmethod
    def columns(cls) -> Sequence[Column]:
        return (
            Column("lender", "name", ("creditor", "from"), required=True),
            Column("debtor", "name", ("borrower", "to"), required=True),
            Column(
                "amount", "amount", ("principal", "borrowed", "lent", "loan amount"), required=True
            ),
            Column("balance", "amount", _OWED),
            Column("paid", "text", ("repaid", "paid back", "paid off", "paid so far")),
            Column("interest", "percent", ("interest rate", "rate", "daily interest")),
            Column("minimum", "percent", ("minimum payment", "min", "min payment")),
            Column("late fee", "percent", ("fee",)),
            Column("compound", "yes"),
            Column("grace", "whole", ("grace days",)),
            Column("due", "whole", ("due day",)),
            Column("terms", "text", ("collateral",)),
        )

    def steps(self, row: Row) -> Iterator[RowStep]:
        cells = row.cells
        if self._gives_balances and "balance" not in cells:
            raise CellError("balance", "It is empty.", "Say what is owed now, or 0 if nothing is.")
        if "balance" not in cells and cells.get("paid", "0").lower() not in ("0", "no", "-"):
            raise CellError(
                "paid",
                "With interest, what was paid does not tell what is left.",
                "Add a column balance, with what is owed now.",
            )
        loan = Lend(
            cells["lender"],
            cells["debtor"],
            cells["amount"],
            balance=cells.get("balance", cells["amount"]),
            interest=cells.get("interest"),
            minimum=cells.get("minimum"),
            late_fee=cells.get("late fee"),
            compound=row.says("compound"),
            grace=int(cells.get("grace", 0)),
            due=int(cells["due"]) if "due" in cells else None,
            terms=cells.get("terms"),
        )
        yield RowStep(
            loan, (loan.lender, loan.debtor), tuple(cells), is_zero=cells.get("balance") == "0"
        )

    def topics(self, meaning: Meaning) -> Iterator[Hashable]:
        yield meaning.get("lender"), meaning.get("debtor")
