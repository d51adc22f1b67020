"""Every button, and the controls behind each, with the player's recent choices first."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from cli.app.syntax.menu import MENU
from cli.app.universe.cards import Card
from cli.web.html.wording import without_syntax
from cli.web.server.controls import Choice, Control, control_for
from cli.web.server.pages import tints
from cli.web.universe.buttons.button import Ask, Button, OwnPicker, Prompt, always
from cli.web.universe.buttons.choices import AMOUNTS, LOTS, NAMED, RECENT_AMOUNTS, others
from cli.web.universe.buttons.pictured import EVERYDAY
from commands.corrections.forms import Retract
from commands.engine.consent import may_be_asked_for
from commands.speech.say import Say
from ledger.base.codec import Data
from ledger.base.forms import Form, Role, form_fields
from ledger.base.manifests import Hook, HookTable

BUTTONS = Hook[Button]("cli.web", "BUTTONS")
ICONS = HookTable[str]("cli.web", "ICONS")  # For commands with no button, by their first word.
_MOST = 60
_COUNTED = re.compile(r"(?:^|, )([\d.,]*\d) (.+?)(?=, |$)")
_WIDGETS = {"chips": NAMED, "goods": LOTS, "amount": AMOUNTS}


class Picker:
    """Makes the controls of one act. `earlier` has the fields of this player's last uses of it."""

    def __init__(self, card: Card, act: Button, values: Data, earlier: Sequence[Data]) -> None:
        self._card, self._act, self._values, self._earlier = card, act, values, earlier
        self._tints = tints(card.state)

    def control(self, key: str) -> Control | None:
        """Give a field's control, or None if there is nothing to choose."""
        field = next(it for it in form_fields(self._act.kind) if it.key == key)
        ask = self._act.asks[key]
        asked = Prompt(self._card, self._act, field, self._values, self._earlier, self._tints)
        picked = _picked(asked, ask.picker)
        plain = control_for(
            field if picked is None else field._replace(suggests=()),
            asked.state,
            self._values.get(key),
        )
        is_needed = plain.required or ask.is_needed
        plain = plain._replace(
            label=ask.question, help=ask.help, is_extra=ask.is_extra, required=is_needed
        )
        widget, choices = picked or (plain.widget, plain.choices)
        if widget == "chips" and not field.required and len(choices) <= (key == "planet"):
            return plain._replace(choices=[]) if ask.if_none else None
        if ask.picker == "name":
            choices = []
        if widget == "goods":
            return _goods_control(plain._replace(widget=widget), choices, asked.recent())
        if widget == "chips" and not field.choices and ask.picker not in ("d10", "dice"):
            choices = _recent_first(choices, asked.recent())
        values = plain.values or (
            [choices[0].value] if is_needed and len(choices) == 1 and widget == "chips" else []
        )
        # A puzzle's steps have an order, which ticks would lose.
        many = plain.many and not (field.choices and is_needed and not field.flag)
        return plain._replace(widget=widget, choices=choices[:_MOST], values=values, many=many)


def _picked(asked: Prompt, picker: str | OwnPicker | None) -> tuple[str, Sequence[Choice]] | None:
    """Give the widget and its choices, or None if the gamemaster's own control will do."""
    if picker is None:
        return ("chips", others(asked)) if asked.field.suggests else None
    if not isinstance(picker, str):
        return picker[0], picker[1](asked)
    for widget, pickers in _WIDGETS.items():
        if picker in pickers:
            return widget, pickers[picker](asked)
    return ("attack_dice", []) if picker == "attack dice" else None


def _goods_control(control: Control, choices: Sequence[Choice], earlier: list[str]) -> Control:
    """Its values are the count of each choice, with whatever is left to be typed last."""
    recent = [pair for text in earlier for pair in _COUNTED.findall(text)]
    offered = []
    for it in _recent_first(choices, [name for _, name in recent])[:_MOST]:
        last = list(dict.fromkeys(count for count, name in recent if name == it.value))
        offered.append(
            it._replace(
                amounts=it.amounts and [*dict.fromkeys((*last[:RECENT_AMOUNTS], *it.amounts))]
            )
        )
    text = "".join(control.values)
    counts = {name: count for count, name in _COUNTED.findall(text)}
    is_picked = text == ", ".join(f"{counts[it]} {it}" for it in counts) and {*counts} <= {
        it.value for it in offered
    }
    values = [counts.get(it.value, "") if is_picked else "" for it in offered]
    return control._replace(choices=offered, values=[*values, "" if is_picked else text])


def _recent_first(choices: Iterable[Choice], recent: Sequence[str]) -> list[Choice]:
    return sorted(
        choices,
        key=lambda it: (
            it.value != "",
            [*recent, it.value].index(it.value) if it.value in recent else len(recent),
        ),
    )


def other_acts() -> list[Button]:
    return [*BUTTONS]


@cache
def plain_acts() -> tuple[Button, ...]:
    """Give an act for each other command that a player may ask for."""
    pictured = {it.words for it in (*EVERYDAY, *other_acts())}
    return tuple(
        Button(
            kind.words, kind.words.capitalize(), _icon(kind), _own_help(kind), always, own="player"
        )
        for kind in MENU.forms()
        if may_be_asked_for(kind) and kind not in (Say, Retract) and kind.words not in pictured
    )


def all_acts() -> tuple[Button, ...]:
    return *EVERYDAY, *other_acts(), *plain_acts()


def act_called(slug: str) -> Button | None:
    return next((it for it in all_acts() if it.slug == slug), None)


def _icon(kind: type[Form]) -> str:
    return ICONS.get(kind.words.split()[0], "brick")


def _own_help(kind: type[Form]) -> dict[str, Ask]:
    fields = (
        it for it in form_fields(kind) if it.role is not Role.GAMEMASTER and it.key != "player"
    )
    return {
        it.key: Ask(without_syntax(it.help), "plain", is_extra=not it.required) for it in fields
    }
