"""Accessories: holding, wearing and carrying."""

from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision
from commands.engine.house_rules import house_count
from commands.universe.common.gear import (
    SLOTS,
    Outfit,
    bag_room,
    equipped_count,
    gear_of,
    outfit_change,
    outfit_of,
    places_taken,
    put_down,
    role_of,
)
from commands.universe.common.notation import PORTABLE, describe, describe_item, read_goods
from commands.universe.common.ownership import must_be_allowed, must_own
from commands.universe.common.presence import CHARACTER, must_be_playing
from ledger.base.errors import Breach
from ledger.base.forms import Access, Notation, Role, argument, form, option
from ledger.base.wording import counted
from ledger.log.postings import CARRIED, HELD, MONEY, WORN, Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.goods import Goods
from ledger.universe.people import Equipped, Unequipped
from ledger.universe.rulebook import powers_of


@form("equip", example="equip Zed helmet, tool", access=Access.AGREED, heading="Fight")
class Equip(Command):
    """Put on or pick up what a character owns.

    What can be worn is worn. Weapons, tools and shields go in a hand if one is free, and all
    else in a bag if there is room. Any amount of money is one item.
    """

    says = (
        "<who> (EQUIP | PUT on | WEAR | WIELD | HOLD | STRAP on | DRAW) [<goods@who>]",
        "<who> (PICK up | GRAB) $HIS <goods@who>",
        "<who> (PUT | STRAP) <goods@who> on",
        "<who> (PUT | PACK) <goods@who> (in | into) ($HIS | the | a) (bag | backpack | suitcase) <carry=yes>",
        "<who> CARRY <goods@who> <carry=yes>",
    )

    who: str = argument("The character.", suggests=CHARACTER, role=Role.ACTOR)
    goods: str = argument(
        "What they take up.", notation=Notation.GOODS, suggests=PORTABLE, rest=True
    )
    carry: bool = option("It all goes in a bag.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, "character")
        goods = read_goods(clerk, self.goods, PORTABLE)
        before, outfit = outfit_of(state, who.id), outfit_of(state, who.id)
        # Bags come first, so that the rest can go in them.
        order = sorted(
            goods,
            key=lambda it: (
                not powers_of(state, it).holds,
                not _is_for_the_hand(state, it),
            ),
        )
        excess = {item: _stow(state, outfit, item, goods[item], carry=self.carry) for item in order}
        needed = {
            item: count + equipped_count(state, who.id, item) for item, count in goods.items()
        }
        return Decision(
            f"{who.name} equipped {describe(state, goods)}.",
            [Equipped(who.id, postings=outfit_change(who.id, before, outfit))],
            [
                *must_be_playing(state, who.id),
                *must_be_allowed(state, goods),
                *must_own(state, who.id, needed),
                *_must_fit(state, who.id, {item: count for item, count in excess.items() if count}),
            ],
            details=lambda after: [_in_words(after, who.id)],
        )


@form("unequip", example="unequip Zed tool", access=Access.AGREED, heading="Fight")
class Unequip(Command):
    """Put down or take off. It still belongs to the character, and lies on the planet."""

    says = (
        "<who> (UNEQUIP | TAKE off | PUT (down | away) | REMOVE | DROP) <goods@who>",
        "<who> (TAKE <goods@who> off | PUT <goods@who> (down | away))",
    )

    who: str = argument("The character.", suggests=CHARACTER, role=Role.ACTOR)
    goods: str = argument(
        "What they put down.", notation=Notation.GOODS, suggests=PORTABLE, rest=True
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, "character")
        goods = read_goods(clerk, self.goods, PORTABLE)
        postings = put_down(state, who.id, goods)
        unasked = {item: -count for item, count in goods.items()}
        for posting in postings:
            unasked[posting.item] = unasked.get(posting.item, 0) - posting.amount
        return Decision(
            f"{who.name} unequipped {describe(state, goods)}.",
            [Unequipped(who.id, postings=postings)],
            [
                *must_be_playing(state, who.id),
                *_must_be_equipped(state, who.id, [item for item, n in unasked.items() if n < 0]),
                *_must_fit(state, who.id, {item: n for item, n in unasked.items() if n > 0}),
            ],
            details=lambda after: [_in_words(after, who.id)],
        )


def _is_for_the_hand(state: State, item: Id) -> bool:
    it = powers_of(state, item)
    return bool(it.attack or (it.defence and not it.worn)) or role_of(state, item) == "whip"


def _stow(state: State, outfit: Outfit, item: Id, count: int, *, carry: bool) -> int:
    """Put an item wherever it fits best, and give how many fitted nowhere."""
    slots = [HELD, CARRIED] if _is_for_the_hand(state, item) else [CARRIED, HELD]
    slots = [HELD] if powers_of(state, item).holds else slots
    slots = [CARRIED] if carry else [WORN, *slots]
    if item == MONEY:  # More of it goes where some is already, and takes no more room.
        slots.sort(key=lambda slot: not outfit[slot].get(MONEY))
    for slot in slots:
        fitting = max(min(count, _room(state, outfit, slot, item)), 0)
        if item == MONEY and (fitting or outfit[slot].get(MONEY)):
            fitting = count
        outfit[slot][item] = outfit[slot].get(item, 0) + fitting
        count -= fitting
    outfit[slots[-1]][item] += count
    return count


def _room(state: State, outfit: Outfit, slot: str, item: Id) -> int:
    powers, role = powers_of(state, item), role_of(state, item)
    if slot == WORN:
        wearing = any(n and role_of(state, it) == role for it, n in outfit[WORN].items())
        return int(powers.worn and not wearing)
    if slot == HELD:
        return house_count(state, "hands") - places_taken(outfit[HELD])
    return 0 if powers.holds else bag_room(state, outfit) - places_taken(outfit[CARRIED])


def _must_fit(state: State, character: Id, excess: Goods) -> Iterator[Breach]:
    if excess:
        cause = f"{name_of(state, character)} would have no room for {describe(state, excess)}."
        bags = (
            f", a {'worn' if it.worn else 'held'} {name_of(state, id)} takes {counted(it.holds, 'item')}"
            for id, it in gear_of(state, character).items()
            if it.holds
        )
        hands = counted(house_count(state, "hands"), "hand")
        rule = f"Accessories, a character has {hands}{''.join(bags)}, and no bag goes in a bag."
        yield Breach("over-capacity", cause, rule, "Put something down, or use a bag")


def _must_be_equipped(state: State, character: Id, short: list[Id]) -> Iterator[Breach]:
    for item in short:
        has = equipped_count(state, character, item)
        what = f"only {describe_item(state, item, has)}" if has else f"no {name_of(state, item)}"
        yield Breach(
            "not-equipped",
            f"{name_of(state, character)} has {what} equipped.",
            "Accessories, only what is held, worn or carried can be put down.",
            "Put down only that much" if has else "Choose something else",
            how=f"See `sheet {Lookup(state).to_type(character)}`",
        )


def _in_words(state: State, character: Id) -> str:
    outfit = outfit_of(state, character)
    held, worn, carried = (describe(state, outfit[slot]) for slot in SLOTS)
    room = counted(max(bag_room(state, outfit) - places_taken(outfit[CARRIED]), 0), "place")
    return f"  Held: {held}. Worn: {worn}. Carried: {carried} ({room} free)."
