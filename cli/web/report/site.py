"""The report as a whole: which files it has, and how each is made."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from cli.web.renderer import asset, marked, marked_command, marked_remarks, plain, render, script
from cli.web.report.facts import SharedFacts
from cli.web.report.folder import FRONT_PAGE, publish
from ledger.errors import NotUnderstoodError
from ledger.moments import NOW, Moment
from ledger.store.store import Store
from projections.database import with_views
from projections.loader import Progress
from projections.pages import history, leaderboard, league, people, puzzles, subjects
from projections.pages.rows import Rows
from projections.views import Views

_PAGES = ("characters", "debts", "search", "print")
_PRINTABLES = ("characters", "slip", "contracts", "rules", "rosters", "log")
_SCRIPTS = ("matching.js", "search.js", "buttons.js", "replay.js")

# How to make each file, by its name.
Files = dict[str, Callable[[], str]]


def write_report(
    store: Store, folder: str | Path, moment: Moment = NOW, progress: Progress | None = None
) -> Path:
    """Write the report as at a moment, and give the path of its front page."""
    if not str(folder).strip():
        raise NotUnderstoodError("FOLDER cannot be empty.", "Name one, as in `report site`.")

    def make_all(views: Views) -> dict[str, str]:
        files, made = _Site(views, whole=True).files(), {}
        for name, make in files.items():
            made[name] = make()
            if progress:
                progress(len(made), len(files))
        return made

    files = with_views(store, make_all, moment, progress=progress)
    return publish(Path(folder).expanduser().absolute(), files)


def render_file(views: Views, name: str, *, live: Mapping[str, object] | None = None) -> str | None:
    """Make one file of the report, or give None if it has none of that name."""
    make = _Site(views, live=live).file(name)
    return make() if make else None


class _Site:
    """The report at one seal. For the `whole` of it, one query serves all pages of a kind."""

    def __init__(
        self, views: Views, *, live: Mapping[str, object] | None = None, whole: bool = False
    ) -> None:
        self._views, self._live, self._whole = views, live, whole
        self._facts = SharedFacts(views)
        # The files that depend on what has been played, by the first word of their names.
        self._kinds: dict[str, Callable[[], Files]] = {
            "battles": self._battles_page,
            "fight": self._fights,
            "battle": self._battles,
            "puzzles": self._puzzles_page,
            "league": self._league_page,
            "replay": self._replays,
            "history": self._history_pages,
        }

    def files(self) -> Files:
        return self._always() | {
            name: make for kind in self._kinds.values() for name, make in kind().items()
        }

    def file(self, name: str) -> Callable[[], str] | None:
        kind = self._kinds.get(name.removesuffix(".html").partition("-")[0])
        return (kind() if kind else self._always()).get(name)

    def _page(self, template: str, /, **facts: object) -> str:
        return render(template, **{**self._facts.lazy, "live": self._live, **facts})

    def _always(self) -> Files:
        return {
            FRONT_PAGE: self._leaderboard,
            "owners.html": lambda: self._page("owners.html", **people.holdings(self._views)),
            **{f"{it}.html": partial(self._page, f"{it}.html") for it in _PAGES},
            **{f"print-{it}.html": partial(self._page, f"paper/{it}.html") for it in _PRINTABLES},
            "entries.js": self._entries_script,
            "figures.js": lambda: script("FIGURES", history.figures(self._views)),
            **{it: partial(asset, it) for it in _SCRIPTS},
        }

    def _leaderboard(self) -> str:
        day = self._facts["stamp"].day
        return self._page("leaderboard.html", **leaderboard.leaderboard(self._views, day))

    def _battles_page(self) -> Files:
        if not self._facts["played"].battles:
            return {}
        return {"battles.html": partial(self._page, "battles.html")}

    def _fights(self) -> Files:
        def page(it: Any) -> str:
            return self._page("fight.html", it=it, steps=self._steps("fight", it.fight))

        return {f"fight-{it.fight}.html": partial(page, it) for it in self._facts["fights"]}

    def _battles(self) -> Files:
        def page(it: Any) -> str:
            steps = self._steps("battle", it.started_in)
            return self._page("battle.html", it=it, steps=steps, **self._facts["battlefields"])

        return {f"battle-{it.started_in}.html": partial(page, it) for it in self._facts["battles"]}

    def _puzzles_page(self) -> Files:
        if not self._facts["played"].puzzles:
            return {}
        return {"puzzles.html": lambda: self._page("puzzles.html", **puzzles.levels(self._views))}

    def _league_page(self) -> Files:
        if not self._facts["played"].league:
            return {}
        return {"league.html": lambda: self._page("league.html", **league.league(self._views))}

    def _replays(self) -> Files:
        def page(it: Any) -> str:
            moves = self._all_moves if self._whole else puzzles.moves(self._views, [it])
            steps = self._steps("attempt", it.id)
            return self._page("replay.html", it=it, frames=moves[it.n], steps=steps)

        return {f"replay-{it.n}.html": partial(page, it) for it in self._facts["replayed"]}

    def _steps(self, kind: str, which: object) -> list[history.Line]:
        entries = self._facts[f"{kind}_entries"][which]
        if self._whole:
            return [self._line_of[it] for it in entries]
        return history.lines(self._views, entries)

    def _history_pages(self) -> Files:
        numbers = range(1, self._facts["history_pages"] + 1)
        return {f"history-{n}.html": partial(self._history_page, n) for n in numbers}

    def _history_page(self, n: int) -> str:
        size = self._facts["entries_a_page"]
        part = slice((n - 1) * size, n * size)
        if self._whole:
            shown = self._all_lines[part]
        else:
            shown = history.lines(self._views, [entry for entry, _ in self._facts["order"][part]])
        return self._page("history.html", shown=shown, n=n)

    def _entries_script(self) -> str:
        shown = [
            it._replace(
                what=marked(plain(it.what)),
                remarks=marked_remarks(it.remarks),
                command=marked_command(it.command),
                by=marked(plain(it.by)),
            )
            for it in self._all_lines
        ]
        data = {
            "entries": shown,
            "subjects": subjects.subjects(self._views),
            "perPage": self._facts["entries_a_page"],
            "newest": self._views.seal().entry,
            "isLive": self._live is not None,
        }
        return script("HISTORY", data)

    @cached_property
    def _line_of(self) -> dict[int, history.Line]:
        return {it.entry: it for it in self._all_lines}

    @cached_property
    def _all_lines(self) -> list[history.Line]:
        return history.lines(self._views)

    @cached_property
    def _all_moves(self) -> dict[int, Rows]:
        return puzzles.moves(self._views, self._facts["replayed"])
