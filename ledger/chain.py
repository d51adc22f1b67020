"""Check that lines of a log are whole: unaltered, chained, and with goods that balance."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger.entries import NO_HASH, Entry, decode, hash_of, is_intact
from ledger.errors import StoreError
from ledger.postings import GOODS


class BrokenChainError(Exception):
    """The first entry that is not as it was written."""

    def __init__(self, entry: int, fault: str) -> None:
        super().__init__(f"Entry {entry} {fault}.")
        self.entry = entry


def checked(lines: Iterable[bytes]) -> Iterator[tuple[bytes, Entry]]:
    """Give each line with its entry, starting from entry 1, until one is found to be bad."""
    previous = NO_HASH
    for number, line in enumerate(lines, 1):
        if not is_intact(line):
            raise BrokenChainError(number, "does not match its hash, so it has been altered")
        entry = _decoded(number, line)
        if entry.number != number:
            raise BrokenChainError(number, f"is missing: entry {entry.number} stands in its place")
        if entry.previous != previous:
            raise BrokenChainError(
                max(number - 1, 1), f"is not the one that entry {number} followed"
            )
        if not entry.statements or entry.statements[0].entry != number:
            raise BrokenChainError(number, "does not say what it recorded")
        if not _balances(entry):
            raise BrokenChainError(number, "has postings of goods that do not add up to zero")
        previous = hash_of(line)
        yield line, entry


def _decoded(number: int, line: bytes) -> Entry:
    try:
        return decode(line)
    except StoreError as error:
        if isinstance(error.__cause__, KeyError | TypeError | ValueError):
            raise BrokenChainError(number, "cannot be read") from error
        raise  # It is from a newer release, which is no fault of the entry's.


def _balances(entry: Entry) -> bool:
    for statement in entry.statements:
        for event in statement.events:
            net: Counter[str] = Counter()
            for book, _, item, amount in event.postings:
                if type(amount) is not int:
                    return False
                if book == GOODS:
                    net[item] += amount
            if any(net.values()):
                return False
    return True
