"""Where the server listens, and the names by which it may be reached."""

import errno
import ipaddress
import os
import re
import socket
from collections.abc import Callable
from typing import NamedTuple

import ifaddr

from ledger.base.errors import NotUnderstoodError, RefusedError

LOOPBACK = "127.0.0.1"
_LOCAL_NAMES = ("localhost", LOOPBACK, "[::1]")
_ADDRESS = re.compile(r"(?:(?P<scheme>https?)://)?(?P<host>[\w.-]+)(?P<port>:\d{1,5})?/?", re.ASCII)
# Adapters that no phone is on.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtual|tun|tap|wsl|vpn", re.IGNORECASE)


def _own_addresses() -> list[str]:
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not it.ip.startswith("192.168."), it.ip)
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str)
        and not ((address := ipaddress.ip_address(it.ip)).is_loopback or address.is_link_local)
    ]
    return [ip for *_, ip in sorted(found)]


class Network(NamedTuple):
    """What stands for the local network."""

    everywhere: str = "0.0.0.0"
    own: Callable[[], list[str]] = _own_addresses  # This computer's addresses, the likeliest first.


REAL = Network()


class Addresses(NamedTuple):
    local: str  # For the computer that serves.
    shared: tuple[str, ...]  # For other devices, the likeliest first. There may be none.
    names: frozenset[str]
    is_lan: bool
    port: int
    given: str | None
    lasting: str | None = None  # By a name, which holds when the computer's address changes.

    def allows(self, host: str, reached_at: str) -> bool:
        """Check a Host header. A page elsewhere could point a name of its own at this computer."""
        is_open = self.is_lan or reached_at == LOOPBACK  # A connection may outlast the sharing.
        return is_open and re.sub(r":\d+$", "", host.lower()) in (*self.names, reached_at)


class PortInUseError(RefusedError):
    pass


def listen(port: int, *, lan: bool, network: Network = REAL) -> socket.socket:
    if not 0 <= port <= 65535:
        raise NotUnderstoodError(f"--port cannot be {port}.", "Give 1024 to 65535, or 0 for any.")
    listener = socket.socket()
    try:
        # Either lets a restart have its port back at once, and lets no second server share it.
        option = getattr(socket, "SO_EXCLUSIVEADDRUSE") if os.name == "nt" else socket.SO_REUSEADDR  # noqa: B009
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((network.everywhere if lan else LOOPBACK, port))
        listener.listen(512)
    except OSError as error:
        listener.close()
        remedy = "Choose another with --port, or let --port 0 find one."
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is in use, perhaps by another `brickledger serve`."
            raise PortInUseError(cause, remedy) from error
        raise RefusedError(f"Cannot listen on port {port}: {error.strerror}.", remedy) from error
    return listener


def addresses(
    port: int, *, lan: bool, given: str | None, name: str = "", network: Network = REAL
) -> Addresses:
    """`given` is a name, or a whole address if a proxy stands in front. `name` is the table's own."""
    names, shared = {*_LOCAL_NAMES}, []
    if given is not None:
        found = _ADDRESS.fullmatch(given.strip())
        if found is None:
            raise NotUnderstoodError(
                f'--address cannot be "{given}".',
                "Give a name such as laptop.local, or an address such as https://bricks.example",
            )
        names.add(found["host"].lower())
        own_port = found["port"] or ("" if found["scheme"] else f":{port}")
        shared.append(f"{found['scheme'] or 'http'}://{found['host']}{own_port}")
    if lan:
        computer, own = socket.gethostname().lower().removesuffix(".local"), network.own()
        names |= {computer, f"{computer}.local", name or computer, *own}
        shared += [f"http://{it}:{port}" for it in own]
    lasting = f"http://{name}:{port}" if lan and name and shared and given is None else None
    local = f"http://{LOOPBACK}:{port}"
    return Addresses(
        local, tuple(dict.fromkeys(shared)), frozenset(names), lan, port, given, lasting
    )
