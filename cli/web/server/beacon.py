"""Answer to the table's name on the local network, by multicast DNS."""

from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zeroconf import Zeroconf

_SERVICE = "_http._tcp.local."


def table_name(house: str) -> str:
    """No two tables share one, or a browser would hand one's token to the other."""
    return f"bricks-{house[:6]}.local"


class Beacon:
    def __init__(self) -> None:
        self._announced: tuple[str, str, int] | None = None
        self._responder: Zeroconf | None = None

    def announce(self, name: str, address: str, port: int) -> None:
        """A network that allows no names still has the address, so a failure is no error."""
        if self._announced == (name, address, port):
            return
        from zeroconf import Error, ServiceInfo, Zeroconf

        self.close()
        title = f"{name.removesuffix('.local')}.{_SERVICE}"
        service = ServiceInfo(_SERVICE, title, port, server=f"{name}.", parsed_addresses=[address])
        with suppress(OSError, Error):
            self._responder = Zeroconf(interfaces=[address])
            self._responder.register_service(service, cooperating_responders=True)
            self._announced = name, address, port

    def close(self) -> None:
        responder, self._responder, self._announced = self._responder, None, None
        if responder:
            responder.close()
