"""The report's pages for the recap, the economy and each owner's books."""

from functools import partial

from cli.web.site.site import Files, Site, plain_page, queried
from ledger.log.postings import Id
from ledger.state.lookup import HOLDERS
from projections.universe.books.accounts import SHARES_OF_AN_ENTITY, Ledgers
from projections.universe.books.cast import FEW_SALES, cast
from projections.universe.books.deeds import deeds
from projections.universe.books.economy import survey
from projections.universe.books.recap import IDEAS, Lessons


def tab(site: Site) -> tuple[str, str]:
    return "Economy", "recap.html"


def books_file(id: Id) -> str:
    """It is named by id, which no renaming changes."""
    return f"books-{id.replace(':', '-')}.html"


def _books(site: Site) -> Files:
    def page(id: Id) -> str:
        ledgers = (
            site["ledgers"] if site.whole else Ledgers(site.views, id, site["since"], site["cast"])
        )
        return site.page("books.html", it=ledgers.of(id))

    owners = (it.id for it in site["cast"].values() if it.sort in ("player", *HOLDERS))
    return {
        "books.html": partial(site.page, "owners-books.html"),
        **{books_file(it): partial(page, it) for it in owners},
    }


def _since(site: Site) -> int | None:
    """A day that the slider has gone back past counts as its last."""
    day = site.choice("since")
    return min(int(day), site["stamp"].day) if day.isdecimal() and len(day) < 10 else None


def _chosen_player(site: Site) -> object:
    who = site["cast"].get(site.choice("player"))
    return who if who and who.sort == "player" else None


FACTS = {
    **queried(cast=cast, deeds=deeds),
    "survey": lambda site: survey(site.views, site["cast"]),
    "lessons": lambda site: Lessons(site.views, site["cast"]),
    "ledgers": lambda site: Ledgers(site.views, members=site["cast"]),
    "ideas": lambda site: [*IDEAS],
    "shares_of_an_entity": lambda site: SHARES_OF_AN_ENTITY,
    "few_sales": lambda site: FEW_SALES,
    "since": _since,
    "chosen_player": _chosen_player,
}
PAGES = {"recap": plain_page("recap"), "economy": plain_page("economy"), "books": _books}
