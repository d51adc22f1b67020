"""Play a level: how an attempt begins, its moves, and how one gives way to the next."""

import re
from collections.abc import Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, Roles, StateReport
from commands.runners.levels.shelf import LEVEL, NamedLevel, must_be_on_offer, take_level
from commands.runners.rules.board import Placement
from commands.runners.rules.notation import (
    read_block,
    read_cell,
    read_moves,
    read_steps,
    read_turn,
    written,
)
from commands.runners.rules.referee import Referee, empty_board, show_attempt, standing
from ledger.base.answers import Answer
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option, quoted
from ledger.base.wording import counted
from ledger.log.postings import Id
from ledger.runners.attempts import (
    ATTEMPTS,
    CONTESTS,
    FAILED,
    GAVE_UP,
    PLAYING,
    Attempt,
    AttemptEnded,
    AttemptStarted,
    Contest,
    current_attempt,
    rivals_among,
)
from ledger.runners.boards import address
from ledger.runners.levels import LEVELS
from ledger.state.names import Subject, name_of
from ledger.state.records import State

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


@form("puzzle start", example='puzzle start Mia "First Steps"', access=Access.AGREED)
class StartPuzzle(Command):
    """Start a player's attempt at a level. It gives up their last."""

    is_private = True

    says = ("<player> (START | BEGIN) [the] [level | puzzle] <level:level>",)

    player: str = argument("Who is playing.", suggests=PLAYER, role=Role.ACTOR)
    level: str = argument("Which level. `level list` shows them.", suggests=LEVEL, rest=True)
    fewest_blocks: bool = option(FEWEST_BLOCKS, default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, draft = clerk.find(self.player, "player"), Draft(state)
        level = take_level(draft, clerk, self.level)
        referee = begin(draft, clerk, player.id, level, fewest_blocks=self.fewest_blocks)
        return referee.decision(
            f"{player.name} started {level.name}{terms_of(state, referee.attempt)}. "
            f"{standing(draft.state, referee.attempt)}",
            [*giving_up(draft), *outside_contest(state, referee.attempt)],
            () if referee.attempt.contest else must_be_on_offer(state, level),
        )


@form("puzzle step", example="puzzle step Mia right right", access=Access.AGREED)
class Step(Command):
    """Move a player's character sideways. It climbs and falls by itself."""

    is_private = True

    says = (
        "<player> (STEP | WALK) (left <_way=left> | right <_way=right> | up <_way=up> | down <_way=down>) "
        "[<_steps:die> [times | steps] | twice <_steps=2>]",
    )

    player: str = argument("Who is playing.", suggests=PLAYER, role=Role.ACTOR)
    directions: Sequence[str] = argument(
        "One or more steps, as seen on the page: left, right, up or down. r and right x2 will do too.",
        metavar="DIRECTION",
        suggests=("direction",),
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return roles | {"directions": (roles["_way"],) * int(roles.get("_steps", 1)) or None}

    def decide(self, state: State, clerk: Clerk) -> Decision:
        steps = read_steps(" ".join(self.directions))
        player, draft = clerk.find(self.player, "player"), Draft(state)
        summary = f"{player.name} stepped {written(steps)}."
        if not (attempt := under_way(state, player)):
            return no_attempt(state, player, summary)
        referee = Referee(draft, attempt.id)
        referee.play(steps)
        return referee.decision(f"{summary} {standing(draft.state, referee.attempt)}")


@form("puzzle place", example="puzzle place Mia hook C3 --turn 90", access=Access.AGREED)
class PlaceBlock(Command):
    """Place a puzzle block. It stays for the rest of the attempt."""

    is_private = True

    says = (
        "<player> (PLACE | PUT) [the | a] <block:word> [block] (at | on) "
        "<cell:word> [turned <turn> [degrees]]",
    )

    player: str = argument("Who is playing.", suggests=PLAYER, role=Role.ACTOR)
    block: str = argument("Which block.", offers=("block",))
    cell: str = argument("Where the top left of the turned block's bounding box goes, such as C3.")
    turn: int = option("Turn it clockwise by this much first.", default=0, metavar="90|180|270")

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return roles if re.fullmatch(r"[A-Za-z]{1,2}\d+", roles["cell"]) else None

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.find(self.player, "player")
        corner, turn = read_cell(self.cell), read_turn(self.turn)
        where = f"at {address(corner)}" + (f", turned {turn}" if turn else "")
        if not (attempt := under_way(state, player)):
            return no_attempt(state, player, f"{player.name} placed the {self.block} {where}.")
        block = read_block(clerk, state[LEVELS][attempt.level], self.block)
        referee = Referee(Draft(state), attempt.id)
        referee.play([Placement(block, corner, turn)])
        return referee.decision(f"{player.name} placed the {block.name} {where}.")


@form(
    "puzzle check",
    example='puzzle check Mia "First Steps" right, dot C3, right x4',
    access=Access.AGREED,
)
class CheckSolution(Command):
    """Referee a whole solution from paper, and record it as an attempt.

    A move is a step (right, or right x3) or a placement (dot C3, or hook C3 turn 90).
    If one is illegal, the reply shows the first and nothing is recorded.
    """

    is_private = True

    player: str = argument("Whose solution.", suggests=PLAYER, role=Role.ACTOR)
    level: str = argument("Which level.", suggests=LEVEL)
    moves: str = argument("Every move, in order.", rest=True)
    fewest_blocks: bool = option(FEWEST_BLOCKS, default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, draft = clerk.find(self.player, "player"), Draft(state)
        level = take_level(draft, clerk, self.level)
        moves = read_moves(clerk, level.design, self.moves)
        if not moves:
            raise NotUnderstoodError("No move was given.", "Write them like this: right x2, dot C3")
        referee = begin(
            draft, clerk, player.id, level, fewest_blocks=self.fewest_blocks, from_paper=True
        )
        referee.play(moves)
        attempt = referee.attempt
        short = ["That does not reach the end. The attempt goes on from there."]
        return referee.decision(
            f"{player.name} played {counted(len(moves), 'move')} of {level.name}"
            f"{terms_of(state, attempt)}. {standing(draft.state, attempt)}",
            [
                *giving_up(draft),
                *outside_contest(state, attempt),
                *(short if attempt.status == PLAYING else []),
            ],
            () if attempt.contest else must_be_on_offer(state, level),
        )


@form("puzzle quit", example="puzzle quit Mia", access=Access.AGREED)
class QuitPuzzle(Command):
    """Give up a player's attempt, which counts as failed."""

    is_private = True

    says = ("<player> (QUIT | GIVE up [on]) (the | $HIS) (puzzle | level)",)

    player: str = argument("Who gives up.", suggests=PLAYER, role=Role.ACTOR)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, draft = clerk.find(self.player, "player"), Draft(state)
        if not (attempt := under_way(state, player)):
            return no_attempt(state, player, f"{player.name} gave up.")
        give_up(draft, attempt)
        return Decision(f"{player.name} gave up {name_of(state, attempt.level)}.", draft.events)


@form("puzzle show", example="puzzle show Mia", access=Access.PLAYERS)
class ShowPuzzle(StateReport):
    """Draw a player's board as it stands."""

    player: str = argument("Whose board.", suggests=PLAYER)

    def secret_from(self, players: Sequence[Id], clerk: Clerk, present: State) -> str | None:
        player = clerk.find(self.player, "player")
        attempt = current_attempt(clerk.state, player.id)
        is_theirs = player.id in players and not rivals_among(present, attempt, players)
        is_secret = attempt and not is_theirs and (attempt.contest or "") in present[CONTESTS]
        return f"{player.name}'s moves are secret until the contest ends." if is_secret else None

    def answer(self, state: State, clerk: Clerk) -> Answer:
        player = clerk.find(self.player, "player")
        if not (attempt := current_attempt(state, player.id)):
            return Answer([f"{player.name} has not started a level."])
        title = f"{player.name} at {name_of(state, attempt.level)}{terms_of(state, attempt)}."
        return Answer([f"{title} {standing(state, attempt)}", *show_attempt(state, attempt)])


def under_way(state: State, player: Subject) -> Attempt | None:
    attempt = current_attempt(state, player.id)
    return attempt if attempt and attempt.status == PLAYING else None


def no_attempt(state: State, player: Subject, summary: str) -> Decision:
    """Decide a move that has no board to be made on. If it is let stand, it changes nothing."""
    last = current_attempt(state, player.id)
    breach = Breach(
        "no-attempt",
        f"{player.name} has no attempt under way." + (f" {standing(state, last)}" if last else ""),
        "Block Runners, moves are made between the start of an attempt and its end.",
        "Start a puzzle first",
        how=f"Use `puzzle start {quoted(player.name)} LEVEL` first",
    )
    return Decision(summary, [], [breach])
