"""A script's line may say that a number in it must be the one that an earlier line gave out.

    forgive L5  # needs L5 from key recovered-1a2b

So a script that is edited, or run later than was meant, cannot touch another loan or entry.
"""

import re
from typing import NamedTuple

from commands.batch import Batch
from ledger.backup.alerts import PLAIN_KEY
from ledger.entries import Entry
from ledger.errors import RefusedError
from ledger.names import Named

_NEED = re.compile(rf'# needs (\w+) from key ({PLAIN_KEY})(?=[^"]*$)')


class Need(NamedTuple):
    number: str  # An entry's, or a name such as L5.
    key: str

    def __str__(self) -> str:
        return f"  # needs {self.number} from key {self.key}"

    def check(self, batch: Batch) -> None:
        entry = batch.entry_with_key(self.key)
        if entry is None or self.number not in _numbers_given(entry):
            now = (
                f"is entry {entry.number}: {entry.statements[0].summary}"
                if entry
                else "is left out."
            )
            raise RefusedError(
                f"{self.number} was to come from the line with key {self.key}, but that line {now}",
                'Put in the number that is meant now, and take the "# needs" off the line.',
            )


def needs_in(line: str) -> tuple[Need, ...]:
    return tuple(Need(*it) for it in _NEED.findall(line))


def _numbers_given(entry: Entry) -> set[str]:
    named = (it.name for it in entry.statements[0].events if isinstance(it, Named))
    return {str(entry.number), *named}
