"""A ram waits until the men in its way have been told whether to dodge, by their own players."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from cli.app import battles
from cli.app.codec import from_data
from cli.app.people import User
from cli.app.requests.actions import Requests
from cli.app.requests.answering import Answering
from cli.app.requests.request import WAITING, Request
from commands.clerk import Clerk
from commands.dice import Dice
from commands.legoverse.field import Field
from commands.legoverse.moving import Collide
from ledger.errors import BreachError, NotUnderstoodError
from ledger.legoverse.armies import ARMIES, Unit
from ledger.postings import Id
from ledger.state import State

Dodges = Mapping[Id, int | None]  # Each man who tries, and his die if it was rolled at the table.


class Ram(NamedTuple):
    """A collision that has been asked for, and is not recorded yet."""

    request: Request
    command: Collide
    field: Field
    vehicle: Unit
    targets: list[Unit]
    dodges: Dodges

    def men_of(self, player: Id) -> list[Unit]:
        owners = self.field.state[ARMIES]
        return [it for it in self.targets if it.is_man and owners.get(it.army or "") == player]

    def answered(self, player: Id, dodges: Dodges) -> Collide:
        """Give the collision with one player's choices, which hold only for their own men."""
        own = {it.id for it in self.men_of(player)}
        chosen = {
            **{id: it for id, it in self.dodges.items() if id not in own},
            **{id: it for id, it in dodges.items() if id in own},
        }
        return self.command.replace(dodge=battles.dodges(self.field, self.targets, chosen))


def rams_among(state: State, requests: Iterable[Request]) -> Iterator[Ram]:
    for request in requests:
        is_ram = request.status == WAITING and request.command["command"] == Collide.words
        if is_ram and isinstance(command := from_data(request.command), Collide):
            clerk = Clerk(state, 0, Dice(), memo=dict(request.meanings))
            with suppress(NotUnderstoodError):  # A correction has taken someone off the field.
                field, vehicle, targets = command.meeting(clerk)
                dodges = {man.id: roll for man, roll in command.dodgers(clerk, field)}
                yield Ram(request, command, field, vehicle, targets, dodges)


def answer_ram(requests: Requests, answer: Answering, was: Request, chosen: Collide) -> Request:
    """Say who dodges. Those who had agreed are not asked again, as it was never theirs to say."""
    try:
        request = requests.amend(answer, chosen)
    except BreachError:  # The battle has moved on, and accepting closes it with the reason.
        return requests.accept(answer)
    if request.revision == was.revision:
        return requests.accept(answer)
    for player in was.agreed:
        if player in request.waiting_for:
            again = Answering(User("player", (player,)), request.id, revision=request.revision)
            request = requests.accept(again)
    return request
