"""Ask the solver: for a whole solution, or for a hint."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError, StateReport
from commands.runners.levels.likeness import forerunners, is_alike
from commands.runners.levels.shelf import LEVEL, NamedLevel, find_level
from commands.runners.play.attempts import FEWEST_BLOCKS, PLAYER, no_attempt, under_way
from commands.runners.rules.board import Placement
from commands.runners.rules.notation import written
from commands.runners.rules.referee import blocks_left, position_of, show_attempt
from commands.runners.solver.search import UNKNOWN, UNSOLVABLE, Finding, best_solution, solve
from ledger.base.answers import Answer, Section, Table
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.wording import counted
from ledger.log.postings import Id
from ledger.runners.attempts import CONTESTS, Attempt, HintGiven
from ledger.runners.boards import address, draw_board
from ledger.runners.levels import LEVELS
from ledger.state.names import name_of
from ledger.state.records import State

SOLVE_SECONDS = 20
HINT_SECONDS = 10
MOST_SECONDS = 100


@form("level solve", example='level solve "First Steps"', access=Access.PLAYERS)
class SolveLevel(StateReport):
    """Find a solution with the fewest blocks, or prove that there is none.

    If the search runs out of time, the answer is "unknown".
    """

    name: str = argument("Which level.", suggests=LEVEL, rest=True)
    fewest_blocks: bool = option(FEWEST_BLOCKS, default=False)
    seconds: int = option(
        f"How long to search. Default: {SOLVE_SECONDS}.",
        default=SOLVE_SECONDS,
        metavar="N",
        role=Role.GAMEMASTER,
    )

    def secret_from(self, players: Sequence[Id], clerk: Clerk, present: State) -> str | None:
        id, name, level = find_level(clerk, self.name)
        if level.made_by not in players:
            return "Only a level's maker may see its solution."
        alike = (
            it for it, _ in forerunners(present, level, id) if it.design.made_by not in players
        )
        other = next(alike, None)
        return other and f"{name} is like {other.name}. Only a level's maker may see its solution."

    def answer(self, state: State, clerk: Clerk) -> Answer:
        if not 0 <= self.seconds <= MOST_SECONDS:
            raise NotUnderstoodError(
                f"--seconds cannot be {self.seconds}.", f"Give up to {MOST_SECONDS}."
            )
        level = find_level(clerk, self.name)
        finding = best_solution(
            clerk, level.design, fewest_blocks=self.fewest_blocks, seconds=self.seconds
        )
        return Answer(self._report(level, finding))

    def _report(self, level: NamedLevel, finding: Finding) -> Iterator[Section]:
        if finding.verdict == UNSOLVABLE:
            yield f"{level.name} is unsolvable: no use of the blocks leads to the end."
        elif finding.verdict == UNKNOWN:
            yield f"{level.name}: unknown. The search stopped after {counted(self.seconds, 'second')}."
            if finding.blocks:
                yield f"Any solution needs at least {counted(finding.blocks, 'block')}."
            yield f"To search for longer, add --seconds N (up to {MOST_SECONDS})."
        else:
            placements = [move for move in finding.moves if isinstance(move, Placement)]
            fewest = ", and no fewer" if finding.blocks else ""
            yield f"{level.name} can be solved with {counted(finding.blocks, 'block')}{fewest}."
            yield draw_board(level.design.grid, [address(c) for it in placements for c in it.cells])
            yield f"Moves: {written(finding.moves) or 'none, as the start falls into the end'}"
            if placements:
                yield Table(("move", "block", "cell", "turn"), _placement_rows(finding))


def _placement_rows(finding: Finding) -> Iterator[tuple[int, str, str, int]]:
    for number, move in enumerate(finding.moves, 1):
        if isinstance(move, Placement):
            yield number, move.block.name, address(move.corner), move.turn


@form("puzzle hint", example="puzzle hint Mia", access=Access.AGREED)
class GiveHint(Command):
    """Give the next move of a best solution from where a player stands. In a contest, only if it allows them."""

    is_private = True

    says = ("<player> (TAKE | USE | GET) a hint",)

    player: str = argument("Who is stuck.", suggests=PLAYER, role=Role.ACTOR)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        return [f"{clerk.find(self.player, 'player').name} asks for a hint."]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.find(self.player, "player")
        if not (attempt := under_way(state, player)):
            return no_attempt(state, player, f"{player.name} asked for a hint.")
        # What was said was said, whatever a correction makes of the board.
        move = clerk.once("hint", lambda: _next_move(clerk, attempt))
        return Decision(
            f"Hint for {player.name}: {move or 'the end cannot be reached from here. Start again'}.",
            [HintGiven(attempt.id, move)],
            [*_must_be_allowed(state, attempt)],
            details=lambda after: show_attempt(after, attempt),
        )


def _must_be_allowed(state: State, attempt: Attempt) -> Iterator[Breach]:
    """A hint at a copy of a contest's level would do as well, and would not be counted."""
    level = state[LEVELS][attempt.level]
    for contest in state[CONTESTS].values():
        is_at_stake = attempt.player in contest.players and is_alike(
            level, state[LEVELS][contest.level]
        )
        if is_at_stake and not (contest.allows_hints and attempt.contest == contest.id):
            yield Breach(
                "hint-in-contest",
                f"{name_of(state, contest.id)} is played without hints.",
                "Block Runners, a contest has hints only if it was started with them.",
                "Try it by yourself",
            )


def _next_move(clerk: Clerk, attempt: Attempt) -> str | None:
    board, runner = position_of(clerk.state, attempt)
    blocks = blocks_left(clerk.state, attempt)
    finding = solve(
        board,
        runner,
        blocks,
        reuse=attempt.fewest_blocks,
        seconds=HINT_SECONDS,
        search=clerk.search,
    )
    if finding.verdict == UNKNOWN:
        raise NothingToDoError(
            f"No hint: the way on is unknown after {HINT_SECONDS} seconds. Nothing was recorded."
        )
    if not finding.moves:
        return None
    move = finding.moves[0]
    return f"step {move}" if isinstance(move, str) else f"place {move}"
