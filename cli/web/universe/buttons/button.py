"""How a command is shown to a player: a button with a picture, and questions in a child's words."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from cli.app.syntax.menu import MENU
from cli.app.universe.cards import Card
from cli.web.server.controls import Choice, listed_values
from commands.engine.chapters import chapter_of
from commands.universe.common.tables import picture_of
from ledger.base.codec import Data
from ledger.base.forms import Field, Form, Role, form_fields
from ledger.general.items import OWNERS
from ledger.general.people import player_of
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import Subject
from ledger.state.records import State

# A picker of a chapter's own: "chips", "amount" or "goods", and what gives its choices.
OwnPicker = tuple[str, Callable[["Prompt"], Sequence[Choice]]]
_SORT_ICONS = {
    "building": "house",
    "thing": "cog",
    "animal": "paw",
    "plant": "plant",
    "entity": "bank",
    "share": "pie",
    "planet": "planet",
}


def icon_for(sort: str, picture: str | None = None) -> str:
    return picture or _SORT_ICONS.get(sort) or ("brick" if sort == "kind" else "person")


class Ask(NamedTuple):
    """A question, and the name of the picker that answers it, if not the usual one."""

    question: str
    picker: str | OwnPicker | None = None
    is_extra: bool = False
    is_needed: bool = False  # Though the command can do without it.
    help: str = ""
    # With nothing to choose from: why not, and the slug and label of the button that would help.
    if_none: tuple[str, str, str] | None = None


class Button(NamedTuple):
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
    # Given what has been filled in, the label and address of another button that she may have meant.
    instead: Callable[[State, Data], tuple[str, str] | None] = lambda state, fields: None
    is_a_turn: bool = False  # In a fight, it stands at the top of the card.
    given: Mapping[str, str] = {}  # Fields that the button itself fills in.
    group: str = ""  # The fold of the card that it is in, if not "More things to do".
    chapter: str | None = None  # The one that shows it, if not its command's.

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

    def is_among(self, chapters: Collection[str | None]) -> bool:
        return (self.chapter or chapter_of(self.words)) in chapters

    def suits(self, card: Card) -> bool:
        sorts = (self.own_field() or ("", ("player",)))[1]
        is_theirs = card.actor.sort in sorts or not {"character", "entity"} & {*sorts}
        return (is_theirs or "player" in sorts) and self.only in (None, card.actor.sort)


def grouped_as(group: str, chapter: str, *buttons: Button) -> list[Button]:
    return [it._replace(group=group, chapter=chapter) for it in buttons]


def when_playing(also: Callable[[Card], object]) -> Callable[[Card], object]:
    return lambda card: card.is_playing and also(card)


def always(card: Card) -> bool:
    return True


class Prompt(NamedTuple):
    card: Card
    act: Button
    field: Field
    values: Data  # What has been answered so far.
    earlier: Sequence[Data]  # The fields of this player's last uses of the act.
    tints: Mapping[Id, str]

    @property
    def state(self) -> State:
        return self.card.state

    def recent(self) -> list[str]:
        return [it for fields in self.earlier for it in listed_values(fields.get(self.field.key))]

    def first(self) -> Subject:
        """Give what was chosen first, such as the other side of a trade."""
        field = next(it for it in form_fields(self.act.kind) if it.key == self.act.first)
        return Lookup(self.state).find(self.values[field.key], field.suggests)

    def choice(self, it: Subject) -> Choice:
        state, lookup = self.state, Lookup(self.state)
        player = player_of(state, state[OWNERS].get(it.id) or it.id)
        return Choice(
            lookup.unmistakably(it.id),
            it.name,
            lookup.name(player) if player and lookup.name(player) != it.name else "",
            icon_for(it.sort, picture_of(state, it.id)),
            self.tints.get(player or "", "px" if it.sort == "entity" else ""),
        )
