"""Whose turn it is in a fight, and the blow that they would strike."""

from typing import NamedTuple

from commands.clerk import Clerk
from commands.dice import Dice
from commands.universe.combat import Attack
from commands.universe.finishing import next_attack
from ledger.history import Lines, entry_at
from ledger.postings import Id
from ledger.state import State
from ledger.universe.combat import FIGHTS, Attacked, Fight


class Turn(NamedTuple):
    fight: Id
    attack: Attack
    words: str


def turns(state: State) -> list[Turn]:
    return [_turn(state, it) for it in state[FIGHTS].values()]


def turn_after(state: State, log: Lines, entry: int) -> Turn | None:
    """Give the next turn of the fight that an entry was a blow in, unless that is over."""
    stored = entry_at(log, entry)
    blows = [it for it in stored.statements[0].events if isinstance(it, Attacked)] if stored else []
    fight = state[FIGHTS].get(blows[0].fight) if blows else None
    return _turn(state, fight) if fight else None


def _turn(state: State, fight: Fight) -> Turn:
    attack = next_attack(state, fight)
    return Turn(fight.id, attack, attack.offer(state, Clerk(state, 0, Dice()))[0])
