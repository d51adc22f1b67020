"""Counting: checking the ledger against what is really on the carpet."""

from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision
from commands.universe.common.notation import ANYTHING, describe, describe_item, read_goods
from commands.universe.common.ownership import transfer
from ledger.base.answers import Table
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Heading, Notation, argument, form, option
from ledger.base.wording import listed, number, signed
from ledger.general.items import holder_for
from ledger.log.postings import GAMEMASTER, GOODS, Id, figure
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject, name_of, sort_of
from ledger.state.records import State
from ledger.universe.goods import AGREED, Counted, Goods


@form("count", example="count Zed 37 money, 12 brick", heading=Heading.ARGUMENTS)
class Count(Command):
    """Check what someone really has against the ledger, for the kinds listed.

    A count that agrees is recorded. One that does not is refused, showing the difference:
    add --adjust to make the ledger match, or --anyway to keep it on record, flagged.
    """

    who: str = argument("Whose goods.", suggests=HOLDERS)
    goods: str = argument(
        "What is there. A count may be 0.", notation=Notation.GOODS, suggests=ANYTHING, rest=True
    )
    adjust: bool = option("Make the ledger match the count.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, *HOLDERS)
        found = read_goods(clerk, self.goods, zero=True)
        expected = {
            item: state.balance(GOODS, holder_for(state, who.id, item), item) for item in found
        }
        off = {
            item: count - expected[item] for item, count in found.items() if count != expected[item]
        }
        if self.adjust and (
            things := [
                name_of(state, item) for item in off if sort_of(state, item) not in (None, "kind")
            ]
        ):
            raise NotUnderstoodError(
                f"A count cannot make or unmake {listed(things)}: only money and pieces are adjusted.",
                "`trace` says who has it, and `give` or `piece remove` puts that right.",
            )
        postings = (
            *transfer(state, GAMEMASTER, who.id, {item: n for item, n in off.items() if n > 0}),
            *transfer(state, who.id, GAMEMASTER, {item: -n for item, n in off.items() if n < 0}),
        )
        rows = [
            (
                name_of(state, item),
                *(figure(GOODS, item, n) for n in (expected[item], count, count - expected[item])),
                state[AGREED.of(who.id)].get(item),
            )
            for item, count in found.items()
        ]
        theirs = describe(state, {item: expected[item] for item in off})
        verdict = (
            f"the ledger had {theirs}{', and was adjusted' * self.adjust}"
            if off
            else "the ledger agrees"
        )
        return Decision(
            f"{who.name} counted {describe(state, found)}: {verdict}.",
            [
                Counted(
                    who.id, expected, found, self.adjust, postings=postings if self.adjust else ()
                )
            ],
            [] if self.adjust else [*_must_agree(state, who, expected, off)],
            details=lambda _: [
                Table(("item", "expected", "counted", "difference", "last_agreed_in"), rows)
            ],
        )


def _must_agree(
    state: State, who: Subject, expected: Goods, off: dict[Id, int]
) -> Iterator[Breach]:
    for item, difference in off.items():
        agreed = state[AGREED.of(who.id)].get(item)
        since = (
            f"The last count that agreed is entry {agreed}."
            if agreed
            else "No count has agreed yet."
        )
        yield Breach(
            "count-differs",
            f"{who.name}: expected {describe_item(state, item, expected[item])}, "
            f"counted {number(figure(GOODS, item, expected[item] + difference))}, "
            f"a difference of {signed(figure(GOODS, item, difference))}.",
            f"Counting, the carpet and the ledger should agree. {since}",
            "Look through `statement` for a missing entry, or add --adjust to trust the carpet",
        )
