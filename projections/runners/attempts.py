"""Past attempts, and the replay of one, move by move."""

from collections.abc import Iterator
from typing import Any

from ledger.answers import Answer, Section, Table
from ledger.errors import ForbiddenError, NotUnderstoodError
from ledger.forms import Access, argument, form, option
from ledger.runners.attempts import ENDLESS_FALL, FELL_OUT, REACHED_END, VERDICT
from ledger.runners.drawing import draw_board
from ledger.wording import counted
from projections.runners.levels import level_name
from projections.views import ViewReport, Views

_ENDINGS = {
    REACHED_END: "The character reaches the end.",
    FELL_OUT: "The character falls out of the grid.",
    ENDLESS_FALL: "The character falls for ever.",
}
_MOVE_COLUMNS = (
    "move",
    "action",
    "direction",
    "block",
    "corner",
    "turn",
    "cell",
    "gravity",
    "entry",
)


@form("puzzle attempts", example="puzzle attempts Mia", access=Access.PLAYERS)
class ListAttempts(ViewReport):
    """List attempts in order of play, with the numbers that `puzzle replay` takes."""

    player: str | None = argument("Whose. Default: everyone's.", default=None, suggests=("player",))
    level: str | None = option("Only at this level.", default=None, suggests=("level",))

    def answer(self, views: Views) -> Answer:
        table = views.table(
            """SELECT player, level, attempt, status, ending, blocks, steps, hints FROM base.attempts
               WHERE player = coalesce($player, player) AND level = coalesce($level, level)
               ORDER BY moment""",
            "Attempts",
            "No attempts yet.",
            player=None if self.player is None else views.find(self.player, "player").name,
            level=level_name(views, self.level),
        )
        return Answer([table])


@form(
    "puzzle replay", example='puzzle replay Mia "Two Troubles" --attempt 1', access=Access.PLAYERS
)
class Replay(ViewReport):
    """Draw an attempt again, move by move."""

    player: str = argument("Whose attempt.", suggests=("player",))
    level: str | None = argument(
        "At which level. Default: their latest.", default=None, suggests=("level",), rest=True
    )
    attempt: int | None = option(
        "Which of their attempts at it, from 1. Default: the latest.", default=None, metavar="N"
    )

    def answer(self, views: Views) -> Answer:
        it = self._chosen(views)
        if views.row("FROM base.puzzle_events WHERE id = $id AND base.is_secret(entry)", id=it.id):
            raise ForbiddenError(
                f"{it.player}'s moves are secret until the contest ends.", "Look again then."
            )
        moves = views.rows(
            """FROM puzzle_moves WHERE player = $player AND level = $level AND attempt = $attempt
               ORDER BY move""",
            player=it.player,
            level=it.level,
            attempt=it.attempt,
        )
        return Answer(_replay(it, moves))

    def _chosen(self, views: Views) -> Any:
        player = views.find(self.player, "player").name
        level = level_name(views, self.level)
        attempts = views.rows(
            """FROM base.attempts WHERE player = $player AND level = coalesce($level, level)
               QUALIFY level = arg_max(level, moment) OVER () ORDER BY attempt""",
            player=player,
            level=level,
        )
        if not attempts:
            raise NotUnderstoodError(
                f"{player} has made no attempt{f' at {level}' if level else ''}.",
                "`puzzle attempts` lists them all.",
            )
        number = len(attempts) if self.attempt is None else self.attempt
        if not 1 <= number <= len(attempts):
            raise NotUnderstoodError(
                f"{player} has made {counted(len(attempts), 'attempt')} at {attempts[0].level}.",
                f"Give --attempt 1 to {len(attempts)}.",
            )
        return attempts[number - 1]


def _replay(it: Any, moves: list[Any]) -> Iterator[Section]:
    how = f" ({it.ending})" if it.ending else ""
    yield (
        f"{it.player} at {it.level}, attempt {it.attempt}: {it.status}{how}, "
        f"with {counted(it.blocks, 'block')} and {counted(it.hints, 'hint')}."
    )
    if it.ending == VERDICT and not moves[1:]:
        yield "Only the moderator's verdict was recorded, so there are no moves to show."
        return
    gravity = "down"
    for move in moves:
        turned = f"Gravity now pulls {move.gravity}." if move.gravity != gravity else ""
        yield " ".join(filter(None, (_caption(move), turned, _ENDINGS.get(move.ending))))
        yield draw_board(move.grid, move.placed, move.cell)
        gravity = move.gravity
    rows = ([getattr(move, column) for column in _MOVE_COLUMNS] for move in moves)
    yield Table(_MOVE_COLUMNS, rows, "Moves")


def _caption(move: Any) -> str:
    if move.action == "start":
        return "The start."
    if move.action == "step":
        return f"Move {move.move}: step {move.direction}" + (
            f", to {move.cell}." if move.cell else "."
        )
    turn = f", turned {move.turn}" if move.turn else ""
    return f"Move {move.move}: the {move.block} at {move.corner}{turn}."
