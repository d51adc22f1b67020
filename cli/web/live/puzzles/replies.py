"""What a board is told of a ghost or a refusal: a picture and a few easy words, then the whole cause."""

from collections.abc import Mapping
from typing import Any

from cli.app.puzzles.ghosts import Ghost
from cli.app.puzzles.moves import Gesture
from cli.web.live.errors import without_syntax, worded
from ledger.codec import Data
from ledger.errors import Breach, BrickledgerError, NotUnderstoodError
from ledger.runners.cells import address

# By the rule that is broken. Any other gets its cause alone.
_IN_SHORT = {
    "step-blocked": ("wall", "I can't get past!"),
    "step-along-gravity": ("wall", "I can only walk sideways."),
    "block-unsupported": ("falling", "It would fall!"),
    "block-outside": ("outside", "It sticks out!"),
    "block-on-character": ("person", "Not on me!"),
    "cell-not-free": ("cross", "Something is in the way."),
}


def part_of(body: Mapping[str, Any], key: str) -> Data:
    part = body.get(key)
    if not isinstance(part, dict):
        raise NotUnderstoodError(f'The body has no "{key}".', "Load the page again.")
    return part


def gesture_in(body: Mapping[str, Any]) -> Gesture:
    return Gesture.from_data(part_of(body, "gesture"))


def ghost_data(ghost: Ghost) -> Data:
    return {
        "cells": ghost.placement.cells,
        "corner": address(ghost.placement.corner),
        "obstacle": ghost.obstacle,
        "refusal": ghost.breach and _in_short(ghost.breach),
    }


def refusal_data(error: BrickledgerError) -> Data:
    if error.breaches:
        return _in_short(error.breaches[0])
    words = worded(error, for_gamemaster=False)
    return {"picture": "cross", "words": words.cause, "more": " ".join(words.advice)}


def _in_short(breach: Breach) -> Data:
    cause = without_syntax(breach.cause)
    picture, words = _IN_SHORT.get(breach.rule, ("cross", ""))
    return {"picture": picture, "words": words or cause, "more": cause if words else ""}
