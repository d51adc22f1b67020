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
        # The state keeps only a player's latest attempt.
        first = entry_at(log, entry_of(end.attempt))
        events = first.statements[0].events if first else ()
        for it in (
            it for it in events if isinstance(it, AttemptStarted) and it.attempt == end.attempt
        ):
            if (
                (level := state[LEVELS].get(it.level))
                and level.made_by
                and level.made_by != it.player
            ):
                solver, name = name_of(state, it.player), name_of(state, it.level)
                told[level.made_by] = (
                    f"{solver} solved your level {name}, with {counted(end.blocks, 'block')}!"
                )
    return told
