"""Setting a tax, with what each would have paid yesterday."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError, StateReport
from commands.engine.notation import read_percent
from commands.universe.common.notation import read_money
from commands.universe.common.presence import must_be_alive
from commands.universe.days.steps import as_found_by
from commands.universe.government.levies import in_words, levied, taxpayers
from ledger.base.answers import Answer, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Number, argument, form, option
from ledger.base.limits import MAX_TAXES
from ledger.base.wording import amount, listed
from ledger.general.days import day_numbered, today
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.government import BASES, HEAD, TAXES, Tax, TaxSet, tax_of, taxes_in_force

_RATE = "<rate:number> [% | percent | per cent | money | coin | coins]"


@form("tax set", example="tax set Town mining 10 --above 20", access=Access.ATTESTED)
class SetTax(Command):
    """Have an entity levy a tax each night, and show what each would have paid yesterday.

    With --dry-run, it only shows that. A rate of 0 ends the tax.
    """

    is_a_contract = is_a_motion = True

    says = (
        f"<entity> (SET | LEVY | CHARGE | RAISE | CUT) (a | the | its) (<base> tax (of | at | to) {_RATE} "
        f"| {_RATE} <base> tax) [(above | over) <above:money>]",
        f"<entity> taxes <base> at {_RATE} [(above | over) <above:money>]",
        "<entity> (END | STOP | ABOLISH | SCRAP) (the | its) <base> tax <rate=0>",
    )

    entity: str = argument("Who gets the money.", suggests=("entity",))
    base: str = argument("What is taxed.", choices=BASES)
    rate: Number = argument("Money from each character for a head tax, and else a percentage.")
    above: Number | None = option(
        "Only the part above this is taxed.", default=None, metavar="AMOUNT"
    )

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        tax = self._tax(clerk)
        name = name_of(state, tax.entity)
        if not tax.rate:
            return (f"End {name}'s {tax.base} tax.",)
        return f"{name} takes a {tax.base} tax: {in_words(tax)}.", *_yesterday(clerk, tax)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        tax = self._tax(clerk)
        name, was = name_of(state, tax.entity), tax_of(state, tax.entity, tax.base)
        if not tax.rate:
            if was is None:
                clerk.refuse_when_typed(NothingToDoError(f"{name} has no {tax.base} tax."))
            return Decision(f"{name}'s {tax.base} tax has ended.", [TaxSet(tax)] if was else [])
        if was is None:
            clerk.must_have_room(
                len(state[TAXES].learn_keys()),
                MAX_TAXES,
                "taxes",
                "End one first, with a rate of 0.",
            )
        return Decision(
            f"{name} now takes a {tax.base} tax: {in_words(tax)}.",
            [TaxSet(tax)],
            [*must_be_alive(state, tax.entity)],
            details=lambda _: _yesterday(clerk, tax),
        )

    def _tax(self, clerk: Clerk) -> Tax:
        entity = clerk.find(self.entity, "entity")
        if self.base == HEAD and (self.above is not None or "%" in str(self.rate)):
            raise NotUnderstoodError(
                "A head tax is the same sum for everyone.", "Give only that, such as 2."
            )
        rate = (
            read_money(clerk, self.rate, "The tax", zero=True)
            if self.base == HEAD
            else read_percent(self.rate, "The rate", 100)
        )
        above = read_money(clerk, self.above or 0, "--above", zero=True)
        return Tax(entity.id, self.base, rate, above if rate else 0)


def _yesterday(clerk: Clerk, tax: Tax) -> Iterator[str]:
    """Levy it on the last day that was settled, at the point when that night's bills were made."""
    now = today(clerk.state)
    day = day_numbered(clerk.state, now.number - now.is_open)
    if not (day and day.settled and clerk.past):
        yield "No day has been settled yet, so there is none to try it on."
        return
    then = as_found_by("20 bills", clerk.past(day.settled))
    charges = sorted(levied(then, tax, taxpayers(then)), key=lambda it: -it.amount)
    paying = [f"{clerk.lookup.name(it.payer)} {amount(it.amount)}" for it in charges if it.amount]
    spared = [clerk.lookup.name(it.payer) for it in charges if not it.amount]
    if not paying:
        yield f"On day {day.number}, nobody would have paid anything."
        return
    yield (
        f"On day {day.number} it would have raised {amount(sum(it.amount for it in charges))}: "
        f"from {listed(paying)}." + f" {listed(spared)} would have paid nothing." * bool(spared)
    )


@form("tax list", example="tax list", access=Access.SCREENS)
class Taxes(StateReport):
    """List the taxes in force."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (clerk.lookup.name(it.entity), it.base, in_words(it)) for it in taxes_in_force(state)
        ]
        return Answer([Table(("entity", "tax", "takes"), rows, empty="There are no taxes.")])
