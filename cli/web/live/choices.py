"""What a player picks from in place of typing, with their recent choices first."""

import re
from collections.abc import Callable, Iterable, Sequence

from cli.app.cards import Card, Debt, Item, items_of
from cli.app.days import conversion_offer
from cli.web.live.acts import Act, Ask
from cli.web.live.controls import Choice, Control, control_for, listed_values
from cli.web.live.pages import tints
from commands.universe.armoury import LADDER, WEAPONS
from commands.universe.gear import equipped_count, role_of
from ledger.codec import Data
from ledger.forms import Field, form_fields
from ledger.lookup import Lookup
from ledger.names import SUBJECTS, Subject, scope_of
from ledger.postings import GOODS, MONEY
from ledger.universe.borrowing import still_out
from ledger.universe.entities import is_no_more
from ledger.universe.goods import OWNERS
from ledger.universe.people import CHARACTERS, player_of
from ledger.universe.pieces import KINDS
from ledger.wording import amount, listed

_MONEY = ("1", "5", "10", "20", "50", "100")
_COUNTS = ("1", "2", "3", "4", "5", "10")
_MOST = 60
_RECENT_AMOUNTS = 2
_COUNTED = re.compile(r"(?:^|, )([\d.,]*\d) (.+?)(?=, |$)")
_SORT_ICONS = {
    "building": "house",
    "thing": "cog",
    "animal": "paw",
    "plant": "plant",
    "entity": "bank",
    "share": "pie",
    "planet": "planet",
}
_ROLE_ICONS = {
    **{
        it: it
        for it in (
            "plate",
            "tile",
            "slope",
            "wheel",
            "door",
            "window",
            "ladder",
            "potion",
            "shield",
            "helmet",
        )
    },
    **dict.fromkeys(WEAPONS, "swords"),
    **dict.fromkeys(("backpack", "suitcase"), "bag"),
    "tool": "pick",
    "armour": "shield",
    "dynamite": "burst",
    "jet pack": "rocket",
    "life jacket": "wave",
}


def icon_for(sort: str, role: str | None = None) -> str:
    return (
        _ROLE_ICONS.get(role or "")
        or _SORT_ICONS.get(sort)
        or ("brick" if sort == "kind" else "person")
    )


class Picker:
    """Makes the controls of one act. `earlier` has the fields of this player's last uses of it."""

    def __init__(self, card: Card, act: Act, values: Data, earlier: Sequence[Data]) -> None:
        self._card, self._act, self._values, self._earlier = card, act, values, earlier
        self._state, self._lookup = card.state, Lookup(card.state)
        self._tints = tints(card.state)

    def control(self, key: str) -> Control | None:
        """Give a field's control, or None if there is nothing to choose."""
        field, ask = (
            next(it for it in form_fields(self._act.kind) if it.key == key),
            self._act.asks[key],
        )
        plain = control_for(field, self._state, self._values.get(key))
        plain = plain._replace(label=ask.question, help="", is_extra=ask.is_extra)
        widget, choices = self._picked(field, ask) or (plain.widget, plain.choices)
        if widget == "chips" and not field.required and len(choices) <= (key == "planet"):
            return None
        if ask.picker == "name":
            choices = []
        if widget == "goods":
            return self._goods_control(plain._replace(widget=widget), choices, key)
        if widget == "chips" and not field.choices and ask.picker not in ("d10", "dice"):
            choices = _recent_first(choices, self._recent(key))
        is_needed = plain.required or ask.is_needed
        values = plain.values or (
            [choices[0].value] if is_needed and len(choices) == 1 and widget == "chips" else []
        )
        many = plain.many and not (field.choices and is_needed)  # A puzzle's steps have an order.
        return plain._replace(
            widget=widget, choices=choices[:_MOST], values=values, required=is_needed, many=many
        )

    def _picked(self, field: Field, ask: Ask) -> tuple[str, Sequence[Choice]] | None:
        card, key = self._card, field.key
        pickers: dict[str | None, Callable[[], tuple[str, Sequence[Choice]]]] = {
            "mined goods": lambda: ("goods", self._mineable()),
            "own goods": lambda: ("goods", self._goods_of(card.actor, field)),
            "own parts": lambda: ("goods", self._parts(field)),
            "their goods": lambda: ("goods", self._goods_of(self._first(), field)),
            "own things": lambda: ("goods", _but_money(self._goods_of(card.actor, field))),
            "their things": lambda: ("goods", _but_money(self._goods_of(self._first(), field))),
            "others' things": lambda: ("chips", self._others_things(field)),
            "lent goods": lambda: ("goods", self._lent_goods()),
            "lenders": lambda: (
                "chips",
                [self._choice(it.lender)._replace(note=it.words) for it in card.borrowed],
            ),
            "borrowers": lambda: (
                "chips",
                [self._choice(it.borrower)._replace(note=it.words) for it in card.lent],
            ),
            "forfeits": lambda: (
                "chips",
                [
                    Choice(it.loan, listed(it.collateral), f"from {it.debtor}", "hand")
                    for it in card.claims
                    if it.is_forfeit
                ],
            ),
            "own characters": lambda: (
                "chips",
                [self._choice(it) for it in card.actors if it.sort == "character"],
            ),
            "new holders": lambda: (
                "goods",
                [it._replace(amounts=_MONEY) for it in self._named(field.suggests)],
            ),
            "worth": lambda: self._worth(key),
            "equipped goods": lambda: ("goods", self._equipped()),
            "amount": lambda: self._amounts(key, _MONEY),
            "count": lambda: self._amounts(key, _COUNTS),
            "money": lambda: self._amounts(key, _MONEY, card.money),
            "conversion": lambda: self._conversion(key),
            "repayment": lambda: self._repayment(key),
            "forgiveness": lambda: self._forgiveness(key),
            "destinations": lambda: ("chips", self._destinations(field)),
            "workshops": lambda: ("chips", self._workshops(field)),
            "mounts": lambda: ("chips", self._mounts()),
            "debts": lambda: (
                "chips",
                [
                    Choice(it.loan, it.lender, f"{amount(it.balance)} owed", "repay")
                    for it in card.debts
                ],
            ),
            "claims": lambda: (
                "chips",
                [
                    Choice(it.loan, it.debtor, f"owes {amount(it.balance)}", "lend")
                    for it in card.claims
                ],
            ),
            "anyone": lambda: ("chips", self._anyone(field)),
            "opponents": lambda: ("chips", self._opponents(field)),
            "own pieces": lambda: ("chips", self._own_pieces(field)),
            "weapons": lambda: ("chips", self._weapons()),
            "d10": lambda: (
                "chips",
                [
                    Choice("", "Roll for me", icon="dice"),
                    *(Choice(str(n), str(n)) for n in range(1, 11)),
                ],
            ),
            "dice": lambda: ("chips", [Choice(f"D{n}", f"D{n}") for n in LADDER]),
            "attack dice": lambda: ("attack_dice", []),
        }
        if ask.picker is None and field.suggests:
            return "chips", self._named(field.suggests)
        return pickers[ask.picker]() if ask.picker in pickers else None

    def _recent(self, key: str) -> list[str]:
        return [it for fields in self._earlier for it in listed_values(fields.get(key))]

    def _first(self) -> Subject:
        """Give what was chosen first, such as the other side of a trade."""
        field = next(it for it in form_fields(self._act.kind) if it.key == self._act.first)
        return self._lookup.find(self._values[field.key], field.suggests)

    def _named(self, sorts: Sequence[str]) -> list[Choice]:
        subjects = (
            it
            for scope in dict.fromkeys(map(scope_of, sorts))
            for it in self._lookup.everything(scope)
        )
        return [
            self._choice(it)
            for it in subjects
            if it.sort in sorts
            and not (it.gone or is_no_more(self._state, it.id))
            and it.id != self._card.actor.id
        ]

    def _choice(self, it: Subject) -> Choice:
        player = player_of(self._state, self._state[OWNERS].get(it.id) or it.id)
        note = self._lookup.name(player) if player and player != it.id else ""
        icon = icon_for(it.sort, role_of(self._state, it.id))
        return Choice(
            self._lookup.unmistakably(it.id),
            it.name,
            note,
            icon,
            self._tints.get(player or "", "px" if it.sort == "entity" else ""),
        )

    def _anyone(self, field: Field) -> list[Choice]:
        me = self._card.actor
        own = [self._choice(me)] if me.sort in field.suggests else []
        return own + self._named(field.suggests)

    def _opponents(self, field: Field) -> list[Choice]:
        if fight := self._card.fight:
            return [
                self._choice(self._state[SUBJECTS][it])
                for it in fight.queue
                if it != self._card.actor.id
            ]
        return self._named(field.suggests)

    def _own_pieces(self, field: Field) -> list[Choice]:
        own = (self._card.actor, *(it.subject for it in (*self._card.items, *self._card.kept)))
        return [self._choice(it) for it in dict.fromkeys(own) if it.sort in field.suggests]

    def _destinations(self, field: Field) -> list[Choice]:
        character = self._state[CHARACTERS].get(self._card.actor.id)
        here = character and self._lookup.unmistakably(character.planet)
        others = [it for it in self._named(field.suggests) if it.value != here]
        return others and [Choice("", "This one", icon="down"), *others]

    def _mounts(self) -> list[Choice]:
        animals = self._named(("animal",))
        return animals and [Choice("", "Nothing", icon="person"), *animals]

    def _workshops(self, field: Field) -> list[Choice]:
        """A building is changed where it stands."""
        return [] if self._first().sort == "building" else self._named(field.suggests)

    def _weapons(self) -> list[Choice]:
        arms = [
            self._choice(it.subject)._replace(note=f"D{WEAPONS[it.role].die}")
            for it in self._card.items
            if it.role in WEAPONS
        ]
        return arms and [
            Choice("", "My best", icon="star"),
            *arms,
            Choice("unarmed", "Bare hands", icon="hand"),
        ]

    def _amounts(
        self, key: str, usual: Sequence[str], most: int | None = None
    ) -> tuple[str, list[Choice]]:
        offered = dict.fromkeys((*list(dict.fromkeys(self._recent(key)))[:_RECENT_AMOUNTS], *usual))
        choices = [Choice(it, it) for it in offered if most is None or _is_under(it, most)]
        return "amount", choices + (
            [Choice(amount(most), f"All {amount(most)}")] if most and most > 0 else []
        )

    def _conversion(self, key: str) -> tuple[str, list[Choice]]:
        offer = conversion_offer(self._card.actor.id, self._state)
        return self._amounts(key, _MONEY, offer.spare if offer else 0)

    def _repayment(self, key: str) -> tuple[str, list[Choice]]:
        debt = self._chosen_loan(self._card.debts)
        widget, choices = self._amounts(
            key, _MONEY, min(debt.balance, self._card.money) if debt else 0
        )
        due = (
            [Choice(amount(debt.due), f"{amount(debt.due)} due today")] if debt and debt.due else []
        )
        return widget, due + [it for it in choices if not due or it.value != due[0].value]

    def _forgiveness(self, key: str) -> tuple[str, list[Choice]]:
        claim = self._chosen_loan(self._card.claims)
        return self._amounts(key, _MONEY, claim.balance if claim else 0)

    def _worth(self, key: str) -> tuple[str, list[Choice]]:
        debt = self._chosen_loan(self._card.debts)
        return self._amounts(key, _MONEY, debt.balance if debt else 0)

    def _others_things(self, field: Field) -> list[Choice]:
        own = {it.subject.name for it in (*self._card.items, *self._card.kept)}
        return [it for it in self._named(field.suggests) if it.label not in own]

    def _lent_goods(self) -> list[Choice]:
        """Give what is out between the player and whoever was chosen first."""
        sides = (self._first().id, self._card.actor.id)
        goods = still_out(self._state, *(sides if self._act.first == "lender" else sides[::-1]))
        return [
            _money(count)
            if id == MONEY
            else _item(Item(self._state[SUBJECTS][id], count, 0, role_of(self._state, id)))
            for id, count in goods.items()
        ]

    def _chosen_loan(self, loans: Sequence[Debt]) -> Debt | None:
        return next((it for it in loans if it.loan == self._values.get("loan")), None)

    def _parts(self, field: Field) -> list[Choice]:
        """What there is most of comes first, so that bricks come before a starship."""
        items = sorted(self._card.items, key=lambda it: (it.subject.sort != "kind", -it.quantity))
        whole = self._first() if self._act.first else None
        return [
            _item(it) for it in items if it.subject.sort in field.suggests and it.subject != whole
        ]

    def _mineable(self) -> list[Choice]:
        state = self._state
        kinds = (state[SUBJECTS][it.id] for it in state[KINDS].values() if it.allowed)
        # In the catalogue's order, but a tool comes early, since nothing else can be had without one.
        ordered = sorted(
            kinds, key=lambda it: (role_of(state, it.id) != "tool", *map(int, it.id.split(":")))
        )
        return [
            _money(),
            *(self._choice(it)._replace(value=it.name, amounts=_COUNTS) for it in ordered),
        ]

    def _equipped(self) -> list[Choice]:
        money = equipped_count(self._state, self._card.actor.id, MONEY)
        items = (it._replace(quantity=it.equipped) for it in self._card.items if it.equipped)
        return [*([_money(money)] if money else []), *map(_item, items)]

    def _goods_of(self, holder: Subject, field: Field) -> list[Choice]:
        state, player = self._state, player_of(self._state, holder.id)
        items = [
            *items_of(state, holder.id),
            *(items_of(state, player) if player and player != holder.id else ()),
        ]
        money = state.balance(GOODS, holder.id, MONEY)
        return [
            *([_money(money)] if MONEY in field.suggests and money > 0 else []),
            *(_item(it) for it in items if it.subject.sort in field.suggests),
        ]

    def _goods_control(self, control: Control, choices: Sequence[Choice], key: str) -> Control:
        """Its values are the count of each choice, with whatever is left to be typed last."""
        recent = [pair for text in self._recent(key) for pair in _COUNTED.findall(text)]
        offered = []
        for it in _recent_first(choices, [name for _, name in recent])[:_MOST]:
            last = list(dict.fromkeys(count for count, name in recent if name == it.value))
            offered.append(
                it._replace(
                    amounts=it.amounts and [*dict.fromkeys((*last[:_RECENT_AMOUNTS], *it.amounts))]
                )
            )
        text = "".join(control.values)
        counts = {name: count for count, name in _COUNTED.findall(text)}
        is_picked = text == ", ".join(f"{counts[it]} {it}" for it in counts) and {*counts} <= {
            it.value for it in offered
        }
        values = [counts.get(it.value, "") if is_picked else "" for it in offered]
        return control._replace(choices=offered, values=[*values, "" if is_picked else text])


def _money(most: int | None = None) -> Choice:
    if most is None:
        return Choice(MONEY, MONEY, icon="coin", amounts=_MONEY)
    amounts = [*(it for it in _MONEY if _is_under(it, most)), amount(most)]
    return Choice(MONEY, MONEY, amount(most), "coin", amounts=amounts)


def _but_money(choices: list[Choice]) -> list[Choice]:
    return [it for it in choices if it.value != MONEY]


def _item(it: Item) -> Choice:
    counts = (
        [*(n for n in _COUNTS if int(n) < it.quantity), str(it.quantity)] if it.quantity > 1 else []
    )
    note = str(it.quantity) if it.subject.sort in ("kind", "share") else ""
    return Choice(
        it.subject.name, it.subject.name, note, icon_for(it.subject.sort, it.role), amounts=counts
    )


def _is_under(typed: str, hundredths: int) -> bool:
    return bool(re.fullmatch(r"\d+(\.\d+)?", typed)) and float(typed) * 100 < hundredths


def _recent_first(choices: Iterable[Choice], recent: Sequence[str]) -> list[Choice]:
    return sorted(
        choices,
        key=lambda it: (
            it.value != "",
            [*recent, it.value].index(it.value) if it.value in recent else len(recent),
        ),
    )
