"""Read money and GOODS as they are typed: `12 brick, 2 plates, tool, Rover, 40 money`."""

import re
from collections.abc import Sequence

from commands.engine.clerk import Clerk
from commands.engine.house_rules import house_number
from commands.engine.notation import read_hundredths, read_whole
from ledger.base.errors import NotUnderstoodError
from ledger.base.limits import MAX_AMOUNT
from ledger.base.wording import a, amount, listed
from ledger.general.items import UNNAMED
from ledger.log.postings import MONEY, Id
from ledger.state.lookup import ITEMS, Lookup
from ledger.state.names import SUBJECTS, AmbiguousGoodsError, name_of
from ledger.state.records import State
from ledger.universe.goods import Goods, is_single

ANYTHING = (MONEY, *ITEMS)
MINEABLE = (MONEY, "kind")
PARTS = ("kind", "thing")
PORTABLE = (MONEY, *PARTS)
NAMED_THINGS = ("building", "thing", "animal", "plant")
SOLID = (MONEY, "kind", *NAMED_THINGS)  # All but shares.
_MOST_COMMAS = 12  # In one name, as its spreadsheet spelt it.

# An item starts with its count, and only there can a comma be part of a number.
_ITEM = re.compile(r"\s*((?:[+-]?\d[\d.]*(?:,\d{1,3}(?!\d)[\d.]*)*)?[^,]*),?")
_COUNTED = re.compile(r"([+-]?[\d.,]*\d\S*|nan|inf)\s+(.+)", re.IGNORECASE | re.DOTALL)


def read_money(clerk: Clerk, text: object, what: str = "The amount", *, zero: bool = False) -> int:
    money = read_hundredths(text, what, zero=zero)
    if money % 100 and money % house_number(clerk.state, "money_step"):
        clerk.refuse_when_typed(
            NotUnderstoodError(
                f"{what} cannot be {text}: this campaign uses whole coins.",
                "Give a whole number, or use `rules set money_step 0.01`.",
            )
        )
    return money


def read_goods(
    clerk: Clerk, text: str | None, sorts: Sequence[str] = ANYTHING, *, zero: bool = False
) -> Goods:
    """Give the count of each item listed. With no text, there are none."""
    if text is None:
        return {}
    goods = clerk.once(f"goods:{text}", lambda: _as_typed_or_said(clerk, text, sorts, zero=zero))
    for item in goods:
        if item != MONEY:
            clerk.existing(item, f'Something in "{text}"', *sorts)
    must_list_once(clerk, goods)
    return goods


def must_list_once(clerk: Clerk, *lots: Goods) -> None:
    """There is one of each named thing. Only plants share a name."""
    for item in (it for lot in lots for it in lot):
        if sum(lot.get(item, 0) for lot in lots) > 1 and is_single(clerk.state, item):
            name = name_of(clerk.state, item)
            clerk.refuse_when_typed(
                NotUnderstoodError(f"There is only one {name}.", "List it just once.")
            )


def describe(state: State, goods: Goods) -> str:
    return listed(describe_item(state, item, count) for item, count in goods.items())


def describe_item(state: State, item: Id, count: int) -> str:
    if item == MONEY:
        return f"{amount(count)} money"
    if (subject := state[SUBJECTS].get(item)) is None:
        return f"{count} {item}"  # A species, in a mine's stock.
    return (
        subject.name
        if count == 1 and subject.sort not in ("kind", "share")
        else f"{count} {subject.name}"
    )


def _as_typed_or_said(clerk: Clerk, text: str, sorts: Sequence[str], *, zero: bool) -> Goods:
    """The short form comes first, so that whatever it can mean, it means."""
    try:
        return _parse(clerk, text, sorts, zero=zero)
    except AmbiguousGoodsError:
        raise
    except NotUnderstoodError:
        from commands.speech.phrases import spoken_goods  # Only speech pays for loading this.

        if not (said := spoken_goods(text, clerk.lookup, tuple(sorts))):
            raise
        return _parse(clerk, said, sorts, zero=zero)


def _parse(clerk: Clerk, text: str, sorts: Sequence[str], *, zero: bool) -> Goods:
    goods: Goods = {}
    for typed in _items(clerk.lookup, text):
        count, item = _only_reading(clerk, typed)
        _must_suit(clerk.state, item, sorts)
        if item == MONEY:
            goods[item] = goods.get(item, 0) + read_money(clerk, count, zero=zero)
        else:
            goods[item] = goods.get(item, 0) + read_whole(
                count, f'The count in "{typed}"', zero=zero
            )
        if goods[item] > MAX_AMOUNT * (100 if item == MONEY else 1):
            raise NotUnderstoodError(f'"{typed}" makes too many.', f"The most is {MAX_AMOUNT:,}.")
    if not goods:
        raise NotUnderstoodError(
            "No goods are listed.", "Write them like 12 brick, tool, 40 money."
        )
    return goods


def _items(lookup: Lookup, text: str) -> list[str]:
    """Split a list at its commas, but for those in a name such as `Plate, Round 1 x 1`."""
    parts = [it for it in map(str.strip, _ITEM.findall(text)) if it]
    if len(parts) < 2:
        return parts
    # For each number of parts, up to two ways to read so many.
    ways: list[list[list[str]]] = [[[]], *([] for _ in parts)]
    for start in range(len(parts)):
        last = min(start + 1 + _MOST_COMMAS, len(parts)) if ways[start] else start
        for end in range(start + 1, last + 1):
            if _readings(lookup, item := ", ".join(parts[start:end])):
                ways[end] = [*ways[end], *([*way, item] for way in ways[start])][:2]
    if len(ways[-1]) > 1:
        first, second = (_spelt_out(lookup, way) for way in ways[-1])
        raise AmbiguousGoodsError(
            f'"{text}" could mean "{first}" or "{second}".', "Write it in one of those ways."
        )
    read = max(count for count, found in enumerate(ways) if found)
    return [*ways[read][0], *parts[read:]]


def _spelt_out(lookup: Lookup, items: list[str]) -> str:
    readings = (_readings(lookup, it)[0] for it in items)
    return ", ".join(f"{count} {lookup.name(item)}" for count, item in readings)


def _readings(lookup: Lookup, typed: str) -> list[tuple[str, Id]]:
    if item := lookup.exact_item(typed):
        return [("1", item)]
    readings = [("1", item) for item in lookup.singulars(typed)]
    if counted := _COUNTED.fullmatch(typed):
        count, name = counted.groups()
        exact = lookup.exact_item(name) or lookup.exact_item(UNNAMED + name)
        readings += [(count, item) for item in ([exact] if exact else lookup.singulars(name))]
    return readings


def _only_reading(clerk: Clerk, typed: str) -> tuple[str, Id]:
    readings = _readings(clerk.lookup, typed)
    if len(readings) > 1:
        shown = (f'{count} of "{name_of(clerk.state, item)}"' for count, item in readings)
        raise AmbiguousGoodsError(
            f'"{typed}" could mean {listed(shown, "or")}.',
            "Write the name exactly, with no plural.",
        )
    if readings:
        return readings[0]
    if re.fullmatch(r"[+-]?[\d.,]+", typed):
        other = f"{UNNAMED}{typed}" if clerk.lookup.part(typed) else f"{typed} brick"
        raise NotUnderstoodError(f"{typed} of what?", f"Write {typed} money, or {other}.")
    counted = _COUNTED.fullmatch(typed)
    return "1", clerk.lookup.item(counted[2] if counted else typed).id


def _must_suit(state: State, item: Id, sorts: Sequence[str]) -> None:
    sort = MONEY if item == MONEY else state[SUBJECTS][item].sort
    if sort not in sorts:
        what = "Money" if item == MONEY else f"{name_of(state, item)} is {a(sort)}, which"
        wanted = {MONEY: "money", "kind": "pieces"}
        raise NotUnderstoodError(
            f"{what} cannot be listed here.",
            f"List only {listed(wanted.get(each, f'{each}s') for each in sorts)}.",
        )


def count_goods(clerk: Clerk, text: str) -> Goods:
    """Read goods for comparing one line with another, where a count may be 0."""
    return read_goods(clerk, text, zero=True)
