"""Signing a contract, ending it, and claiming on its cover."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError, Parties, Roles, StateReport
from commands.engine.notation import out_of_range, within
from commands.universe.common.notation import read_money
from commands.universe.common.ownership import money_moves, must_be_free, must_own
from commands.universe.common.presence import must_be_playing
from commands.universe.contracts.terms import clauses, ending, in_words, last_words, outlook
from commands.universe.goods.trades import two_parties
from ledger.base.answers import Answer, Table
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Number, Role, argument, form, option
from ledger.base.limits import MAX_CONTRACTS
from ledger.base.wording import amount, listed
from ledger.general.days import today
from ledger.general.items import OWNERS
from ledger.log.postings import MONEY, Id
from ledger.state.lookup import HOLDERS
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State
from ledger.universe.bills import unpaid_by
from ledger.universe.contracts import (
    CONTRACTS,
    DEALS,
    PREMIUM,
    PURPOSES,
    RENT,
    WAGE,
    ClaimPaid,
    Contract,
    ContractSigned,
    Deal,
    NoticeGiven,
    running_of,
)

_LAST_DAY = 100_000
_WHICH = "C1, C2, ..., or someone with one contract."
_OFTEN = "((a | per | each | every) day | daily | every <every> days)"
_UNTIL = "[(until | till | up to) day <until>]"
_PAY = f"[(for | at | on) [a (wage | rent | premium) of] <amount> [{_OFTEN}]] {_UNTIL}"
_PURPOSE = (
    "[in | as | for] [a | an] (rent <for=rent> [for <thing>] | (wage | wages) <for=wage> "
    "| (premium | insurance) <for=premium> | (allowance | pocket money) <for=allowance>)"
)


@form(
    "contract add", example="contract add Kit Bo 3 --for rent --thing Cottage", access=Access.AGREED
)
class AddContract(Command):
    """Sign a contract: a payment that settlement bills again and again. With --dry-run, this is a quote."""

    is_a_contract = True

    says = (
        f"<payer> (HIRE | EMPLOY | TAKE on) <payee> <for=wage> {_PAY}",
        f"<payee> (works | is working | (GET | TAKE) a job) (for | at | with) <payer> <for=wage> {_PAY}",
        f"<payer> RENT <thing> [(from | off [of]) <payee>] <for=rent> {_PAY}",
        f"<payee> (RENT [out] | LET [out]) <thing> [out] to <payer> <for=rent> {_PAY}",
        f"<payee> INSURE <payer> <for=premium> [(for | up to | with cover of) <cover:money>] (for | at) <amount> "
        f"{_OFTEN} {_UNTIL}",
        f"<payer> (PAY | GIVE) <payee> <amount> ({_OFTEN} {_PURPOSE} | {_PURPOSE} {_OFTEN}) {_UNTIL}",
        f"<payer> GIVE <payee> (an allowance | pocket money) of <amount> <for=allowance> {_OFTEN} {_UNTIL}",
    )

    payer: str = argument("Who pays.", suggests=HOLDERS, role=Role.ACTOR)
    payee: str = argument("Who is paid.", suggests=HOLDERS, role=Role.ACTOR)
    amount: Number = argument("How much each time.")
    for_: str = option("What it is.", choices=PURPOSES)
    every: int = option("It is paid on every Nth day that counts.", default=1, metavar="N")
    until: int | None = option("Its last day.", default=None, metavar="DAY")
    thing: str | None = option(
        "What the rent is for.",
        default=None,
        metavar="NAME",
        suggests=("building", "thing", "animal"),
    )
    cover: Number | None = option(
        "The most that the premium lets the payer claim, in all.", default=None, metavar="AMOUNT"
    )
    terms: str | None = option("Anything else, in words.", default=None, metavar="TEXT")

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        """A thing is rented from its owner."""
        owner = state[OWNERS].get(roles["thing"].id) if "thing" in roles else None
        subject = state[SUBJECTS][owner] if owner else None
        return {"payee": subject, **roles} if subject and subject.sort in HOLDERS else roles

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        deal = self._deal(clerk)
        return (
            f"{in_words(state, deal)}.",
            outlook(deal, today(state).number),
            *clauses(state, deal),
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        deal = self._deal(clerk)
        if clerk.is_typed:
            taken = len(state[CONTRACTS].learn_keys())
            clerk.must_have_room(taken, MAX_CONTRACTS, "contracts running", "End one first.")
        contract, let = clerk.number("contract", "C"), {deal.thing: 1} if deal.thing else {}
        return Decision(
            f"From today, {in_words(state, deal)} ({contract.name}).",
            [contract, ContractSigned(contract.id, deal)],
            [
                *must_be_playing(state, deal.payer, deal.payee),
                *must_own(state, deal.payee, let),
                *must_be_free(state, deal.payee, let),
            ],
            _twins(state, deal),
            lambda after: (outlook(deal, today(after).number), *clauses(after, deal)),
        )

    def _deal(self, clerk: Clerk) -> Deal:
        payer, payee = two_parties(clerk, self.payer, self.payee, "pay")
        if self.for_ == WAGE and payee.sort != "character":
            raise NotUnderstoodError(
                f"{payee.name} is an entity, and only a character earns a wage.",
                "Name the employer first, and then the worker.",
            )
        for flag, given, purpose in (
            ("--thing", self.thing, RENT),
            ("--cover", self.cover, PREMIUM),
        ):
            if given is not None and self.for_ != purpose:
                raise NotUnderstoodError(
                    f"{flag} goes only with --for {purpose}.", "Leave it out, or put it in --terms."
                )
        first = max(today(clerk.state).number, 1)
        if self.until is not None and not first <= self.until <= _LAST_DAY:
            clerk.refuse_when_typed(out_of_range(self.until, first, _LAST_DAY, "--until"))
        elif self.until is not None and self.until - first + 1 < self.every:
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f"It would end on day {self.until}, before its first bill.",
                    "Give a later --until, or a smaller --every.",
                )
            )
        thing = self.thing and clerk.find(self.thing, "building", "thing", "animal").id
        return Deal(
            payer.id,
            payee.id,
            self.for_,
            read_money(clerk, self.amount),
            within(self.every, 1, _LAST_DAY, "--every"),
            self.until,
            thing or None,
            None if self.cover is None else read_money(clerk, self.cover, "--cover"),
            (self.terms or "").strip() or None,
        )


def _twins(state: State, deal: Deal) -> Iterator[str]:
    """A new wage is easily taken for a change to the old one."""
    for it in running_of(state, deal.payer):
        old, name = it.deal, name_of(state, it.id)
        if (old.payee, old.purpose, old.thing) == (deal.payee, deal.purpose, deal.thing):
            yield f"{name} runs on as well: {in_words(state, old)}. To stop it, use `contract end {name}`."


@form("contract end", example="contract end C1", access=Access.AGREED)
class EndContract(Command):
    """End a contract. Either side may, and today still counts. Days short of a bill go unpaid."""

    says = (
        "[<_side:holder> | we] (END | CANCEL | STOP) [[the] contract] <contract:contract>",
        "<_side:holder> (END | CANCEL) ($HIS | the) contract [with <_other:holder>]",
        "<_payer:holder> (FIRE | SACK | LAY off) <_payee:holder> <_for=wage>",
        "<_payee:holder> (QUIT [$HIS job [(at | with) <_payer:holder>]] | (QUIT | STOP) working for <_payer:holder>) "
        "<_for=wage>",
        "<_payer:holder> STOP renting <_thing:building,thing,animal>",
    )

    contract: str = argument(_WHICH, suggests=("contract", *HOLDERS))

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_the_contract(roles, state)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        it = self._running(clerk)[1]
        return Parties([it.deal.payer, it.deal.payee] if it else [], is_anyones=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        named, it = self._running(clerk)
        if it is None:
            return Decision(f"{named.name} had ended already.", [])
        is_open = today(state).is_open
        return Decision(
            f"{named.name} was ended, under which {in_words(state, it.deal)}.{last_words(state, it)}",
            [NoticeGiven(it.id) if is_open else ending(it, "notice")],
            [*must_be_playing(state)],
        )

    def _running(self, clerk: Clerk) -> tuple[Subject, Contract | None]:
        named = _named(clerk, self.contract)
        it = clerk.state[CONTRACTS].get(named.id)
        if it is None or it.has_notice:
            clerk.refuse_when_typed(NothingToDoError(f"{named.name} has ended already."))
            return named, None
        return named, it


@form("contract claim", example="contract claim C1 20", access=Access.AGREED)
class Claim(Command):
    """Claim on the cover that a premium buys. The insurer pays."""

    says = (
        "<_payer:holder> CLAIM <amount> <_for=premium> [(on | under) <contract:contract> | from <_payee:holder> "
        "| (on | from) [$HIS | the] insurance]",
    )

    contract: str = argument(_WHICH, suggests=("contract", *HOLDERS))
    amount: Number = argument("How much.")

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_the_contract(roles, state)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        deal = self._policy(clerk)[1]
        return Parties([deal.payer, deal.payee])

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        named, deal = self._policy(clerk)
        return (
            f"{name_of(state, deal.payer)} claims {amount(read_money(clerk, self.amount))} money "
            f"from {name_of(state, deal.payee)}, on {named.name}.",
            f"Under it, {in_words(state, deal)}.",
            *([f"Also agreed: {deal.text}"] if deal.text else []),
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        (named, deal), money = self._policy(clerk), read_money(clerk, self.amount)
        postings = money_moves(state, deal.payee, deal.payer, money)
        return Decision(
            f"{name_of(state, deal.payee)} paid {name_of(state, deal.payer)} a claim of "
            f"{amount(money)} money ({named.name}).",
            [ClaimPaid(named.id, money, postings=postings)],
            [
                *must_be_playing(state, deal.payer, deal.payee),
                *_must_be_covered(state, named, deal, money),
                *must_own(state, deal.payee, {MONEY: money}),
            ],
        )

    def _policy(self, clerk: Clerk) -> tuple[Subject, Deal]:
        named = _named(clerk, self.contract)
        deal = clerk.state[DEALS][named.id]
        if deal.purpose != PREMIUM:
            raise NotUnderstoodError(
                f"{named.name} is no insurance: {in_words(clerk.state, deal)}.",
                "Name a contract for a premium.",
            )
        return named, deal


def _named(clerk: Clerk, text: str) -> Subject:
    def meant() -> Id:
        state, named = clerk.state, clerk.lookup.find(text, ("contract", *HOLDERS))
        own = (
            [named.id]
            if named.sort == "contract"
            else [it.id for it in running_of(state, named.id)]
        )
        if len(own) != 1:
            raise NotUnderstoodError(
                f"{named.name} has {len(own) or 'no'} contracts running.",
                f"Name {listed((name_of(state, it) for it in own), 'or')}."
                if own
                else "`contract list` shows them all.",
            )
        return own[0]

    return clerk.existing(clerk.once(f"contract:{text}", meant), text, "contract")


def _must_be_covered(state: State, named: Subject, deal: Deal, money: int) -> Iterator[Breach]:
    rule = "Contracts, a claim is within what is left of the cover, with every premium paid."
    it = state[CONTRACTS].get(named.id)
    if it is None:
        yield Breach("not-covered", f"{named.name} has ended.", rule, "Insure again for next time")
    elif money > (left := it.cover_left):
        cause = f"{named.name} has {f'only {amount(left)}' if left else 'no'} cover left."
        remedy = f"Claim {amount(left)}" if left else "Insure again for next time"
        yield Breach("not-covered", cause, rule, remedy)
    if days := [bill.day for bill in unpaid_by(state, deal.payer) if bill.source == named.id]:
        cause = f"The premium on {named.name} is unpaid for day {listed(days)}."
        yield Breach("premium-unpaid", cause, rule, "Pay the bills first")


def _with_the_contract(roles: Roles, state: State) -> Roles | None:
    """Find the one running contract that fits all that was said of it."""
    if "contract" in roles:
        return roles
    said = {key: it if isinstance(it, str) else it.id for key, it in roles.items() if key[0] == "_"}

    def fits(deal: Deal) -> bool:
        sides = (deal.payer, deal.payee)
        facts = {
            "_payer": sides[:1],
            "_payee": sides[1:],
            "_for": [deal.purpose],
            "_thing": [deal.thing],
        }
        return all(it in facts.get(key, sides) for key, it in said.items())

    meant = [state[SUBJECTS][it.id] for it in running_of(state) if fits(it.deal)]
    if len(meant) > 1:
        names = listed((it.name for it in meant), "or")
        raise NotUnderstoodError(f"That could be {names}.", "Name the contract.")
    return roles | {"contract": meant[0]} if meant else None


@form("contract list", example="contract list Zed", access=Access.PLAYERS)
class Contracts(StateReport):
    """List the contracts that are running."""

    who: str | None = argument("Only their own.", default=None, suggests=HOLDERS)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        who = None if self.who is None else clerk.find(self.who, *HOLDERS).id
        rows = [
            (
                name_of(state, it.id),
                in_words(state, it.deal) + f" ({amount(it.cover_left)} left)" * bool(it.claimed),
            )
            for it in running_of(state, who)
        ]
        return Answer([Table(("contract", "terms"), rows, empty="No contract is running.")])
