"""The referee: plays an attempt's moves in order, as events, and notes the first illegal one."""

from collections.abc import Iterable, Iterator, Sequence

from commands.engine.command import Decision, Draft
from commands.engine.house_rules import HouseRule, house_rule, of_chapter
from commands.runners.rules.board import (
    Board,
    Fault,
    Journey,
    Move,
    Placement,
    Runner,
    illegal_placement,
    illegal_step,
)
from ledger.base.answers import Section
from ledger.base.errors import Breach
from ledger.base.wording import counted, listed
from ledger.log.postings import Id
from ledger.runners.attempts import (
    ATTEMPTS,
    CONTEST_ENDED,
    ENDLESS_FALL,
    FAILED,
    FELL_OUT,
    PLAYING,
    REACHED_END,
    SOLVED,
    Attempt,
    AttemptEnded,
    BlockPlaced,
    StepTaken,
)
from ledger.runners.boards import (
    CHARACTER,
    PLACED,
    REFUSED,
    STANDARD_BLOCKS,
    Block,
    Cell,
    address,
    cell_at,
    draw_blocks,
    draw_board,
    is_twin,
)
from ledger.runners.levels import LEVELS, Level
from ledger.state.names import name_key, name_of
from ledger.state.records import State

_RULES = {
    "puzzle_support": HouseRule(
        "resting",
        "A puzzle block must rest on something, or only touch it",
        ("touching",),
        worded=("It must rest on something", "It need only touch"),
    )
}
RULES = of_chapter("runners", _RULES)


def empty_board(state: State, level: Level) -> Board:
    return Board.of(level.grid, touching=is_touching_enough(state))


def is_touching_enough(state: State) -> bool:
    return house_rule(state, "puzzle_support") == "touching"


def position_of(state: State, attempt: Attempt) -> tuple[Board, Runner]:
    board = empty_board(state, state[LEVELS][attempt.level])
    runner = Runner(cell_at(attempt.cell), attempt.gravity)
    return board.adding(map(cell_at, attempt.placed)), runner


def any_block(level: Level) -> list[Block]:
    """Give the level's blocks, and the standard ones whose names those have not taken."""
    own = {name_key(block.name) for block in level.blocks}
    return [*level.blocks, *(block for block in STANDARD_BLOCKS if block.name not in own)]


def blocks_left(state: State, attempt: Attempt) -> list[Block]:
    level = state[LEVELS][attempt.level]
    if attempt.fewest_blocks:
        return any_block(level)
    return [block for block in level.blocks if block.name not in attempt.used]


class Referee:
    """Follows one attempt through one entry."""

    def __init__(self, draft: Draft, attempt: Id) -> None:
        self._draft = draft
        self._id = attempt
        self._board, self._runner = position_of(draft.state, self.attempt)
        self.breach: Breach | None = None

    @property
    def attempt(self) -> Attempt:
        return self._draft.state[ATTEMPTS][self._id]

    def play(self, moves: Sequence[Move]) -> None:
        for number, move in enumerate(moves, 1):
            if self.attempt.status != PLAYING:
                breach: Breach | None = self._one_too_many(number)
            else:
                breach = self._step(move) if isinstance(move, str) else self._place(move)
            if breach and not self.breach:
                lead = f"Move {number} ({move}) is illegal. " if len(moves) > 1 else ""
                self.breach = breach._replace(cause=lead + breach.cause)

    def follow(self, journey: Journey) -> None:
        """Go where a journey led, which may end the attempt."""
        self._runner = journey.runner
        if journey.ending:
            status = SOLVED if journey.ending == REACHED_END else FAILED
            self._draft.add(AttemptEnded(self._id, status, journey.ending, self.attempt.blocks))

    def decision(
        self, summary: str, warnings: Sequence[str] = (), breaches: Iterable[Breach] = ()
    ) -> Decision:
        return Decision(
            summary,
            self._draft.events,
            [*breaches, *([self.breach] if self.breach else [])],
            warnings,
            details=lambda after: show_attempt(after, after[ATTEMPTS][self._id]),
        )

    def _step(self, direction: str) -> Breach | None:
        before = self._runner
        outcome = self._board.step(before, direction)
        # An illegal step that is let stand moves nobody: there is nowhere for it to lead.
        journey = Journey((), before) if isinstance(outcome, Fault) else outcome
        path = tuple(map(address, (before.cell, *journey.path)))
        self._draft.add(StepTaken(self._id, direction, path, journey.runner.gravity))
        self.follow(journey)
        if isinstance(outcome, Fault):
            return self._drawn(
                illegal_step(self._board, before, direction, outcome), [outcome.cell]
            )
        return None

    def _place(self, placement: Placement) -> Breach | None:
        board, runner, cells = self._board, self._runner, placement.cells
        name = self._twin_in_hand(placement.block)
        breach = self._must_have(name)
        if not breach and (fault := board.fault_in_placing(cells, runner)):
            breach = illegal_placement(board, runner, name, cells, fault)
        breach = breach and self._drawn(breach, cells)
        filled = [cell for cell in cells if not board.fault_in_filling(cell, runner)]
        self._board = board.adding(filled)
        corner = address(placement.corner)
        self._draft.add(
            BlockPlaced(self._id, name, corner, placement.turn, tuple(map(address, filled)))
        )
        return breach

    def _twin_in_hand(self, block: Block) -> str:
        """Let `dot` mean `dot 2` once the first has been placed."""
        left = blocks_left(self._draft.state, self.attempt)
        twins = (it.name for it in left if is_twin(it, block))
        return block.name if block in left else next(twins, block.name)

    def _drawn(self, breach: Breach, cells: Sequence[Cell]) -> Breach:
        attempt = self.attempt
        refused = [
            address(it) for it in cells if it in self._board.symbols and it != self._runner.cell
        ]
        grid = self._draft.state[LEVELS][attempt.level].grid
        key = f", and {REFUSED} marks the refused move" if refused else ""
        lines = draw_board(grid, attempt.placed, attempt.cell, refused).lines
        return breach._replace(drawing=(*lines, f"    {CHARACTER} is the character{key}."))

    def _must_have(self, block: str) -> Breach | None:
        attempt, state = self.attempt, self._draft.state
        left = [it.name for it in blocks_left(state, attempt)]
        if attempt.fewest_blocks or block in left:
            return None
        remedy = f"Use the {listed(left, 'or')}" if left else "Go on without it"
        rule = "Block Runners, a level has its own set of blocks, and each is placed once."
        if any(it.name == block for it in state[LEVELS][attempt.level].blocks):
            return Breach("block-used", f"The {block} has been placed already.", rule, remedy)
        cause = f"{name_of(state, attempt.level)} has no {block} in its set."
        return Breach("block-not-in-set", cause, rule, remedy)

    def _one_too_many(self, number: int) -> Breach:
        return Breach(
            "no-attempt",
            f"The attempt is over by then. {standing(self._draft.state, self.attempt)}",
            "Block Runners, an attempt is over when the character reaches the end or is lost.",
            f"Stop after move {number - 1}" if number > 1 else "Choose another level",
        )


def standing(state: State, attempt: Attempt) -> str:
    """Say how an attempt stands."""
    player, level = name_of(state, attempt.player), name_of(state, attempt.level)
    if attempt.status == PLAYING:
        turned = "" if attempt.gravity == "down" else f", and gravity pulls {attempt.gravity}"
        return f"The character is at {attempt.cell}{turned}."
    if attempt.status == SOLVED:
        return f"{player} solved {level} with {counted(attempt.blocks, 'block')}."
    if attempt.ending == FELL_OUT:
        return f"The character fell out of the grid from {attempt.cell}, so the attempt failed."
    if attempt.ending == ENDLESS_FALL:
        return f"The character falls for ever through {attempt.cell}, so the attempt failed."
    if attempt.ending == CONTEST_ENDED:
        return f"The contest ended before {player} had finished {level}."
    return f"{player} did not solve {level} ({attempt.ending})."


def show_attempt(state: State, attempt: Attempt) -> Iterator[Section]:
    character = None if attempt.ending == FELL_OUT else attempt.cell
    yield draw_board(state[LEVELS][attempt.level].grid, attempt.placed, character)
    if attempt.status != PLAYING:
        return
    key = f"{CHARACTER} is the character, {PLACED} a placed block. Gravity pulls {attempt.gravity}."
    left = blocks_left(state, attempt)
    if attempt.fewest_blocks:
        yield f"{key} {counted(attempt.blocks, 'block')} placed."
        yield f"Any of these, any number of times: {listed(block.name for block in left)}."
    elif left:
        yield f"{key} Blocks left:"
        yield draw_blocks(left)
    else:
        yield f"{key} No blocks are left."
