"""The gamemaster's pages for setting up, and for opening and settling a day."""

from starlette.responses import RedirectResponse, Response

from cli.app.general.users import playing
from cli.app.requests.players import lapsing
from cli.app.universe.cards import FightTurn, conversion_offers, rest_offers, turn_in
from cli.web.server.pages import Facts, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from commands.universe.people.estates import waiting_estates
from ledger.general.days import today
from ledger.general.people import CHARACTERS, living_characters
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.combat import FIGHTS

_SET_UP = ("planet", "player", "character")


def setup_page(visit: Visit) -> Response:
    step = visit.path["step"]
    if step not in _SET_UP or not visit.table.has_campaign:
        return RedirectResponse("/")

    def gather(state: State) -> Facts:
        lookup = Lookup(state)
        characters = [
            (name_of(state, it.id), it.player, name_of(state, it.player))
            for it in state[CHARACTERS].values()
        ]
        return {
            "planets": lookup.everything("planet"),
            "players": lookup.everything("player"),
            "characters": characters,
        }

    return page(visit, "setup", gather, step=step)


def day_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        day = today(state)
        return {
            "players": playing(state),
            "tired": rest_offers(state) if day.is_open else [],
        }

    return page(visit, "day", gather)


def settle_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        return {
            "offers": conversion_offers(state) if today(state).is_open else [],
            "lapsing": lapsing(state, visit.table.requests),
        }

    return page(visit, "settle", gather)


def estates(state: State) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Give each estate that waits, and its player's living characters, by name and as a command takes them."""
    lookup = Lookup(state)

    def both(id: Id) -> tuple[str, str]:
        return lookup.name(id), lookup.unmistakably(id)

    return [
        (*both(it), [*map(both, living_characters(state, state[CHARACTERS][it].player))])
        for it in waiting_estates(state, state[CHARACTERS])
    ]


def fight_turns(state: State) -> list[FightTurn]:
    return [turn_in(state, it) for it in state[FIGHTS].values()]


ROUTES = [
    route("GET /setup/{step}", setup_page, GAMEMASTER),
    route("GET /day", day_page, GAMEMASTER),
    route("GET /settle", settle_page, GAMEMASTER),
]
