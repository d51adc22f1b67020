"""Names: what everything is called now, and how a typed name is matched."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from attrs import evolve, frozen

from ledger.base.errors import NotUnderstoodError
from ledger.base.wording import listed
from ledger.log.events import Event, event
from ledger.log.postings import Id
from ledger.state.records import Register, State
from ledger.state.sorts import SORTS

# These sorts share one set of names. Every other sort has a set of its own.
WORLD = ("character", "entity", "kind", "building", "thing", "animal", "plant", "share")
# A name may be written `player:Mia` to say which sort is meant.
PREFIXES = tuple(name for name, it in SORTS.items() if not it.is_numbered)
_DOUBLE_QUOTES = re.compile('["\u201c-\u201f]')
_ALIKE = 0.6
_SHORTLIST = 200


@frozen
class Subject:
    """Anything with a name. One that is `gone` has left the game, and its name is free."""

    id: Id
    sort: str
    name: str
    scope: str
    gone: bool = False


SUBJECTS = Register("subjects", Subject)
NAMES = Register("names", str)


@event("named")
class Named(Event):
    """Something got its name, or a new one. `key` is the name as it is matched."""

    id: Id
    sort: str
    name: str
    scope: str
    key: str

    def evolve(self, state: State) -> None:
        names = state[NAMES.of(self.scope)]
        before = state[SUBJECTS].get(self.id)
        if before and names.get(name_key(before.name)) == self.id:
            names[name_key(before.name)] = None
        names[self.key] = self.id
        gone = before is not None and before.gone
        state[SUBJECTS][self.id] = Subject(self.id, self.sort, self.name, self.scope, gone)


def named(id: Id, sort: str, name: str, scope: str | None = None) -> Named:
    return Named(id, sort, name, scope or scope_of(sort), name_key(name))


def retire(state: State, id: Id) -> None:
    """Note that something has left the game."""
    state[SUBJECTS].amend(id, lambda subject: evolve(subject, gone=True))


def scope_of(sort: str) -> str:
    return "world" if sort in WORLD else sort


def inner_scope(sort: str, owner: Id) -> str:
    """Give the set of names that one subject has to itself."""
    return f"{sort}s of {owner}"


def name_of(state: State, id: Id) -> str:
    """Give the present name. Money, the bin and the like are their own ids."""
    subject = state[SUBJECTS].get(id)
    return subject.name if subject else id


def sort_of(state: State, id: Id) -> str | None:
    subject = state[SUBJECTS].get(id)
    return subject.sort if subject else None


def is_gone(state: State, id: Id) -> bool:
    subject = state[SUBJECTS].get(id)
    return subject is not None and subject.gone


@lru_cache(maxsize=1024)  # Deciding and folding an entry ask for the same few many times.
def name_key(name: str) -> str:
    """Give the form in which names are matched: no case, composition or extra spaces."""
    if name.isascii():
        return " ".join(name.lower().split())
    folded = unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())
    return " ".join(folded.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def as_name(text: str) -> str:
    """Replace what no name may have: a comma becomes a space, and a double quote a single one."""
    return " ".join(_DOUBLE_QUOTES.sub("'", text).replace(",", " ").split()).lstrip("- ")


def split_prefix(text: str) -> tuple[str | None, str]:
    """Read `player:Mia` as a sort and a name."""
    prefix, colon, name = text.partition(":")
    sort = prefix.strip().lower()
    return (sort, name.strip()) if colon and sort in PREFIXES else (None, text)


class UnknownNameError(NotUnderstoodError):
    def __init__(
        self, cause: str, *advice: str, typed: str = "", guesses: Iterable[str] = ()
    ) -> None:
        super().__init__(cause, *advice)
        self.typed, self.guesses = typed, tuple(guesses)


class AmbiguousGoodsError(NotUnderstoodError):
    """Goods have two readings as they stand, so no looser one may settle it."""


def closest(key: str, keys: Collection[str], most: int) -> list[str]:
    """Give the keys that a misspelt one may have been meant for, the likeliest first."""
    import difflib

    return difflib.get_close_matches(key, shortlist(key, keys), n=most, cutoff=_ALIKE)


def shortlist(key: str, keys: Collection[str]) -> Iterator[str]:
    """Give all of a few keys. Of many, give those that are most like this one, or that contain it."""
    if len(keys) <= _SHORTLIST:
        yield from sorted(keys)
        return
    from rapidfuzz import fuzz, process  # Only a slip among many names pays for loading this.

    keys = sorted(keys)  # So that ties always fall the same way.
    found = process.extract(
        key, keys, scorer=fuzz.ratio, limit=_SHORTLIST // 4, score_cutoff=100 * _ALIKE
    )
    alike = [each for each, _, _ in found]
    yield from alike
    yield from islice((it for it in keys if key in it and it not in alike), _SHORTLIST // 4)


def unknown_name(text: str, what: str, known: Iterable[str], remedy: str) -> NotUnderstoodError:
    by_key = {name_key(name): name for name in known}
    key = name_key(text)
    close = closest(key, by_key, 3) or [each for each in by_key if key and key in each][:3]
    guess = f" Did you mean {listed((by_key[each] for each in close), 'or')}?" if close else ""
    return UnknownNameError(
        f'There is no {what} called "{text}".{guess}',
        remedy,
        typed=text,
        guesses=[by_key[it] for it in close],
    )


def ambiguous_name(text: str, sorts: Iterable[str]) -> NotUnderstoodError:
    return NotUnderstoodError(
        f'"{text}" could mean two different things.',
        f"Write {listed((f'{sort}:{text}' for sort in sorts), 'or')}.",
    )
