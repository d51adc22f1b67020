"""Figures: the balances that someone can ask about or dispute, each a sum of postings."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.base.errors import NotUnderstoodError
from ledger.log import postings
from ledger.log.postings import DEBT, FEES, FORGIVEN, GOODS, INTEREST, MONEY, PAID, PRINCIPAL, Id
from ledger.state.lookup import HOLDERS, ITEMS
from ledger.state.names import SUBJECTS, Subject, name_key, unknown_name
from ledger.state.records import State

# For each book, the sorts of subject that have a figure in it, and what to call the figure.
_BOOKS: dict[str, tuple[tuple[str, ...], str]] = {
    GOODS: (HOLDERS, "{of}'s {item}"),
    postings.BORROWED: (HOLDERS, "the {item} that {of} has borrowed"),
    postings.STOCK: (("planet",), "the {item} in the mine on {of}"),
    DEBT: (("loan",), "loan {of}"),
    postings.BILLS: (HOLDERS, "{of}'s unpaid bills"),
    postings.SAVINGS: (HOLDERS, "{of}'s savings at {item}"),
    postings.POINTS: (("player",), "{of}'s score"),
    postings.PENALTY: (("player",), "{of}'s penalties"),
    postings.DAYS: (("player",), "{of}'s days played"),
    postings.HEALTH: (("character",), "{of}'s health"),
    postings.ENERGY: (("character",), "{of}'s energy"),
    postings.DIE: (("animal",), "{of}'s die"),
    postings.HELD: (("character",), "the {item} that {of} holds"),
    postings.WORN: (("character",), "the {item} that {of} wears"),
    postings.CARRIED: (("character",), "the {item} that {of} carries"),
}
_PARTS_OF_A_DEBT = (PRINCIPAL, INTEREST, FEES, PAID, FORGIVEN)


class Figure(NamedTuple):
    """A subject's balance in one book: of one item, or of all that the book counts."""

    book: str
    subject: Subject
    item: Subject | None = None

    @property
    def words(self) -> str:
        words = _BOOKS[self.book][1].format(of=self.subject.name, item=self.item and self.item.name)
        return f"{words} ({self.item.name})" if self.book == DEBT and self.item else words

    @property
    def names(self) -> list[str]:
        return [self.book, self.subject.name, *([self.item.name] if self.item else [])]

    @property
    def ids(self) -> tuple[Id, ...]:
        return self.book, self.subject.id, *([self.item.id] if self.item else [])


def figure_named(find: Callable[..., Subject], book: str, of: str, item: str = "") -> Figure:
    """Give a figure by its names. `find` takes a name, and the sorts that it may be of."""
    if (book := name_key(book)) not in _BOOKS:
        raise unknown_name(book, "book", _BOOKS, f"The books are {', '.join(_BOOKS)}.")
    sorts, words = _BOOKS[book]
    counted = None
    if book == postings.SAVINGS:
        counted = find(item, "entity")
    elif "{item}" in words:
        counted = _plain(MONEY) if name_key(item) in ("", MONEY) else find(item, *ITEMS)
        if book == GOODS and counted.sort in ("animal", "plant"):
            sorts = ("player",)
    elif book == DEBT and name_key(item) in _PARTS_OF_A_DEBT:
        counted = _plain(name_key(item))
    elif item and name_key(item) != book:
        raise NotUnderstoodError(f'The {book} book counts no "{item}".', "Leave that part out.")
    return Figure(book, find(of, *sorts), counted)


def figure_with_ids(state: State, book: str, of: Id, item: Id = "") -> Figure:
    """Give a figure by its `ids`, which no renaming changes."""

    def find(id: Id, *sorts: str) -> Subject:
        if (subject := state[SUBJECTS].get(id)) is None or subject.sort not in sorts:
            raise NotUnderstoodError("That was not in the game then.", "Choose a later day.")
        return subject

    return figure_named(find, book, of, item)


def figure_typed(find: Callable[..., Subject], text: str) -> Figure:
    parts = [it.strip() for it in text.split(",")]
    if len(parts) not in (2, 3):
        raise NotUnderstoodError(
            f'"{text}" does not name a figure.',
            'Give its book, whose it is and any item, as in "goods, Zed, money" or "points, Mia".',
        )
    return figure_named(find, *parts)


def _plain(word: str) -> Subject:
    """Give an item that has no name of its own making, such as money."""
    return Subject(word, word, word, "")
