"""Ideas about interest, debt and banks. The room is told nobody's debts."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from projections.database.views import grouped
from projections.universe.books.annals import Annals, Finding, idea

_PRIVATE = ""
_DAYS = 3  # So many in a row make a trend.


@idea(
    "Interest",
    "Interest is the price of using someone else's money for a while.",
    "Was it worth it?",
)
def interest(annals: Annals) -> Iterator[Finding]:
    """A loan was paid off, for more than was lent."""
    for loan, days in grouped(annals.loans, "loan").items():
        last = days[-1]
        owed, lent, paid = (
            sum(getattr(it, key) for it in days) for key in ("change", "lent", "paid")
        )
        if owed <= 0 and paid > lent:
            yield Finding(
                last.day,
                loan,
                1,
                50,
                [last.debtor, last.lender],
                [last.signed_in, last.entry],
                "Loan {loan} is paid off. {lent} was lent on day {then}, and {paid} was paid back.",
                {"loan": annals.cast[loan], "lent": lent, "then": days[0].day, "paid": paid},
                _PRIVATE,
            )


@idea(
    "Compounding",
    "Interest earns interest of its own.",
    "What will it earn on a day a hundred days from now?",
)
def compounding(annals: Annals) -> Iterator[Finding]:
    """An account that was left alone for three nights, at one rate, earned more on the last."""
    for bank, nights in grouped(annals.happenings["interest_earned"], "id").items():
        for saver, own in grouped(nights, "who").items():
            first = own[0]
            for was, now in pairwise(own):
                if (now.lowest, now.rate) != (was.lowest + was.amount, was.rate):
                    first = now
                elif now.day - first.day >= _DAYS - 1 and now.amount > first.amount:
                    yield Finding(
                        now.day,
                        (bank, saver),
                        now.amount,
                        53,
                        [saver],
                        [first.entry, now.entry],
                        "{saver}'s savings earned {was} on day {then} and {now} on day {day}, at the same rate "
                        "and with only the interest added.",
                        {"saver": annals.cast[saver], "was": first.amount, "then": first.day}
                        | {"now": now.amount, "day": now.day},
                    )


@idea(
    "A debt that outgrows its payments",
    "If less is paid than is added, a debt grows however faithfully it is paid.",
    "How much a day would make it shrink?",
)
def growing_debt(annals: Annals) -> Iterator[Finding]:
    """A loan grew on each of its last three days, to a quarter more than was lent."""
    for loan, days in grouped(annals.loans, "loan").items():
        owed = paid = Decimal(0)
        lent, growing = days[0].lent, 0
        for it in days:
            owed, paid = owed + it.change, paid + it.paid
            growing = growing + 1 if it.added > it.paid and it.change > 0 else 0
            if growing >= _DAYS and 4 * owed >= 5 * lent:
                yield Finding(
                    it.day,
                    loan,
                    owed,
                    64 + min(float(owed / lent), 4),
                    [it.debtor, it.lender],
                    [it.signed_in, it.entry],
                    "On loan {loan}, {lent} was lent and {paid} has been paid, yet {debtor} owes {owed}. "
                    "Day {day} added {added}, and the payment was {today}.",
                    {
                        "loan": annals.cast[loan],
                        "debtor": annals.cast[it.debtor],
                        "lent": lent,
                        "paid": paid,
                    }
                    | {"owed": owed, "day": it.day, "added": it.added, "today": it.paid},
                    _PRIVATE,
                )


@idea(
    "Living within your means",
    "Bills come whether or not there is money for them.",
    "What could change: more in, or less out?",
)
def arrears(annals: Annals) -> Iterator[Finding]:
    """Someone's unpaid bills have grown on three days running."""
    for payer, days in grouped(annals.bills, "payer").items():
        for first, second, last in zip(days, days[1:], days[2:], strict=False):
            if last.day - first.day == 2 and first.unpaid < second.unpaid < last.unpaid:
                yield Finding(
                    last.day,
                    payer,
                    last.unpaid,
                    59,
                    [payer],
                    [first.entry, second.entry, last.entry],
                    "{payer}'s unpaid bills went from {was} on day {then} to {now} on day {day}.",
                    {"payer": annals.cast[payer], "was": first.unpaid, "then": first.day}
                    | {"now": last.unpaid, "day": last.day},
                    _PRIVATE,
                )


@idea(
    "How banks work",
    "A bank lends out its savers' money, and keeps only some as cash.",
    "Is the savers' money safe?",
)
def reserves(annals: Annals) -> Iterator[Finding]:
    """A bank that has lent has cash for under three quarters of its deposits."""
    lent = grouped((it for it in annals.loans if it.lent), "lender")
    for day in annals.days:
        for bank, _, cash, deposits in day.entities:
            signed = (
                [it.signed_in for it in lent[bank] if it.day <= day.day] if deposits > 0 else []
            )
            if signed and 4 * cash < 3 * deposits:
                yield Finding(
                    day.day,
                    bank,
                    deposits - cash,
                    55,
                    [bank],
                    signed,
                    "{bank} has made loans. It owes its savers {deposits}, and has {cash} in cash.",
                    {"bank": annals.cast[bank], "deposits": deposits, "cash": cash},
                    _PRIVATE,
                )


@idea(
    "A run on a bank",
    "When many savers want their money at once, a bank may not have it.",
    "Would you have hurried to the bank too?",
)
def bank_run(annals: Annals) -> Iterator[Finding]:
    """Several savers, or half of all deposits, took half of a bank's cash in a day, and left too little."""
    for day, rows in annals.by_day(annals.happenings["withdrawn"]):
        banks = {id: figures for id, _, *figures in annals.on[day].entities} if rows else {}
        for bank, own in grouped(rows, "id").items():
            (cash, deposits), taken = banks[bank], sum(it.amount for it in own)
            is_a_rush = len({it.who for it in own}) > 1 or taken >= deposits
            if is_a_rush and taken >= cash and 2 * cash < deposits:
                yield Finding(
                    day,
                    (bank, day),
                    1,
                    95,
                    [bank, *(it.who for it in own)],
                    [it.entry for it in own],
                    "Savers took {taken} out of {bank} in one day. It ended with {cash} in cash, and still owes "
                    "its savers {deposits}.",
                    {"taken": taken, "bank": annals.cast[bank], "cash": cash, "deposits": deposits},
                    "Savers took {taken} out of {bank} in one day, which left it {cash} in cash.",
                )


IDEAS = [interest, compounding, growing_debt, arrears, reserves, bank_run]
