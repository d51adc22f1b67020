"""Mining: how pieces and money enter the game."""

from collections.abc import Iterator
from typing import ClassVar

from commands.clerk import Clerk
from commands.command import Command, Decision, Roles
from commands.universe.gear import must_have
from commands.universe.hearing import must_be_said_truly
from commands.universe.owning import must_be_allowed
from commands.universe.presence import CHARACTER, must_be_playing
from commands.universe.reading import MINEABLE, describe, describe_item, read_goods
from commands.universe.working import FOR_HELP, Work
from ledger.errors import Breach
from ledger.forms import Access, Role, argument, form, option
from ledger.names import name_of
from ledger.postings import GOODS, MONEY, STOCK, Id, Posting
from ledger.state import State
from ledger.universe.goods import Goods, Mined
from ledger.universe.people import CHARACTERS
from ledger.universe.pieces import KINDS
from ledger.universe.planets import COUNTED


@form("mine", example="mine Zed 12 brick, 40 money", access=Access.ATTESTED)
class Mine(Command):
    """Take pieces or money from the mine of the planet that a character is on."""

    says = (
        "<who> (MINE | DIG [up | out]) {<goods> ; on <_planet:planet> ; $WITH_GEAR ; for <for> ; "
        "(from | in | at | out of | down) (the | <_planet:planet> ['s]) mine}",
        "<who> (MINE | DIG) (<goods> up | $SELF <goods>)",
        "<who> (GET | TAKE | FIND | COLLECT | GATHER | GRAB | FETCH | PULL | PICK up) "
        "<goods> ((from | in | at | out of | down) [the | <_planet:planet> ['s]] mine [on "
        "<_planet:planet>] | [by | from | while] "
        "mining)",
        "<who> GO (mining | to the mine) and (GET | FIND | MINE | DIG up) <goods>",
        "<goods> [$WAS] (MINE | DIG up) by <who>",
    )

    questions: ClassVar = {"goods": "What was mined?"}

    who: str = argument("The miner.", suggests=CHARACTER, role=Role.ACTOR)
    goods: str = argument("What they take.", suggests=(MONEY, "kind"), rest=True)
    for_: str | None = option(FOR_HELP, default=None, metavar="ENTITY", suggests=("entity",))

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        must_be_said_truly(state, roles["who"], roles.get("_planet"))
        return roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        miner = clerk.find(self.who, "character")
        work = Work.of(clerk, miner, self.for_)
        planet = state[CHARACTERS][miner.id].planet
        goods = read_goods(clerk, self.goods, MINEABLE)
        counted = {item: n for item, n in goods.items() if item in state[COUNTED.of(planet)]}
        postings = (
            *(Posting(GOODS, planet, item, -count) for item, count in goods.items()),
            *(Posting(GOODS, work.owner.id, item, count) for item, count in goods.items()),
            *(Posting(STOCK, planet, item, -count) for item, count in counted.items()),
        )
        return Decision(
            f"{miner.name} mined {describe(state, goods)}{work.for_whom}.",
            [Mined(miner.id, planet, postings=postings)],
            [
                *must_be_playing(state, miner.id),
                *work.breaches(state),
                *must_be_allowed(state, goods),
                *_must_have_tool(state, miner.id, goods),
                *_must_be_in_stock(state, planet, counted),
            ],
        )


def _must_have_tool(state: State, miner: Id, goods: Goods) -> Iterator[Breach]:
    if any(item == MONEY or not state[KINDS][item].accessory for item in goods):
        yield from must_have(
            state, miner, "tool", "Mining, all but accessories need a tool to mine."
        )


def _must_be_in_stock(state: State, planet: Id, goods: Goods) -> Iterator[Breach]:
    for item, count in goods.items():
        if (left := state.balance(STOCK, planet, item)) < count:
            yield Breach(
                "mine-empty",
                f"The mine on {name_of(state, planet)} has {describe_item(state, item, left)} left.",
                "Universe, a stocked mine holds only what the gamemaster put in.",
                "Mine less" if left > 0 else "Ask the gamemaster to fill it again",
                how="To put more in, use `stock`",
            )
