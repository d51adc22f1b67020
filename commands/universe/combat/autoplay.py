"""Combat: the next blow of a fight, and letting the ledger roll the rest."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Parties, Series
from commands.universe.combat.attacks import Attack
from commands.universe.combat.fights import PassTurn, chosen_fight, fighters_of
from commands.universe.common.gear import is_to_hand
from commands.universe.common.presence import FIGHTERS, is_absent
from ledger.base.errors import RefusedError
from ledger.base.forms import Access, argument, form
from ledger.general.items import OWNERS
from ledger.general.people import player_of
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.records import State
from ledger.universe.combat import FIGHTS, Fight

MOST_BLOWS = 1_000


@form("fight finish", example="fight finish", access=Access.ATTESTED)
class FinishFight(Series):
    """Let the ledger roll the rest of a fight, each blow as an ordinary entry.

    Each fighter keeps to their last target and weapon. Nobody has cover, and nobody leaves.
    """

    says = ("(FINISH [off] | ROLL the rest of) the fight", "ROLL the rest")

    who: str | None = argument(
        "One of its fighters, if several fights are on.", default=None, suggests=FIGHTERS
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties(self._fight(state, clerk).queue)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        fighters = fighters_of(state, self._fight(state, clerk))
        return [f"The ledger rolls the rest of the fight between {fighters}."]

    def steps(self, state: State, clerk: Clerk) -> Iterator[Sequence[Command]]:
        id = self._fight(state, clerk).id
        for _ in range(MOST_BLOWS):
            fight = state[FIGHTS].get(id)
            if fight is None or all(is_absent(state, it) for it in fight.queue):
                return
            attack = next_attack(state, fight)
            away = [PassTurn(attack.attacker)] if is_absent(state, fight.queue[0]) else []
            yield away or (attack, attack.replace(weapon=None))

    def _fight(self, state: State, clerk: Clerk) -> Fight:
        if fight := chosen_fight(clerk, self.who):
            return fight
        raise RefusedError("There is no such fight.", "A fight starts with an attack.")


def next_attack(state: State, fight: Fight) -> Attack:
    """Give the blow of whoever's turn it is: as their last was, or else back at whoever hit them."""
    attacker, *others = fight.queue
    last = next((it for it in fight.blows if it[0] == attacker), None)
    targets = [
        *([last[1]] if last else []),
        *(who for who, whom, _ in reversed(fight.blows) if whom == attacker),
        *(it for it in others if _side(state, it) != _side(state, attacker)),
        *others,
    ]
    weapon = None
    if last and last[2] and is_to_hand(state, attacker, last[2]):
        weapon = Lookup(state).unmistakably(last[2])
    elif last and last[2] is None and player_of(state, attacker):
        weapon = "unarmed"
    target, name = next(it for it in targets if it in others), Lookup(state).unmistakably
    return Attack(name(attacker), name(target), weapon=weapon)


def _side(state: State, fighter: Id) -> Id | None:
    return player_of(state, state[OWNERS].get(fighter) or fighter)
