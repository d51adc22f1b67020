"""The table screen, for a television. The whole room sees it, so it tells of no debt."""

from itertools import islice
from typing import NamedTuple

from starlette.responses import Response

from cli.app.puzzles.contests import on_the_screen
from cli.app.recent import news
from cli.web.live.battles import sides
from cli.web.live.joining import way_to_join
from cli.web.live.pages import Facts, page
from cli.web.live.routes import DEVICES, Visit, route
from ledger.names import name_of
from ledger.postings import DIE, ENERGY, HEALTH, Id
from ledger.state import State
from ledger.universe.combat import FIGHTS
from ledger.universe.goods import OWNERS
from ledger.universe.people import player_of
from ledger.universe.scoring import standings

_NEWS = 6


class Fighter(NamedTuple):
    name: str
    player: Id | None
    health: int
    energy: int
    die: int  # Only an animal has one.


def table_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        return {
            "contest": on_the_screen(state, log),
            "battle": sides.on_the_screen(state, log),
            "standings": [(it, name_of(state, it.player)) for it in standings(state)],
            "fights": [
                (it.id, [_fighter(state, id) for id in it.queue]) for it in state[FIGHTS].values()
            ],
        }

    log = visit.table.store.log
    latest = list(islice(news(log, log.length()), _NEWS))
    return page(visit, "table", gather, news=latest, **way_to_join(visit))


def _fighter(state: State, id: Id) -> Fighter:
    figures = (state.balance(book, id, book) for book in (HEALTH, ENERGY, DIE))
    return Fighter(name_of(state, id), player_of(state, state[OWNERS].get(id) or id), *figures)


ROUTES = [route("GET /table", table_page, DEVICES)]
