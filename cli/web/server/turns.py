"""Quick requests take turns. Threads that share one interpreter would each take longer, and so would all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from heapq import heappop, heappush
from itertools import count

_LONGEST_SECONDS = 0.1  # One that takes longer goes on, but no longer keeps the others waiting.


class Turns:
    """Lives on the event loop. Whoever is due soonest goes next."""

    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._current: asyncio.Future[None] | None = None

    @asynccontextmanager
    async def taken(self, patience: float) -> AsyncIterator[None]:
        """Wait for a turn, behind those who come within `patience` seconds and have none."""
        loop = asyncio.get_running_loop()
        turn = loop.create_future()
        heappush(self._waiting, (loop.time() + patience, next(self._arrivals), turn))
        self._end(None)
        try:
            await turn
            loop.call_later(_LONGEST_SECONDS, self._end, turn)
            yield
        finally:
            self._end(turn)

    def _end(self, turn: asyncio.Future[None] | None) -> None:
        if self._current is turn:
            self._current = None
        while self._current is None and self._waiting:
            if not (following := heappop(self._waiting)[2]).cancelled():
                self._current = following
                following.set_result(None)
