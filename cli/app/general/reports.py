"""Answer a report: from the state if it needs the rules, and otherwise from the views."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from cli.app.general.job import Progress
from cli.app.general.users import ROLES, THE_GAMEMASTER, User
from cli.app.syntax.grammar import read_words
from commands.engine.clerk import Clerk
from commands.engine.command import StateReport
from commands.engine.consent import must_leave_gamemasters_fields
from commands.engine.dice import Dice
from commands.general.why import Why
from ledger.base.answers import Answer
from ledger.base.errors import ForbiddenError
from ledger.base.forms import Access, Form
from ledger.log.entries import Seal
from ledger.state.fold import Fold
from ledger.state.moments import NOW, Moment, states_at
from ledger.store.snapshots import Snapshots
from ledger.store.store import Store

if TYPE_CHECKING:
    from projections.database.views import ViewReport, Views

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
    if isinstance(report, Why):
        meant = read_words(store.look(report.lines)[0]).form
        answer, seal = ask(store, meant, moment, progress, user=user)
        more, _ = store.read(partial(_from_the_state, store, report, NOW, user))
        return Answer([*answer.sections, *more.sections]), seal
    if isinstance(report, StateReport):
        return store.read(partial(_from_the_state, store, report, moment, user))
    from projections.database.views import ViewReport  # Recording must never load DuckDB.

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
    from projections.database.files import with_views  # Recording must never load DuckDB.

    def limited(views: "Views") -> T:
        if not user.is_gamemaster:
            views.keep_secrets_from(user.players)
        return work(views)

    read: Callable[..., T] = store.services.views or with_views
    return read(store, limited, moment, progress=progress)


def _must_be_open_to(user: User, report: Form) -> None:
    if not is_open_to(user, type(report)):
        raise ForbiddenError(f"A {user.role} cannot see `{report.words}`.", "Ask the gamemaster.")
    must_leave_gamemasters_fields(report)


def _from_the_state(
    store: Store, report: StateReport, moment: Moment, user: User, snapshots: Snapshots, head: Seal
) -> tuple[Answer, Seal]:
    state, named = states_at(snapshots, store.log, head, moment)
    clerk = Clerk(state, head.entry + 1, Dice(), present=named, search=store.services.search)
    clerk.looks_back = moment.day is not None
    if not user.is_gamemaster and (
        secret := report.secret_from(user.players, clerk, Fold(snapshots).state)
    ):
        raise ForbiddenError(secret, "Ask the gamemaster.")
    answer = report.answer(state, clerk)
    return answer, store.log.seal_of(moment.known_at) if moment.known_at else head


def _from_the_views(report: "ViewReport", views: "Views") -> tuple[Answer, Seal]:
    """Answer on another thread, since DuckDB does not heed Ctrl-C in the middle of a query."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(report.answer, views).result(), views.seal()
        except (KeyboardInterrupt, SystemExit):
            views.db.interrupt()
            views.store.services.workers.close()
            raise
