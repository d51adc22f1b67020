"""Planets and their mines: how pieces and money enter the game."""

from collections.abc import Iterator
from typing import ClassVar

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Roles
from commands.engine.house_rules import house_limit
from commands.universe.common.gear import must_be_said_truly, must_have
from commands.universe.common.notation import MINEABLE, describe, describe_item, read_goods
from commands.universe.common.ownership import is_counted, must_be_allowed
from commands.universe.common.presence import CHARACTER, FOR_HELP, Work, must_be_playing
from commands.universe.rulebook.species import animals_among
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Heading, Notation, Role, argument, form, option
from ledger.base.wording import amount, listed
from ledger.general.people import CHARACTERS, CHARACTERS_OF
from ledger.log.postings import GOODS, MONEY, STOCK, Id, Posting
from ledger.state.lookup import HOLDERS, ITEMS
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.goods import (
    KINDS,
    PLANETS,
    Goods,
    Mined,
    MineStocked,
    PlanetAdded,
    dug_today,
)

HOME = "Home"  # The first planet, if nobody names one.


@form(
    "planet add", example="planet add Luna --no-atmosphere --galaxy Kitchen", heading=Heading.SET_UP
)
class AddPlanet(Command):
    """Add a planet, with its mine."""

    name: str = argument("Its name.")
    no_atmosphere: bool = option("It has no blue base, and so no air.", default=False)
    galaxy: str | None = option("The room that it is in.", default=None)
    dimension: str | None = option("The house that it is in.", default=None)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        planet = clerk.name_new("planet", self.name)
        air = "with no atmosphere" if self.no_atmosphere else "with an atmosphere"
        return Decision(
            f"{planet.name} is a new planet, {air}.",
            [planet, PlanetAdded(planet.id, not self.no_atmosphere, self.galaxy, self.dimension)],
        )


@form("stock", example="stock Terra 200 brick, 500 money", heading=Heading.SET_UP)
class Stock(Command):
    """Put pieces, money or a species into a mine. It is unlimited in each until then, unless mines are scarce."""

    planet: str = argument("Whose mine.", suggests=("planet",))
    goods: str = argument("What goes in.", notation=Notation.GOODS, suggests=ITEMS, rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        planet = clerk.find(self.planet, "planet")
        animals, rest = animals_among(clerk, self.goods)
        goods = read_goods(clerk, rest, MINEABLE, zero=True)
        stock = goods | animals
        postings = tuple(Posting(STOCK, planet.id, item, count) for item, count in stock.items())
        return Decision(
            f"The mine on {planet.name} was stocked with {describe(state, stock)}.",
            [MineStocked(planet.id, postings=postings)],
            [*must_be_allowed(state, goods)],
        )


def chosen_planet(clerk: Clerk, name: str | None) -> Subject:
    """Give the planet named. With only one planet, nobody has to name it."""
    if name is not None:
        return clerk.find(name, "planet")
    return clerk.existing(
        clerk.once("planet", lambda: _only_planet(clerk.state)), "Its planet", "planet"
    )


def planet_for(clerk: Clerk, holder: Id, name: str | None) -> Id:
    """Give the planet named, or else the one that a character is on."""
    character = clerk.state[CHARACTERS].get(holder)
    return character.planet if character and name is None else chosen_planet(clerk, name).id


def _only_planet(state: State) -> Id:
    planets = list(state[PLANETS])
    if not planets:
        raise NotUnderstoodError("There is no planet yet.", "Add one with `planet add NAME`.")
    if len(planets) > 1:
        names = listed((name_of(state, planet) for planet in planets), "or")
        raise NotUnderstoodError("There is more than one planet.", f"Choose {names} with --planet.")
    return planets[0]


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
    goods: str = argument(
        "What they take.", notation=Notation.GOODS, suggests=(MONEY, "kind"), rest=True
    )
    for_: str | None = option(FOR_HELP, default=None, metavar="WHO", suggests=HOLDERS)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        must_be_said_truly(state, roles["who"], roles.get("_planet"))
        return roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        miner = clerk.find(self.who, "character")
        work = Work.of(clerk, miner, self.for_)
        planet = state[CHARACTERS][miner.id].planet
        goods = read_goods(clerk, self.goods, MINEABLE)
        counted = {item: n for item, n in goods.items() if is_counted(state, planet, item)}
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
                *must_be_in_stock(state, planet, counted),
                *_must_be_within_the_caps(state, miner.id, goods),
            ],
        )


def _must_have_tool(state: State, miner: Id, goods: Goods) -> Iterator[Breach]:
    if any(item == MONEY or not state[KINDS][item].accessory for item in goods):
        yield from must_have(
            state, miner, "tool", "Mining, all but accessories need a tool to mine."
        )


def _must_be_within_the_caps(state: State, miner: Id, goods: Goods) -> Iterator[Breach]:
    player, money = state[CHARACTERS][miner].player, goods.get(MONEY, 0)
    # Both caps are in hundredths, as money is.
    caps = (
        ("mining_cap", "money", money, 1),
        ("piece_cap", "pieces", sum(goods.values()) - money, 100),
    )
    for n, (rule, what, taken, scale) in enumerate(caps):
        if not taken or (cap := house_limit(state, rule)) is None:
            continue
        before = scale * sum(dug_today(state, it)[n] for it in state[CHARACTERS_OF.of(player)])
        if scale * taken > (left := max(cap - before, 0)):
            room = f"only {amount(left)}{' more' * bool(before)}" if left else "no more"
            yield Breach(
                rule.replace("_", "-"),
                f"{name_of(state, player)} can mine {room} {what} today.",
                f"Mining, a player mines at most {amount(cap)} {what} a day.",
                f"Mine {amount(left)}" if left else "Trade for it, or wait for the next day",
            )


def must_be_in_stock(state: State, planet: Id, goods: Goods) -> Iterator[Breach]:
    for item, count in goods.items():
        if (left := state.balance(STOCK, planet, item)) < count:
            yield Breach(
                "mine-empty",
                f"The mine on {name_of(state, planet)} has {describe_item(state, item, left)} left.",
                "Universe, a stocked mine holds only what the gamemaster put in.",
                "Mine less" if left > 0 else "Ask the gamemaster to fill it again",
                how="To put more in, use `stock`",
            )
