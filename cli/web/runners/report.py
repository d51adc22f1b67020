"""Block Runners' pages in the report, and the facts behind them."""

from functools import cache, partial
from typing import Any

from markupsafe import Markup

from cli.web.runners.paper.svg import board_svg
from cli.web.site.site import Files, Site, queried
from projections.database.views import Rows
from projections.general import history
from projections.runners import rankings

REPLAYS = 300  # Of the newest attempts. Each draws a whole board for every move.


def board(*position: Any) -> Markup:
    return Markup(board_svg(*position))  # It holds none of a user's words.


def tab(site: Site) -> tuple[str, str] | None:
    return ("Puzzles", "puzzles.html") if "puzzles" in site["played"] else None


def levels(site: Site) -> Files:
    if "puzzles" not in site["played"]:
        return {}
    return {"puzzles.html": lambda: site.page("puzzles.html", **rankings.levels(site.views))}


def replays(site: Site) -> Files:
    all_moves = cache(lambda: rankings.moves(site.views, site["replayed"]))

    def page(it: Any) -> str:
        moves = all_moves() if site.whole else rankings.moves(site.views, [it])
        steps = site.lines(site["attempt_entries"][it.id])
        return site.page("replay.html", it=it, frames=moves[it.n], steps=steps)

    return {f"replay-{it.n}.html": partial(page, it) for it in site["replayed"]}


def _replayed(site: Site) -> Rows:
    return [it for it in site["attempts"] if it.steps or (it.cell and it.blocks_placed)][-REPLAYS:]


FACTS = {
    **queried(
        "puzzles",
        attempts=rankings.attempts,
        attempt_entries=partial(history.entries_of, kind="attempt", by_id=True),
        solvers=rankings.fewest_blocks,
    ),
    "replayed": _replayed,
}
