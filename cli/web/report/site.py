"""The report as a whole: which pages it has, and what each is told."""

from collections.abc import Iterator
from pathlib import Path

from cli.app.text import harmless
from cli.web.renderer import Renderer, asset, script
from cli.web.report import rules
from cli.web.report.folder import FRONT_PAGE, publish
from commands.universe.gear import BAGS
from commands.universe.people import FULL
from ledger.entries import Seal
from ledger.errors import NotUnderstoodError
from ledger.moments import NOW, Moment, states_at
from ledger.store.snapshots import Snapshots
from ledger.store.store import Store
from projections.database import with_views
from projections.loader import Progress
from projections.pages import battles, debts, history, leaderboard, people, puzzles
from projections.pages.rows import Facts, Rows
from projections.views import Views

ENTRIES_A_PAGE = 500
REPLAYS = 300  # Of the newest attempts. Each draws a whole board for every move.
_COLOURS = 8  # As many as screen.css has.
_PAGES = ("characters", "owners", "debts", "search", "print")
_PRINTABLES = ("characters", "slip", "contracts", "rules", "rosters", "log")

Files = Iterator[tuple[str, str]]


def write_report(
    store: Store, folder: str | Path, moment: Moment = NOW, progress: Progress | None = None
) -> Path:
    """Write the report as at a moment, and give the path of its front page."""
    if not str(folder).strip():
        raise NotUnderstoodError("FOLDER cannot be empty.", "Name one, as in `report site`.")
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

    return store.read(ask)


def _files(views: Views, ruled: Facts, progress: Progress | None) -> Files:
    lines = history.lines(views)
    facts = ruled | _from_the_views(views) | _paged(lines)
    renderer = Renderer(facts)
    yield FRONT_PAGE, renderer.page("leaderboard.html")
    for name in _PAGES:
        yield f"{name}.html", renderer.page(f"{name}.html")
    for name in _PRINTABLES:
        yield f"print-{name}.html", renderer.page(f"paper/{name}.html")
    yield from _battles(views, renderer, facts)
    yield from _puzzles(views, renderer, facts["attempts"])
    for n, leaf in enumerate(facts["leaves"], 1):
        yield f"history-{n}.html", renderer.page("history.html", leaf=leaf, n=n)
        if progress:
            progress(n, len(facts["leaves"]))
    yield from _scripts(views, lines)


def _from_the_views(views: Views) -> Facts:
    stamp, characters = history.stamp(views), people.characters(views)
    return {
        "stamp": stamp,
        "characters": characters,
        "player_of": {it.name: it.player for it in characters},
        "colours": {it.name: n % _COLOURS for n, it in enumerate(people.players(views))},
        "attempts": puzzles.attempts(views),
        "disputes": history.disputes(views),
        "slip": debts.settlement(views),
        **leaderboard.leaderboard(views, stamp.day),
        **people.belongings(views),
        **debts.debts(views),
        **battles.fights(views),
        **battles.armies(views),
    }


def _paged(lines: list[history.Line]) -> Facts:
    """Cut the history into leaves, and say which leaf each entry is on."""
    leaves = [lines[n : n + ENTRIES_A_PAGE] for n in range(0, len(lines), ENTRIES_A_PAGE)]
    return {
        "leaves": leaves,
        "leaf_of": {it.entry: n for n, leaf in enumerate(leaves, 1) for it in leaf},
    }


def _battles(views: Views, renderer: Renderer, facts: Facts) -> Files:
    if facts["fights"] or facts["armies"]:
        yield "battles.html", renderer.page("battles.html")
    for it in facts["fights"]:
        blows = facts["attacks"][it.fight]
        yield f"fight-{it.fight}.html", renderer.page("fight.html", it=it, blows=blows)
    fields = battles.battlefields(views) if facts["battles"] else {}
    for it in facts["battles"]:
        yield f"battle-{it.started_in}.html", renderer.page("battle.html", it=it, **fields)


def _puzzles(views: Views, renderer: Renderer, attempts: Rows) -> Files:
    if not attempts:
        return
    replayed = [it for it in attempts if it.steps or (it.cell and it.blocks_placed)][-REPLAYS:]
    yield "puzzles.html", renderer.page("puzzles.html", replayed=replayed, **puzzles.levels(views))
    frames = puzzles.moves(views, replayed)
    for it in replayed:
        yield f"replay-{it.n}.html", renderer.page("replay.html", it=it, frames=frames[it.n])


def _scripts(views: Views, lines: list[history.Line]) -> Files:
    shown = [[harmless(it) if isinstance(it, str) else it for it in line] for line in lines]
    yield "entries.js", script("HISTORY", {"entries": shown, "perPage": ENTRIES_A_PAGE})
    yield "figures.js", script("FIGURES", history.figures(views))
    for name in ("search.js", "buttons.js", "replay.js"):
        yield name, asset(name)
