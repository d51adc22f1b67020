"""Brickledger's Python interface.

This package, with its modules general, universe, legoverse and runners, is all that is public.
"""

from brickledger import _guard  # noqa: F401
from brickledger._campaign import Campaign
from commands.engine.receipts import Receipt
from ledger.base.answers import Answer, Table
from ledger.base.errors import (
    BreachError,
    BrickledgerError,
    NotUnderstoodError,
    RefusedError,
    StoreError,
)

__all__ = [
    "Answer",
    "BreachError",
    "BrickledgerError",
    "Campaign",
    "NotUnderstoodError",
    "Receipt",
    "RefusedError",
    "StoreError",
    "Table",
]
