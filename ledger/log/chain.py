"""Check that lines of a log are whole: unaltered, chained, and with goods that balance."""

from collections.abc import Iterable, Iterator

from ledger.base.errors import StoreError
from ledger.log.entries import UNREADABLE, Entry, Seal, hash_of, is_intact
from ledger.log.postings import GOODS
from ledger.store.log import EMPTY


class BrokenChainError(Exception):
    """The first entry that is not as it was written."""

    def __init__(self, entry: int, fault: str) -> None:
        super().__init__(f"Entry {entry} {fault}.")
        self.entry = entry


def checked(lines: Iterable[bytes], after: Seal = EMPTY) -> Iterator[bytes]:
    """Give each line that follows a seal, until one is found to be bad."""
    return (line for line, _ in checked_entries(lines, after))


def checked_entries(lines: Iterable[bytes], after: Seal = EMPTY) -> Iterator[tuple[bytes, "Entry"]]:
    from ledger.log.bulk import scan  # Settling loads this module, and has no use for that one.

    previous = after.hash
    for number, line in enumerate(lines, after.entry + 1):
        if not is_intact(line):
            raise BrokenChainError(number, "does not match its hash, so it has been altered")
        try:
            entry = scan(line)
        except StoreError as error:
            if isinstance(error.__cause__, UNREADABLE):
                raise BrokenChainError(number, "cannot be read") from error
            raise  # It is from a newer release, which is no fault of the entry's.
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


def _balances(entry: "Entry") -> bool:
    for statement in entry.statements:
        for event in statement.events:
            if len(postings := event.postings) == 2:  # Most are one amount from here to there.
                (book, _, item, less), (same_book, _, same_item, more) = postings
                is_a_move = book == same_book and item == same_item
                if is_a_move and type(less) is type(more) is int and less == -more:
                    continue
            net: dict[str, int] = {}
            for book, _, item, amount in postings:
                if type(amount) is not int:
                    return False
                if book == GOODS:
                    net[item] = net.get(item, 0) + amount
            if any(net.values()):
                return False
    return True
