"""Loans: a row for each that was running before the ledger began."""

from collections.abc import Hashable, Iterator, Sequence

from cli.app.imports.meanings import Meaning
from cli.app.imports.past import Past
from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row, Sheet
from cli.app.imports.steps import CellError, Kind, Step
from commands.universe.lending import Lend

_OWED = ("owed", "owed now", "still owed", "amount owed", "owing", "outstanding", "remaining")


class Loans(Kind):
    """No money moves, since it changed hands long ago."""

    typed_as = (Lend.words,)

    def __init__(self, sheet: Sheet, past: Past) -> None:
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

    def steps(self, row: Row) -> Iterator[Step]:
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
        yield Step(
            loan, (loan.lender, loan.debtor), tuple(cells), is_zero=cells.get("balance") == "0"
        )

    def topics(self, meaning: Meaning) -> Iterator[Hashable]:
        yield meaning.get("lender"), meaning.get("debtor")
