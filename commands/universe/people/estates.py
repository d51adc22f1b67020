"""Death: a character's goods, claims and debts wait in their estate until there is an heir."""

from collections.abc import Iterable, Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Parties
from commands.universe.common.affairs import BEQUESTS, debts_between
from commands.universe.common.claims import claims_on
from commands.universe.common.notation import describe
from commands.universe.common.ownership import must_not_be_its_own, transfer
from commands.universe.common.presence import CHARACTER, must_be_alive, must_be_in_the_campaign
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, argument, form
from ledger.base.wording import listed
from ledger.general.items import holder_for
from ledger.general.people import is_dead, player_of
from ledger.log.events import Event
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject
from ledger.state.records import State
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
        for passed, words in (it for bequests in BEQUESTS for it in bequests(state, dead, heir)):
            events += passed
            estate += filter(None, [words])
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
    dead = (it for it in characters if is_dead(state, it))
    return [it for it in dead if holdings(state, it) or debts_between(state, it)]


def _kept_for_lenders(state: State, dead: Id, heir: Id) -> Goods:
    """Animals and plants stay with the player, but for those that follow a debt to the heir."""
    player, goods = player_of(state, dead) or dead, {}
    for item, kept in holdings(state, player).items():
        claimed = sum(it.quantity for it in claims_on(state, item) if it.debtor == dead)
        if claimed and holder_for(state, heir, item) != player:
            goods[item] = min(claimed, kept)
    return goods


def _owes_others(state: State, dead: Id, heir: Id) -> bool:
    return any(it.debtor == dead and it.creditor != heir for it in debts_between(state, dead))


def _must_be_dead(state: State, who: Subject) -> Iterator[Breach]:
    if not is_dead(state, who.id):
        yield Breach(
            "still-alive", f"{who.name} is alive.", "Debt, only the dead have heirs.", "Use `give`"
        )
