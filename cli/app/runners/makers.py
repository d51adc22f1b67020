"""A maker hears when someone solves her level, though not how."""

from ledger.base.wording import counted
from ledger.log.entries import EntryStatement
from ledger.log.history import entry_at
from ledger.log.postings import Id, entry_of
from ledger.runners.attempts import SOLVED, AttemptEnded, AttemptStarted
from ledger.runners.levels import LEVELS
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.store.log import EntryLog


def tidings(state: State, log: EntryLog, statement: EntryStatement) -> dict[Id, str]:
    told = {}
    for end in statement.events:
        if not (isinstance(end, AttemptEnded) and end.status == SOLVED):
            continue
        start = _start_of(log, end.attempt)
        maker = start and start.level in state[LEVELS] and state[LEVELS][start.level].made_by
        if start and maker and maker != start.player:
            solver, level = name_of(state, start.player), name_of(state, start.level)
            told[maker] = (
                f"{solver} solved your level {level}, with {counted(end.blocks, 'block')}!"
            )
    return told


def _start_of(log: EntryLog, attempt: Id) -> AttemptStarted | None:
    """The state keeps only a player's latest attempt, so this asks the log."""
    entry = entry_at(log, entry_of(attempt))
    events = entry.statements[0].events if entry else ()
    starts = (it for it in events if isinstance(it, AttemptStarted))
    return next((it for it in starts if it.attempt == attempt), None)
