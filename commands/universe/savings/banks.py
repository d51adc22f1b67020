"""Becoming a bank, and putting money in or taking it out."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError, Roles
from commands.engine.house_rules import MAX_RATE
from commands.engine.notation import read_percent
from commands.universe.common.notation import read_money
from commands.universe.common.ownership import money_moves, must_own
from commands.universe.common.presence import must_be_alive, must_be_playing, must_be_run
from commands.universe.debt.terms import CEILING
from commands.universe.goods.trades import two_parties
from commands.universe.savings.accounts import growth, position
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Number, Role, argument, form, option
from ledger.base.limits import MAX_AMOUNT
from ledger.base.wording import amount
from ledger.general.days import today
from ledger.log.postings import GOODS, MONEY, SAVINGS, Id, Posting
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import SUBJECTS, Subject
from ledger.state.records import State
from ledger.universe.entities import is_closed
from ledger.universe.savings import BANKS, Deposited, RateNamed, Withdrawn

QUOTED_NIGHTS = 10
_PERCENT = "<rate:number> (% | percent | per cent) [interest] [(a | per | each) day]"


@form("entity bank", example="entity bank Bank --rate 2", access=Access.AGREED)
class NameRate(Command):
    """Make an entity a bank, or change what it pays its savers from the next day."""

    says = (
        f"<entity> (pays | offers | is paying) [[its] savers] {_PERCENT} [on savings | to [its] savers]",
        f"<entity> (BECOME | is) a bank (at | paying | with) {_PERCENT}",
        f"<entity> (SET | CHANGE | RAISE | CUT) its rate to {_PERCENT}",
    )

    entity: str = argument("Which entity.", suggests=("entity",), role=Role.ACTOR)
    rate: Number = option("Percent that savings earn each day.", notation=Notation.PERCENT)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        bank, rate = clerk.find(self.entity, "entity"), read_percent(self.rate, "--rate", MAX_RATE)
        pays = f"pays savers {amount(rate)} % a day"
        return Decision(
            f"From day {today(state).number + 1}, {bank.name} {pays}."
            if bank.id in state[BANKS]
            else f"{bank.name} is now a bank, and {pays}.",
            [RateNamed(bank.id, rate)],
            [*must_be_alive(state, bank.id), *must_be_run(state, bank.id)],
        )


@form("deposit", example="deposit Zed Bank 50", access=Access.AGREED)
class Deposit(Command):
    """Put money in a bank. It earns interest for each whole day that it stays."""

    says = (
        "<who> (DEPOSIT | SAVE) <amount> [(in | into | at | with | to) (<bank> | [$HIS] (savings | account))]",
        "<who> (PUT | PAY) <amount> (in | into) (<bank> | [$HIS] (savings | account) [at <bank>])",
    )

    who: str = argument("Who saves.", suggests=HOLDERS, role=Role.ACTOR)
    bank: str = argument("Which bank.", suggests=("entity",))
    amount: Number = argument("How much.")

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_the_bank(roles, state, [it for it in state[BANKS] if not is_closed(state, it)])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        (who, bank), money = _sides(clerk, self.who, self.bank), read_money(clerk, self.amount)
        if state.balance(SAVINGS, who.id, bank.id) + money > CEILING:
            raise NotUnderstoodError(f"No account holds over {MAX_AMOUNT:,}.", "Deposit less.")
        postings = _moves(state, who.id, bank.id, money)
        return Decision(
            f"{who.name} put {amount(money)} money in {bank.name}.",
            [Deposited(who.id, bank.id, money, postings=postings)],
            [
                *must_be_playing(state, who.id),
                *must_be_alive(state, bank.id),
                *must_own(state, who.id, {MONEY: money}),
            ],
            details=lambda after: [_outlook(after, who, bank)],
        )

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        decision, draft = self.decide(state, clerk), Draft(state)
        draft.add(*decision.events)
        return decision.summary, _outlook(draft.state, *_sides(clerk, self.who, self.bank))


def _outlook(state: State, who: Subject, bank: Subject) -> str:
    balance, then = (
        state.balance(SAVINGS, who.id, bank.id),
        growth(state, who.id, bank.id, QUOTED_NIGHTS),
    )
    return f"Left alone, {who.name}'s {amount(balance)} will be {amount(then[-1])} in {QUOTED_NIGHTS} days."


@form("withdraw", example="withdraw Zed Bank 20", access=Access.AGREED)
class Withdraw(Command):
    """Take savings out of a bank."""

    says = (
        "<who> WITHDRAW (<amount> | everything | [it] all | [all] $HIS (savings | money)) "
        "[(from | out of) (<bank> | [$HIS] (savings | account))]",
        "<who> (TAKE | GET) (<amount> | everything | [all] $HIS (savings | money)) "
        "(out of <bank> | (from | out of) [$HIS] (savings | account) [at <bank>])",
    )

    who: str = argument("Whose savings.", suggests=HOLDERS, role=Role.ACTOR)
    bank: str = argument("Which bank.", suggests=("entity",))
    amount: Number | None = argument("How much. Default: all of it.", default=None)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_the_bank(roles, state, [*state.account(SAVINGS, roles["who"].id)])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who, bank = _sides(clerk, self.who, self.bank)
        balance = state.balance(SAVINGS, who.id, bank.id)
        is_all = self.amount is None or str(self.amount).strip().lower() == "all"
        money = balance if is_all else read_money(clerk, self.amount)
        if money <= 0:
            summary = f"{who.name} has no savings at {bank.name}."
            clerk.refuse_when_typed(NothingToDoError(summary))
            return Decision(summary, [])
        postings = _moves(state, who.id, bank.id, -money)
        return Decision(
            f"{who.name} took {amount(money)} money out of {bank.name}.",
            [Withdrawn(who.id, bank.id, money, postings=postings)],
            [*must_be_playing(state, who.id), *_must_be_there(state, who, bank, money)],
            details=lambda after: (
                [it.in_words()] if (it := position(after, bank.id)).is_short else []
            ),
        )


def _must_be_there(state: State, who: Subject, bank: Subject, money: int) -> Iterator[Breach]:
    balance, cash = state.balance(SAVINGS, who.id, bank.id), state.balance(GOODS, bank.id, MONEY)
    most = min(balance, cash)
    less = f"Take out {amount(most)}"
    if money > balance:
        yield Breach(
            "more-than-saved",
            f"{who.name} has {f'only {amount(balance)}' if balance > 0 else 'nothing'} in {bank.name}.",
            "Savings, nobody takes out more than their balance.",
            less if most > 0 else "Save some first",
        )
    elif money > cash:
        yield Breach(
            "bank-short",
            f"{bank.name} cannot pay out {amount(money)}. {position(state, bank.id).in_words()}",
            "Savings, a bank pays out only the cash that it has.",
            f"{less} now, and the rest later" if most > 0 else "Wait until it has money again",
        )


def _sides(clerk: Clerk, who: str, bank: str) -> tuple[Subject, Subject]:
    saver, keeper = two_parties(clerk, who, bank, "save at")
    if keeper.id not in clerk.state[BANKS]:
        name = Lookup(clerk.state).to_type(keeper.id)
        raise NotUnderstoodError(
            f"{keeper.name} is not a bank.",
            f"It becomes one with `entity bank {name} --rate 2`."
            if keeper.sort == "entity"
            else "Name the saver first, and then the bank.",
        )
    return saver, keeper


def _moves(state: State, saver: Id, bank: Id, change: int) -> tuple[Posting, ...]:
    sides = (saver, bank) if change > 0 else (bank, saver)
    return *money_moves(state, *sides, abs(change)), Posting(SAVINGS, saver, bank, change)


def _with_the_bank(roles: Roles, state: State, banks: list[Id]) -> Roles | None:
    """With one bank to choose from, nobody has to name it."""
    if "bank" in roles:
        return roles if roles["bank"].id in state[BANKS] else None
    return roles | {"bank": state[SUBJECTS][banks[0]]} if len(banks) == 1 else roles
