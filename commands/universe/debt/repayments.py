"""Paying a loan in money or in goods, forgiving it, and seizing its collateral."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Parties, Roles, UnsaidError
from commands.engine.notation import read_hundredths
from commands.universe.common.notation import describe, read_goods, read_money
from commands.universe.common.ownership import money_moves, must_be_fit_to_pass, must_own, transfer
from commands.universe.common.presence import must_be_playing
from commands.universe.debt.terms import in_coins, still_due
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Number, argument, form, option
from ledger.base.wording import amount, listed
from ledger.general.days import today
from ledger.log.postings import DEBT, FORGIVEN, GAMEMASTER, GOODS, MONEY, PAID, Posting
from ledger.state.lookup import HOLDERS, ITEMS, Lookup
from ledger.state.names import SUBJECTS, name_of
from ledger.state.records import State
from ledger.universe.debt import (
    LOANS,
    MISSED,
    Loan,
    LoanForgiven,
    LoanPaidInGoods,
    LoanRepaid,
    collateral_of,
    loan_called,
    open_loans,
    owed,
)
from ledger.universe.entities import is_no_more
from ledger.universe.goods import Goods

LOAN_HELP = "L1, L2, ..., or a debtor with one open loan."


@form("repay", example="repay L1 20", access=Access.AGREED)
class Repay(Command):
    """Pay a loan, in part or in full."""

    is_private = True

    says = (
        "<_debtor:holder> (REPAY | PAY back) {[to] <_lender:holder> ; <amount> ; "
        "(in full | everything | [it] all) <_all=yes>}",
        "<_debtor:holder> PAY (<_lender:holder> {<amount>} back [<amount> | in full <_all=yes>] "
        "| <amount> back [to <_lender:holder>] | (it all | everything) back <_all=yes> [to <_lender:holder>])",
        "<_debtor:holder> (REPAY | PAY [back | off]) [<_lender:holder>] <amount> [back] "
        "[to <_lender:holder>] (on | of | off [of] | towards | toward | against) (<loan:loan> | [$HIS | the] "
        "[whole | entire] $LOAN [<loan:loan>] [(to | from | with) <_lender:holder>] "
        "| <_lender:holder> 's $LOAN)",
        "<_debtor:holder> (REPAY | PAY (back | off) | CLEAR | SETTLE) [all of | the rest of] "
        "(<loan:loan> | [$HIS | the] [whole | entire] $LOAN [<loan:loan>] [(to | from | with) "
        "<_lender:holder>] | <_lender:holder> 's $LOAN) [in full] <_all=yes>",
        "<_debtor:holder> PAY (<loan:loan> | [$HIS | the] [whole | entire] $LOAN [<loan:loan>] "
        "[(to | from | with) <_lender:holder>] | <_lender:holder> 's $LOAN) (off | back [in full] | in full) "
        "<_all=yes>",
        "<_debtor:holder> REPAY <loan:loan> <amount>",
        "<_debtor:holder> (REPAY | PAY (back | off)) {[to] <_lender:holder> ; <amount> ; [on | of | off] "
        "(<loan:loan> | "
        "($HIS | the) $LOAN)} (with | in) <with@_debtor> [worth <amount>]",
        "<_debtor:holder> PAY <_lender:holder> [<amount>] back [<amount>] (with | in) <with@_debtor> [worth "
        "<amount>]",
    )

    loan: str = argument(LOAN_HELP, suggests=("loan", *HOLDERS))
    amount: Number | None = argument("How much. Default: all of it.", default=None)
    with_: str | None = option(
        "Goods in place of money, which the two agree are worth the amount.",
        default=None,
        notation=Notation.GOODS,
        suggests=ITEMS,
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return (
            None
            if "_all" in roles and "amount" in roles
            else with_the_loan(roles, state, open_loans(state))
        )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        loan = find_loan(clerk, self.loan)
        return Parties([loan.debtor] if self.with_ is None else [loan.debtor, loan.lender])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        loan, money = _loan_and_amount(clerk, self.loan, self.amount)
        goods = read_goods(clerk, self.with_, ITEMS)
        event = (
            payment_in_goods(state, loan, money, goods)
            if goods
            else repayment(state, loan, money, collected=False)
        )
        return Decision(
            f"{name_of(state, loan.debtor)} repaid {name_of(state, loan.lender)} {amount(money)} "
            f"on {name_of(state, loan.id)}{f', with {describe(state, goods)}' if goods else ''}.",
            [event] if money else [],
            [
                *(
                    _may_repay_with(state, loan, money, goods)
                    if goods
                    else _may_repay(state, loan, money)
                )
            ],
            details=lambda after: _what_is_left(after, loan),
        )


@form("forgive", example="forgive L1 25", access=Access.ATTESTED)
class Forgive(Command):
    """Let a debtor off a loan, in part or in full. This also writes off the debts of the dead."""

    is_private = True

    says = (
        "<_lender:holder> (FORGIVE | CANCEL | WRITE off | WIPE [out]) [(<amount> | all | the rest) "
        "(of | on | off | from)] (<loan:loan> | the [whole] $LOAN [<loan:loan>] [(to | of) <_debtor:holder>] "
        "| <_debtor:holder> 's [whole] $LOAN)",
        "<_lender:holder> (FORGIVE <_debtor:holder> | LET <_debtor:holder> off) (<amount> [(of | on) "
        "($HIS | the) $LOAN | (of | on) <loan:loan>] | ($HIS | the) $LOAN | <loan:loan>)",
    )

    loan: str = argument(LOAN_HELP, suggests=("loan", *HOLDERS))
    amount: Number | None = argument("How much. Default: all of it.", default=None)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return with_the_loan(roles, state, open_loans(state))

    def parties(self, state: State, clerk: Clerk) -> Parties:
        loan, _ = _loan_and_amount(clerk, self.loan, self.amount)
        return Parties([GAMEMASTER if _is_a_write_off(state, loan) else loan.lender])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        loan, money = _loan_and_amount(clerk, self.loan, self.amount)
        written_off = _is_a_write_off(state, loan)
        who = "The gamemaster" if written_off else name_of(state, loan.lender)
        return Decision(
            f"{who} forgave {name_of(state, loan.debtor)} {amount(money)} on {name_of(state, loan.id)}.",
            [forgiveness(loan, money)] if money else [],
            [
                *(() if written_off else must_be_playing(state, loan.lender)),
                *_must_be_owed(state, loan, money),
            ],
            details=lambda after: _what_is_left(after, loan),
        )


def with_the_loan(roles: Roles, state: State, among: Sequence[Loan]) -> Roles:
    """Find the one loan that fits all that was said of it."""
    said = {"id": roles.get("loan"), "debtor": roles.get("_debtor"), "lender": roles.get("_lender")}
    loans = [
        state[SUBJECTS][loan.id]
        for loan in among
        if all(it is None or getattr(loan, side) == it.id for side, it in said.items())
    ]
    if not loans:
        raise NotUnderstoodError("No open loan fits that.", "`debts` lists who owes whom.")
    if len(loans) > 1:
        raise UnsaidError(roles, "loan", f"Which loan: {listed((it.name for it in loans), 'or')}?")
    return roles | {"loan": loans[0]}


def _is_a_write_off(state: State, loan: Loan) -> bool:
    return is_no_more(state, loan.lender) or is_no_more(state, loan.debtor)


def repayment(state: State, loan: Loan, money: int, *, collected: bool) -> LoanRepaid:
    postings = (
        *money_moves(state, loan.debtor, loan.lender, money),
        Posting(DEBT, loan.id, PAID, -money),
    )
    return LoanRepaid(loan.id, loan.debtor, loan.lender, money, collected, postings=postings)


def payment_in_goods(
    state: State, loan: Loan, worth: int, goods: Goods, *, seized: bool = False
) -> LoanPaidInGoods:
    postings = (
        *transfer(state, loan.debtor, loan.lender, goods),
        Posting(DEBT, loan.id, PAID, -worth),
    )
    return LoanPaidInGoods(loan.id, loan.debtor, loan.lender, worth, seized, postings=postings)


def forgiveness(loan: Loan, money: int) -> LoanForgiven:
    return LoanForgiven(loan.id, money, postings=(Posting(DEBT, loan.id, FORGIVEN, -money),))


def find_loan(clerk: Clerk, name: str) -> Loan:
    chosen = clerk.existing(
        clerk.once("loan", lambda: loan_called(clerk.lookup, name).id), name, "loan"
    )
    return clerk.state[LOANS][chosen.id]


def _loan_and_amount(clerk: Clerk, name: str, told: Number | None) -> tuple[Loan, int]:
    loan = find_loan(clerk, name)
    balance = max(owed(clerk.state, loan.id), 0)
    # The balance can always be paid, even if the coins have become coarser since.
    whole = told is None or read_hundredths(told, "The amount") == balance
    return loan, balance if whole else read_money(clerk, told)


def _may_repay(state: State, loan: Loan, money: int) -> Iterator[Breach]:
    """Whichever limit is passed, advise an amount that is both owed and in hand."""
    name, balance = name_of(state, loan.id), owed(state, loan.id)
    for breach in must_be_playing(state, loan.debtor):
        yield _for_the_estate(state, loan, breach) if breach.rule == "dead" else breach
    has = state.balance(GOODS, loan.debtor, MONEY)
    most = balance if has >= balance else in_coins(state, has)
    for breach in (
        *_must_be_owed(state, loan, money),
        *must_own(state, loan.debtor, {MONEY: money} if money else {}),
    ):
        if most > 0:
            yield breach._replace(
                remedy=f"Repay {amount(most)}", how=f"Use `repay {name} {amount(most)}`"
            )
        else:
            yield breach._replace(remedy="Get some money first") if balance > 0 else breach


def _may_repay_with(state: State, loan: Loan, worth: int, goods: Goods) -> Iterator[Breach]:
    yield from must_be_playing(state, loan.debtor, loan.lender)
    yield from _must_be_owed(state, loan, worth)
    yield from must_be_fit_to_pass(state, loan.debtor, loan.lender, goods, but_for=loan.id)


def _for_the_estate(state: State, loan: Loan, breach: Breach) -> Breach:
    if owed(state, loan.id) <= 0:
        return breach
    dead, name = Lookup(state).to_type(loan.debtor), name_of(state, loan.id)
    return breach._replace(
        remedy="The gamemaster must name an heir, or write the debt off",
        how=f"Use `inherit {dead} HEIR` or `forgive {name}`",
    )


def _must_be_owed(state: State, loan: Loan, money: int) -> Iterator[Breach]:
    balance, name = owed(state, loan.id), name_of(state, loan.id)
    rule = "Debt, paying the balance closes a loan, and no more is owed."
    if balance <= 0:
        yield Breach("more-than-owed", f"{name} is closed.", rule, "Use `pay` for a gift")
    elif money > balance:
        cause = f"Only {amount(balance)} is owed on {name}."
        yield Breach("more-than-owed", cause, rule, f"Make it {amount(balance)}")


def _what_is_left(state: State, loan: Loan) -> Iterator[str]:
    if owed(state, loan.id) <= 0:
        yield f"{name_of(state, loan.id)} is closed."
    elif today(state).is_open and (due := still_due(state, state[LOANS][loan.id])):
        yield f"{amount(due)} is still due today."


@form("seize", example="seize L1", access=Access.ATTESTED)
class Seize(Command):
    """Take a loan's collateral, after a missed payment. That closes the loan: what was left counts as paid."""

    says = (
        "<_lender:holder> (SEIZE | REPOSSESS) (<_thing:building,thing,animal,plant> | (the | "
        "<_debtor:holder> 's) collateral | <loan:loan>) {from <_debtor:holder> ; (on | for) <loan:loan>}",
        "<_lender:holder> TAKE (the | <_debtor:holder> 's) collateral {from <_debtor:holder> ; (on | for) "
        "<loan:loan>}",
    )

    loan: str = argument(LOAN_HELP, suggests=("loan", *HOLDERS))

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        thing = roles.get("_thing")
        secured = [
            it
            for it in open_loans(state)
            if (thing.id in it.collateral if thing else it.collateral)
        ]
        return with_the_loan(roles, state, secured)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        loan = find_loan(clerk, self.loan)
        return Parties([loan.lender], [loan.debtor])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        loan = find_loan(clerk, self.loan)
        name, lender, debtor = (name_of(state, it) for it in (loan.id, loan.lender, loan.debtor))
        balance, goods = owed(state, loan.id), collateral_of(state, loan)
        breaches = [*must_be_playing(state, loan.lender), *must_be_forfeit(state, loan)]
        if balance <= 0 or not goods:
            return Decision(f"{lender} found nothing to seize on {name}.", [], breaches)
        return Decision(
            f"{lender} seized {describe(state, goods)} from {debtor}, which pays the {amount(balance)} left "
            f"on {name}.",
            [payment_in_goods(state, loan, balance, goods, seized=True)],
            [*breaches, *must_own(state, loan.debtor, goods)],
            details=lambda _: [f"{name} is closed."],
        )


def must_be_forfeit(state: State, loan: Loan) -> Iterator[Breach]:
    name, rule = (
        name_of(state, loan.id),
        "Debt, collateral may be seized after a missed payment, while the loan is open.",
    )
    if owed(state, loan.id) <= 0:
        yield Breach("nothing-to-seize", f"{name} is closed.", rule, "Nothing more is owed")
    elif not collateral_of(state, loan):
        cause = (
            f"The collateral for {name} has left the game."
            if loan.collateral
            else f"{name} has no collateral."
        )
        yield Breach("nothing-to-seize", cause, rule, "Wait to be paid, or agree to take goods")
    elif loan.id not in state[MISSED]:
        cause = f"{name_of(state, loan.debtor)} has missed no payment on {name}."
        yield Breach("no-missed-payment", cause, rule, "Wait until a day is settled without one")
