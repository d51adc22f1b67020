"""The table screen, for a television. The whole room sees it, so it tells of no debt."""

from itertools import islice
from typing import NamedTuple

from starlette.responses import Response

from cli.app.general.recent import news
from cli.app.universe.news import fight_result
from cli.web.player.games import SHOWS
from cli.web.server.admission import way_to_join
from cli.web.server.pages import Facts, page
from cli.web.server.routes import DEVICES, Visit, route
from cli.web.universe.scoreboard import Scoreboard
from commands.engine.house_rules import house_rule
from ledger.general.days import today
from ledger.general.items import OWNERS
from ledger.general.people import player_of
from ledger.log.entries import EntryStatement
from ledger.log.postings import DIE, ENERGY, HEALTH, Id
from ledger.state.names import SUBJECTS, name_key, name_of
from ledger.state.records import State
from ledger.universe.combat import FIGHTS, FightEnded
from ledger.universe.people import Standing

_NEWS = 6
_LEADERS = 3


class Combatant(NamedTuple):
    name: str
    player: Id | None
    health: int
    energy: int
    die: int  # Only an animal has one.


def table_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        shows = sorted(filter(None, (it(state, log) for it in SHOWS)), key=lambda it: -it.urgency)
        shown = next((it for it in shows if today(state).is_open or not it.is_over), None)
        return {
            "shown": shown,
            "headlines": [it.headline for it in shows if it.headline and it is not shown],
            **_standings(state, visit.kept(Scoreboard).at(mark, state)),
            "result": _result(state, statements),
            "fights": [
                (it.id, [_fighter(state, id) for id in it.queue]) for it in state[FIGHTS].values()
            ],
        }

    log, stories = visit.table.store.log, visit.table.newsroom.latest()
    statements = [it.statement for it in stories]
    mark = visit.table.newsroom.scores_at
    latest = list(islice(news(stories), _NEWS))
    return page(visit, "table", gather, news=latest, **way_to_join(visit))


def _standings(state: State, table: list[Standing]) -> Facts:
    """Those whose rank is not shown are in the order of their names. A tie of many has no leaders."""
    rule = house_rule(state, "television")
    leaders = [it for it in table if it.rank and it.rank <= _LEADERS and rule == "leaders"]
    while len(leaders) > 2 * _LEADERS:
        leaders = [it for it in leaders if it.rank != leaders[-1].rank]
    ranked = table if rule == "ranks" else leaders
    others = (state[SUBJECTS][it.player] for it in table if it not in ranked)
    return {
        "standings": [(it, name_of(state, it.player)) for it in ranked],
        "unranked": sorted(others, key=lambda it: name_key(it.name)),
    }


def _result(state: State, statements: list[EntryStatement]) -> tuple[str, str] | None:
    """Tell of a fight that has ended within the last few entries."""
    events = (event for it in reversed(statements[-_NEWS:]) for event in it.events)
    ended = next((it for it in events if isinstance(it, FightEnded)), None)
    return fight_result(state, ended, statements) if ended else None


def _fighter(state: State, id: Id) -> Combatant:
    figures = (state.balance(book, id, book) for book in (HEALTH, ENERGY, DIE))
    return Combatant(name_of(state, id), player_of(state, state[OWNERS].get(id) or id), *figures)


ROUTES = [route("GET /table", table_page, DEVICES)]
