"""The standings, which every card shows, worked out once for all of them."""

from cli.web.server.routes import Visit
from ledger.log.entries import Seal
from ledger.state.records import State
from ledger.universe.people import Standing, standings


class Scoreboard:
    def __init__(self) -> None:
        self._kept: tuple[Seal | None, list[Standing]] = None, []

    def at(self, visit: Visit, state: State) -> list[Standing]:
        """The state must have been opened after the visit began, so that it is no older than its mark."""
        mark, table = self._kept
        if mark != visit.scores_at:
            self._kept = mark, table = visit.scores_at, standings(state)
        return table
