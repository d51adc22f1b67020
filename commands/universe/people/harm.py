"""What follows from using energy or losing health: exhaustion, losing a fight, and death."""

from collections.abc import Iterable, Iterator, Sequence

from commands.engine.command import Draft
from commands.engine.house_rules import house_count
from commands.universe.common.affairs import depart
from commands.universe.common.gear import outfit_of
from commands.universe.common.notation import describe
from commands.universe.common.ownership import removal
from commands.universe.people.players import full
from ledger.base.wording import listed
from ledger.general.items import OWNERS
from ledger.general.people import is_dead
from ledger.log.events import Event
from ledger.log.postings import CARRIED, DIE, ENERGY, GOODS, HEALTH, HELD, Id, Posting
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.combat import FIGHTS, Fight, FightEnded, FighterLeft, fight_of
from ledger.universe.goods import Goods
from ledger.universe.people import ANIMALS, Destroyed, Perished


class Body:
    """A character's health and energy through one act, kept within their bounds."""

    def __init__(self, state: State, character: Id) -> None:
        self._state, self._character = state, character
        self._before = {book: state.balance(book, character, book) for book in (HEALTH, ENERGY)}
        self.now = dict(self._before)
        self.tired = False

    def change(self, book: str, amount: int) -> None:
        # Whoever has more than a new house rule allows keeps it until it is lost.
        most = max(full(self._state)[book], self.now[book])
        self.now[book] = min(max(self.now[book] + amount, 0), most)
        self.tired = self.tired or (book == ENERGY and amount < 0)

    def use_energy(self, amount: int = 1) -> None:
        """Use energy. Each one that the character does not have costs health instead."""
        self.change(
            HEALTH, -house_count(self._state, "tired_energy") * max(amount - self.now[ENERGY], 0)
        )
        self.change(ENERGY, -amount)

    def postings(self) -> tuple[Posting, ...]:
        changes = ((book, self.now[book] - self._before[book]) for book in self.now)
        return tuple(
            Posting(book, self._character, book, change) for book, change in changes if change
        )

    def toll(self) -> str:
        """Say what the act cost, such as `2 energy and 10 health`."""
        return listed(
            f"{-it.amount} {it.book}" for it in reversed(self.postings()) if it.amount < 0
        )


def suffer(
    draft: Draft,
    act: Event,
    cause: str,
    *,
    tired: Iterable[Id] = (),
    also_losing: Iterable[Id] = (),
    killer: Id | None = None,
    duel: Sequence[Id] = (),
) -> str:
    """Add an act and all that follows from it. Give those consequences in words, each after a space.

    Whoever dies in a `duel` was killed by the other of the two.
    """
    hurt = dict.fromkeys(it.subject for it in act.postings if it.book in (HEALTH, DIE))
    alive = [who for who in hurt if not is_dead(draft.state, who)]
    draft.add(act)
    words, dead = "", [who for who in alive if is_dead(draft.state, who)]
    for who in dead:
        draft.add(Perished(who, cause, next((it for it in (*duel, killer) if it != who), None)))
        keeper = draft.state[OWNERS].get(who)  # Only an animal has one.
        if keeper and draft.state.balance(GOODS, keeper, who):
            draft.add(Destroyed(who, None, postings=removal(draft.state, keeper, {who: 1})))
        words += f" {name_of(draft.state, who)} perished."
        words += depart(draft, who)
    spent = [who for who in tired if _is_spent(draft.state, who)]
    return words + _lose(draft, [*dead, *spent, *also_losing])


def _lose(draft: Draft, losers: Iterable[Id]) -> str:
    """Take losers out of their fights, destroying what they hold or carry."""
    words, fights = "", set()
    for loser in losers:
        if fight := fight_of(draft.state, loser):
            fights.add(fight.id)
            gear = _in_hand(draft.state, fight, loser)
            postings = destruction(draft.state, loser, gear)
            draft.add(FighterLeft(fight.id, loser, lost=True, postings=postings))
            words += f" {name_of(draft.state, loser)} lost the fight"
            words += f", and with it {describe(draft.state, gear)}." if gear else "."
    for id in sorted(fights):
        if len((fight := draft.state[FIGHTS][id]).queue) < 2:
            draft.add(ending(draft.state, fight, winners=fight.queue))
    return words


def leave(draft: Draft, fight: Fight, fighter: Id) -> None:
    draft.add(
        FighterLeft(fight.id, fighter, lost=False, postings=_recovery(draft.state, [fighter]))
    )
    if len((rest := draft.state[FIGHTS][fight.id]).queue) < 2:
        draft.add(ending(draft.state, rest))


def ending(state: State, fight: Fight, winners: tuple[Id, ...] = ()) -> FightEnded:
    return FightEnded(fight.id, winners, postings=_recovery(state, fight.queue))


def destruction(state: State, character: Id, equipped: Goods) -> tuple[Posting, ...]:
    """Destroy the very items that a character has on them, leaving the spares on the planet."""
    owned = {
        item: min(count, state.balance(GOODS, character, item)) for item, count in equipped.items()
    }
    gone = removal(state, character, {item: count for item, count in owned.items() if count > 0})
    return (*(it for it in gone if it.book == GOODS), *_unequipping(state, character, equipped))


def _unequipping(state: State, character: Id, goods: Goods) -> Iterator[Posting]:
    left = dict(goods)
    for slot, items in sorted(outfit_of(state, character).items()):  # Carried, held, then worn.
        for item, count in items.items():
            if taken := min(count, left.get(item, 0)):
                left[item] -= taken
                yield Posting(slot, character, item, -taken)


def _in_hand(state: State, fight: Fight, loser: Id) -> Goods:
    gear: Goods = {}
    for slot in (HELD, CARRIED):
        for item, count in state.account(slot, loser).items():
            gear[item] = gear.get(item, 0) + count
    for fighter, weapon in fight.used:
        if fighter == loser and weapon not in gear and state.balance(GOODS, loser, weapon) > 0:
            gear[weapon] = 1
    return gear


def _is_spent(state: State, fighter: Id) -> bool:
    fight = fight_of(state, fighter)
    if fight is None or state.balance(ENERGY, fighter, ENERGY) > 0:
        return False
    return any(state.balance(ENERGY, other, ENERGY) > 0 for other in fight.queue)


def _recovery(state: State, fighters: Iterable[Id]) -> tuple[Posting, ...]:
    """Give animals that have survived a fight their full strength again."""
    animals = filter(None, map(state[ANIMALS].get, fighters))
    lost = (
        (it.id, it.strength - state.balance(DIE, it.id, DIE))
        for it in animals
        if not is_dead(state, it.id)
    )
    return tuple(Posting(DIE, id, DIE, amount) for id, amount in lost if amount)
