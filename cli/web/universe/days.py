"""The gamemaster's pages for opening and settling a day."""

from starlette.responses import Response

from cli.app.general.replies import receipt_sections
from cli.app.requests.players import lapsing
from cli.app.universe.cards import FightTurn, conversion_offers, rest_offers, turn_in
from cli.web.server.pages import Facts, done, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from commands.engine.command import Options
from commands.recorder import record
from commands.universe.days.attendance import OpenDay
from commands.universe.people.estates import waiting_estates
from ledger.base.errors import NotUnderstoodError
from ledger.general.days import today
from ledger.general.people import CHARACTERS, living_characters
from ledger.log.postings import Id
from ledger.state.lookup import Lookup, playing
from ledger.state.records import State
from ledger.universe.combat import FIGHTS


def day_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        day = today(state)
        return {
            "players": playing(state),
            "tired": rest_offers(state) if day.is_open else [],
        }

    return page(visit, "day", gather)


def open_day(visit: Visit) -> Response:
    """Whoever was on the page, and was not tapped, is away."""
    here, listed = visit.form.getlist("here"), visit.form.getlist("listed")
    if listed and not (here or visit.text("everyone")):
        raise NotUnderstoodError("Nobody has been tapped.", "Tap who is here, or Everyone is here.")
    away = [] if visit.text("everyone") else [it for it in listed if it not in here]
    day = OpenDay(absent=away, date=visit.text("date"))
    return done(receipt_sections(record(visit.store, day, Options(key=visit.text("key")))))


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
    route("GET /day", day_page, GAMEMASTER),
    route("POST /day", open_day, GAMEMASTER),
    route("GET /settle", settle_page, GAMEMASTER),
]
