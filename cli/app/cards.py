"""What a player has and can act with, read from the state."""

from collections.abc import Collection
from typing import NamedTuple

from commands.consent import speaks_for
from commands.universe.gear import SLOTS, equipped_count, role_of
from commands.universe.loan_terms import still_due
from commands.universe.owning import claims_held
from commands.universe.presence import is_absent
from commands.universe.reading import describe
from ledger.days import RETIRED, today
from ledger.names import SUBJECTS, Subject, name_key, name_of
from ledger.postings import DIE, ENERGY, GOODS, HEALTH, MONEY, Id, entry_of
from ledger.state import State
from ledger.universe.borrowing import borrowings_of
from ledger.universe.combat import Fight, fight_of
from ledger.universe.debt import MISSED, collateral_of, open_loans, owed
from ledger.universe.entities import ENTITIES, is_closed, share_of, shareholders
from ledger.universe.goods import Goods
from ledger.universe.people import living_characters
from ledger.universe.pieces import KINDS, ROLES

_NEWEST_THINGS = 12


class Item(NamedTuple):
    subject: Subject
    quantity: int
    equipped: int
    role: str | None
    claim: str = ""  # "borrowed" or "pledged", if a lender has a claim on it.


class Debt(NamedTuple):
    loan: str
    debtor: str
    lender: str
    balance: int
    due: int
    collateral: list[str]
    is_forfeit: bool  # A payment was missed, so the collateral may be seized.


class Lent(NamedTuple):
    """Goods that one has yet to give back to another."""

    lender: Subject
    borrower: Subject
    goods: Goods
    words: str


class Card:
    """One of a player's characters, entities or animals. With none yet, it is the player's own."""

    def __init__(
        self, state: State, player: Id, chosen: str | None = None, *, is_brief: bool = False
    ) -> None:
        self.state = state
        self.player = state[SUBJECTS][player]
        self.kept = items_of(state, player)  # Animals and plants.
        ids = [
            *living_characters(state, player),
            *(
                it
                for it in state[ENTITIES]
                if speaks_for(state, player, it) and not is_closed(state, it)
            ),
            *(it.subject.id for it in self.kept if it.subject.sort == "animal"),
        ]
        self.actors = [state[SUBJECTS][it] for it in ids]
        self.actor = next(
            (it for it in self.actors if it.id == chosen), [*self.actors, self.player][0]
        )
        id = self.actor.id
        self.money = state.balance(GOODS, id, MONEY)
        self.health, self.energy, self.die = (
            state.balance(it, id, it) for it in (HEALTH, ENERGY, DIE)
        )
        self.left_out = _older_things(state, id) if is_brief else set()
        self.items = [] if id == player else items_of(state, id, self.left_out)
        self.fight: Fight | None = fight_of(state, id)
        self.is_playing = today(state).is_open and not is_absent(state, player)
        self.debts, self.claims = (self._loans(side) for side in ("debtor", "lender"))
        self.is_retired = player in state[RETIRED]
        out = [
            Lent(
                state[SUBJECTS][it.lender],
                state[SUBJECTS][it.borrower],
                it.goods,
                describe(state, it.goods),
            )
            for it in borrowings_of(state, id)
        ]
        self.borrowed = [it for it in out if it.borrower.id == id]
        self.lent = [it for it in out if it.lender.id == id]

    @property
    def shareholders(self) -> list[tuple[str, int]]:
        held = shareholders(self.state, self.actor.id) if self.actor.sort == "entity" else {}
        return [(name_of(self.state, id), count) for id, count in held.items()]

    def _loans(self, side: str) -> list[Debt]:
        state = self.state
        return [
            Debt(
                name_of(state, it.id),
                name_of(state, it.debtor),
                name_of(state, it.lender),
                owed(state, it.id),
                still_due(state, it) if today(state).is_open else 0,
                [name_of(state, item) for item in collateral_of(state, it)],
                it.id in state[MISSED] and bool(collateral_of(state, it)),
            )
            for it in open_loans(state)
            if getattr(it, side) == self.actor.id
        ]


def _older_things(state: State, holder: Id) -> set[Id]:
    """Give the named things that a brief card leaves out, without reading any of them."""
    things = {*state.account(GOODS, holder)} - {MONEY, *state[KINDS], *state[ROLES]}
    things -= {share_of(it) for it in state[ENTITIES]}
    things -= {it for slot in SLOTS for it in state.account(slot, holder)}
    return set(sorted(things, key=entry_of)[:-_NEWEST_THINGS])


def _claim(state: State, holder: Id, item: Id) -> str:
    claims = claims_held(state, holder, item)
    return "" if not claims else "pledged" if claims[0].loan else "borrowed"


def items_of(state: State, holder: Id, left_out: Collection[Id] = ()) -> list[Item]:
    items = (
        Item(
            state[SUBJECTS][id],
            count,
            equipped_count(state, holder, id),
            role_of(state, id),
            _claim(state, holder, id),
        )
        for id in state.account(GOODS, holder)
        if id != MONEY and id not in left_out and (count := state.balance(GOODS, holder, id)) > 0
    )
    return sorted(items, key=lambda it: (it.subject.sort == "kind", name_key(it.subject.name)))
