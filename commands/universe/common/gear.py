"""Gear: where it goes on a character, how much fits, when it works, and how a sentence speaks of it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from commands.engine.house_rules import house_count, house_rule
from commands.universe.common.presence import planet_of
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.wording import a
from ledger.general.items import OWNERS
from ledger.log.postings import CARRIED, GOODS, HELD, MONEY, WORN, Id, Posting
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State
from ledger.universe.goods import ACTING_AS, ROLES, Goods
from ledger.universe.rulebook import Powers, powers_of

if TYPE_CHECKING:  # Only a sentence pays for loading this.
    from commands.speech.phrases import Lot

_FEW = 50  # With more kinds of thing than this, it is quicker to list all that have a role.
SLOTS = (HELD, WORN, CARRIED)
Outfit = dict[str, Goods]


def role_of(state: State, item: Id) -> str | None:
    return state[ROLES].get(item)


def outfit_of(state: State, character: Id) -> Outfit:
    return {slot: dict(state.account(slot, character).items()) for slot in SLOTS}


def equipped_count(state: State, character: Id, item: Id) -> int:
    return sum(state.balance(slot, character, item) for slot in SLOTS)


def places_taken(goods: Goods) -> int:
    """Give how many hands or places in a bag some goods fill. Any amount of money is one item."""
    return sum(min(count, 1) if item == MONEY else count for item, count in goods.items())


def bag_room(state: State, outfit: Outfit) -> int:
    """Give how many items the bags in an outfit take in all."""
    return sum(
        it.holds * count
        for slot in (HELD, WORN)
        for item, count in outfit[slot].items()
        if (it := powers_of(state, item)).worn == (slot == WORN)
    )


def gear_of(state: State, character: Id) -> dict[Id, Powers]:
    """Give all of a character's that has a role, by the role's name. It costs the same however much is invented."""
    own = {it for book in (GOODS, *SLOTS) for it in state.account(book, character).learn_keys()}
    items = own & state[ROLES].learn_keys() if len(own) > _FEW else filter(state[ROLES].get, own)
    ordered = sorted(items, key=lambda it: (role_name(state, it), it))
    return {it: powers_of(state, it) for it in ordered}


def role_name(state: State, item: Id) -> str:
    return name_of(state, role_of(state, item) or item)


def in_use(state: State, character: Id, role: str) -> Id | None:
    """Give the item that a character has equipped in a role, such as their helmet."""
    return next(
        (it for it in state[ACTING_AS.of(role)] if equipped_count(state, character, it)), None
    )


def is_to_hand(state: State, character: Id, item: Id) -> bool:
    """Say whether a piece of gear can be used."""
    if house_rule(state, "gear_checks") == "equipped":
        return equipped_count(state, character, item) > 0
    return state.balance(GOODS, character, item) > 0


def to_hand(state: State, character: Id, role: str) -> Id | None:
    return next((it for it in state[ACTING_AS.of(role)] if is_to_hand(state, character, it)), None)


def must_have(state: State, character: Id, role: str, rule_text: str) -> Iterator[Breach]:
    if to_hand(state, character, role) is None:
        yield lacking(state, character, role, rule_text)


def lacking(state: State, character: Id, role: str, rule_text: str, name: str = "") -> Breach:
    who, what = name_of(state, character), name or name_of(state, role)
    rule = f"needs-{role.replace(' ', '-')}" if role not in state[SUBJECTS] else "needs-ammunition"
    must_equip = house_rule(state, "gear_checks") == "equipped"
    cause = f"{who} has no {what}{' equipped' * must_equip}."
    fitting = (
        it
        for it in state.account(GOODS, character)
        if (name_of(state, it) == name if name else role_of(state, it) == role)
    )
    spare = next((it for it in fitting if state.balance(GOODS, character, it) > 0), None)
    if spare is None:
        remedy = f"{who} must get {a(what)} first"
        how = "If that has happened, record it with `mine`, `give` or `trade`"
        return Breach(rule, cause, rule_text, remedy, how=how)
    outfit, typed = outfit_of(state, character), Lookup(state).to_type
    remedy = f"{who} must pick up their {name_of(state, spare)} first"
    is_full = places_taken(outfit[HELD]) >= house_count(state, "hands")
    if is_full and places_taken(outfit[CARRIED]) >= bag_room(state, outfit):
        return Breach(rule, cause, rule_text, f"{remedy}, and put something down to make room")
    return Breach(
        rule, cause, rule_text, remedy, how=f"Use `equip {typed(character)} {typed(spare)}`"
    )


def let_go(state: State, owner: Id, leaving: Goods) -> tuple[Posting, ...]:
    """Unequip what an owner is about to stop having. Spares on the planet go first."""
    surplus = {
        item: equipped - max(state.balance(GOODS, owner, item) - count, 0)
        for item, count in leaving.items()
        if (equipped := equipped_count(state, owner, item))
    }
    return put_down(state, owner, surplus) if surplus else ()


def put_down(state: State, character: Id, goods: Goods) -> tuple[Posting, ...]:
    """Unequip goods, carried ones first, and then whatever no longer has a bag to be in."""
    before, outfit = outfit_of(state, character), outfit_of(state, character)
    room = bag_room(state, outfit)
    for item, count in goods.items():
        for slot in (CARRIED, HELD, WORN):
            count -= _take(outfit[slot], item, count)
    if bag_room(state, outfit) < room:
        for item, count in reversed(outfit[CARRIED].items()):
            if (spilt := places_taken(outfit[CARRIED]) - bag_room(state, outfit)) > 0:
                _take(outfit[CARRIED], item, count if item == MONEY else spilt)
    return outfit_change(character, before, outfit)


def outfit_change(character: Id, before: Outfit, after: Outfit) -> tuple[Posting, ...]:
    return tuple(
        Posting(slot, character, item, change)
        for slot in SLOTS
        for item in {**before[slot], **after[slot]}
        if (change := after[slot].get(item, 0) - before[slot].get(item, 0))
    )


def _take(goods: Goods, item: Id, most: int) -> int:
    taken = max(min(goods.get(item, 0), most), 0)
    if taken:
        goods[item] -= taken
    return taken


def must_be_said_truly(state: State, who: Subject, planet: Subject | None) -> None:
    """Check where a sentence says that someone is."""
    if planet and (actual := planet_of(state, who.id)) and planet.id != actual:
        raise NotUnderstoodError(
            f"{who.name} is on {name_of(state, actual)}, not {planet.name}.",
            "Say first that they went there.",
        )


def is_just_one(state: State, lots: Sequence["Lot"], *roles: str) -> bool:
    """Say whether goods are single pieces of these roles, as in "with a ladder" or "with a door"."""
    return bool(lots) and all(
        it.item and it.quantity == 1 and role_of(state, it.item) in roles for it in lots
    )


def price_of_all(price: Sequence["Lot"], goods: Sequence["Lot"]) -> tuple["Lot", ...] | None:
    """Give what goods cost at a price for each, if they are a count of one kind."""
    if len(goods) != 1 or not all(isinstance(it.quantity, Decimal) for it in (*goods, *price)):
        return None
    count = Decimal(goods[0].quantity or 0)
    return tuple(it._replace(quantity=Decimal(it.quantity or 0) * count) for it in price)


def owner_of_all(state: State, lots: Sequence["Lot"]) -> Subject | None:
    """Whoever buys or borrows a named thing has it from its owner."""
    owners = {state[OWNERS].get(it.item or "") for it in lots}
    owner = state[SUBJECTS].get(owners.pop() or "") if len(owners) == 1 else None
    return owner if owner and owner.sort in HOLDERS else None
