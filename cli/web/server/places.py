"""The pages that the gamemaster can go to. Five are tabs, and More lists the rest."""

from typing import NamedTuple

from ledger.base.manifests import HookTable


class Place(NamedTuple):
    title: str
    address: str
    icon: str
    about: str
    also: str = ""  # Other words by which Find knows it.
    chapter: str | None = None  # It is listed only while this is shown.
    is_tab: bool = False
    is_for_players: bool = False  # Their pages have it as a tab.


PLACES = HookTable[Place]("cli.web", "PLACES")  # They go in the order of their keys.


def places() -> list[Place]:
    return [PLACES[it] for it in sorted(PLACES)]
