"""Whom a tax falls on, and what each must pay."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from commands.universe.bills.charges import TAX, Charge
from commands.universe.common.affairs import Part
from commands.universe.common.presence import is_absent
from commands.universe.debt.terms import CEILING, money_step
from ledger.base.wording import amount
from ledger.general.people import CHARACTERS
from ledger.log.postings import GOODS, MONEY, SAVINGS, Id, entry_of
from ledger.state.records import State
from ledger.universe.bills import Assessment
from ledger.universe.entities import ENTITIES, is_closed, is_no_more
from ledger.universe.goods import MINED, SOLD, takings
from ledger.universe.government import HEAD, MINING, SALES, WEALTH, Tax, TaxSet, taxes_in_force

_WHOLE = 100 * 100  # A rate of 100 %.
_TAXED = {
    MINING: "the money that each mines",
    SALES: "the money that each gets for goods",
    WEALTH: "each character's money and savings",
}


def in_words(tax: Tax) -> str:
    """Write `10 % of the money that each mines, above 20, every day`."""
    if tax.base == HEAD:
        return f"{amount(tax.rate)} from each character, every day"
    above = f", above {amount(tax.above)}" if tax.above else ""
    return f"{amount(tax.rate)} % of {_TAXED[tax.base]}{above}, every day"


def taxpayers(state: State) -> list[Id]:
    """Give the living who are here, and the entities, the oldest first."""
    everyone = sorted((*state[CHARACTERS], *state[ENTITIES]), key=entry_of)
    return [it for it in everyone if not (is_no_more(state, it) or is_absent(state, it))]


def levied(state: State, tax: Tax, payers: Sequence[Id]) -> Iterator[Charge]:
    """Give a charge for each whom it falls on, even if that comes to nothing."""
    step = money_step(state)
    for payer in payers:
        if payer == tax.entity or (tax.base in (HEAD, WEALTH) and payer in state[ENTITIES]):
            continue
        if tax.base == HEAD:
            yield Charge(payer, tax.entity, TAX, tax.rate, HEAD)
            continue
        taxed = _taxed(state, tax.base, payer)
        money = min(max(taxed - tax.above, 0) * tax.rate // (_WHOLE * step) * step, CEILING)
        yield Charge(
            payer, tax.entity, TAX, money, tax.base, Assessment(taxed, tax.above, tax.rate)
        )


def _taxed(state: State, base: str, payer: Id) -> int:
    if base == WEALTH:
        return state.balance(GOODS, payer, MONEY) + state.total(SAVINGS, payer)
    return takings(state, MINED if base == MINING else SOLD, payer)


def charges(state: State, party: Id | None) -> Iterator[Charge]:
    taxes = taxes_in_force(state)
    is_for_all = any(party in (None, it.entity) for it in taxes)
    everyone = taxpayers(state) if is_for_all else []
    alone = [party] if party and not (is_no_more(state, party) or is_absent(state, party)) else []
    for tax in taxes:
        payers = everyone if party in (None, tax.entity) else alone
        yield from (it for it in levied(state, tax, payers) if it.amount)


def ended_by_closing(state: State, who: Id) -> Iterator[Part]:
    own = [it for it in taxes_in_force(state) if it.entity == who] if is_closed(state, who) else []
    if own:
        yield Part([TaxSet(evolve(it, rate=0, above=0)) for it in own], "Its taxes end with it.")
