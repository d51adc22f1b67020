"""Characters, and the players behind them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError, Roles, Series
from commands.engine.house_rules import house_count, house_number
from commands.engine.notation import free_name, numbered_names, within
from commands.universe.goods.mines import chosen_planet
from commands.universe.people.score import for_points, penalty
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Heading, Role, argument, form, option
from ledger.base.wording import listed
from ledger.general.days import today
from ledger.general.people import (
    CHARACTERS,
    CHARACTERS_OF,
    JOININGS,
    PLAYERS,
    AgeRecorded,
    CharacterCreated,
    PlayerJoined,
    living_characters,
)
from ledger.log.places import Place
from ledger.log.postings import DAYS, ENERGY, HEALTH, Id, Posting, entry_of
from ledger.state.lookup import Lookup, playing
from ledger.state.names import Subject, scope_of
from ledger.state.records import State
from ledger.universe.goods import PLANETS

_OLDEST = 130


def full(state: State) -> dict[str, int]:
    """Give a fresh character's health and energy."""
    return {book: house_count(state, f"full_{book}") for book in (HEALTH, ENERGY)}


def day_played(player: Id) -> Posting:
    return Posting(DAYS, player, "played", 1)


@form("player add", example="player add Mia --age 10", heading=Heading.SET_UP)
class AddPlayer(Command):
    """Add a player. On an open day, they are present."""

    says = ("<name> JOIN [the game | in] [[and] [he | she] (is | aged | age) <age> [years old]]",)

    name: str = argument("Their name.")
    age: int = option("In whole years. A child earns a bonus.", metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.name_new("player", self.name)
        age = within(self.age, 0, _OLDEST, "An age")
        days = (day_played(player.id),) if today(state).is_open else ()
        return Decision(
            f"{player.name}, aged {age}, joined the campaign.",
            [player, PlayerJoined(player.id, age, postings=days)],
        )


@form("player age", example="player age Mia 11", heading=Heading.SET_UP)
class SetAge(Command):
    """Record a birthday. Earlier conversions keep the bonus that they had.

    With --day, it counts from that day's opening.
    """

    says = ("<name> (TURN | is now) <age> [years old]",)

    name: str = argument("The player.", suggests=("player",))
    age: int = argument("Their age now.")

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        """To have "turned 100" is no birthday, but a sentence about points that was cut short."""
        return roles if abs(roles["age"] - state[PLAYERS][roles["name"].id].age) <= 2 else None

    def belongs_after(self, lookup: Lookup) -> Place | None:
        player = lookup.find(self.name, ("player",))
        return max(today(lookup.state).opened, lookup.state[JOININGS][player.id])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.find(self.name, "player")
        age = within(self.age, 0, _OLDEST, "An age")
        return Decision(
            f"{player.name} is now {age}.",
            [AgeRecorded(player.id, age)],
            warnings=_unlike_a_birthday(state, player, age),
        )


def _unlike_a_birthday(state: State, player: Subject, age: int) -> Iterator[str]:
    was = state[PLAYERS][player.id].age
    if not was <= age <= was + 1:
        change = "younger" if age < was else f"{age - was} years older"
        yield (
            f"{player.name} was {was}, so this makes them {change}. If {was} was a mistake, `undo` "
            "this and `fix` the entry that gave it, which also puts earlier conversions right."
        )


@form(
    "character add",
    example="character add Zed --player Mia",
    access=Access.ATTESTED,
    heading=Heading.SET_UP,
)
class AddCharacter(Command):
    """Make a character. It costs its player points, by the house rule character_cost."""

    incidental = ("existing",)  # Every roster once said so.

    says = (
        "<player> (MAKE | CREATE | ADD | MINE) (a | another) [new] character {[$CALLED] <name> ; on <planet>}",
    )

    name: str = argument("Its name.")
    player: str = option("Whose it is.", suggests=("player",), role=Role.ACTOR)
    planet: str | None = option("Where, if there are several.", default=None, suggests=("planet",))
    existing: bool = option(
        "It was made, and paid for, before the ledger began.", default=False, role=Role.GAMEMASTER
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.find(self.player, "player")
        planet = chosen_planet(clerk, self.planet)
        character = clerk.name_new("character", self.name, owner=player.name)
        postings = [Posting(book, character.id, book, most) for book, most in full(state).items()]
        summary = f"{player.name} has the character {character.name} on {planet.name}."
        if not self.existing:
            cost = house_number(state, "character_cost")
            postings += penalty(state, player.id, "characters", cost)
            summary = f"{player.name} made the character {character.name} on {planet.name}{for_points(cost)}."
        created = CharacterCreated(character.id, player.id, planet.id, postings=tuple(postings))
        breaches = [] if self.existing else [*_must_reach_a_mine(state, player, planet)]
        return Decision(summary, [character, created], breaches)


@form("character everyone", example="character everyone", heading=Heading.SET_UP)
class AddCharacters(Series):
    """Make a character for each player who has never had one, named after them. Each costs the usual."""

    planet: str | None = option("Where, if there are several.", default=None, suggests=("planet",))

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        return [f"Make a character for {listed(it.name for it in without_characters(state))}."]

    def steps(self, state: State, clerk: Clerk) -> Iterator[Sequence[Command]]:
        if not (players := without_characters(state)):
            raise NothingToDoError("Every player has a character already.")
        for it in players:
            names = islice(numbered_names(it.name), 100)
            name = next((each for each in names if _is_free(state, each)), it.name)
            yield [AddCharacter(name, player=it.name, planet=self.planet)]


def without_characters(state: State) -> list[Subject]:
    """Give the players who have never had one, in the order that they joined."""
    lacking = (it for it in playing(state) if not list(state[CHARACTERS_OF.of(it.id)]))
    return sorted(lacking, key=lambda it: entry_of(it.id))


def _is_free(state: State, name: str) -> bool:
    with suppress(NotUnderstoodError):
        return bool(free_name(state, name, scope_of("character")))
    return False


def _must_reach_a_mine(state: State, player: Subject, planet: Subject) -> Iterator[Breach]:
    whereabouts = {state[CHARACTERS][id].planet for id in living_characters(state, player.id)}
    if not whereabouts and not state[PLANETS][planet.id].atmosphere:
        yield Breach(
            "first-character-needs-air",
            f"{planet.name} has no atmosphere.",
            "Characters, a player with no character starts on a planet with an atmosphere.",
            "Choose another --planet",
        )
    if whereabouts and planet.id not in whereabouts:
        yield Breach(
            "no-character-at-mine",
            f"{player.name} has no character on {planet.name}.",
            "Characters, another character is made at a mine where the player has one already.",
            "Move one there first",
        )
