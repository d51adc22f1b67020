"""Places: text that sorts entries in order of play.

Entry 12 stands at `00000012~`. Entry 15, recorded late and put before it, stands at
`00000012.00000015~`. A dot sorts before a tilde, so there is always room for another.
"""

Place = str

BEGINNING: Place = ""
END: Place = "~"


def place_of(entry: int) -> Place:
    """Give the place of an entry recorded as it happened."""
    return f"{entry:08}~"


def just_before(neighbour: Place, entry: int) -> Place:
    """Give the place that `entry` opens before `neighbour`, after any opened there earlier."""
    return f"{neighbour[:-1]}.{place_of(entry)}"


def just_after(place: Place) -> Place:
    """Give a bound that takes in a place, and none that follows it. No entry stands there."""
    return place + END


def anchor(place: Place) -> int:
    """Give the entry that a place hangs from. No earlier row of the log states a later place."""
    return int(place[:8] or 0)
