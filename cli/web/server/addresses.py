"""Where the server listens, and the names by which it may be reached."""

import errno
import ipaddress
import os
import re
import socket
from typing import NamedTuple

import ifaddr

from ledger.base.errors import NotUnderstoodError, RefusedError

LOOPBACK = "127.0.0.1"
_LOCAL_NAMES = ("localhost", LOOPBACK, "[::1]")
_ADDRESS = re.compile(r"(?:(?P<scheme>https?)://)?(?P<host>[\w.-]+)(?P<port>:\d{1,5})?/?", re.ASCII)
# Adapters that no phone is on.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtual|tun|tap|wsl|vpn", re.IGNORECASE)


class Addresses(NamedTuple):
    local: str  # For the computer that serves.
    shared: tuple[str, ...]  # For other devices, the likeliest first. There may be none.
    names: frozenset[str]
    is_lan: bool

    def allows(self, host: str, reached_at: str) -> bool:
        """Check a Host header. A page elsewhere could point a name of its own at this computer."""
        return re.sub(r":\d+$", "", host.lower()) in (*self.names, reached_at)


def listen(port: int, *, lan: bool) -> socket.socket:
    if not 0 <= port <= 65535:
        raise NotUnderstoodError(f"--port cannot be {port}.", "Give 1024 to 65535, or 0 for any.")
    listener = socket.socket()
    try:
        # Either lets a restart have its port back at once, and lets no second server share it.
        option = getattr(socket, "SO_EXCLUSIVEADDRUSE") if os.name == "nt" else socket.SO_REUSEADDR  # noqa: B009
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind(("0.0.0.0" if lan else LOOPBACK, port))
        listener.listen(512)
    except OSError as error:
        listener.close()
        cause = (
            f"Port {port} is in use, perhaps by another `brickledger serve`."
            if error.errno == errno.EADDRINUSE
            else f"Cannot listen on port {port}: {error.strerror}."
        )
        raise RefusedError(
            cause, "Choose another with --port, or let --port 0 find one."
        ) from error
    return listener


def addresses(port: int, *, lan: bool, given: str | None) -> Addresses:
    """`given` is a name, or a whole address if a proxy stands in front."""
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
        computer = socket.gethostname().lower().removesuffix(".local")
        names |= {computer, f"{computer}.local"}
        shared += [f"http://{it}:{port}" for it in _own_addresses()]
    return Addresses(
        f"http://{LOOPBACK}:{port}", tuple(dict.fromkeys(shared)), frozenset(names), lan
    )


def _own_addresses() -> list[str]:
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not it.ip.startswith("192.168."), it.ip)
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str)
        and not ((address := ipaddress.ip_address(it.ip)).is_loopback or address.is_link_local)
    ]
    return [ip for *_, ip in sorted(found)]
