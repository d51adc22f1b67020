"""The options by which a shot, a volley and the odds are told what only eyes can see."""

from typing import Protocol

from commands.legoverse.notation import read_inches
from commands.legoverse.shots import COVER, POINT_BLANK, Conditions
from ledger.forms import Number, option
from ledger.legoverse.turns import SHOOTING


class Sighted(Protocol):
    """A form with the three options."""

    @property
    def distance(self) -> Number | None: ...
    @property
    def cover(self) -> bool: ...
    @property
    def point_blank(self) -> bool: ...


def distance() -> Number | None:
    field: Number | None = option("How far off the target is.", default=None, metavar="INCHES")
    return field


def cover() -> bool:
    return _switch(f"The target is a man who is half hidden: {COVER} off the roll.")


def point_blank() -> bool:
    return _switch("Within an inch, a target that has not moved is hit with no roll.")


def conditions(told: Sighted, phase: str) -> Conditions:
    far = None if told.distance is None else read_inches(told.distance, "--distance")
    is_close = phase == SHOOTING and far is not None and far <= POINT_BLANK * 100
    return Conditions(phase, told.cover, told.point_blank or is_close, far)


def _switch(words: str) -> bool:
    field: bool = option(words, default=False)
    return field
