"""Who is at the table."""

from ledger.days import today
from ledger.lookup import Lookup
from ledger.postings import Id
from ledger.state import State
from ledger.universe.people import living_characters


def players(state: State) -> list[str]:
    return [player.name for player in Lookup(state).everything("player")]


def characters_present(state: State) -> list[Id]:
    """Give the living characters of those who are here, in the order of their players' names."""
    here = (it.id for it in Lookup(state).everything("player") if it.id not in today(state).absent)
    return [character for player in here for character in living_characters(state, player)]


def unmistakably(state: State, character: Id) -> str:
    """Name a character for a command, even if a player has the same name."""
    lookup = Lookup(state)
    name = lookup.name(character)
    return f"character:{name}" if lookup.exact(name, "player") else name
