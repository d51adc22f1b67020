"""The ledger's own dice."""

import random


class Dice:
    """Unpredictable dice that repeat themselves only within one request.

    So a preview and the entry that follows it agree, while a dry run foretells nothing.
    """

    def __init__(self, source: random.Random | None = None) -> None:
        self._source = source or random.SystemRandom()
        self._rolled: dict[tuple[int, str, int], int] = {}

    def roll(self, entry: int, purpose: str, die: int) -> int:
        key = (entry, purpose, die)
        if key not in self._rolled:
            self._rolled[key] = self._source.randint(1, die)
        return self._rolled[key]
