"""Tell every open page and program when the campaign has changed. Each then fetches what it needs."""

import asyncio
import json
import random
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

from ledger.base.errors import LimitError
from ledger.base.limits import MAX_STREAMS, MAX_STREAMS_OF_A_DEVICE
from ledger.log.postings import Id

HEARTBEAT_SECONDS = 10
CROWD = 8  # With more pages open than this, each is told at once only of what concerns it.
_PACE_SECONDS = 1
_REMEMBERED = 200
_STREAMS_OF_A_BROWSER = 3  # It has six connections in all, so its other pages ask now and then.


class Version(NamedTuple):
    """All that a page is drawn from."""

    seal: str | None = None
    requests: int = 0
    devices: str = ""
    alerts: int = 0  # And the addresses.
    is_reachable: bool = True  # Whether the store is.

    def __str__(self) -> str:
        return "/".join(map(str, self))


class Stream:
    """One open page or program. A `patient` page can wait for news that is not its players' own."""

    def __init__(
        self, device: int, players: Sequence[Id], shown: str | None, *, is_patient: bool
    ) -> None:
        self.device, self.players, self.is_patient = device, {*players}, is_patient
        self.shown = shown  # The version that a page was drawn from. A program has none.
        self.wake = asyncio.Event()
        self.is_due = False


class Changes:
    """Lives on the event loop. Only `publish` may be called from other threads."""

    def __init__(self) -> None:
        self.version = Version()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._streams: set[Stream] = set()
        # The count of changes at each recent version, and at each player's latest news. None is everyone.
        self._counts: dict[str, int] = {}
        self._news: dict[Id | None, int] = {}
        self._count = 0
        self._is_closing = False

    def publish(self, version: Version, concerned: set[Id] | None = None) -> None:
        self._count += 1
        for it in [None] if concerned is None else concerned:
            self._news[it] = self._count
        self._counts[str(version)] = self._count
        if len(self._counts) > _REMEMBERED:
            del self._counts[next(iter(self._counts))]
        self.version = version
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, concerned)

    def close(self) -> None:
        self._is_closing = True
        self.publish(self.version)

    def listeners(self) -> Counter[int]:
        """Count each device's open streams."""
        return Counter(it.device for it in self._streams.copy())

    def open(self, stream: Stream) -> None:
        if (
            len(self._streams) >= MAX_STREAMS
            or self.listeners()[stream.device] >= MAX_STREAMS_OF_A_DEVICE
        ):
            raise LimitError("Too many pages are open.", "Close some, and try again.")
        self._loop = asyncio.get_running_loop()
        self._streams.add(stream)

    def shut(self, stream: Stream) -> None:
        self._streams.remove(stream)

    async def events(self, stream: Stream, is_admitted: Callable[[], bool]) -> AsyncIterator[str]:
        """Give the version at once, and after each change. One that is slow skips to the newest."""
        pages = sum(it.device == stream.device and it.shown is not None for it in self._streams)
        told: Version | None = None
        while not self._is_closing:
            stream.wake.clear()
            stream.is_due, now = False, self.version
            if told and now.devices != told.devices and not is_admitted():
                return
            said: dict[str, object] = {"seal": now.seal, "requests": now.requests}
            if stream.shown is not None:
                said["version"] = (
                    stream.shown if told is None and self._can_wait(stream) else str(now)
                )
                if pages > _STREAMS_OF_A_BROWSER:
                    yield f"data: {json.dumps({**said, 'poll': True})}\n\n"
                    return
            # A page is told at each heartbeat too, since its script cannot hear a comment.
            if told is None or stream.shown is not None or now[:2] != told[:2]:
                yield f"data: {json.dumps(said)}\n\n"
            elif now == told:
                yield ":\n\n"
            told = now
            # Pages that were told together must not all come back together.
            seconds = HEARTBEAT_SECONDS * random.uniform(0.6, 1)
            beat = asyncio.get_running_loop().call_later(seconds, stream.wake.set)
            try:
                await stream.wake.wait()
            finally:
                beat.cancel()

    def _can_wait(self, stream: Stream) -> bool:
        """Say whether a page that has just been drawn has missed nothing of its own."""
        newest = max(self._news.get(it, 0) for it in (None, *stream.players))
        return (
            self._is_crowded()
            and stream.is_patient
            and self._counts.get(stream.shown or "", -1) >= newest
        )

    def _is_crowded(self) -> bool:
        return len(self._streams) > CROWD

    def _wake(self, concerned: set[Id] | None) -> None:
        """In a crowd, a player's page hears of others' doings only at its next heartbeat."""
        for it in self._streams:
            if (
                concerned is None
                or not (it.is_patient and self._is_crowded())
                or it.players & concerned
            ):
                it.wake.set()
            elif not it.players and not it.is_due:  # The desk or the television.
                it.is_due = True
                asyncio.get_running_loop().call_later(_PACE_SECONDS, it.wake.set)
