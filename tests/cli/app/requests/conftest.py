"""Requests, with no server. Players are named, and `gm` is the gamemaster."""

import pytest

from cli.app.general.users import user_of
from cli.app.requests.actions import Requests
from cli.app.requests.petitions import Petition
from cli.app.requests.request import RequestAnswer
from cli.app.syntax.scripts import read_command, split_words
from ledger.store.locations import open_store


@pytest.fixture
def services(in_memory):
    return in_memory


class House:
    def __init__(self, store):
        self.store, self.requests = store, Requests(store)

    def user(self, who):
        """`Mia+Sam` is a shared device, and `gm+Dad` is a gamemaster who plays."""
        names = who.split("+")
        role = "gamemaster" if "gm" in names else "player"
        return self.store.look(lambda it: user_of(it, role, [n for n in names if n != "gm"]))

    def shown(self, request):
        return self.store.look(request.data)

    def ask(self, who, line, **more):
        asking = Petition(read_command(split_words(line)).form, **more)
        return self.shown(self.requests.ask(self.user(who), asking))

    def waits_for(self, who, line, **more):
        return self.ask(who, line, **more)["waiting_for"]

    def answer(self, action, who, request, line=None, **more):
        amended = [read_command(split_words(line)).form] if line else []
        answering = RequestAnswer(self.user(who), request["id"], **more)
        return self.shown(getattr(self.requests, action)(answering, *amended))

    def accept(self, who, request, **more):
        return self.answer("accept", who, request, **more)

    def now(self, request):
        self.requests.keep_up()
        return self.shown(self.requests.one(self.user("gm"), request["id"]))


@pytest.fixture
def another_house(game):
    stores = []

    def open_one():
        stores.append(open_store(game.location))
        return House(stores[-1])

    yield open_one
    for store in stores:
        store.close()


@pytest.fixture
def house(game, another_house):
    """Sam has joined with Kit, who has 50 money. The next entry is 15."""
    game.play("""
        player add Sam --age 7
        character add Kit --player Sam
        adjust Kit --add "50 money" --reason savings
    """)
    return another_house()
