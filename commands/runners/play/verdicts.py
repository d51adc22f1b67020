"""A moderator's verdict, for play that the ledger did not referee or saw differently."""

from collections.abc import Iterator
from itertools import chain

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft
from commands.runners.levels.shelf import LEVEL, NamedLevel, take_level
from commands.runners.play.attempts import FEWEST_BLOCKS, PLAYER, begin, outside_contest, terms_of
from commands.runners.play.contests import result_of
from commands.runners.rules.referee import standing
from commands.runners.solver.search import UNSOLVABLE, best_solution
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import argument, form, option
from ledger.base.wording import counted
from ledger.log.postings import entry_of
from ledger.runners.attempts import (
    ATTEMPTS,
    CONTESTS,
    ENDED_CONTESTS,
    FAILED,
    PLAYING,
    SOLVED,
    VERDICT,
    Attempt,
    AttemptEnded,
    latest_attempt,
)
from ledger.runners.levels import FREE
from ledger.state.names import name_of
from ledger.state.records import State


@form("puzzle verdict", example='puzzle verdict Ivy "First Steps" solved --blocks 1')
class GiveVerdict(Command):
    """Record a moderator's verdict and count of blocks, with no moves. It is final.

    It judges the player's latest attempt at the level, or a new one if there is none.
    """

    is_private = True

    player: str = argument("Whose attempt.", suggests=PLAYER)
    level: str = argument("Which level.", suggests=LEVEL)
    verdict: str = argument("What the moderator found.", choices=(SOLVED, FAILED))
    blocks: int | None = option("How many blocks were placed.", default=None, metavar="N")
    new: bool = option("It is a new attempt, and leaves the latest as it is.", default=False)
    fewest_blocks: bool = option(FEWEST_BLOCKS, default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, draft = clerk.find(self.player, "player"), Draft(state)
        level = take_level(draft, clerk, self.level)
        attempt = None if self.new else latest_attempt(state, player.id, level.id)
        if attempt is None or (self.fewest_blocks and not attempt.fewest_blocks):
            attempt = begin(
                draft,
                clerk,
                player.id,
                level,
                fewest_blocks=self.fewest_blocks,
                refereed=False,
                from_paper=True,
            ).attempt
        blocks = self._count(clerk, attempt, level)
        draft.add(AttemptEnded(attempt.id, self.verdict, VERDICT, blocks))
        found = "solved" if self.verdict == SOLVED else "did not solve"
        count = f" with {counted(blocks, 'block')}" if blocks or self.verdict == SOLVED else ""
        changed = (attempt.status, attempt.blocks) != (self.verdict, blocks)
        overruled = (
            f"This overrules: {standing(state, attempt)} For another attempt, undo and add --new."
        )
        return Decision(
            f"The moderator ruled that {player.name} {found} {level.name}{count}"
            f"{terms_of(state, attempt)}.{_new_result(draft, attempt)}",
            draft.events,
            [*_must_be_unjudged(state, attempt), *_must_fit_set(level, attempt, blocks)],
            chain(
                [overruled] if changed and attempt.status != PLAYING else [],
                outside_contest(state, attempt) or _earlier_attempt(state, attempt, self.verdict),
                _too_few(clerk, level, attempt, blocks) if self.verdict == SOLVED else (),
            ),
        )

    def _count(self, clerk: Clerk, attempt: Attempt, level: NamedLevel) -> int:
        if self.blocks is None:
            seen = attempt.blocks or attempt.status == SOLVED
            if self.verdict == SOLVED and not seen:
                clerk.refuse_when_typed(
                    NotUnderstoodError(
                        "A solution needs its count of blocks.", "Add --blocks N. It may be 0."
                    )
                )
            return attempt.blocks
        room = sum(row.count(FREE) for row in level.design.grid)
        if not 0 <= self.blocks <= room:
            raise NotUnderstoodError(
                f"{level.name} cannot hold {self.blocks} blocks.", f"Give 0 to {room}."
            )
        return self.blocks


def _new_result(draft: Draft, attempt: Attempt) -> str:
    """Say so if the verdict changes who won a contest that is over."""
    was, now = (it[ENDED_CONTESTS].get(attempt.contest or "") for it in (draft.before, draft.state))
    if not (was and now) or was.winners()[0] == now.winners()[0]:
        return ""
    return (
        f" That changes the winner of {name_of(draft.state, now.id)}, which is over. "
        f"Before: {result_of(draft.state, was)} Now: {result_of(draft.state, now)}"
    )


def _earlier_attempt(state: State, attempt: Attempt, verdict: str) -> Iterator[str]:
    """Warn if a contest's attempt may have been meant, since one tap on Again starts another."""
    contests = (*state[CONTESTS].values(), *state[ENDED_CONTESTS].values())
    entered = (it for it in contests if it.level == attempt.level and attempt.player in it.players)
    contest = max(entered, key=lambda it: it.started, default=None)
    if contest is None or attempt.id not in state[ATTEMPTS]:
        return
    name = name_of(state, contest.id)
    how = f"To judge the attempt before this one, `undo` and add --before {entry_of(attempt.id)}."
    others = (it for it in contest.finishes if it.attempt != attempt.id and it.blocks is not None)
    if attempt.contest != contest.id:
        yield f"This attempt does not count in {name}. {how}"
    elif verdict == FAILED and any(it.player == attempt.player for it in others):
        yield f"{name_of(state, attempt.player)}'s earlier solution in {name} stands. {how}"


def _too_few(clerk: Clerk, level: NamedLevel, attempt: Attempt, blocks: int) -> Iterator[str]:
    finding = best_solution(clerk, level.design, fewest_blocks=attempt.fewest_blocks)
    if finding.verdict == UNSOLVABLE:
        yield f"The solver has proved that {level.name} cannot be solved. If this is a slip, `undo` it."
    elif blocks < finding.blocks:
        yield (
            f"The solver has proved that {level.name} takes at least {counted(finding.blocks, 'block')}, "
            f"not {blocks}. If this is a slip, `undo` it."
        )


def _must_be_unjudged(state: State, attempt: Attempt) -> Iterator[Breach]:
    if attempt.ending == VERDICT:
        yield Breach(
            "verdict-final",
            f"That attempt has had its verdict. {standing(state, attempt)}",
            "Block Runners, a moderator's verdict is final.",
            "Add --new if this was another attempt, or `fix` a verdict that was mistyped",
        )


def _must_fit_set(level: NamedLevel, attempt: Attempt, blocks: int) -> Iterator[Breach]:
    own = len(level.design.blocks)
    if blocks > own and not attempt.fewest_blocks:
        yield Breach(
            "block-not-in-set",
            f"{level.name} has only {counted(own, 'block')}, not {blocks}.",
            "Block Runners, a level has its own set of blocks, and each is placed once.",
            "Add --fewest-blocks if any block was allowed",
        )
