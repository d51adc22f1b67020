"""Answer a report: from the state if it needs the rules, and otherwise from the views."""

from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from cli.app.jobs.job import Progress
from cli.app.people import ROLES, THE_GAMEMASTER, User
from commands.clerk import Clerk
from commands.command import StateReport
from commands.consent import must_leave_gamemasters_fields
from commands.dice import Dice
from ledger.answers import Answer
from ledger.entries import Seal
from ledger.errors import ForbiddenError
from ledger.forms import Access, Form
from ledger.moments import NOW, Moment, states_at
from ledger.replay import Replay
from ledger.store.snapshots import Snapshots
from ledger.store.store import Store

if TYPE_CHECKING:
    from projections.views import ViewReport, Views

T = TypeVar("T")


def ask(
    store: Store,
    report: Form,
    moment: Moment = NOW,
    progress: Progress | None = None,
    *,
    user: User = THE_GAMEMASTER,
) -> tuple[Answer, Seal]:
    """Give a report's answer, and the one seal that all of it stands at."""
    if not user.is_gamemaster:
        _must_be_open_to(user, report)
    if isinstance(report, StateReport):
        return store.read(partial(_from_the_state, store, report, moment, user))
    from projections.views import ViewReport  # Recording must never load DuckDB.

    if not isinstance(report, ViewReport):
        raise TypeError(f"{report!r} is not a report")
    return read_views(store, user, partial(_from_the_views, report), moment, progress)


def is_open_to(user: User, kind: type[Form]) -> bool:
    readers = {Access.SCREENS: ROLES, Access.PLAYERS: ("player", "gamemaster")}
    return user.role in readers.get(kind.access, ("gamemaster",))


def read_views(
    store: Store,
    user: User,
    work: Callable[["Views"], T],
    moment: Moment = NOW,
    progress: Progress | None = None,
) -> T:
    """Read the views, with whatever someone may not see taken out of them."""
    from projections.database import with_views  # Recording must never load DuckDB.
    from projections.runners.secrets import keep_secrets_from

    def limited(views: "Views") -> T:
        if not user.is_gamemaster:
            keep_secrets_from(views, user.players)
        return work(views)

    return with_views(store, limited, moment, progress=progress)


def _must_be_open_to(user: User, report: Form) -> None:
    if not is_open_to(user, type(report)):
        raise ForbiddenError(f"A {user.role} cannot see `{report.words}`.", "Ask the gamemaster.")
    must_leave_gamemasters_fields(report)


def _from_the_state(
    store: Store, report: StateReport, moment: Moment, user: User, snapshots: Snapshots, head: Seal
) -> tuple[Answer, Seal]:
    state, named = states_at(snapshots, store.log, head, moment)
    clerk = Clerk(state, head.entry + 1, Dice(), present=named)
    if not user.is_gamemaster and (
        secret := report.secret_from(user.players, clerk, Replay(snapshots).state)
    ):
        raise ForbiddenError(secret, "Ask the gamemaster.")
    answer = report.answer(state, clerk)
    return answer, store.log.seal_of(moment.known_at) if moment.known_at else head


def _from_the_views(report: "ViewReport", views: "Views") -> tuple[Answer, Seal]:
    """Answer on another thread, since DuckDB does not heed Ctrl-C in the middle of a query."""
    from concurrent.futures import ThreadPoolExecutor

    from ledger.workers import WORKERS

    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(copy_context().run, report.answer, views).result(), views.seal()
        except (KeyboardInterrupt, SystemExit):
            views.db.interrupt()
            WORKERS.close()
            raise
