"""The report as a whole: which pages it has, and what each is told."""

from collections.abc import Iterator
from pathlib import Path

from cli.layout import harmless
from cli.report import rules
from cli.report.folder import FRONT_PAGE, publish
from cli.report.press import Press, asset, script
from commands.universe.gear import BAGS
from commands.universe.people import FULL
from ledger.entries import Seal
from ledger.errors import NotUnderstoodError
from ledger.moments import NOW, Moment, states_at
from ledger.store.campaign import Store
from ledger.store.snapshots import Snapshots
from projections.database import with_views
from projections.loader import Progress
from projections.pages import debts, history, leaderboard, people
from projections.pages.rows import Facts
from projections.views import Views

ENTRIES_A_PAGE = 500
_COLOURS = 8  # As many as screen.css has.

Files = Iterator[tuple[str, str]]


def write_report(
    store: Store, folder: str | Path, moment: Moment = NOW, progress: Progress | None = None
) -> Path:
    """Write the report as at a moment, and give the path of its front page."""
    if not str(folder).strip():
        raise NotUnderstoodError("FOLDER cannot be empty.", "Name one, as in `report pages`.")
    if moment.known_at is None:  # All pages must agree, though someone records meanwhile.
        moment = moment.replace(known_at=store.log.seal().entry)
    ruled = _from_the_rules(store, moment)
    files = with_views(
        store, lambda views: dict(_files(views, ruled, progress)), moment, progress=progress
    )
    return publish(Path(folder).expanduser().absolute(), files)


def _from_the_rules(store: Store, moment: Moment) -> Facts:
    def ask(snapshots: Snapshots, head: Seal) -> Facts:
        state, named = states_at(snapshots, store.log, head, moment)
        return {
            "chases": rules.chases(state, named),
            "contracts": rules.contracts(state),
            "house_rules": list(rules.house_rules(state)),
            "bags": BAGS,
            "full": FULL,
        }

    return store.with_snapshots(ask)


def _files(views: Views, ruled: Facts, progress: Progress | None) -> Files:
    stamp, lines, characters = history.stamp(views), history.lines(views), people.characters(views)
    leaves = [lines[n : n + ENTRIES_A_PAGE] for n in range(0, len(lines), ENTRIES_A_PAGE)]
    colours = {it.name: n % _COLOURS for n, it in enumerate(people.players(views))}
    press = Press(
        {
            **ruled,
            **people.belongings(views),
            **debts.debts(views),
            "stamp": stamp,
            "characters": characters,
            "colours": colours,
            "player_of": {it.name: it.player for it in characters},
            "leaves": leaves,
            "leaf_of": {it.entry: n for n, leaf in enumerate(leaves, 1) for it in leaf},
        }
    )
    front = leaderboard.leaderboard(views, stamp.day)
    yield FRONT_PAGE, press.page("leaderboard.html", **front)
    for name in ("characters.html", "owners.html", "debts.html", "search.html", "print.html"):
        yield name, press.page(name)
    yield "print-slip.html", press.page("paper/slip.html", **debts.settlement(views))
    for name in ("characters.html", "contracts.html", "rules.html", "log.html"):
        yield f"print-{name}", press.page(f"paper/{name}", standings=front["standings"])
    for n, leaf in enumerate(leaves, 1):
        yield f"history-{n}.html", press.page("history.html", leaf=leaf, n=n)
        if progress:
            progress(n, len(leaves))
    yield from _scripts(views, lines)


def _scripts(views: Views, lines: list[history.Line]) -> Files:
    shown = [[harmless(it) if isinstance(it, str) else it for it in line] for line in lines]
    yield "entries.js", script("HISTORY", {"entries": shown, "perPage": ENTRIES_A_PAGE})
    yield "figures.js", script("FIGURES", history.figures(views))
    for name in ("search.js", "buttons.js"):
        yield name, asset(name)
