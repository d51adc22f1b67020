"""Choices that a seed repeats anywhere."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Uses only `random()`, the one method whose results Python promises never to change."""

    def __init__(self, seed: int) -> None:
        self._fraction = random.Random(seed).random

    def happens(self, likelihood: float) -> bool:
        return self._fraction() < likelihood

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._fraction() * len(choices))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._fraction())
