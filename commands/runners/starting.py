"""How attempts begin, and how one gives way to the next."""

from commands.clerk import Clerk
from commands.command import Draft
from commands.runners.referee import Referee, empty_board
from commands.runners.shelf import NamedLevel
from ledger.names import name_of
from ledger.postings import Id
from ledger.runners.attempts import (
    FAILED,
    GAVE_UP,
    PLAYING,
    Attempt,
    AttemptEnded,
    AttemptStarted,
    current_attempt,
)
from ledger.runners.cells import address
from ledger.runners.contests import CONTESTS, Contest
from ledger.state import State

PLAYER = ("player",)
FEWEST_BLOCKS = "Any block may be used, any number of times, and the fewest wins."


def begin(
    draft: Draft,
    clerk: Clerk,
    player: Id,
    level: NamedLevel,
    *,
    fewest_blocks: bool,
    contest: Contest | None = None,
    refereed: bool = True,
) -> Referee:
    """Start an attempt. If the player is in a contest on this level, it counts there."""
    contest = contest or _contest_of(draft.state, player, level.id)
    if contest and fewest_blocks and not contest.fewest_blocks:
        contest = None  # A free choice of blocks would be unfair on the others.
    last = current_attempt(draft.state, player)
    if last and (refereed or last.level == level.id):
        give_up(draft, last)
    journey = empty_board(draft.state, level.design).start()
    started = AttemptStarted(
        clerk.new_id(),
        player,
        level.id,
        contest.fewest_blocks if contest else fewest_blocks,
        contest.id if contest else None,
        tuple(map(address, journey.path)),
        journey.runner.gravity,
        refereed,
    )
    draft.add(started)
    referee = Referee(draft, started.attempt)
    if refereed:
        referee.follow(journey)
    return referee


def give_up(draft: Draft, attempt: Attempt) -> None:
    if attempt.status == PLAYING:
        draft.add(AttemptEnded(attempt.id, FAILED, GAVE_UP, attempt.blocks))


def giving_up(state: State, *players: Id) -> list[str]:
    """Warn of the attempts that starting another gives up."""
    return [
        f"{name_of(state, player)} gives up the last attempt, at {name_of(state, last.level)}."
        for player in players
        if (last := current_attempt(state, player)) and last.status == PLAYING
    ]


def terms_of(state: State, attempt: Attempt) -> str:
    """Say what an attempt counts for, as the end of a sentence."""
    mode = " for fewest blocks" if attempt.fewest_blocks else ""
    return mode + (f", in {name_of(state, attempt.contest)}" if attempt.contest else "")


def _contest_of(state: State, player: Id, level: Id) -> Contest | None:
    entered = (it for it in state[CONTESTS].values() if it.level == level and player in it.players)
    return max(entered, key=lambda contest: contest.started, default=None)
