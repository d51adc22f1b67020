"""The economy in a player's words: her news of auctions, bills, savings and votes, and hints for completion."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cli.app.universe.news import called
from commands.universe.common.notation import describe
from commands.universe.contracts.terms import in_words
from commands.universe.government.votes import choices_in_words
from ledger.base.wording import amount
from ledger.log.events import Event
from ledger.log.postings import Id
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.bills import BillForgiven, BillMade, BillPaid
from ledger.universe.contracts import CONTRACTS, DEALS, ContractEnded
from ledger.universe.government import VoteClosed
from ledger.universe.market import AUCTIONS, AuctionClosed, BidMade
from ledger.universe.savings import InterestEarned

_NAMED = 3  # With more payers than this, an employer or a government is told only the sum.


def _auctions(state: State, player: Id, events: Sequence[Event]) -> Iterator[str]:
    for it in events:
        if isinstance(it, BidMade) and it.outbid and (who := called(state, player, it.outbid)):
            yield f"{who} {'were' if who == 'You' else 'was'} outbid!"
        elif isinstance(it, AuctionClosed):
            lot = describe(state, it.lot)
            if it.winner and it.price and (who := called(state, player, it.winner)):
                yield f"{who} won {lot} for {amount(it.price)}!"
            elif who := called(state, player, it.seller):
                yield (
                    f"{who} sold {lot} for {amount(it.price)}."
                    if it.price
                    else f"{lot} did not sell."
                )
            for who in filter(None, (called(state, player, id) for id in it.passed_over)):
                yield f"{who} bid more for {lot}, but no longer had the money."


def _bills(state: State, player: Id, events: Sequence[Event]) -> Iterator[str]:
    paid = [it.bill for it in events if isinstance(it, BillPaid) and it.collected]
    ids = {it.id for it in paid}
    unpaid = [it.bill for it in events if isinstance(it, BillMade) and it.bill.id not in ids]
    for bills, verb in ((paid, "paid"), (unpaid, "could not pay")):
        sums = Counter[tuple[Id, Id, str]]()
        for it in bills:
            sums[it.payer, it.payee, it.purpose] += it.amount
        yield from _payments(state, player, sums, verb)
    forgiven = [it.bill for it in events if isinstance(it, BillForgiven)]
    if let_off := sum(it.amount for it in forgiven if called(state, player, it.payer) == "You"):
        yield f"You owe {amount(let_off)} less in bills."


def _payments(
    state: State, player: Id, sums: Counter[tuple[Id, Id, str]], verb: str
) -> Iterator[str]:
    ours = {it: called(state, player, it) for it in {side for key in sums for side in key[:2]}}
    takings: dict[tuple[Id, str], dict[Id, int]] = {}
    for (payer, payee, purpose), money in sums.items():
        if who := ours[payer]:
            yield f"{who} {verb} {name_of(state, payee)} {amount(money)} {purpose}."
        elif ours[payee]:
            takings.setdefault((payee, purpose), {})[payer] = money
    for (payee, purpose), payers in takings.items():
        whom = "you" if ours[payee] == "You" else ours[payee]
        each = {name_of(state, it): money for it, money in payers.items()}
        if len(each) > _NAMED:
            each = {f"{len(each)} others": sum(each.values())}
        yield from (
            f"{who} {verb} {whom} {amount(money)} {purpose}." for who, money in each.items()
        )


def _the_rest(state: State, player: Id, events: Sequence[Event]) -> Iterator[str]:
    for it in events:
        if isinstance(it, VoteClosed):
            yield f"The votes are counted. {it.result}"
        elif isinstance(it, InterestEarned) and (who := called(state, player, it.saver)):
            yield f"{who} earned {amount(it.amount)} on savings at {name_of(state, it.bank)}."
        elif isinstance(it, ContractEnded) and it.cause != "notice":
            deal = state[DEALS].get(it.contract)
            if deal and any(called(state, player, side) for side in (it.payer, it.payee)):
                yield f"This has ended: {in_words(state, deal)}."


NEWS = [_auctions, _bills, _the_rest]


def describe_contract(state: State, id: Id) -> tuple[str, bool]:
    return in_words(state, state[DEALS][id]), id not in state[CONTRACTS]


def describe_auction(state: State, id: Id) -> tuple[str, bool]:
    return (describe(state, it.lot), False) if (it := state[AUCTIONS].get(id)) else ("closed", True)


def ballot_paper(state: State, _: str) -> list[tuple[str, str]]:
    return [(it, "") for it in choices_in_words(state)]
