"""Affairs: what chapters add to the rules of others, so that none need know which there are."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from commands.engine.command import Draft
from ledger.base.errors import Breach
from ledger.base.forms import Form
from ledger.base.manifests import Hook
from ledger.log.events import Event
from ledger.log.postings import Id
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.goods import Goods


class Debt(NamedTuple):
    """Anything that one owes another. Its words follow a name, as in "Bank owes Zed 5 on L1"."""

    debtor: Id
    creditor: Id
    as_owed: str
    as_claimed: str


class Part(NamedTuple):
    """Some events, and a few words on them."""

    events: list[Event]
    words: str


# What one party, or with None anyone, owes or is owed. It holds up retiring and closing.
DEBTS = Hook[Callable[[State, Id | None], Iterable[Debt]]]("commands", "DEBTS")
# What else passes from the dead to an heir. Its words follow "inherited from Bo:".
BEQUESTS = Hook[Callable[[State, Subject, Subject], Iterable[Part]]]("commands", "BEQUESTS")
# What ends once a character has died or retired, or an entity has closed. Its words are a sentence.
DEPARTURES = Hook[Callable[[State, Id], Iterable[Part]]]("commands", "DEPARTURES")
# Why an owner may not part with some goods.
HOLDS = Hook[Callable[[State, Id, Goods], Iterable[Breach]]]("commands", "HOLDS")
# Whom a character may work for, besides the entities that their player controls.
EMPLOYERS = Hook[Callable[[State, Id], Iterable[Id]]]("commands", "EMPLOYERS")
# The things that someone rents, and so may use.
TENANCIES = Hook[Callable[[State, Id], Iterable[Id]]]("commands", "TENANCIES")
# The money that tonight's settlement will ask of someone.
DUES = Hook[Callable[[State, Id], int]]("commands", "DUES")
# Why a character may not convert some money, and what they should be warned of.
CONVERSION_CHECKS = Hook[Callable[[State, Id, int], Iterable[Breach | str]]](
    "commands", "CONVERSION_CHECKS"
)
# What to say if a plain payment from one to another may have been meant for a debt.
MISPAYMENTS = Hook[Callable[[State, Id, Id], Iterable[str]]]("commands", "MISPAYMENTS")
# The command that a spoken sale really is, if any. Each takes the buyer, the seller, the goods and the money.
PURCHASES = Hook[Callable[[State, Id, Id, Goods, int], Form | None]]("commands", "PURCHASES")


def debts_between(state: State, who: Id) -> list[Debt]:
    return [debt for debts in DEBTS for debt in debts(state, who)]


def sum_owed(state: State, debtor: Id, creditor: Id, what: str, why: str) -> Debt:
    return Debt(
        debtor,
        creditor,
        f"owes {name_of(state, creditor)} {what} {why}",
        f"is owed {what} by {name_of(state, debtor)} {why}",
    )


def employers_of(state: State, worker: Id) -> list[Id]:
    return list(dict.fromkeys(it for employers in EMPLOYERS for it in employers(state, worker)))


def due_tonight(state: State, who: Id) -> int:
    return sum(due(state, who) for due in DUES)


def depart(draft: Draft, who: Id) -> str:
    """Add what ends with someone's going, and give it in words, each sentence after a space."""
    parts = [it for departures in DEPARTURES for it in departures(draft.state, who)]
    draft.add(*(event for it in parts for event in it.events))
    return "".join(f" {it.words}" for it in parts if it.words)
