"""Who is using each shared tablet. It acts for her alone, until she leaves it."""

import threading
import time
from collections import defaultdict, deque

from cli.web.server.devices import Device, Devices
from commands.engine.house_rules import house_rule
from ledger.base.errors import ForbiddenError, LimitError, NotUnderstoodError
from ledger.base.limits import MAX_WRONG_SECRETS
from ledger.log.postings import Id
from ledger.state.records import State

PICTURES = ("star", "heart", "moon", "fish", "rocket", "house", "paw", "key", "umbrella")
LENGTH = 3
_LOCKED_SECONDS = 120
_FORGOTTEN_SECONDS = 600  # A page's script leaves sooner, but a tablet may be asleep.


def has_secrets(state: State) -> bool:
    return house_rule(state, "secrets") == "on"


class Seats:
    def __init__(self, devices: Devices) -> None:
        self.has_secrets = False
        self._devices, self._lock = devices, threading.Lock()
        self._taken: dict[int, tuple[Id, float]] = {}
        self._wrong = defaultdict[Id, deque[float]](lambda: deque(maxlen=MAX_WRONG_SECRETS))

    def is_shared(self, device: Device) -> bool:
        """With secrets, only a token that the gamemaster made for one player needs none."""
        if device.user is None or device.user.role != "player":
            return False
        is_personal = len(device.user.players) == 1 and device.host is None
        return not device.user.players or (self.has_secrets and not is_personal)

    def player_at(self, device: int) -> Id | None:
        player, used = self._taken.get(device, (None, 0.0))
        return player if time.time() - used < _FORGOTTEN_SECONDS else None

    def touch(self, device: int) -> None:
        with self._lock:
            if player := self.player_at(device):
                self._taken[device] = player, time.time()

    def take(self, device: int, player: Id, pictures: list[str]) -> None:
        """One who has no secret yet chooses it, by giving it twice."""
        with self._lock:
            if self.has_secrets and player in self._devices.secret_keepers():
                self._check(player, pictures)
            elif self.has_secrets:
                self._choose(player, pictures)
            self._unseat(player)
            self._taken[device] = player, time.time()

    def leave(self, device: int) -> None:
        with self._lock:
            self._taken.pop(device, None)

    def reset(self, player: Id) -> None:
        """Whoever got in with the old secret is put out."""
        with self._lock:
            self._unseat(player)
            self._wrong.pop(player, None)
            self._devices.forget_secret(player)

    def _unseat(self, player: Id) -> None:
        self._taken = {device: it for device, it in self._taken.items() if it[0] != player}

    def _check(self, player: Id, pictures: list[str]) -> None:
        wrong = self._wrong[player]
        if len(wrong) == wrong.maxlen and time.time() - wrong[-1] < _LOCKED_SECONDS:
            raise LimitError("That is too many tries.", "Wait two minutes, or tap I forgot.")
        if not self._devices.is_secret(player, pictures):
            wrong.append(time.time())
            raise ForbiddenError("Those are not your pictures.", "Try again, or tap I forgot.")
        wrong.clear()

    def _choose(self, player: Id, pictures: list[str]) -> None:
        first, again = pictures[:LENGTH], pictures[LENGTH:]
        if first != again or len(first) != LENGTH or not {*first} <= {*PICTURES}:
            raise NotUnderstoodError(
                "Those were not the same.", "Choose three pictures, and then the same three again."
            )
        self._devices.keep_secret(player, first)
