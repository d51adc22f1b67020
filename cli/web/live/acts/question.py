"""One question of an act, with all that its choices may depend on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cli.app.cards import Card
from cli.web.live.acts.act import Act
from cli.web.live.acts.icons import icon_for
from cli.web.live.controls import Choice, listed_values
from commands.universe.gear import role_of
from ledger.codec import Data
from ledger.forms import Field, form_fields
from ledger.lookup import Lookup
from ledger.names import Subject
from ledger.postings import Id
from ledger.state import State
from ledger.universe.goods import OWNERS
from ledger.universe.people import player_of


class Question(NamedTuple):
    card: Card
    act: Act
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
            lookup.name(player) if player and player != it.id else "",
            icon_for(it.sort, role_of(state, it.id)),
            self.tints.get(player or "", "px" if it.sort == "entity" else ""),
        )
