"""How a command is shown to a player: a button, and questions in a child's words."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from cli.app.cards import Card
from cli.app.menu import MENU
from ledger.codec import Data
from ledger.forms import Form, Role, form_fields


class Ask(NamedTuple):
    """A question, and the name of the picker that answers it, if not the usual one."""

    question: str
    picker: str | None = None
    is_extra: bool = False
    is_needed: bool = False  # Though the command can do without it.


class Act(NamedTuple):
    words: str
    label: str
    icon: str
    asks: Mapping[str, Ask]
    can: Callable[[Card], object] = lambda card: card.is_playing
    own: str | None = None  # The field that the player fills by acting, if not the first actor.
    first: str | None = None  # A field to choose first, since the others' choices depend on it.
    only: str | None = None  # The one sort of actor that it is for, if the others have their own.
    # Of several acts with one command, whether some fields are a use of this one.
    fits: Callable[[Data], bool] = lambda fields: True

    @property
    def slug(self) -> str:
        slug = self.label.lower().replace(" ", "-").replace("'", "")
        return f"{self.only}-{slug}" if self.only in ("animal", "entity") else slug

    @property
    def kind(self) -> type[Form]:
        return MENU[self.words]

    def own_field(self) -> tuple[str, tuple[str, ...]] | None:
        """Give the field that the player fills by acting, and the sorts that it takes."""
        fields = form_fields(self.kind)
        own = (it for it in fields if (it.key == self.own if self.own else it.role is Role.ACTOR))
        return next(((it.key, it.suggests) for it in own), None)

    def suits(self, card: Card) -> bool:
        sorts = (self.own_field() or ("", ("player",)))[1]
        is_theirs = card.actor.sort in sorts or not {"character", "entity"} & {*sorts}
        return (is_theirs or "player" in sorts) and self.only in (None, card.actor.sort)


def always(card: Card) -> bool:
    return True
