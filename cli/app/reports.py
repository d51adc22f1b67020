"""Answer a report: from the state if it needs the rules, and otherwise from the views."""

from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING

from cli.app.jobs.job import Progress
from commands.clerk import Clerk
from commands.command import StateReport
from commands.dice import Dice
from ledger.answers import Answer
from ledger.entries import Seal
from ledger.forms import Form
from ledger.moments import NOW, Moment, states_at
from ledger.store.snapshots import Snapshots
from ledger.store.store import Store

if TYPE_CHECKING:
    from projections.views import ViewReport, Views


def ask(
    store: Store, report: Form, moment: Moment = NOW, progress: Progress | None = None
) -> tuple[Answer, Seal]:
    """Give a report's answer, and the one seal that all of it stands at."""
    if isinstance(report, StateReport):
        return store.read(partial(_from_the_state, store, report, moment))
    from projections.database import with_views  # Recording must never load DuckDB.
    from projections.views import ViewReport

    if not isinstance(report, ViewReport):
        raise TypeError(f"{report!r} is not a report")
    return with_views(store, partial(_from_the_views, report), moment, progress=progress)


def _from_the_state(
    store: Store, report: StateReport, moment: Moment, snapshots: Snapshots, head: Seal
) -> tuple[Answer, Seal]:
    state, named = states_at(snapshots, store.log, head, moment)
    answer = report.answer(state, Clerk(state, head.entry + 1, Dice(), present=named))
    return answer, store.log.seal_of(moment.known_at) if moment.known_at else head


def _from_the_views(report: "ViewReport", views: "Views") -> tuple[Answer, Seal]:
    """Answer on another thread, since DuckDB does not heed Ctrl-C in the middle of a query."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(copy_context().run, report.answer, views).result(), views.seal()
        except KeyboardInterrupt:
            views.db.interrupt()
            raise
