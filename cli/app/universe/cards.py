"""What a player has and can act with: her card, who could rest or convert, and whose blow is next."""

from collections.abc import Collection
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.consent import speaks_for
from commands.engine.dice import Dice
from commands.universe.combat.attacks import Attack
from commands.universe.combat.autoplay import next_attack
from commands.universe.common.affairs import due_tonight
from commands.universe.common.gear import SLOTS, equipped_count, role_of
from commands.universe.common.notation import describe
from commands.universe.common.ownership import claims_held
from commands.universe.common.presence import is_absent
from commands.universe.common.tables import picture_of
from commands.universe.debt.terms import money_step, still_due
from commands.universe.people.estates import waiting_estates
from commands.universe.people.health import needs_rest
from commands.universe.people.score import left_to_convert, spare_money
from ledger.base.wording import amount
from ledger.general.days import RETIRED, today
from ledger.general.items import share_of
from ledger.general.people import CHARACTERS, CHARACTERS_OF, living_characters
from ledger.log.history import Lines, entry_at
from ledger.log.postings import DIE, ENERGY, GOODS, HEALTH, MONEY, Id, entry_of
from ledger.state.lookup import Lookup, playing
from ledger.state.names import SUBJECTS, Subject, name_key, name_of
from ledger.state.records import State
from ledger.universe.combat import FIGHTS, Attacked, Fight, fight_of
from ledger.universe.debt import LOANS, MISSED, borrowings_of, collateral_of, open_loans, owed
from ledger.universe.entities import ENTITIES, is_closed, shareholders
from ledger.universe.goods import KINDS, ROLES, Goods
from ledger.universe.rulebook import all_species

_NEWEST_THINGS = 12


class Item(NamedTuple):
    subject: Subject
    quantity: int
    equipped: int
    role: str | None
    picture: str | None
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
        self.estates = waiting_estates(state, state[CHARACTERS_OF.of(player)])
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
            picture_of(state, id),
            _claim(state, holder, id),
        )
        for id in state.account(GOODS, holder)
        if id != MONEY and id not in left_out and (count := state.balance(GOODS, holder, id)) > 0
    )
    return sorted(items, key=lambda it: (it.subject.sort == "kind", name_key(it.subject.name)))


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


class FightTurn(NamedTuple):
    fight: Id
    attack: Attack
    words: str


def turn_after(state: State, log: Lines, entry: int) -> FightTurn | None:
    """Give the next turn of the fight that an entry was a blow in, unless that is over."""
    stored = entry_at(log, entry)
    blows = [it for it in stored.statements[0].events if isinstance(it, Attacked)] if stored else []
    fight = state[FIGHTS].get(blows[0].fight) if blows else None
    return turn_in(state, fight) if fight else None


def turn_in(state: State, fight: Fight) -> FightTurn:
    attack = next_attack(state, fight)
    return FightTurn(fight.id, attack, attack.offer(state, Clerk(state, 0, Dice()))[0])


def describe_loan(state: State, id: Id) -> tuple[str, bool]:
    loan, balance = state[LOANS][id], owed(state, id)
    return (
        f"{name_of(state, loan.debtor)} owes {name_of(state, loan.lender)} {amount(balance)}",
        not balance,
    )


def species(state: State, _: str) -> list[tuple[str, str]]:
    return [(it.name, f"D{it.die}") for it in all_species(state)]
