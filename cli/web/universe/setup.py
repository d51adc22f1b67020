"""Setting up: the players, and if the gamemaster cares to name them, planets and characters."""

from collections.abc import Iterator
from itertools import zip_longest

from starlette.responses import RedirectResponse, Response

from cli.web.server.pages import Facts, done, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from commands.engine.chapters import shown_chapters
from commands.recorder import transact
from commands.transaction import Transaction
from commands.universe.common.notation import describe_item
from commands.universe.days.attendance import OpenDay
from commands.universe.goods.mines import HOME, AddPlanet
from commands.universe.people.adjustments import Adjust
from commands.universe.people.players import (
    AddCharacter,
    AddCharacters,
    AddPlayer,
    without_characters,
)
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import whole_number
from ledger.general.days import today
from ledger.general.people import CHARACTERS, living_characters, player_of
from ledger.log.postings import entry_of
from ledger.state.lookup import Lookup, playing
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.goods import PLANETS
from ledger.universe.people import KITS, STARTER_KIT

_STEPS = ("player", "planet", "character")


def setup_page(visit: Visit) -> Response:
    step = visit.path["step"]
    if step not in _STEPS or not visit.table.has_campaign:
        return RedirectResponse("/")

    def gather(state: State) -> Facts:
        characters = [
            (name_of(state, it.id), it.player, name_of(state, it.player))
            for it in state[CHARACTERS].values()
        ]
        return {
            "planets": Lookup(state).everything("planet"),
            "players": playing(state),
            "characters": characters,
            "lacking": without_characters(state),
            "kit": _last_kit(state),
            "kitless": _kitless(state),
        }

    return page(visit, "players" if step == "player" else "setup", gather, step=step)


def add_players(visit: Visit) -> Response:
    """To start playing is also to do whatever set-up is left, and to open the first day."""
    rows, starts = list(_rows(visit)), visit.text("start") is not None

    def work(transaction: Transaction) -> list[str]:
        key, said = visit.text("key"), []
        if key and (earlier := transaction.as_one(key, "set-up")):
            return [earlier.summary]
        for player, character in rows:
            said.append(transaction.enter(player, brief=True).summary)
            if character:
                planet = _first_planet(transaction)
                transaction.enter(AddCharacter(character, player=player.name, planet=planet))
        if not (rows or (starts and playing(transaction.state))):
            raise NotUnderstoodError("Nobody has been named.", "Give a name and an age.")
        if starts:
            _start(transaction)
        return said

    return done(transact(visit.store, work), then="/" if starts else None)


def hand_out_kit(visit: Visit) -> Response:
    def work(transaction: Transaction) -> list[str]:
        transaction.enter(AddCharacters(planet=_first_planet(transaction)))
        return _hand_out(transaction, visit.text("goods")) or ["Everyone has had one."]

    return done(transact(visit.store, work))


def _hand_out(transaction: Transaction, goods: str | None) -> list[str]:
    state = transaction.state
    firsts = (min(living_characters(state, it.id), key=entry_of) for it in _kitless(state))
    names = (
        [f"character:{name_of(state, it)}" for it in firsts] if _last_kit(state) else ["everyone"]
    )
    kits = [Adjust(it, add=goods, reason=STARTER_KIT) for it in names]
    return [transaction.enter(it, brief=True).summary for it in kits]


def _kitless(state: State) -> list[Subject]:
    served = {player_of(state, it) for it in state[KITS]}
    waiting = without_characters(state)
    return [
        it
        for it in playing(state)
        if it.id not in served and (living_characters(state, it.id) or it in waiting)
    ]


def _last_kit(state: State) -> str:
    kit = max(state[KITS].values(), default=None, key=lambda it: it.place)
    return ", ".join(describe_item(state, *it) for it in kit.goods) if kit else ""


def _rows(visit: Visit) -> Iterator[tuple[AddPlayer, str]]:
    columns = (map(str.strip, visit.form.getlist(it)) for it in ("name", "age", "character"))
    for name, age, character in filter(any, zip_longest(*columns, fillvalue="")):
        if not (name and age):
            cause = f"{name} has no age." if name else "One row has no name."
            raise NotUnderstoodError(cause, "Give each player a name and an age.")
        yield AddPlayer(name, age=whole_number(age, f"{name}'s age")), character


def _start(transaction: Transaction) -> None:
    if "mining" in shown_chapters(transaction.state):
        transaction.enter(AddCharacters(planet=_first_planet(transaction)))
        if kit := _last_kit(transaction.state):
            _hand_out(transaction, kit)
    if not today(transaction.state).number:
        transaction.enter(OpenDay())


def _first_planet(transaction: Transaction) -> str:
    """A first character needs air."""
    planets = transaction.state[PLANETS]
    if not any(it.atmosphere for it in planets.values()):
        transaction.enter(AddPlanet(HOME))
    airy = (id for id, it in transaction.state[PLANETS].items() if it.atmosphere)
    return name_of(transaction.state, min(airy, key=entry_of))


ROUTES = [
    route("GET /setup/{step}", setup_page, GAMEMASTER),
    route("POST /setup/player", add_players, GAMEMASTER),
    route("POST /setup/kit", hand_out_kit, GAMEMASTER),
]
