"""Tell every open page and program when the campaign has changed. Each then fetches what it needs."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from ledger.base.errors import LimitError
from ledger.base.limits import MAX_STREAMS, MAX_STREAMS_OF_A_DEVICE

HEARTBEAT_SECONDS = 10


class Version(NamedTuple):
    """All that a page is drawn from."""

    seal: str | None = None
    requests: int = 0
    devices: str = ""
    alerts: int = 0
    is_reachable: bool = True  # Whether the store is.

    def __str__(self) -> str:
        return "/".join(map(str, self))


class Changes:
    """Lives on the event loop. Only `publish` may be called from other threads."""

    def __init__(self) -> None:
        self.version = Version()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._streams: dict[asyncio.Event, int] = {}
        self._is_closing = False

    def publish(self, version: Version) -> None:
        self.version = version
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake)

    def close(self) -> None:
        self._is_closing = True
        self.publish(self.version)

    def listeners(self) -> Counter[int]:
        """Count each device's open streams."""
        return Counter(self._streams.copy().values())

    def open(self, device: int) -> asyncio.Event:
        if len(self._streams) >= MAX_STREAMS or self.listeners()[device] >= MAX_STREAMS_OF_A_DEVICE:
            raise LimitError("Too many pages are open.", "Close some, and try again.")
        self._loop, stream = asyncio.get_running_loop(), asyncio.Event()
        self._streams[stream] = device
        return stream

    def shut(self, stream: asyncio.Event) -> None:
        del self._streams[stream]

    async def events(
        self, stream: asyncio.Event, is_admitted: Callable[[], bool], *, for_a_page: bool
    ) -> AsyncIterator[str]:
        """Give the version at once, and after each change. One that is slow skips to the newest."""
        told: Version | None = None
        while not self._is_closing:
            stream.clear()
            now = self.version
            if told and now.devices != told.devices and not is_admitted():
                return
            # A page is told at each heartbeat too, since its script cannot hear a comment.
            if told is None or for_a_page or now[:2] != told[:2]:
                extra = {"version": str(now)} if for_a_page else {}
                yield f"data: {json.dumps({'seal': now.seal, 'requests': now.requests, **extra})}\n\n"
            elif now == told:
                yield ":\n\n"
            told = now
            beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, stream.set)
            try:
                await stream.wait()
            finally:
                beat.cancel()

    def _wake(self) -> None:
        for stream in self._streams:
            stream.set()
