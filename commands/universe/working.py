"""Working for an entity: what is mined, built or made for it is its own, and uses its pieces."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from commands.clerk import Clerk
from commands.command import Parties
from commands.consent import speaks_for
from commands.universe.presence import must_be_alive, must_be_run
from ledger.errors import Breach
from ledger.lookup import Lookup
from ledger.names import Subject, name_of
from ledger.state import State
from ledger.universe.people import player_of

FOR_HELP = "An entity that the character's player controls. The work is then the entity's."


class Work(NamedTuple):
    worker: Subject
    owner: Subject  # Whose pieces are used, and who owns what comes of it.

    @classmethod
    def of(cls, clerk: Clerk, worker: Subject, entity: str | None) -> Self:
        return cls(worker, worker if entity is None else clerk.find(entity, "entity"))

    @property
    def for_whom(self) -> str:
        return "" if self.owner == self.worker else f" for {self.owner.name}"

    @property
    def parties(self) -> Parties:
        """An entity agrees to have its pieces used, which for a council takes a majority."""
        return Parties([self.worker.id], [self.owner.id])

    def breaches(self, state: State) -> Iterator[Breach]:
        if self.owner == self.worker:
            return
        player = player_of(state, self.worker.id) or self.worker.id
        if unable := [*must_be_alive(state, self.owner.id), *must_be_run(state, self.owner.id)]:
            yield from unable
        elif not speaks_for(state, player, self.owner.id):
            yield Breach(
                "not-in-control",
                f"{name_of(state, player)} does not control {self.owner.name}.",
                "Entities, a character works only for one that their player controls.",
                "Do it for yourself, and then give or sell it",
                how=f"`sheet {Lookup(state).to_type(self.owner.id)}` says who controls it",
            )
