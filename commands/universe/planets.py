"""Universe: planets and their mines."""

from commands.clerk import Clerk
from commands.command import Command, Decision
from commands.universe.owning import must_be_allowed
from commands.universe.reading import MINEABLE, describe, read_goods
from ledger.errors import NotUnderstoodError
from ledger.forms import argument, form, option
from ledger.lookup import ITEMS
from ledger.names import Subject, name_of
from ledger.postings import STOCK, Id, Posting
from ledger.state import State
from ledger.universe.people import CHARACTERS
from ledger.universe.planets import PLANETS, MineStocked, PlanetAdded
from ledger.wording import listed


@form("planet add", example="planet add Luna --no-atmosphere --galaxy Kitchen")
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


@form("stock", example="stock Terra 200 brick, 500 money")
class Stock(Command):
    """Put pieces into a mine. A mine is unlimited in a kind until it is stocked with it."""

    planet: str = argument("Whose mine.", suggests=("planet",))
    goods: str = argument("What goes in.", suggests=ITEMS, rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        planet = clerk.find(self.planet, "planet")
        goods = read_goods(clerk, self.goods, MINEABLE, zero=True)
        postings = tuple(Posting(STOCK, planet.id, item, count) for item, count in goods.items())
        return Decision(
            f"The mine on {planet.name} was stocked with {describe(state, goods)}.",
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
