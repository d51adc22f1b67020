"""The report as a whole: which files it has, and what any of them may know."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from cli.web.html.renderer import (
    Lazy,
    asset,
    assets,
    render,
)
from cli.web.site.folder import publish
from ledger.base.errors import NotUnderstoodError
from ledger.base.manifests import HookTable
from ledger.state.moments import NOW, Moment
from ledger.store.store import Store
from projections.database.files import with_views
from projections.database.loader import Progress
from projections.database.views import Views
from projections.general import history

# How to make each file, by its name.
Files = dict[str, Callable[[], str]]
# What any page may know, by its name there. Each is worked out when it is first asked for.
FACTS = HookTable[Callable[["Site"], object]]("cli.web", "FACTS")
# What gives the files whose names start with a word, such as `fight-12.html`.
PAGES = HookTable[Callable[["Site"], Files]]("cli.web", "PAGES")


def queried(
    only_if: str | None = None, **queries: Callable[[Views], object]
) -> dict[str, Callable[["Site"], object]]:
    """Give facts that need only the views. Each is empty, at no cost, unless `only_if` has been played."""

    def fact(query: Callable[[Views], object]) -> Callable[["Site"], object]:
        return lambda site: (
            query(site.views) if only_if is None or only_if in site["played"] else []
        )

    return {name: fact(query) for name, query in queries.items()}


def plain_page(name: str) -> Callable[["Site"], Files]:
    """Give a page that needs only its template, and the facts."""
    return lambda site: {f"{name}.html": partial(site.page, f"{name}.html")}


def write_report(
    store: Store, folder: str | Path, moment: Moment = NOW, progress: Progress | None = None
) -> Path:
    """Write the report as at a moment, and give the path of its front page."""
    if not str(folder).strip():
        raise NotUnderstoodError("FOLDER cannot be empty.", "Name one, as in `report site`.")

    def make_all(views: Views) -> dict[str, str]:
        files, made = Site(views, whole=True).files(), {}
        for name, make in files.items():
            made[name] = make()
            if progress:
                progress(len(made), len(files))
        return made

    files = with_views(store, make_all, moment, progress=progress)
    return publish(Path(folder).expanduser().absolute(), files)


def render_file(views: Views, name: str, *, live: Mapping[str, object] | None = None) -> str | None:
    """Make one file of the report, or give None if it has none of that name."""
    make = Site(views, live=live).file(name)
    return make() if make else None


class Site:
    """The report at one seal. For the `whole` of it, one query serves all pages of a kind."""

    def __init__(
        self, views: Views, *, live: Mapping[str, object] | None = None, whole: bool = False
    ) -> None:
        self.views, self.live, self.whole = views, live, whole
        self._facts = {name: Lazy(partial(fact, self)) for name, fact in FACTS.items()}

    def __getitem__(self, fact: str) -> Any:
        return self._facts[fact].value

    def files(self) -> Files:
        return _scripts() | {name: make for it in PAGES.values() for name, make in it(self).items()}

    def file(self, name: str) -> Callable[[], str] | None:
        pages = PAGES.get(name.partition(".")[0].partition("-")[0])
        return (_scripts() | (pages(self) if pages else {})).get(name)

    def page(self, template: str, /, **facts: object) -> str:
        return render(template, **{**self._facts, "live": self.live, **facts})

    def choice(self, name: str) -> str:
        """Give what the address of a served page narrows it by."""
        choices: Any = (self.live or {}).get("choices", {})
        return str(choices.get(name, ""))

    def lines(self, entries: Sequence[int]) -> list[history.HistoryLine]:
        """Give what the history says of some entries."""
        if self.whole:
            return [self.every_line[it] for it in entries]
        return history.lines(self.views, entries)

    @cached_property
    def every_line(self) -> dict[int, history.HistoryLine]:
        return {it.entry: it for it in history.lines(self.views)}


def _scripts() -> Files:
    return {it.name: partial(asset, it.name) for it in assets("*.js")}
