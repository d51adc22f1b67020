"""Death: a character's goods, claims and debts wait in their estate until there is an heir."""

from collections.abc import Iterable, Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Parties
from commands.universe.common.claims import claims_on
from commands.universe.common.notation import describe
from commands.universe.common.ownership import must_not_be_its_own, transfer
from commands.universe.common.presence import CHARACTER, must_be_alive, must_be_in_the_campaign
from commands.universe.debt.lent_goods import owing
from commands.universe.debt.repayments import forgiveness
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, argument, form
from ledger.base.wording import amount, listed
from ledger.general.items import holder_for
from ledger.general.people import is_dead, player_of
from ledger.log.events import Event
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.debt import BorrowingPassedOn, LoanPassedOn, borrowings_of, open_loans, owed
from ledger.universe.goods import Goods, holdings
from ledger.universe.people import Inherited


@form("inherit", example="inherit Bo Zed", access=Access.ATTESTED)
class Inherit(Command):
    """Pass a dead character's goods, claims and debts to an heir.

    To write a debt off instead, `forgive` it first. An entity that they ran stays vacant
    until `entity appoint`.
    """

    is_private = True  # An estate may hold debts.

    says = ("<heir> INHERIT [everything] (from <dead> | <dead> 's (things | stuff | estate))",)

    dead: str = argument("Who has perished.", suggests=CHARACTER)
    heir: str = argument("A character or an entity.", suggests=HOLDERS)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(self.heir, *HOLDERS).id], [GAMEMASTER])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        dead, heir = clerk.find(self.dead, "character"), clerk.find(self.heir, *HOLDERS)
        if dead == heir:
            raise NotUnderstoodError(f"{dead.name} cannot be their own heir.", "Name someone else.")
        goods = holdings(state, dead.id) | _kept_for_lenders(state, dead.id, heir.id)
        events: list[Event] = [
            Inherited(dead.id, heir.id, postings=transfer(state, dead.id, heir.id, goods))
        ]
        estate = [describe(state, {item: count}) for item, count in goods.items()]
        for passed, words in (*_loans(state, dead, heir), *_borrowings(state, dead, heir)):
            events += passed
            estate.append(words)
        return Decision(
            f"{heir.name} inherited from {dead.name}: {listed(estate)}.",
            events,
            [
                *_must_be_dead(state, dead),
                *must_be_alive(state, heir.id),
                *must_not_be_its_own(state, heir.id, goods),
                *(
                    must_be_in_the_campaign(state, heir.id)
                    if _owes_others(state, dead.id, heir.id)
                    else ()
                ),
            ],
        )


def waiting_estates(state: State, characters: Iterable[Id]) -> list[Id]:
    """Give those of some characters who are dead, and still hold, owe or are owed anything."""
    dead = [it for it in characters if is_dead(state, it)]
    sides = {side for it in open_loans(state) for side in (it.lender, it.debtor)} if dead else ()
    return [
        it for it in dead if it in sides or holdings(state, it) or any(borrowings_of(state, it))
    ]


def _kept_for_lenders(state: State, dead: Id, heir: Id) -> Goods:
    """Animals and plants stay with the player, but for those that follow a debt to the heir."""
    player, goods = player_of(state, dead) or dead, {}
    for item, kept in holdings(state, player).items():
        claimed = sum(it.quantity for it in claims_on(state, item) if it.debtor == dead)
        if claimed and holder_for(state, heir, item) != player:
            goods[item] = min(claimed, kept)
    return goods


def _owes_others(state: State, dead: Id, heir: Id) -> bool:
    loans = ((it.debtor, it.lender) for it in open_loans(state))
    borrowings = ((it.borrower, it.lender) for it in borrowings_of(state, dead))
    return any(debtor == dead and lender != heir for debtor, lender in (*loans, *borrowings))


def _loans(state: State, dead: Subject, heir: Subject) -> Iterator[tuple[list[Event], str]]:
    for loan in open_loans(state):
        if dead.id not in (loan.lender, loan.debtor):
            continue
        name, balance = name_of(state, loan.id), owed(state, loan.id)
        lender, debtor = (heir.id if it == dead.id else it for it in (loan.lender, loan.debtor))
        if lender == debtor:
            yield [forgiveness(loan, balance)], f"the other side of {name}, which cancels it"
        else:
            side = "a debt" if debtor == heir.id else "a claim"
            yield [LoanPassedOn(loan.id, lender, debtor)], f"{side} of {amount(balance)} ({name})"


def _borrowings(state: State, dead: Subject, heir: Subject) -> Iterator[tuple[list[Event], str]]:
    for it in borrowings_of(state, dead.id):
        lender, borrower = (heir.id if id == dead.id else id for id in (it.lender, it.borrower))
        ended: Event = BorrowingPassedOn(
            it.lender, it.borrower, postings=owing(it.borrower, it.goods, -1)
        )
        goods = describe(state, it.goods)
        if lender == borrower:
            yield [ended], f"the other side of the loan of {goods}, which cancels it"
            continue
        begun = BorrowingPassedOn(lender, borrower, postings=owing(borrower, it.goods))
        is_a_debt = borrower == heir.id
        yield (
            [ended, begun],
            (
                f"a debt of {goods} to {name_of(state, lender)}"
                if is_a_debt
                else f"a claim to {goods} from {name_of(state, borrower)}"
            ),
        )


def _must_be_dead(state: State, who: Subject) -> Iterator[Breach]:
    if not is_dead(state, who.id):
        yield Breach(
            "still-alive", f"{who.name} is alive.", "Debt, only the dead have heirs.", "Use `give`"
        )
