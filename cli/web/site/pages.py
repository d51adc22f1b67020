"""The report's pages that are no one game's: the history, the search, the league and things to print."""

import math
from collections.abc import Callable
from functools import partial

from cli.web.html.renderer import marked, marked_command, marked_remarks, plain, script
from cli.web.site.site import Files, Site, plain_page, queried
from commands.engine.chapters import shown_chapters
from ledger.base.manifests import HookTable
from projections.general import history, league, subjects

ENTRIES_A_PAGE = 500
# For each template in `paper/`, its picture, title and a few words, and any chapters that show it.
PRINTABLES = HookTable[tuple[str, ...]]("cli.web", "PRINTABLES")
# Each gives a tab's name and file, if there is anything behind it. They go in the order of their keys.
SITE_TABS = HookTable[Callable[[Site], tuple[str, str] | None]]("cli.web", "SITE_TABS")


def _printables(site: Site) -> Files:
    return {
        "print.html": partial(site.page, "print.html", printables=PRINTABLES),
        **{f"print-{it}.html": partial(site.page, f"paper/{it}.html") for it in PRINTABLES},
    }


def _league(site: Site) -> Files:
    if "league" not in site["played"]:
        return {}
    return {"league.html": lambda: site.page("league.html", **league.league(site.views))}


def _history(site: Site) -> Files:
    def page(n: int) -> str:
        part = site["order"][(n - 1) * ENTRIES_A_PAGE : n * ENTRIES_A_PAGE]
        return site.page("history.html", shown=site.lines([entry for entry, _ in part]), n=n)

    return {f"history-{n}.html": partial(page, n) for n in range(1, site["history_pages"] + 1)}


def _entries_script(site: Site) -> str:
    shown = [
        it._replace(
            what=marked(plain(it.what)),
            remarks=marked_remarks(it.remarks),
            command=marked_command(it.command),
            by=marked(plain(it.by)),
        )
        for it in site.every_line.values()
    ]
    data = {
        "entries": shown,
        "subjects": subjects.subjects(site.views),
        "perPage": ENTRIES_A_PAGE,
        "newest": site.views.seal().entry,
        "isLive": site.live is not None,
    }
    return script("HISTORY", data)


FACTS = {
    **queried(
        stamp=history.stamp,
        played=history.played,
        order=history.order,
        disputes=history.disputes,
        breaches=history.breaches,
    ),
    "history_pages": lambda site: math.ceil(history.count(site.views) / ENTRIES_A_PAGE),
    "page_of": lambda site: {
        entry: n // ENTRIES_A_PAGE + 1 for n, (entry, _) in enumerate(site["order"])
    },
    "first_days": lambda site: [day for _, day in site["order"][::ENTRIES_A_PAGE]],
    "chapters": lambda site: site.views.consult(lambda _, now: shown_chapters(now)),
    "entries_a_page": lambda site: ENTRIES_A_PAGE,
    "tabs": lambda site: [tab for key in sorted(SITE_TABS) if (tab := SITE_TABS[key](site))],
}
PAGES = {
    "search": plain_page("search"),
    "print": _printables,
    "league": _league,
    "history": _history,
    "entries": lambda site: {"entries.js": partial(_entries_script, site)},
    "figures": lambda site: {"figures.js": lambda: script("FIGURES", history.figures(site.views))},
}
TABS = {
    "70": lambda site: ("League", "league.html") if "league" in site["played"] else None,
    "80": lambda site: ("History", f"history-{site['history_pages']}.html"),
    "90": lambda site: ("Print", "print.html"),
}
