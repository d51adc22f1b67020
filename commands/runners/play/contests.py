"""Contests: a race on one level, or a match for the fewest blocks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError
from commands.runners.levels.shelf import LEVEL, must_be_on_offer, take_level
from commands.runners.play.attempts import FEWEST_BLOCKS, PLAYER, begin, give_up, giving_up
from commands.runners.rules.referee import show_attempt
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import argument, form, option
from ledger.base.wording import counted, listed
from ledger.log.postings import Id
from ledger.runners.attempts import (
    CONTEST_ENDED,
    CONTESTS,
    ENDED_CONTESTS,
    AttemptEnded,
    Contest,
    ContestEnded,
    ContestStarted,
    latest_attempt,
)
from ledger.state.names import Subject, name_of
from ledger.state.records import State

if TYPE_CHECKING:
    from commands.corrections.consequences import Consequences

MOST_PLAYERS = 6


@form("contest start", example='contest start "Sunday Cup" "Two Troubles" Mia Sam --fewest-blocks')
class StartContest(Command):
    """Set 1 to 6 players the same level. The first to solve it wins, or the fewest blocks.

    Each gets an attempt, and may start again as often as they like until `contest end`.
    """

    name: str = argument("What to call the contest.")
    level: str = argument("Which level.", suggests=LEVEL)
    players: Sequence[str] = argument("Who takes part.", metavar="PLAYER", suggests=PLAYER)
    fewest_blocks: bool = option(FEWEST_BLOCKS, default=False)
    hints: bool = option("Allow hints. The result then shows how many each took.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        draft = Draft(state)
        name = clerk.name_new("contest", self.name)
        level = take_level(draft, clerk, self.level)
        players = self._players(clerk)
        draft.add(name, ContestStarted(name.id, level.id, players, self.fewest_blocks, self.hints))
        contest = draft.state[CONTESTS][name.id]
        first, *_ = [
            begin(
                draft, clerk, it, level, fewest_blocks=self.fewest_blocks, contest=contest
            ).attempt
            for it in players
        ]
        return Decision(
            f"{name.name} began: {listed(name_of(state, it) for it in players)} at {level.name}. "
            + ("The fewest blocks wins." if self.fewest_blocks else "The first to solve it wins.")
            + " Hints are allowed." * self.hints,
            draft.events,
            [*_must_be_few_enough(players), *must_be_on_offer(state, level)],
            giving_up(draft),
            details=lambda after: show_attempt(after, first),
        )

    def _players(self, clerk: Clerk) -> tuple[Id, ...]:
        players = [clerk.find(name, "player") for name in self.players]
        if not players:
            raise NotUnderstoodError("A contest needs a player.", f"Name 1 to {MOST_PLAYERS}.")
        if twice := next((it for it in players if players.count(it) > 1), None):
            raise NotUnderstoodError(f"{twice.name} is named twice.", "Name each player once.")
        return tuple(player.id for player in players)


@form("contest end", example='contest end "Sunday Cup"')
class EndContest(Command):
    """End a contest and name its winners. Attempts still under way end with it."""

    name: str | None = argument(
        "Which, if more than one is under way.", default=None, suggests=("contest",), rest=True
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        which, draft = self._which(state, clerk), Draft(state)
        contest = state[CONTESTS].get(which.id)
        if contest is None:
            raise NothingToDoError(f"{which.name} has ended already.")
        for player in contest.players:
            attempt = latest_attempt(state, player, contest.level)
            if attempt and attempt.contest == contest.id:
                give_up(draft, attempt, CONTEST_ENDED)
        draft.add(ContestEnded(contest.id, contest.winners()[0]))
        return Decision(f"{which.name} is over. {result_of(state, contest)}", draft.events)

    def _which(self, state: State, clerk: Clerk) -> Subject:
        if self.name is not None:
            return clerk.find(self.name, "contest")
        chosen = clerk.once("contest", lambda: _only_contest(state))
        return clerk.existing(chosen, "The contest", "contest")


def _only_contest(state: State) -> Id:
    ids = list(state[CONTESTS])
    if not ids:
        raise NotUnderstoodError("No contest is under way.", "Begin one with `contest start`.")
    if ids[1:]:
        names = listed((name_of(state, id) for id in ids), "or")
        raise NotUnderstoodError(f"{len(ids)} contests are under way.", f"Name {names}.")
    return ids[0]


def result_of(state: State, contest: Contest) -> str:
    winners, blocks = contest.winners()
    taken = (f"{name_of(state, it)} {contest.hinted.count(it)}" for it in contest.players)
    hints = f" Hints: {', '.join(taken)}." if contest.allows_hints or contest.hinted else ""
    if not winners:
        return f"Nobody solved {name_of(state, contest.level)}.{hints}"
    names = listed(name_of(state, it) for it in winners)
    return f"{names} {'share the win' if winners[1:] else 'won'}, with {counted(blocks, 'block')}.{hints}"


def _must_be_few_enough(players: Sequence[Id]) -> Iterator[Breach]:
    if len(players) > MOST_PLAYERS:
        yield Breach(
            "contest-size",
            f"That is {len(players)} players.",
            f"Block Runners, a contest has 1 to {MOST_PLAYERS} players.",
            "Hold two contests",
        )


def changed_contests(it: "Consequences") -> Iterator[str]:
    def result(state: State, id: Id) -> str | None:
        if contest := state[ENDED_CONTESTS].get(id):
            return result_of(state, contest)
        return "" if id in state[CONTESTS] else None

    if any(isinstance(event, ContestEnded | AttemptEnded) for event in it.events):
        yield from it.endings(
            sorted({*it.before[ENDED_CONTESTS], *it.after[ENDED_CONTESTS]}), result
        )
