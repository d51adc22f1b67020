"""Players and their characters."""

from attrs import evolve, frozen

from ledger.log.events import Event, event
from ledger.log.postings import DIE, HEALTH, Id
from ledger.state.names import sort_of
from ledger.state.records import Register, State


@frozen
class Player:
    id: Id
    age: int


@frozen
class Character:
    id: Id
    player: Id
    planet: Id


PLAYERS = Register("players", Player)
# Where in play each player joined.
JOININGS = Register("joinings", str)
CHARACTERS = Register("characters", Character)
CHARACTERS_OF = Register("characters of", str)


def is_dead(state: State, id: Id) -> bool:
    if id in state[CHARACTERS]:
        return state.balance(HEALTH, id, HEALTH) <= 0
    return sort_of(state, id) == "animal" and state.balance(DIE, id, DIE) <= 0


def living_characters(state: State, player: Id) -> list[Id]:
    return [id for id in state[CHARACTERS_OF.of(player)] if not is_dead(state, id)]


def player_of(state: State, id: Id) -> Id | None:
    """Give the player behind a character, or a player's own id. An entity has none."""
    if character := state[CHARACTERS].get(id):
        return character.player
    return id if id in state[PLAYERS] else None


@event("player_joined")
class PlayerJoined(Event):
    player: Id
    age: int

    def evolve(self, state: State) -> None:
        state[PLAYERS][self.player] = Player(self.player, self.age)
        state[JOININGS][self.player] = state.place


@event("age_recorded")
class AgeRecorded(Event):
    player: Id
    age: int

    def evolve(self, state: State) -> None:
        state[PLAYERS].amend(self.player, lambda player: evolve(player, age=self.age))


@event("character_created")
class CharacterCreated(Event):
    character: Id
    player: Id
    planet: Id

    def evolve(self, state: State) -> None:
        state[CHARACTERS][self.character] = Character(self.character, self.player, self.planet)
        state[CHARACTERS_OF.of(self.player)][self.character] = self.character
