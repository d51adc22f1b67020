"""The standings, which every card shows, worked out once for all of them."""

from ledger.log.entries import Seal
from ledger.state.records import State
from ledger.universe.people import Standing, standings


class Scoreboard:
    def __init__(self) -> None:
        self._kept: tuple[Seal | None, list[Standing]] = None, []

    def at(self, mark: Seal, state: State) -> list[Standing]:
        """The mark is the newsroom's `scores_at`, read before the state was opened."""
        kept_at, table = self._kept
        if kept_at != mark:
            table = standings(state)
            self._kept = mark, table
        return table
