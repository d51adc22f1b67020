"""Choices of an amount."""

import re
from collections.abc import Callable, Sequence

from cli.app.cards import Debt
from cli.app.days import conversion_offer
from cli.web.live.acts.question import Question
from cli.web.live.controls import Choice
from ledger.wording import amount

SUMS = ("1", "5", "10", "20", "50", "100")
COUNTS = ("1", "2", "3", "4", "5", "10")
RECENT_AMOUNTS = 2


def is_under(typed: str, hundredths: int) -> bool:
    return bool(re.fullmatch(r"\d+(\.\d+)?", typed)) and float(typed) * 100 < hundredths


def _amounts(asked: Question, usual: Sequence[str] = SUMS, most: int | None = None) -> list[Choice]:
    offered = dict.fromkeys((*list(dict.fromkeys(asked.recent()))[:RECENT_AMOUNTS], *usual))
    choices = [Choice(it, it) for it in offered if most is None or is_under(it, most)]
    return choices + ([Choice(amount(most), f"All {amount(most)}")] if most and most > 0 else [])


def _conversion(asked: Question) -> list[Choice]:
    offer = conversion_offer(asked.card.actor.id, asked.state)
    return _amounts(asked, most=offer.spare if offer else 0)


def _repayment(asked: Question) -> list[Choice]:
    debt = _chosen_loan(asked, asked.card.debts)
    choices = _amounts(asked, most=min(debt.balance, asked.card.money) if debt else 0)
    if not (debt and debt.due):
        return choices
    due = amount(debt.due)
    return [Choice(due, f"{due} due today"), *(it for it in choices if it.value != due)]


def _up_to_the_balance(asked: Question, loans: Sequence[Debt]) -> list[Choice]:
    loan = _chosen_loan(asked, loans)
    return _amounts(asked, most=loan.balance if loan else 0)


def _chosen_loan(asked: Question, loans: Sequence[Debt]) -> Debt | None:
    return next((it for it in loans if it.loan == asked.values.get("loan")), None)


PICKERS: dict[str, Callable[[Question], list[Choice]]] = {
    "amount": _amounts,
    "count": lambda asked: _amounts(asked, COUNTS),
    "money": lambda asked: _amounts(asked, most=asked.card.money),
    "conversion": _conversion,
    "repayment": _repayment,
    "forgiveness": lambda asked: _up_to_the_balance(asked, asked.card.claims),
    "worth": lambda asked: _up_to_the_balance(asked, asked.card.debts),
}
