"""What a game adds to the pages that players share: a way in from the card, and a show on the television."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ledger.base.manifests import Hook
from ledger.log.postings import Id
from ledger.state.records import State
from ledger.store.log import EntryLog


class Door(NamedTuple):
    """A button on a player's card that leads to a game's own pages."""

    turn: int  # They stand in this order.
    label: str
    icon: str
    address: str
    is_due: bool = False  # The game is waiting for her.
    comes_first: bool = False  # All the doors then stand above the card's other buttons.
    is_for_the_actor: bool = False  # The card adds to its address who is acting.
    chapter: str | None = None  # The one that shows it.


class Show(NamedTuple):
    """What a game has for the television, which shows the most urgent."""

    urgency: int
    template: str
    facts: object  # The template knows these as `show`.
    headline: str = ""  # It stands at the side while something more urgent is shown.
    is_over: bool = False  # Between days, such a one leaves the stage to the standings.


DOORS = Hook[Callable[[State, Id], Iterable[Door]]]("cli.web", "DOORS")
SHOWS = Hook[Callable[[State, EntryLog], Show | None]]("cli.web", "SHOWS")
# The commands that a game's own pages record, each by its words or its first word.
OWN_PAGES = Hook[str]("cli.web", "OWN_PAGES")
