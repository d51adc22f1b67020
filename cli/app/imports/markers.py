"""Markers: the keys by which an import knows what earlier ones recorded.

The entries about one thing have keys that count up from 1. Matching rows to them by what they
say, not by where they stand, lets a file be sorted, added to or saved in another form.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, takewhile
from typing import NamedTuple

from cli.app.imports.steps import Step
from commands.batch import Batch
from commands.corrections import EntryHistory
from ledger.entries import Statement
from ledger.names import name_key
from ledger.store.log import Log

# An entry for each line that has one, and the entries that are left over.
_Matched = tuple[Sequence[Statement | None], list[Statement]]


class Mark(NamedTuple):
    """What earlier imports made of a step."""

    entry: Statement | None = None  # It was recorded as this.
    key: str | None = None  # Or else it is new, and takes this key.
    unclaimed: Sequence[Statement] = ()  # Entries about the same thing, whose rows have gone.


def mark(
    steps: Sequence[Step], batch: Batch, log: Log, label: str, *, replaces: bool
) -> list[Mark]:
    """Give a mark for each step. `label` keeps one kind of sheet, or one --key, from another."""
    history = EntryHistory(batch, batch.seal.entry)
    groups: dict[str, list[int]] = defaultdict(list)
    for place, step in enumerate(steps):
        about = "\n".join(map(name_key, step.about)).encode(errors="replace")
        groups[f"import {label} {hashlib.sha256(about).hexdigest()[:20]}"].append(place)
    marks: dict[int, Mark] = {}
    for stem, places in groups.items():
        numbers = takewhile(bool, (log.entry_with_key(f"{stem}#{n}") for n in count(1)))
        earlier = [history.statements(number) for number in numbers if number]
        keys = (f"{stem}#{n}" for n in count(len(earlier) + 1))
        lines = [name_key(steps[place].form.line()) for place in places]
        found, unclaimed = (_match_latest if replaces else _match)(lines, earlier)
        for place, entry in zip(places, found, strict=True):
            marks[place] = Mark(entry) if entry else Mark(None, next(keys), unclaimed)
    return [marks[place] for place in range(len(steps))]


def _match_latest(lines: list[str], earlier: list[list[Statement]]) -> _Matched:
    """Where each entry replaces the last, lines count as recorded only if nothing came after."""
    said = [name_key(told[0].command.line) for told in earlier]
    lengths = range(min(len(lines), len(said)), 0, -1)
    same = next((n for n in lengths if said[-n:] == lines[:n]), 0)
    return [told[-1] for told in earlier[len(said) - same :]] + [None] * (len(lines) - same), []


def _match(lines: list[str], earlier: list[list[Statement]]) -> _Matched:
    """Pair each line with an entry of its own, which says the same now or did before a fix."""
    free = {told[-1].entry: told[-1] for told in earlier}
    saying: dict[str, list[int]] = defaultdict(list)
    for era in (0, -1):
        for told in reversed(earlier):
            saying[name_key(told[era].command.line)].append(told[era].entry)
    found = []
    for line in lines:
        entries = saying[line]
        while entries and entries[-1] not in free:
            entries.pop()
        found.append(free.pop(entries[-1]) if entries else None)
    return found, [entry for entry in free.values() if not entry.voided]
