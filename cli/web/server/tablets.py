"""A shared tablet's own pages: tap your name, give your secret, and hand it on."""

from starlette.responses import Response

from cli.app.requests.request import WAITING
from cli.web.server.pages import Facts, done, page
from cli.web.server.routes import DEVICES, GAMEMASTER, Visit, route
from cli.web.server.seats import LENGTH, PICTURES
from ledger.base.errors import ForbiddenError, MissingError
from ledger.general.days import today
from ledger.state.lookup import playing
from ledger.state.names import Subject
from ledger.state.records import State


def seat_page(visit: Visit) -> Response:
    devices, requests = visit.table.devices, visit.table.requests.stream.latest()

    def gather(state: State) -> Facts:
        players = _present(state)
        return {
            "players": players,
            "chosen": next((it for it in players if it.id == visit.query.get("who")), None),
        }

    return page(
        visit,
        "seat",
        gather,
        asked={player for it in requests if it.status == WAITING for player in it.waiting_for},
        has_secrets=visit.table.seats.has_secrets,
        keepers=devices.secret_keepers(),
        pictures=PICTURES,
        length=LENGTH,
    )


def take_seat(visit: Visit) -> Response:
    pictures = [it for n in range(2 * LENGTH) if (it := visit.text(f"picture.{n}"))]
    visit.table.seats.take(_tablet(visit), _player(visit).id, pictures)
    return done(then="/")


def leave_seat(visit: Visit) -> Response:
    visit.table.seats.leave(_tablet(visit))
    return done(then="/")


def forgot(visit: Visit) -> Response:
    _tablet(visit)
    visit.table.devices.note_forgotten(_player(visit).id, is_forgotten=True)
    return done(["Tell the gamemaster. Then you can choose new pictures."])


def reset(visit: Visit) -> Response:
    player = visit.text("who") or ""
    if visit.text("keep"):
        visit.table.devices.note_forgotten(player, is_forgotten=False)
        return done()
    visit.table.seats.reset(player)
    return done(["They can choose new pictures now."])


def _present(state: State) -> list[Subject]:
    """Nobody can choose a secret for a pupil who is away, and would not notice."""
    return [it for it in playing(state) if it.id not in today(state).absent]


def _player(visit: Visit) -> Subject:
    for it in visit.table.store.look(_present):
        if it.id == visit.text("who"):
            return it
    raise MissingError("That player is not here today.", "Ask the gamemaster.")


def _tablet(visit: Visit) -> int:
    if not (visit.device and visit.is_shared):
        raise ForbiddenError("This is not a shared tablet.", "Ask the gamemaster.")
    return visit.device.id


ROUTES = [
    route("POST /seat", take_seat, DEVICES),
    route("POST /seat/leave", leave_seat, DEVICES),
    route("POST /seat/forgot", forgot, DEVICES),
    route("POST /secrets/reset", reset, GAMEMASTER),
]
