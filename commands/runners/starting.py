"""How attempts begin, and how one gives way to the next."""

from commands.clerk import Clerk
from commands.command import Draft
from commands.runners.referee import Referee, empty_board
from commands.runners.shelf import NamedLevel
from ledger.names import name_of
from ledger.postings import Id
from ledger.runners.attempts import (
    ATTEMPTS,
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
    from_paper: bool = False,
) -> Referee:
    """Start an attempt. If the player is in a contest on this level, it counts there.

    A solution `from_paper` takes the place of an attempt at the level that has no move in it.
    """
    contest = contest or _contest_of(draft.state, player, level.id)
    if contest and fewest_blocks and not contest.fewest_blocks:
        contest = None  # A free choice of blocks would be unfair on the others.
    mode, counts_in = (contest.fewest_blocks, contest.id) if contest else (fewest_blocks, None)
    last = current_attempt(draft.state, player)
    blank = last if from_paper and last and last.level == level.id and last.is_untouched else None
    if blank and (blank.fewest_blocks, blank.contest) == (mode, counts_in):
        return Referee(draft, blank.id)
    # A seat in a contest, or a hint that was taken, stays on record.
    replaced = blank.id if blank and not (blank.contest or blank.hints) else None
    if last and not replaced and (refereed or last.level == level.id):
        give_up(draft, last)
    journey = empty_board(draft.state, level.design).start()
    started = AttemptStarted(
        clerk.new_id(),
        player,
        level.id,
        mode,
        counts_in,
        tuple(map(address, journey.path)),
        journey.runner.gravity,
        refereed,
        replaced,
    )
    draft.add(started)
    referee = Referee(draft, started.attempt)
    if refereed:
        referee.follow(journey)
    return referee


def give_up(draft: Draft, attempt: Attempt, ending: str = GAVE_UP) -> None:
    if attempt.status == PLAYING:
        draft.add(AttemptEnded(attempt.id, FAILED, ending, attempt.blocks))


def giving_up(draft: Draft) -> list[str]:
    """Warn of the attempts that starting another has given up."""
    ended = (it for it in draft.events if isinstance(it, AttemptEnded) and it.ending == GAVE_UP)
    return [
        f"{name_of(draft.before, last.player)} gives up the last attempt, at {name_of(draft.before, last.level)}."
        for last in (draft.before[ATTEMPTS][it.attempt] for it in ended)
    ]


def outside_contest(state: State, attempt: Attempt) -> list[str]:
    """Warn of an attempt that does not count in the player's contest at its level."""
    contest = _contest_of(state, attempt.player, attempt.level)
    if contest is None or attempt.contest:
        return []
    why = ", which allows only the level's own blocks" if attempt.fewest_blocks else ""
    return [f"This attempt does not count in {name_of(state, contest.id)}{why}."]


def terms_of(state: State, attempt: Attempt) -> str:
    """Say what an attempt counts for, as the end of a sentence."""
    mode = " for fewest blocks" if attempt.fewest_blocks else ""
    return mode + (f", in {name_of(state, attempt.contest)}" if attempt.contest else "")


def _contest_of(state: State, player: Id, level: Id) -> Contest | None:
    entered = (it for it in state[CONTESTS].values() if it.level == level and player in it.players)
    return max(entered, key=lambda contest: contest.started, default=None)
