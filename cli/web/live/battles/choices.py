"""What a player has tapped so far. It is kept in the page's address, so a refresh loses none of it."""

from collections.abc import Mapping
from typing import NamedTuple, Self
from urllib.parse import urlencode

from cli.app import battles
from cli.app.battles import Go
from cli.app.people import User
from commands.legoverse.field import Field, battles_in_play
from commands.legoverse.goes import group_of, is_past
from commands.legoverse.shots import Conditions
from ledger.legoverse.armies import ARMIES, Unit
from ledger.legoverse.battles import BATTLES
from ledger.legoverse.turns import MOVEMENT, PHASES
from ledger.postings import Id
from ledger.state import State


class Choices(NamedTuple):
    battle: str = ""
    army: str = ""
    phase: str = ""
    unit: str = ""
    squad: str = ""  # If set, all of the unit's squad who are ready act with him.
    target: str = ""
    weapon: str = ""
    cover: str = ""
    close: str = ""

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        return cls(*(str(given.get(it, "")) for it in cls._fields))

    def address(self, **changes: str) -> str:
        chosen = {key: it for key, it in self._replace(**changes)._asdict().items() if it}
        return f"/battle?{urlencode(chosen)}".removesuffix("?")

    def afresh(self) -> "Choices":
        return Choices(self.battle, self.army)

    def conditions(self, phase: str) -> Conditions:
        return Conditions(phase, bool(self.cover), bool(self.close))

    def field(self, state: State, user: User) -> Field | None:
        """Give the battle that was chosen, or else the newest, and first of all one of the user's own."""
        ids = [self.battle] if self.battle in state[BATTLES] else battles_in_play(state)[::-1]
        fields = [Field(state, it) for it in ids]
        return next((it for it in fields if armies_of(it, user)), next(iter(fields), None))

    def go(self, field: Field, user: User) -> Go | None:
        """Give the side that is being run, and its phase. A device with several follows the play."""
        own, due = armies_of(field, user), battles.next_go(field)
        army = next((it for it in (self.army, due and due.army, *own) if it in own), None)
        is_open = self.phase in PHASES and not is_past(field, self.phase)
        phase = self.phase if is_open else due.phase if due else MOVEMENT
        return Go(army, phase) if army else None

    def group(self, ready: list[Unit]) -> list[Unit]:
        """Give who was chosen to act, if they still can. One who is alone in being ready needs no tap."""
        unit = next((it for it in ready if it.id == self.unit), None)
        if unit is None:
            return ready if len(ready) == 1 and not self.unit else []
        return [it for it in ready if group_of(it) == group_of(unit)] if self.squad else [unit]


def armies_of(field: Field, user: User) -> list[Id]:
    return [
        it
        for it in field.battle.sides
        if user.is_gamemaster or field.state[ARMIES][it] in user.players
    ]
