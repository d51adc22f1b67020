"""Choices of goods, each with the counts to offer for it."""

from collections.abc import Callable

from cli.app.cards import Item, items_of
from cli.web.live.acts.amounts import COUNTS, SUMS, is_under
from cli.web.live.acts.icons import icon_for
from cli.web.live.acts.names import others
from cli.web.live.acts.question import Question
from cli.web.live.controls import Choice
from commands.universe.gear import equipped_count, role_of
from ledger.names import SUBJECTS, Subject
from ledger.postings import GOODS, MONEY
from ledger.universe.borrowing import still_out
from ledger.universe.people import player_of
from ledger.universe.pieces import KINDS
from ledger.wording import amount


def _goods_of(asked: Question, holder: Subject) -> list[Choice]:
    money = asked.state.balance(GOODS, holder.id, MONEY)
    has_money = MONEY in asked.field.suggests and money > 0
    return [*([_money(money)] if has_money else []), *_things_of(asked, holder)]


def _things_of(asked: Question, holder: Subject) -> list[Choice]:
    state, player = asked.state, player_of(asked.state, holder.id)
    items = [
        *items_of(state, holder.id),
        *(items_of(state, player) if player and player != holder.id else ()),
    ]
    return [_item(it) for it in items if it.subject.sort in asked.field.suggests]


def _parts(asked: Question) -> list[Choice]:
    """What there is most of comes first, so that bricks come before a starship."""
    items = sorted(asked.card.items, key=lambda it: (it.subject.sort != "kind", -it.quantity))
    whole = asked.first() if asked.act.first else None
    sorts = asked.field.suggests
    return [_item(it) for it in items if it.subject.sort in sorts and it.subject != whole]


def _mineable(asked: Question) -> list[Choice]:
    state = asked.state
    kinds = (state[SUBJECTS][it.id] for it in state[KINDS].values() if it.allowed)
    # In the catalogue's order, but a tool comes early, since nothing else can be had without one.
    ordered = sorted(
        kinds, key=lambda it: (role_of(state, it.id) != "tool", *map(int, it.id.split(":")))
    )
    return [_money(), *(asked.choice(it)._replace(value=it.name, amounts=COUNTS) for it in ordered)]


def _equipped(asked: Question) -> list[Choice]:
    money = equipped_count(asked.state, asked.card.actor.id, MONEY)
    items = (it._replace(quantity=it.equipped) for it in asked.card.items if it.equipped)
    return [*([_money(money)] if money else []), *map(_item, items)]


def _lent(asked: Question) -> list[Choice]:
    """Give what is out between the player and whoever was chosen first."""
    state, sides = asked.state, (asked.first().id, asked.card.actor.id)
    goods = still_out(state, *(sides if asked.act.first == "lender" else sides[::-1]))
    return [
        _money(count)
        if id == MONEY
        else _item(Item(state[SUBJECTS][id], count, 0, role_of(state, id)))
        for id, count in goods.items()
    ]


def _money(most: int | None = None) -> Choice:
    if most is None:
        return Choice(MONEY, MONEY, icon="coin", amounts=SUMS)
    amounts = [*(it for it in SUMS if is_under(it, most)), amount(most)]
    return Choice(MONEY, MONEY, amount(most), "coin", amounts=amounts)


def _item(it: Item) -> Choice:
    fewer = (n for n in COUNTS if int(n) < it.quantity)
    return Choice(
        it.subject.name,
        it.subject.name,
        str(it.quantity) if it.subject.sort in ("kind", "share") else it.claim,
        icon_for(it.subject.sort, it.role),
        amounts=[*fewer, str(it.quantity)] if it.quantity > 1 else [],
    )


PICKERS: dict[str, Callable[[Question], list[Choice]]] = {
    "mined goods": _mineable,
    "own goods": lambda asked: _goods_of(asked, asked.card.actor),
    "their goods": lambda asked: _goods_of(asked, asked.first()),
    "own things": lambda asked: _things_of(asked, asked.card.actor),
    "their things": lambda asked: _things_of(asked, asked.first()),
    "own parts": _parts,
    "equipped goods": _equipped,
    "lent goods": _lent,
    "new holders": lambda asked: [it._replace(amounts=SUMS) for it in others(asked)],
}
