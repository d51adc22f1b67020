"""Keep a rival's moves from a player for as long as their contest lasts."""

from collections.abc import Sequence

from ledger.runners.contests import CONTESTS
from projections.views import Views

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


def keep_secrets_from(views: Views, players: Sequence[str]) -> None:
    if contests := views.store.look(lambda state: list(state[CONTESTS])):
        moves = views.rows(_MOVES, contests=contests, players=list(players))
        views.db.execute(f"SET VARIABLE secrets = {[int(it.entry) for it in moves]}::INTEGER[]")
