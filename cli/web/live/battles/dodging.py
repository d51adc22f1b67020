"""Take a player's answer to a ram: which of their men dodge, and any dice that they rolled."""

from starlette.responses import Response

from cli.app.acting import player_for
from cli.app.dodging import answer_ram, rams_among
from cli.app.requests.answering import Answering
from cli.app.requests.request import REFUSED
from cli.web.live.pages import done
from cli.web.live.routes import PEOPLE, Visit, route
from commands.legoverse.moving import Collide
from ledger.errors import ForbiddenError, RefusedError, StaleError
from ledger.forms import whole_number
from ledger.state import State


def dodge(visit: Visit) -> Response:
    request = visit.table.requests.one(visit.user, visit.number)
    typed = {id: visit.text(f"roll.{id}") for id in map(str, visit.form.getlist("dodging"))}
    dodges = {id: whole_number(it, "A die") if it else None for id, it in typed.items()}

    def chosen(state: State) -> tuple[str, Collide]:
        player = player_for(state, visit.user, visit.text("player"))
        ram = next(rams_among(state, [request]), None)
        if ram is None:
            raise StaleError("That ram is no longer waiting.", "Look at whose go it is now.")
        if player.id == request.asker:
            raise ForbiddenError("The rammer cannot say who dodges.", "Wait for the other side.")
        return player.name, ram.answered(player.id, dodges)

    name, command = visit.table.store.look(chosen)
    revision = whole_number(visit.text("revision"), "The revision")
    answer = Answering(visit.user, request.id, name, revision=revision)
    answered = answer_ram(visit.table.requests, answer, request, command)
    if answered.status == REFUSED:
        raise RefusedError(f"It could not be recorded. {answered.outcome}")
    return done()


ROUTES = [route("POST /battle/rams/{id}", dodge, PEOPLE)]
