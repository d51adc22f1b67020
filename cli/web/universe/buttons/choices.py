"""What a player picks from in place of typing: amounts, names, loans, dice and goods."""

import re
from collections.abc import Callable, Sequence

from cli.app.universe.cards import Debt, Item, conversion_offer, items_of
from cli.web.server.controls import Choice
from cli.web.universe.buttons.button import Prompt, icon_for
from commands.universe.common.affairs import TENANCIES
from commands.universe.common.claims import claims_on
from commands.universe.common.gear import equipped_count, role_of
from commands.universe.common.tables import LADDER, picture_of
from ledger.base.wording import amount, listed
from ledger.general.days import RETIRED
from ledger.general.people import CHARACTERS, player_of
from ledger.log.postings import GOODS, MONEY
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, Subject, scope_of
from ledger.universe.debt import still_out
from ledger.universe.entities import is_no_more
from ledger.universe.goods import KINDS
from ledger.universe.rulebook import all_species, powers_of

SUMS = ("1", "5", "10", "20", "50", "100")
COUNTS = ("1", "2", "3", "4", "5", "10")
RECENT_AMOUNTS = 2


def is_under(typed: str, hundredths: int) -> bool:
    return bool(re.fullmatch(r"\d+(\.\d+)?", typed)) and float(typed) * 100 < hundredths


def amounts_for(
    asked: Prompt, usual: Sequence[str] = SUMS, most: int | None = None
) -> list[Choice]:
    offered = dict.fromkeys((*list(dict.fromkeys(asked.recent()))[:RECENT_AMOUNTS], *usual))
    choices = [Choice(it, it) for it in offered if most is None or is_under(it, most)]
    return choices + ([Choice(amount(most), f"All {amount(most)}")] if most and most > 0 else [])


def _conversion(asked: Prompt) -> list[Choice]:
    offer = conversion_offer(asked.card.actor.id, asked.state)
    return amounts_for(asked, most=offer.spare if offer else 0)


def _repayment(asked: Prompt) -> list[Choice]:
    debt = _chosen_loan(asked, asked.card.debts)
    choices = amounts_for(asked, most=min(debt.balance, asked.card.money) if debt else 0)
    if not (debt and debt.due):
        return choices
    due = amount(debt.due)
    return [Choice(due, f"{due} due today"), *(it for it in choices if it.value != due)]


def _up_to_the_balance(asked: Prompt, loans: Sequence[Debt]) -> list[Choice]:
    loan = _chosen_loan(asked, loans)
    return amounts_for(asked, most=loan.balance if loan else 0)


def _chosen_loan(asked: Prompt, loans: Sequence[Debt]) -> Debt | None:
    return next((it for it in loans if it.loan == asked.values.get("loan")), None)


AMOUNTS: dict[str, Callable[[Prompt], list[Choice]]] = {
    "amount": amounts_for,
    "count": lambda asked: amounts_for(asked, COUNTS),
    "money": lambda asked: amounts_for(asked, most=asked.card.money),
    "conversion": _conversion,
    "repayment": _repayment,
    "forgiveness": lambda asked: _up_to_the_balance(asked, asked.card.claims),
    "worth": lambda asked: _up_to_the_balance(asked, asked.card.debts),
}


def others(asked: Prompt, sorts: Sequence[str] = ()) -> list[Choice]:
    """Give all that is still in play and that the field takes, but for whoever is acting."""
    return [asked.choice(it) for it in _in_play(asked, sorts or asked.field.suggests)]


def _in_play(asked: Prompt, sorts: Sequence[str]) -> list[Subject]:
    state = asked.state
    scopes = dict.fromkeys(map(scope_of, sorts))
    return [
        it
        for scope in scopes
        for it in Lookup(state).everything(scope)
        if it.sort in sorts
        and not (it.gone or is_no_more(state, it.id))
        and (player_of(state, it.id) or it.id) not in state[RETIRED]
        and it.id != asked.card.actor.id
    ]


def _anyone(asked: Prompt) -> list[Choice]:
    me = asked.card.actor
    return ([asked.choice(me)] if me.sort in asked.field.suggests else []) + others(asked)


def _opponents(asked: Prompt) -> list[Choice]:
    if fight := asked.card.fight:
        rivals = (it for it in fight.queue if it != asked.card.actor.id)
        return [asked.choice(asked.state[SUBJECTS][it]) for it in rivals]
    return others(asked)


def _own_pieces(asked: Prompt) -> list[Choice]:
    card = asked.card
    own = (card.actor, *(it.subject for it in (*card.items, *card.kept)))
    return [asked.choice(it) for it in dict.fromkeys(own) if it.sort in asked.field.suggests]


def _pledgeable(asked: Prompt) -> list[Choice]:
    """Give the things of others that no lender has a claim on yet."""
    own = {it.subject.id for it in (*asked.card.items, *asked.card.kept)}
    return [
        asked.choice(it)
        for it in _in_play(asked, asked.field.suggests)
        if it.id not in own and (it.sort == "plant" or not any(claims_on(asked.state, it.id)))
    ]


def _destinations(asked: Prompt) -> list[Choice]:
    character = asked.state[CHARACTERS].get(asked.card.actor.id)
    here = character and Lookup(asked.state).unmistakably(character.planet)
    elsewhere = [it for it in others(asked) if it.value != here]
    return elsewhere and [Choice("", "This one", icon="down"), *elsewhere]


def _mounts(asked: Prompt) -> list[Choice]:
    state, rider = asked.state, asked.card.actor.id
    rented = (state[SUBJECTS][it] for things in TENANCIES for it in things(state, rider))
    things = (
        it for it in (*(item.subject for item in asked.card.items), *rented) if it.sort == "thing"
    )
    mounts = [*map(asked.choice, things), *others(asked, ("animal",))]
    return mounts and [Choice("", "Nothing", icon="person"), *mounts]


def _workshops(asked: Prompt) -> list[Choice]:
    """A building is changed where it stands."""
    return [] if asked.first().sort == "building" else others(asked)


def _weapons(asked: Prompt) -> list[Choice]:
    arms = [
        asked.choice(it.subject)._replace(note=f"D{die}")
        for it in asked.card.items
        if (die := powers_of(asked.state, it.subject.id).attack)
    ]
    best, bare = Choice("", "My best", icon="star"), Choice("unarmed", "Bare hands", icon="hand")
    return arms and [best, *arms, bare]


NAMED: dict[str, Callable[[Prompt], list[Choice]]] = {
    "anyone": _anyone,
    "estates": lambda asked: [asked.choice(asked.state[SUBJECTS][it]) for it in asked.card.estates],
    "opponents": _opponents,
    "own pieces": _own_pieces,
    "others' things": _pledgeable,
    "destinations": _destinations,
    "mounts": _mounts,
    "workshops": _workshops,
    "weapons": _weapons,
    "species": lambda asked: [
        Choice(it.name, it.name, f"D{it.die}", icon_for("animal", it.picture))
        for it in all_species(asked.state)
        if not it.banned
    ],
    "medicines": lambda asked: [
        asked.choice(it.subject)._replace(note=f"heals {heals}")
        for it in asked.card.items
        if (heals := powers_of(asked.state, it.subject.id).heals)
    ],
    "own characters": lambda asked: [
        asked.choice(it) for it in asked.card.actors if it.sort == "character"
    ],
    "lenders": lambda asked: [
        asked.choice(it.lender)._replace(note=it.words) for it in asked.card.borrowed
    ],
    "borrowers": lambda asked: [
        asked.choice(it.borrower)._replace(note=it.words) for it in asked.card.lent
    ],
    "debts": lambda asked: [
        Choice(it.loan, it.lender, f"{amount(it.balance)} owed", "repay") for it in asked.card.debts
    ],
    "claims": lambda asked: [
        Choice(it.loan, it.debtor, f"owes {amount(it.balance)}", "lend") for it in asked.card.claims
    ],
    "forfeits": lambda asked: [
        Choice(it.loan, listed(it.collateral), f"from {it.debtor}", "hand")
        for it in asked.card.claims
        if it.is_forfeit
    ],
    "d10": lambda _: [
        Choice("", "Roll for me", icon="dice"),
        *(Choice(str(n), str(n)) for n in range(1, 11)),
    ],
    "dice": lambda _: [Choice(f"D{n}", f"D{n}") for n in LADDER],
}


def _goods_of(asked: Prompt, holder: Subject) -> list[Choice]:
    money = asked.state.balance(GOODS, holder.id, MONEY)
    has_money = MONEY in asked.field.suggests and money > 0
    return [*([_money(money)] if has_money else []), *things_of(asked, holder)]


def things_of(asked: Prompt, holder: Subject) -> list[Choice]:
    state, player = asked.state, player_of(asked.state, holder.id)
    items = [
        *items_of(state, holder.id),
        *(items_of(state, player) if player and player != holder.id else ()),
    ]
    return [_item(it) for it in items if it.subject.sort in asked.field.suggests]


def _parts(asked: Prompt) -> list[Choice]:
    """What there is most of comes first, so that bricks come before a starship."""
    items = sorted(asked.card.items, key=lambda it: (it.subject.sort != "kind", -it.quantity))
    whole = asked.first() if asked.act.first else None
    sorts = asked.field.suggests
    return [_item(it) for it in items if it.subject.sort in sorts and it.subject != whole]


def _mineable(asked: Prompt) -> list[Choice]:
    state = asked.state
    kinds = (state[SUBJECTS][it.id] for it in state[KINDS].values() if it.allowed)
    # In the catalogue's order, but a tool comes early, since nothing else can be had without one.
    ordered = sorted(
        kinds, key=lambda it: (role_of(state, it.id) != "tool", *map(int, it.id.split(":")))
    )
    return [_money(), *(asked.choice(it)._replace(value=it.name, amounts=COUNTS) for it in ordered)]


def _equipped(asked: Prompt) -> list[Choice]:
    money = equipped_count(asked.state, asked.card.actor.id, MONEY)
    items = (it._replace(quantity=it.equipped) for it in asked.card.items if it.equipped)
    return [*([_money(money)] if money else []), *map(_item, items)]


def _lent(asked: Prompt) -> list[Choice]:
    """Give what is out between the player and whoever was chosen first."""
    state, sides = asked.state, (asked.first().id, asked.card.actor.id)
    goods = still_out(state, *(sides if asked.act.first == "lender" else sides[::-1]))
    return [
        _money(count)
        if id == MONEY
        else _item(Item(state[SUBJECTS][id], count, 0, role_of(state, id), picture_of(state, id)))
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
        icon_for(it.subject.sort, it.picture),
        amounts=[*fewer, str(it.quantity)] if it.quantity > 1 else [],
    )


LOTS: dict[str, Callable[[Prompt], list[Choice]]] = {
    "mined goods": _mineable,
    "own goods": lambda asked: _goods_of(asked, asked.card.actor),
    "their goods": lambda asked: _goods_of(asked, asked.first()),
    "own things": lambda asked: things_of(asked, asked.card.actor),
    "their things": lambda asked: things_of(asked, asked.first()),
    "own parts": _parts,
    "equipped goods": _equipped,
    "lent goods": _lent,
    "new holders": lambda asked: [it._replace(amounts=SUMS) for it in others(asked)],
}
