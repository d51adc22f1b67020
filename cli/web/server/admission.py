"""How a device comes to be admitted."""

import threading
import time
from collections import deque
from functools import cache

import segno
from markupsafe import Markup
from starlette.responses import Response

from cli.app.general.users import User, user_of
from cli.web.server.devices import SERVER, Device
from cli.web.server.errors import UnadmittedError
from cli.web.server.pages import Facts, bare_page, done, page
from cli.web.server.routes import ANYONE, GAMEMASTER, Visit, route
from ledger.base.errors import LimitError, StaleError
from ledger.base.limits import MAX_JOINS_A_MINUTE
from ledger.base.wording import listed
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State

IF_IT_FAILS = (
    "Put it on the same Wi-Fi as this computer. Guest Wi-Fi keeps devices apart.",
    "Let Python through this computer's firewall. On Windows, also mark the network as private.",
    "Turn off any VPN, and type http://, not https://",
)
_KINDS = ("iPad", "iPhone", "TV", "Android", "CrOS", "Windows", "Macintosh", "Linux")


class Attempts:
    """Counts each address's recent attempts to join."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[tuple[float, str]] = deque(maxlen=100 * MAX_JOINS_A_MINUTE)

    def count(self, address: str) -> None:
        with self._lock:
            since = time.monotonic() - 60
            if sum(it == address and at > since for at, it in self._recent) >= MAX_JOINS_A_MINUTE:
                raise LimitError("That is too many tries.", "Wait a minute, and try again.")
            self._recent.append((time.monotonic(), address))


def join_page(visit: Visit) -> Response:
    """This shows the players' names, for a child to tap, and nothing else of the campaign."""

    def gather(state: State) -> Facts:
        wanted = visit.device and visit.device.wanted
        players = Lookup(state).everything("player")
        return {"day": None, "players": players, "wanted": wanted and described(state, wanted)}

    if not visit.table.has_campaign:
        return bare_page(visit, "join", players=None, device=None, wanted=None)
    return page(visit, "join", gather, device=visit.device)


def join(visit: Visit) -> Response:
    _count_attempt(visit)
    role, name = visit.text("role") or "player", visit.text("player")
    wanted = visit.table.store.look(lambda state: user_of(state, role, [name] if name else []))
    if visit.is_admitted and name and visit.user.role != "screen":  # A brother or sister.
        wanted = User(visit.user.role, tuple(dict.fromkeys((*visit.user.players, *wanted.players))))
    token = visit.table.devices.ask_to_join(visit.device, wanted, _label(visit))
    return visit.remember(done(then="/"), token or visit.token)


def enter(visit: Visit) -> Response:
    """Take the token from a link. That of `serve` ends with it, so the browser gets one of its own."""
    _count_attempt(visit)
    was_gamemaster = visit.is_admitted and visit.user.is_gamemaster
    visit.device = visit.table.devices.with_token(token := visit.text("token") or "")
    if not visit.is_admitted:
        raise UnadmittedError("That link no longer works.", "Start `serve` again for a new one.")
    if visit.device and visit.device.label == SERVER:
        label = f"{_label(visit)}, by the link"
        token = visit.token if was_gamemaster else visit.table.devices.add(visit.user, label)[1]
    return visit.remember(done(then="/"), token)


def devices_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        admitted = [it for it in visit.table.devices.all() if it.user]
        return {
            "joining": waiting_to_join(visit, state),
            "admitted": [(it, described(state, it.user)) for it in admitted if it.user],
            "players": Lookup(state).everything("player"),
        }

    facts = {
        "listening": visit.table.changes.listeners(),
        "own": visit.device,
        "advice": IF_IT_FAILS,
    }
    return page(visit, "devices", gather, **facts, **way_to_join(visit))


def admit(visit: Visit) -> Response:
    device = visit.table.devices.one(visit.number)
    if device.code != visit.text("code") or not (device.wanted or device.user):
        raise StaleError("That device is no longer asking for this.", "Look again.")
    if device.wanted:
        visit.table.devices.admit(device.id, device.wanted)
    return done()


def turn_away(visit: Visit) -> Response:
    visit.table.devices.turn_away(visit.number)
    return done()


def set_players(visit: Visit) -> Response:
    if user := visit.table.devices.one(visit.number).user:
        names = visit.form.getlist("player")
        changed = visit.table.store.look(lambda state: user_of(state, user.role, names))
        visit.table.devices.admit(visit.number, changed)
    return done(["Saved."])


def remove(visit: Visit) -> Response:
    visit.table.devices.remove(visit.number)
    return done()


def waiting_to_join(visit: Visit, state: State) -> list[tuple[Device, str]]:
    return [(it, described(state, it.wanted)) for it in visit.table.devices.all() if it.wanted]


def described(state: State, user: User) -> str:
    role = {"screen": ["the television"], "gamemaster": ["a gamemaster"]}.get(user.role, [])
    return listed([*role, *(name_of(state, it) for it in user.playing(state))] or ["nobody"])


def way_to_join(visit: Visit) -> Facts:
    shared = visit.table.addresses.shared
    return {"addresses": shared, "qr": _qr_code(shared[0]) if shared else None}


@cache
def _qr_code(address: str) -> Markup:
    code = segno.make(address, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass=None))


def _label(visit: Visit) -> str:
    agent = visit.request.headers.get("user-agent", "")
    return next((it for it in _KINDS if it in agent), "A browser")


def _count_attempt(visit: Visit) -> None:
    client = visit.request.client
    visit.request.app.state.attempts.count(client.host if client else "")


ROUTES = [
    route("GET /join", join_page, ANYONE),
    route("POST /join", join, ANYONE),
    route("GET /enter", lambda visit: bare_page(visit, "enter"), ANYONE),
    route("POST /enter", enter, ANYONE),
    route("GET /devices", devices_page, GAMEMASTER),
    route("POST /devices/{id}/admit", admit, GAMEMASTER),
    route("POST /devices/{id}/turn-away", turn_away, GAMEMASTER),
    route("POST /devices/{id}/players", set_players, GAMEMASTER),
    route("POST /devices/{id}/remove", remove, GAMEMASTER),
]
