"""What can fill a role: a name, a new name, an amount, dice, or a list of goods."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, zip_longest
from typing import NamedTuple

from commands.speech.words import Word, is_number_word, numbers_at, phrases, split_sentence
from ledger.base.errors import NotUnderstoodError
from ledger.general.items import OWNERS, share_of
from ledger.general.people import player_of
from ledger.log.postings import MONEY, Id
from ledger.state.lookup import HOLDERS, ITEMS, Lookup
from ledger.state.names import SUBJECTS, Subject, scope_of

MOST_WORDS = 60
ALL = "all"
MONEY_WORDS = phrases("""money, coin, coins, gold, cash, dollar, dollars, buck, bucks, pound, pounds,
    quid, euro, euros, credit, credits, gold coin, gold coins, gold piece, gold pieces""")
_CENTS = phrases("cent, cents, pence, p, penny, pennies")
POSSESSIVES = ("his", "her", "their", "its", "my", "our")
_SIGNS = ("$", "\N{POUND SIGN}", "\N{EURO SIGN}")
_SPELLINGS = {
    "armor": "armour", "jetpack": "jet pack", "lifejacket": "life jacket", "airtank": "air tank",
    "back pack": "backpack", "melee weapon": "melee",
}  # fmt: skip
_MEASURES = phrases(
    "of, piece of, pieces of, stick of, sticks of, bottle of, bottles of, suit of, in, x"
)
_BEFORE_A_COUNT = phrases("another, an extra, a further, an additional, a total of, exactly, only")
_JOINERS = phrases("and, plus, &, +, and also, then, and then, as well as, along with")
_VAGUE = phrases("some, a few, a couple of, lots of, a lot of, loads of, several")
_HESITATIONS = phrases("um, umm, uh, uhh, er, erm, hmm")
_MOST_LISTS = 300  # Readings of one list of goods. Each word of two meanings doubles them.
_LONGEST_NAME = 8
# None of these is ever taken for part of a new name, where it would go unnoticed.
_NO_NAME = """a an the some any no not nothing none never nobody something anything it them one this that these those
    his her their its my our and or but if when then so because unless until while after before for to from with
    without using out of in on at by off into inside near next beside about tall enclosed called named new another
    yesterday today tomorrow tonight now soon later earlier again too last already almost nearly maybe perhaps
    please is was has had will would can could should might must did does up down back apart more half each
    character loan trade deal payment mistake money points friends peace over there here i think guess
    jk lol kidding joking pretend fake imaginary invisible"""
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
        self.words: Sequence[Word] = _without_hesitations(split_sentence(text), lookup)
        self._lists: dict[tuple[int, tuple[str, ...]], list[tuple[int, tuple[Lot, ...]]]] = {}
        self.troubles: list[NotUnderstoodError] = []  # Names that are known, but will not do.
        self._names: dict[tuple[int, tuple[str, ...]], list[tuple[int, Subject]]] = {}

    def key(self, at: int) -> str:
        return self.words[at].key if at < len(self.words) else ""

    def is_after_pause(self, at: int) -> bool:
        return at < len(self.words) and self.words[at].after_pause

    def said(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def after(self, at: int, *choices: str) -> Iterator[int]:
        for phrase in choices:
            keys = phrase.split()
            if all(self.key(at + n) == key for n, key in enumerate(keys)):
                yield at + len(keys)

    def perhaps(self, at: int, *choices: str) -> Iterator[int]:
        yield at
        yield from self.after(at, *choices)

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
        """Give a name for something new: in quotes, or capitalised, or else a few plain words."""
        for end in range(at + 1, min(at + _LONGEST_NAME, len(self.words)) + 1):
            text, words = self.said(at, end), self.words[at:end]
            around = self.text[: words[0].start][-1:] + self.text[words[-1].end :][:1]
            if re.fullmatch('["\u201c]["\u201d]', around) or self._may_be_a_name(at, end):
                yield end, text

    def _may_be_a_name(self, at: int, end: int) -> bool:
        text, words = self.said(at, end), self.words[at:end]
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
        most = 3 if self.key(at - 1) in ("called", "named") else 2
        return is_plain and len(words) <= most and not any(map(self._has_a_meaning, words))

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
        for start in self.perhaps(at, *_BEFORE_A_COUNT):
            yield from self._cents(start)
            for signed in self.after(start, *_SIGNS):
                yield from self.numbers(signed)
            for end, value in self.numbers(start) if bare else ():
                yield from ((more, value) for more in self.perhaps(end, "more"))
            for end, value in self._named_money(start):
                yield end, value
                for rest in self.perhaps(end, "and"):
                    yield from ((last, value + it) for last, it in self._cents(rest) if it < 1)

    def _named_money(self, at: int) -> Iterator[tuple[int, Decimal]]:
        links = ("in", "of", "piece of", "pieces of", *(f"of {it}" for it in POSSESSIVES))
        for end, value in self._counts(at):
            for more in self.perhaps(end, "more", "extra"):
                for of in self.perhaps(more, *links):
                    yield from ((after, value) for after in self._money_words(of))

    def _cents(self, at: int) -> Iterator[tuple[int, Decimal]]:
        for end, value in self.numbers(at):
            if not self.lookup.exact_item(self.key(end)) and not self.lookup.singulars(
                self.key(end)
            ):
                yield from ((after, value / 100) for after in self.after(end, *_CENTS))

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

    def goods(self, at: int, sorts: tuple[str, ...]) -> list[tuple[int, tuple[Lot, ...]]]:
        if (at, sorts) not in self._lists:
            found = list(islice(self._goods(at, sorts), _MOST_LISTS + 1))
            if len(found) > _MOST_LISTS:
                raise too_long()
            self._lists[at, sorts] = list(dict.fromkeys(found))
        return self._lists[at, sorts]

    def _goods(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, tuple[Lot, ...]]]:
        for end, lot in dict.fromkeys(self._lots(at, sorts)):
            yield end, (lot,)
            if lot.item is None:
                continue
            for start in self.after(end, *_JOINERS):
                yield from ((last, (lot, *rest)) for last, rest in self.goods(start, sorts))
            # With no word between, "a gold helmet" is no list, and "5 bricks - 2 bricks" no sum.
            for last, rest in self.goods(end, sorts) if self._starts_a_lot(end) else ():
                yield from [(last, (lot, *rest))] if all(it.item != lot.item for it in rest) else []

    def _starts_a_lot(self, at: int) -> bool:
        leads = (*_SIGNS, *POSSESSIVES, *_BEFORE_A_COUNT, *_VAGUE, "the", "all")
        is_counted = any(self._counts(at)) or "x" in (self.key(at + 1), self.key(at - 2))
        return self.is_after_pause(at) or is_counted or any(self.after(at, *leads))

    def _lots(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, Lot]]:
        if MONEY in sorts:
            yield from ((end, Lot(it, MONEY)) for end, it in self.money(at, bare=False))
        for start in self.perhaps(at, *_BEFORE_A_COUNT):
            yield from ((end, Lot(count, None)) for end, count in self.numbers(start))
            for end, count in self._counts(start):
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
        for start in self.after(at, *_VAGUE):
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
            if "share" in sorts:
                yield from ((end, it, is_one, owner) for end, it, is_one in self._shares_in(start))

    def _shares_in(self, at: int) -> Iterator[tuple[int, Id, bool]]:
        """Read "shares in the Bank" as "Bank shares"."""
        for start in self.after(at, "share in", "share of", "shares in", "shares of"):
            for end, entity in self.names(start, ("entity",)):
                if share_of(entity.id) in self.lookup.state[SUBJECTS]:
                    yield end, share_of(entity.id), self.key(at) == "share"


def too_long() -> NotUnderstoodError:
    return NotUnderstoodError("That is too long for one act.", "Say one thing at a time.")


def _without_hesitations(words: Sequence[Word], lookup: Lookup) -> list[Word]:
    kept = []
    for word, following in zip_longest(words, words[1:]):
        is_aside = word.key == "like" and word.after_pause and following and following.after_pause
        is_a_name = lookup.exact(word.key, "world") or lookup.exact(word.key, "player")
        if is_a_name or not (word.key in _HESITATIONS or is_aside):
            kept.append(word)
    return kept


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
