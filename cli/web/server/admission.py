"""How a device comes to be admitted."""

import threading
import time
from collections import Counter, deque
from functools import cache
from itertools import islice
from typing import NamedTuple

import segno
from markupsafe import Markup
from starlette.responses import Response

from cli.app.general.users import User, user_of
from cli.web.server.addresses import LOOPBACK
from cli.web.server.devices import SERVER, Device
from cli.web.server.errors import UnadmittedError
from cli.web.server.pages import Facts, bare_page, done, page
from cli.web.server.routes import ANYONE, GAMEMASTER, HEADERS, Visit, route
from ledger.base.errors import LimitError, StaleError
from ledger.base.limits import MAX_JOINS_A_MINUTE
from ledger.base.wording import listed
from ledger.state.lookup import Lookup, playing
from ledger.state.names import name_of
from ledger.state.records import State

IF_IT_FAILS = (
    "Put it on the same Wi-Fi as this computer. Guest Wi-Fi keeps devices apart.",
    "Let Python through this computer's firewall. On Windows, also mark the network as private.",
    "Turn off any VPN, and type http://, not https://",
)
_TABLET = User("player")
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


class Arrival(NamedTuple):
    device: Device
    who: str
    is_plain: bool  # It asks for no more than a player's part, which no other asks for.


def join_page(visit: Visit) -> Response:
    """This shows the players' names, for a child to tap, and nothing else of the campaign."""
    table, device = visit.table, visit.device

    def gather(state: State) -> Facts:
        wanted = device and device.wanted
        shared = {it.user: it.id for it in stranded(visit) if it.user and it.user.players[1:]}
        return {
            "day": None,
            "players": playing(state),
            "together": {id: described(state, it) for it, id in shared.items()},
            "wanted": wanted and described(state, wanted),
        }

    if not table.has_campaign:
        return bare_page(visit, "join", players=None, device=None, wanted=None)
    lasting = None if device or _host(visit) == LOOPBACK else table.addresses.lasting
    response = page(
        visit, "join", gather, device=device, lasting=lasting, has_secrets=table.seats.has_secrets
    )
    policy = "Content-Security-Policy"  # Its script asks whether that name can be reached.
    response.headers[policy] = HEADERS[policy].replace(
        "connect-src", f"connect-src {lasting or ''}"
    )
    return response


def join(visit: Visit) -> Response:
    _count_attempt(visit)
    token = visit.table.devices.ask_to_join(
        visit.device, _wanted(visit), _label(visit), _host(visit)
    )
    return visit.remember(done(then="/"), token or visit.token)


def _wanted(visit: Visit) -> User:
    role, name = visit.text("role") or "player", visit.text("player")
    if role == "tablet":
        return _TABLET
    if again := visit.text("again"):
        for it in stranded(visit):
            if it.user and str(it.id) == again:
                return it.user
    wanted = visit.table.store.look(lambda state: user_of(state, role, [name] if name else []))
    was = visit.device and visit.device.user
    if was and name and was.role != "screen":  # A brother or sister.
        return User(was.role, tuple(dict.fromkeys((*was.players, *wanted.players))))
    return wanted


def stranded(visit: Visit) -> list[Device]:
    """Give the players' devices and screens that joined at an address which this computer has lost."""
    current = {*visit.table.addresses.names, _host(visit), None}
    admitted = (it for it in visit.table.devices.all() if it.user and not it.user.is_gamemaster)
    return [it for it in admitted if it.host not in current]


def _host(visit: Visit) -> str:
    return visit.request.url.hostname or ""


def enter(visit: Visit) -> Response:
    """Take the token from a link. That of `serve` ends with it, so the browser gets one of its own."""
    _count_attempt(visit)
    was_host = visit.device is not None and visit.device.is_by_the_link
    visit.device = visit.table.devices.with_token(token := visit.text("token") or "")
    if not visit.is_admitted:
        raise UnadmittedError("That link no longer works.", "Start `serve` again for a new one.")
    if visit.device and visit.device.label == SERVER:
        token = visit.token if was_host else visit.table.devices.add_by_the_link(_label(visit))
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
        "keepers": visit.table.devices.secret_keepers() if visit.table.seats.has_secrets else None,
        "advice": IF_IT_FAILS,
    }
    return page(visit, "devices", gather, **facts, **way_to_join(visit))


def admit(visit: Visit) -> Response:
    _admit(visit, visit.table.devices.one(visit.number), visit.text("code"))
    return done()


def admit_all(visit: Visit) -> Response:
    """Admit just those that were on the gamemaster's screen, and still ask for the same."""
    seen = visit.form.getlist("device")
    for it in visit.table.devices.all():
        if it.wanted and not it.wanted.is_gamemaster and f"{it.id} {it.code}" in seen:
            _admit(visit, it, it.code)
    return done()


def _admit(visit: Visit, device: Device, code: str | None) -> None:
    """One that joins again at a new address takes the place of its old self."""
    if device.code != code or not (device.wanted or device.user):
        raise StaleError("That device is no longer asking for this.", "Look again.")
    if device.wanted:
        before = (
            it for it in stranded(visit) if it.host != device.host and it.user == device.wanted
        )
        for it in islice(before, 1):
            visit.table.devices.remove(it.id)
        visit.table.devices.admit(device.id, device.wanted)


def turn_away(visit: Visit) -> Response:
    visit.table.devices.turn_away(visit.number)
    return done()


def set_players(visit: Visit) -> Response:
    if user := visit.table.devices.one(visit.number).user:
        names = visit.form.getlist("player")
        changed = visit.table.store.look(lambda state: user_of(state, user.role, names))
        visit.table.devices.admit(visit.number, changed)
    return done(["Saved."], then=visit.then)


def remove(visit: Visit) -> Response:
    visit.table.devices.remove(visit.number)
    return done()


def waiting_to_join(visit: Visit, state: State) -> list[Arrival]:
    asking = [(it, it.wanted) for it in visit.table.devices.all() if it.wanted]
    claims = Counter(player for _, wanted in asking for player in wanted.players)
    return [
        Arrival(
            it,
            described(state, wanted),
            not wanted.is_gamemaster and all(claims[each] == 1 for each in wanted.players),
        )
        for it, wanted in asking
    ]


def described(state: State, user: User) -> str:
    role = {"screen": ["the television"], "gamemaster": ["a gamemaster"]}.get(user.role, [])
    role = ["a shared tablet"] if user == _TABLET else role
    return listed([*role, *(name_of(state, it) for it in user.playing(state))] or ["nobody"])


def way_to_join(visit: Visit) -> Facts:
    where = visit.table.addresses
    qr = _qr_code(where.shared[0]) if where.shared else None
    return {"addresses": where.shared, "qr": qr, "is_lan": where.is_lan, "lasting": where.lasting}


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
    route("POST /devices/admit-all", admit_all, GAMEMASTER),
    route("POST /devices/{id}/admit", admit, GAMEMASTER),
    route("POST /devices/{id}/turn-away", turn_away, GAMEMASTER),
    route("POST /devices/{id}/players", set_players, GAMEMASTER),
    route("POST /devices/{id}/remove", remove, GAMEMASTER),
]
