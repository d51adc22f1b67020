"""Past attempts, the replay of one, and the moves that are secret while a contest lasts."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.base.answers import Answer, Section, Table
from ledger.base.errors import ForbiddenError, NotUnderstoodError
from ledger.base.forms import Access, argument, form, option
from ledger.base.wording import counted
from ledger.runners.attempts import CONTESTS, ENDLESS_FALL, FELL_OUT, REACHED_END, VERDICT
from ledger.runners.boards import draw_board
from ledger.runners.levels import starter_names
from ledger.state.lookup import Lookup
from ledger.state.names import name_key, name_of, split_prefix
from ledger.state.records import State
from projections.database.views import ViewReport, Views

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
# This reads all that was ever stored, so neither a void nor an earlier moment gives a move away.
_MOVES = """
    WITH rivals AS (
        SELECT data ->> 'attempt' AS attempt FROM raw.events WHERE type = 'attempt_started'
        AND (data ->> 'contest') IN (SELECT unnest($contests::VARCHAR[]))
        AND (data ->> 'player') NOT IN (SELECT unnest($players::VARCHAR[]))
    ), moves AS (
        SELECT entry FROM raw.events WHERE type IN ('step_taken', 'block_placed', 'hint_given')
        AND (data ->> 'attempt') IN (FROM rivals)
    )
    FROM moves UNION SELECT entry FROM raw.events
    WHERE type IN ('entry_voided', 'entry_fixed') AND (data ->> 'entry')::INTEGER IN (FROM moves)
"""


def level_name(views: Views, text: str | None) -> str | None:
    """Give a level's present name, or None if none was asked for."""
    if text is None:
        return None

    def find(then: State, now: State) -> str:
        lookup, name = Lookup(then, now), split_prefix(text)[1]
        starter = next((it for it in starter_names() if name_key(it) == name_key(name)), None)
        if starter and not lookup.exact(name, "level"):
            return starter
        return name_of(now, lookup.find(text, ["level"], also=starter_names()).id)

    return views.consult(find)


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


def secret_moves(views: Views, players: Sequence[str]) -> list[int]:
    """Rivals who share a device may see neither's moves."""
    secrets: list[int] = []
    for contest in views.store.look(lambda state: state[CONTESTS].values()):
        own = [it for it in players if it in contest.players]
        moves = views.rows(_MOVES, contests=[contest.id], players=[] if own[1:] else list(players))
        secrets += (int(it.entry) for it in moves)
    return secrets
