"""What can fill a role: a name, a new name, an amount, dice, or a list of goods."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from commands.words import Word, is_number_word, numbers_at, split_sentence
from ledger.errors import NotUnderstoodError
from ledger.lookup import HOLDERS, ITEMS, Lookup
from ledger.names import SUBJECTS, Subject, scope_of
from ledger.postings import MONEY, Id
from ledger.universe.goods import OWNERS
from ledger.universe.people import player_of

MOST_WORDS = 60
ALL = "all"
MONEY_WORDS = (
    *(
        "money",
        "coin",
        "coins",
        "gold",
        "cash",
        "dollar",
        "dollars",
        "buck",
        "bucks",
        "pound",
        "pounds",
    ),
    *(
        "quid",
        "euro",
        "euros",
        "credit",
        "credits",
        "gold coin",
        "gold coins",
        "gold piece",
        "gold pieces",
    ),
)
POSSESSIVES = ("his", "her", "their", "its", "my", "our")
_SIGNS = ("$", "\N{POUND SIGN}", "\N{EURO SIGN}")
_SPELLINGS = {
    "armor": "armour", "jetpack": "jet pack", "lifejacket": "life jacket", "airtank": "air tank",
    "back pack": "backpack", "melee weapon": "melee",
}  # fmt: skip
_MEASURES = (
    "of",
    "piece of",
    "pieces of",
    "stick of",
    "sticks of",
    "bottle of",
    "bottles of",
    "suit of",
    "in",
    "x",
)
_LONGEST_NAME = 8
# None of these is ever taken for part of a new name, where it would go unnoticed.
_NO_NAME = """a an the some any no not nothing none never nobody something anything it them one this that these those
    his her their its my our and or but if when then so because unless until while after before for to from with
    without using out of in on at by off into inside near next beside about tall enclosed called named new another
    yesterday today tomorrow tonight now soon later earlier again too last already almost nearly maybe perhaps
    please is was has had will would can could should might must did does up down back apart more half each
    character loan trade deal payment mistake money points friends peace"""
NO_NAME = frozenset(_NO_NAME.split())


class Lot(NamedTuple):
    """One item in a list of goods. Either part may have been left unsaid."""

    quantity: Decimal | str | None
    item: Id | None
    owner: Subject | None = None  # As in "Leo's rocket".


class Sentence:
    """Each method gives every phrase of its kind that starts at a word, with where it ends."""

    def __init__(self, text: str, lookup: Lookup, speaker: Id | None = None) -> None:
        self.text, self.lookup, self.speaker = text, lookup, speaker
        self.words: Sequence[Word] = split_sentence(text)
        self.troubles: list[NotUnderstoodError] = []  # Names that are known, but will not do.
        self._names: dict[tuple[int, tuple[str, ...]], list[tuple[int, Subject]]] = {}

    def key(self, at: int) -> str:
        return self.words[at].key if at < len(self.words) else ""

    def said(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def after(self, at: int, *phrases: str) -> Iterator[int]:
        for phrase in phrases:
            keys = phrase.split()
            if all(self.key(at + n) == key for n, key in enumerate(keys)):
                yield at + len(keys)

    def perhaps(self, at: int, *phrases: str) -> Iterator[int]:
        yield at
        yield from self.after(at, *phrases)

    def names(self, at: int, sorts: tuple[str, ...]) -> list[tuple[int, Subject]]:
        if (at, sorts) not in self._names:
            self._names[at, sorts] = list(self._with_determiner(at, sorts))
        return self._names[at, sorts]

    def _with_determiner(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, Subject]]:
        for start in self.perhaps(
            at, "the", *(("planet", "the planet") if "planet" in sorts else ())
        ):
            yield from self._bare_names(start, sorts)
        if not (things := tuple(it for it in sorts if it in ITEMS)):
            return
        for start in self.after(at, *POSSESSIVES, "a", "an"):
            yield from self._bare_names(start, things)
        state = self.lookup.state
        for start, owner in self.owners(at):
            theirs = (owner.id, player_of(state, owner.id))
            yield from (
                it
                for it in self._bare_names(start, things)
                if state[OWNERS].get(it[1].id) in theirs
            )

    def _bare_names(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, Subject]]:
        scopes = {
            *map(scope_of, sorts),
            *(("player", "world") if {"character", "player"} & {*sorts} else ()),
        }
        for end, text in self._spans(at):
            if self.speaker and text.lower() in ("i", "me"):
                speaker = self.lookup.state[SUBJECTS][self.speaker]
                text = f"{speaker.sort}:{speaker.name}"
            elif not any(self.lookup.exact(text, scope) for scope in scopes):
                continue
            try:
                yield end, self._find(text, sorts)
            except NotUnderstoodError as error:
                if self.lookup.exact(text, "player") and "character" in sorts:
                    self.troubles.append(error)

    def _find(self, text: str, sorts: tuple[str, ...]) -> Subject:
        return self.lookup.player(text) if sorts == ("player",) else self.lookup.find(text, sorts)

    def _spans(self, at: int) -> Iterator[tuple[int, str]]:
        for end in range(at + 1, min(at + _LONGEST_NAME, len(self.words)) + 1):
            text = self.said(at, end)
            yield end, text
            # A name may end in a mark that a sentence drops, as "Zed & Co." does.
            if (mark := self.text[self.words[end - 1].end :][:1]) in (".", "!", ")"):
                yield end, text + mark
            if (
                usual := _SPELLINGS.get(text.lower().removesuffix("s"))
            ) and not self.lookup.exact_item(text):
                yield end, usual + "s" * text.endswith("s")

    def any_of(self, at: int, names: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Give those of a list of words or names that are said here."""
        for start in self.perhaps(at, "the"):
            for name in names:
                keys = " ".join(it.key for it in split_sentence(name))
                yield from ((end, name) for end in self.after(start, keys) if keys)

    def owners(self, at: int) -> Iterator[tuple[int, Subject]]:
        for start in self.perhaps(at, "the"):
            for end, owner in self._bare_names(start, HOLDERS):
                yield from ((after, owner) for after in self.after(end, "'s", "'", "\u2019"))

    def new_names(self, at: int) -> Iterator[tuple[int, str]]:
        """Give a name for something new: in quotes, or capitalised, or else up to three plain words."""
        for end in range(at + 1, min(at + _LONGEST_NAME, len(self.words)) + 1):
            text, words = self.said(at, end), self.words[at:end]
            around = self.text[: words[0].start][-1:] + self.text[words[-1].end :][:1]
            if re.fullmatch('["\u201c]["\u201d]', around) or self._may_be_a_name(words, text):
                yield end, text

    def _may_be_a_name(self, words: Sequence[Word], text: str) -> bool:
        if (
            any(it.after_pause for it in words[1:])
            or self.lookup.exact_item(text)
            or self.lookup.singulars(text)
        ):
            return False
        pieces = text.split()
        if all(it[0].isupper() for it in pieces) and not text.isupper():
            return (
                not any(it.key in NO_NAME - {"tall", "new", "the"} for it in words)
                and words[-1].key not in NO_NAME
            )
        if pieces[0][0].isupper() and len(pieces) == 2 and pieces[1].isdecimal():
            return words[0].key not in NO_NAME
        is_plain = text.islower() or text.isupper() or text.lower() == text.upper()
        return is_plain and len(words) <= 3 and not any(map(self._has_a_meaning, words))

    def _has_a_meaning(self, word: Word) -> bool:
        key = word.key
        is_adverb = key.endswith(("ly", "n't", "day")) or not key[0].isalpha()
        is_someone = self.lookup.exact(key, "player") or self._bare_holder(key)
        return bool(
            key in NO_NAME or key in MONEY_WORDS or is_number_word(key) or is_adverb or is_someone
        )

    def _bare_holder(self, key: str) -> bool:
        found = self.lookup.exact(key, "world")
        return found is not None and found.sort in HOLDERS

    def numbers(self, at: int) -> Iterator[tuple[int, Decimal]]:
        return numbers_at(self.words, at)

    def dice(self, at: int) -> Iterator[tuple[int, int]]:
        for start in self.perhaps(at, "a", "an"):
            yield from ((end, int(it)) for end, it in self.numbers(start) if it in range(21))

    def money(self, at: int, *, bare: bool = True) -> Iterator[tuple[int, Decimal]]:
        """Give an amount of money. A `bare` number will do where nothing else could be meant."""
        for start in self.perhaps(at, "another"):
            for signed in self.after(start, *_SIGNS):
                yield from self.numbers(signed)
            for end, value in self._counts(start):
                for more in self.perhaps(end, "more"):
                    yield from (
                        [(more, value)] if bare and self.key(start) not in ("a", "an") else []
                    )
                    for of in self.perhaps(more, "in", "of", *(f"of {it}" for it in POSSESSIVES)):
                        yield from ((after, value) for after in self._money_words(of))

    def _money_words(self, at: int) -> Iterator[int]:
        # The gamemaster may have allowed a kind of piece called gold.
        words = (
            it
            for it in MONEY_WORDS
            if it == MONEY or not (self.lookup.exact_item(it) or self.lookup.singulars(it))
        )
        return self.after(at, *words, *_SIGNS)

    def _counts(self, at: int) -> Iterator[tuple[int, Decimal]]:
        yield from self.numbers(at)
        yield from ((end, Decimal(1)) for end in self.after(at, "a", "an", "a single"))

    def goods(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, tuple[Lot, ...]]]:
        for end, lot in dict.fromkeys(self._lots(at, sorts)):
            yield end, (lot,)
            for start in self.perhaps(end, "and", "plus", "&", "+", "and also") if lot.item else ():
                yield from ((last, (lot, *rest)) for last, rest in self.goods(start, sorts))

    def _lots(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, Lot]]:
        if MONEY in sorts:
            yield from ((end, Lot(it, MONEY)) for end, it in self.money(at, bare=False))
        for start in self.perhaps(at, "another"):
            for end, count in self._counts(start):
                yield from [(end, Lot(count, None))] if self.key(start) not in ("a", "an") else []
                for more in self.perhaps(end, "more", "new", "extra"):
                    for of in self.perhaps(more, *_MEASURES):
                        for last, item, _, owner in self._items(
                            of, sorts, has_determiner=self.key(of - 1) == "of"
                        ):
                            yield from [(last, Lot(count, item, owner))] if item != MONEY else []
            for end, item, is_one, owner in self._items(start, sorts, has_determiner=start == at):
                yield end, Lot(Decimal(1) if is_one else None, item, owner)
                for times in self.after(end, "x"):
                    yield from (
                        (last, Lot(count, item, owner)) for last, count in self.numbers(times)
                    )
        yield from self._uncounted_lots(at, sorts)

    def _uncounted_lots(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, Lot]]:
        for start in self.after(at, "all", "all of"):
            yield from (
                (end, Lot(ALL, it, owner)) for end, it, _, owner in self._items(start, sorts)
            )
        for start in self.after(
            at, "some", "a few", "a couple of", "lots of", "a lot of", "loads of", "several"
        ):
            yield from ((end, Lot(None, it)) for end, it, _, _ in self._items(start, sorts))

    def _items(
        self, at: int, sorts: tuple[str, ...], *, has_determiner: bool = True
    ) -> Iterator[tuple[int, Id, bool, Subject | None]]:
        """Give where it ends, the item, whether it is said as just one, and whose it is said to be."""
        starts: list[tuple[int, Subject | None]] = [(at, None)]
        if has_determiner:
            starts += [
                *((it, None) for it in self.after(at, "the", *POSSESSIVES)),
                *self.owners(at),
            ]
        for start, owner in starts:
            if MONEY in sorts:
                yield from ((end, MONEY, False, owner) for end in self._money_words(start))
            for end, text in self._spans(start):
                exact = self.lookup.exact_item(text)
                for item in [exact] if exact else self.lookup.singulars(text):
                    subject = self.lookup.state[SUBJECTS].get(item)
                    if subject and subject.sort in sorts:
                        yield end, item, bool(exact), owner


def spoken_goods(text: str, lookup: Lookup, sorts: tuple[str, ...]) -> str | None:
    """Give the short form of `a tool and 80 coins`, if it has just one meaning."""
    sentence = Sentence(text, lookup)
    meanings = {
        ", ".join(f"{it.quantity:f} {lookup.name(it.item or '')}" for it in lots)
        for end, lots in (sentence.goods(0, sorts) if len(sentence.words) <= MOST_WORDS else ())
        if end == len(sentence.words)
        and all(it.item and isinstance(it.quantity, Decimal) and not it.owner for it in lots)
    }
    return meanings.pop() if len(meanings) == 1 else None
