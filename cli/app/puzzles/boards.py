"""A player's board as it stands, with the moves that brought it there."""

import zlib
from collections.abc import Sequence
from itertools import pairwise

from cli.app.acting import waiting
from cli.app.puzzles.scenes import moves_in, scene_of
from cli.app.requests.actions import Requests
from cli.app.requests.request import Request
from commands.runners.shelf import all_levels
from ledger.codec import Data
from ledger.entries import Seal
from ledger.errors import MissingError
from ledger.history import in_order_of_play
from ledger.names import name_of
from ledger.places import place_of
from ledger.postings import Id, entry_of
from ledger.replay import Replay
from ledger.runners.attempts import SOLVED, Attempt, current_attempt
from ledger.runners.contests import CONTESTS
from ledger.state import State
from ledger.store.snapshots import Snapshots
from ledger.store.store import Store

_LOOK_BACK = 100  # Entries. A board that is further behind than this is drawn with no animation.


def attempt_of(state: State, player: Id) -> Attempt:
    if attempt := current_attempt(state, player):
        return attempt
    raise MissingError(f"{name_of(state, player)} has not started a level.", "Pick one first.")


def board_since(store: Store, requests: Requests, player: Id, after: int) -> Data:
    """Give a player's scene, and their moves in the entries that follow one."""
    # This is read first, lest a move be in neither it nor the log.
    asked = waiting(requests, player, "puzzle")

    def read(snapshots: Snapshots, head: Seal) -> Data:
        state = Replay(snapshots).state
        attempt = attempt_of(state, player)
        first = max(after, entry_of(attempt.id) - 1, head.entry - _LOOK_BACK, 0)
        played = in_order_of_play(store.log, head.entry, place_of(min(first, head.entry)))
        events = (event for statement in played for event in statement.events)
        may_go_on = attempt.status == SOLVED and (attempt.contest or "") not in state[CONTESTS]
        return {
            **scene_of(state, attempt),
            "moves": list(moves_in(state, attempt, events)),
            "entry": head.entry,
            "stamp": stamp_of(attempt, asked),
            "is_waiting": bool(asked),
            "next": _level_after(state, attempt.level) if may_go_on else None,
        }

    return store.read(read)


def _level_after(state: State, level: Id) -> str | None:
    return next((after.name for it, after in pairwise(all_levels(state)) if it.id == level), None)


def stamp_of(attempt: Attempt | None, asked: Sequence[Request]) -> str:
    """Give a word that changes when a player's own board does, whatever the others are doing."""
    return f"{zlib.crc32(repr((attempt, [it.id for it in asked])).encode()):08x}"
