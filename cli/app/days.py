"""What goes with opening and settling a day: who could rest, and what each could convert."""

from typing import NamedTuple

from commands.universe.health import needs_rest
from commands.universe.loan_terms import money_step
from commands.universe.scoring import due_tonight, left_to_convert, spare_money
from ledger.days import RETIRED, today
from ledger.legoverse.battles import UNDER_WAY
from ledger.lookup import Lookup
from ledger.names import Subject, name_of
from ledger.postings import ENERGY, GOODS, HEALTH, MONEY, Id
from ledger.runners.contests import CONTESTS
from ledger.state import State
from ledger.universe.people import CHARACTERS, living_characters


class RestOffer(NamedTuple):
    """A character who could gain by a rest."""

    name: str
    who: str  # The name as a command takes it.
    energy: int
    health: int


class ConversionOffer(NamedTuple):
    """What a character could convert."""

    id: Id
    name: str
    who: str
    player: str
    money: int
    due: int
    spare: int  # The most that the cap allows, and that leaves enough for what is due tonight.


def playing(state: State) -> list[Subject]:
    """Give the players who have not retired."""
    return [it for it in Lookup(state).everything("player") if it.id not in state[RETIRED]]


def player_names(state: State) -> list[str]:
    return [player.name for player in playing(state)]


def rest_offers(state: State) -> list[RestOffer]:
    return [
        RestOffer(
            name_of(state, id),
            Lookup(state).unmistakably(id),
            state.balance(ENERGY, id, ENERGY),
            state.balance(HEALTH, id, HEALTH),
        )
        for id in _characters_present(state)
        if needs_rest(state, id)
    ]


def conversion_offers(state: State) -> list[ConversionOffer]:
    return list(filter(None, (conversion_offer(id, state) for id in _characters_present(state))))


def conversion_offer(id: Id, state: State) -> ConversionOffer | None:
    if (character := state[CHARACTERS].get(id)) is None:
        return None
    money, left = state.balance(GOODS, id, MONEY), left_to_convert(state, character.player)
    if min(money, left) < money_step(state):
        return None
    due, spare = due_tonight(state, id), spare_money(state, id)
    name, player = name_of(state, id), name_of(state, character.player)
    return ConversionOffer(id, name, Lookup(state).unmistakably(id), player, money, due, spare)


def _characters_present(state: State) -> list[Id]:
    """Give the living characters of those who are here, in the order of their players' names."""
    here = (it.id for it in Lookup(state).everything("player") if it.id not in today(state).absent)
    return [character for player in here for character in living_characters(state, player)]


def before_days(state: State) -> str:
    """Say what is going on in a campaign with no day yet. Battles and contests need none."""
    return (
        "In battle"
        if list(state[UNDER_WAY])
        else "In a contest"
        if list(state[CONTESTS])
        else "Setting up"
    )
