"""Find what a typed name means."""

from collections.abc import Iterator, Sequence

from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import quoted
from ledger.base.manifests import HookTable
from ledger.base.wording import a, listed
from ledger.general.days import RETIRED
from ledger.general.items import UNNAMED, numbered
from ledger.general.people import living_characters, player_of
from ledger.log.postings import MONEY, Id
from ledger.state.names import (
    NAMES,
    SUBJECTS,
    WORLD,
    Subject,
    ambiguous_name,
    as_name,
    inner_scope,
    name_key,
    name_of,
    scope_of,
    shortlist,
    split_prefix,
    unknown_name,
)
from ledger.state.records import State
from ledger.state.sorts import SORTS

HOLDERS = ("character", "entity")
ITEMS = tuple(sort for sort in WORLD if sort not in HOLDERS)
ANYTHING_NAMED = (*WORLD, *(name for name, it in SORTS.items() if not (it.within or name in WORLD)))
SCOPES = tuple(dict.fromkeys(map(scope_of, ("player", *ANYTHING_NAMED))))
# Second names for pieces, which hold unless a campaign gives one to something else.
ALIASES = HookTable[str]("ledger", "ALIASES")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


class Lookup:
    """Names at one place in play. A late entry may also use the names of the `present`."""

    def __init__(self, state: State, present: State | None = None) -> None:
        self.state = state
        self._eras = (present, state) if present and present is not state else (state,)

    def exact(self, name: str, scope: str) -> Subject | None:
        """A name may be spelt with the commas and quotes that its spreadsheet gave it."""
        key = name_key(as_name(name) if "," in name or '"' in name else name)
        for era in self._eras:
            id = era[NAMES.of(scope)].get(key)
            if id and (subject := self.state[SUBJECTS].get(id)):
                return subject
        if scope == "world" and key in ALIASES:
            return self.exact(ALIASES[key], scope)
        is_a_part = scope == "world" and key.startswith(UNNAMED)
        return self.part(key.removeprefix(UNNAMED)) if is_a_part else None

    def part(self, number: str) -> Subject | None:
        """Find a kind by its part number."""
        for era in self._eras:
            if id := numbered(era, number):
                return self.state[SUBJECTS].get(id)
        return None

    def find(
        self, text: str, sorts: Sequence[str], scope: str | None = None, *, also: Sequence[str] = ()
    ) -> Subject:
        """Find the one subject of these sorts. A player stands for their only living character.

        `also` lists other words that a misspelt name may have been meant for.
        """
        prefix, name = split_prefix(text)
        scopes = [scope] if scope else list(dict.fromkeys(map(scope_of, sorts)))
        if "character" in sorts and "player" not in scopes:
            scopes.append("player")
        namesakes = [
            subject
            for each in scopes
            if (subject := self.exact(name, each)) and prefix in (None, subject.sort)
        ]
        if not namesakes and "kind" in sorts and (part := self.part(name)):
            return part
        meanings = self._meanings(namesakes, sorts)
        # No prefix can say that a numbered one is meant, so L1 alone means the loan.
        meanings = [it for it in meanings if SORTS[it.sort].is_numbered] or meanings
        if len(meanings) > 1:
            raise ambiguous_name(name, [subject.sort for subject in namesakes])
        if not meanings:
            raise self._why_not(name, sorts, scopes, namesakes, also)
        return meanings[0]

    def only(self, text: str, sorts: Sequence[str]) -> Subject:
        """Find a subject where a player and their character of the same name differ."""
        found = self.find(text, sorts)
        prefix, name = split_prefix(text)
        if prefix is None and found.sort == "character" and self.exact(name, "player"):
            raise ambiguous_name(name, ["character", "player"])
        return found

    def player(self, text: str) -> Subject:
        """Find a player by their own name or a character's."""
        own = self.exact(text, "player")
        found = own or self.find(text, ["player", "character"])
        return self.state[SUBJECTS][player_of(self.state, found.id) or found.id]

    def item(self, text: str) -> Subject:
        """Find a kind or a named thing, which may be in the plural."""
        meant = [] if self.exact_item(text) else self.singulars(text)
        if len(meant) == 1 and meant != [MONEY]:
            return self.state[SUBJECTS][meant[0]]
        return self.find(text, ITEMS, also=[MONEY])

    def exact_item(self, text: str) -> Id | None:
        if name_key(text) == MONEY:
            return MONEY
        prefix, name = split_prefix(text)
        # Digits alone are a count, unless they stand where only a name can.
        subject = self.exact(name, "world") or (None if name.isdecimal() else self.part(name))
        return subject.id if subject and prefix in (None, subject.sort) else None

    def singulars(self, plural: str) -> list[Id]:
        """Give all that a word could be the plural of."""
        return list(
            dict.fromkeys(filter(None, map(self.exact_item, unpluralled(name_key(plural)))))
        )

    def name(self, id: Id) -> str:
        """Give the newest name of something."""
        return name_of(self._eras[0], id)

    def unmistakably(self, id: Id) -> str:
        """Name something for a command, even if a player has the same name."""
        subject = self.state[SUBJECTS][id]
        has_twin = self.exact(subject.name, "world" if subject.sort == "player" else "player")
        is_unclear = has_twin and subject.sort in (*WORLD, "player")
        return f"{subject.sort}:{subject.name}" if is_unclear else subject.name

    def to_type(self, id: Id) -> str:
        """Name something in a line that a message suggests, so that the line runs as it stands."""
        return quoted(self.unmistakably(id))

    def _meanings(self, namesakes: list[Subject], sorts: Sequence[str]) -> list[Subject]:
        meanings = [subject for subject in namesakes if subject.sort in sorts]
        for player in namesakes:
            if player.sort != "player" or "character" not in sorts:
                continue
            living = [self.state[SUBJECTS][id] for id in living_characters(self.state, player.id)]
            if len(living) == 1 and living[0] in meanings:
                meanings = [subject for subject in meanings if subject != player]
            elif len(living) == 1 and "player" not in sorts:
                meanings += living
        return meanings

    def _why_not(
        self,
        name: str,
        sorts: Sequence[str],
        scopes: list[str],
        namesakes: list[Subject],
        also: Sequence[str],
    ) -> NotUnderstoodError:
        if namesakes:
            subject = namesakes[0]
            if subject.sort == "player" and "character" in sorts:
                return self._no_single_character(subject.id)
            return NotUnderstoodError(
                f"{subject.name} is {a(subject.sort)}.", f"Name {a(listed(sorts, 'or'))} here."
            )
        if any(name_key(name) in era[NAMES.of(it)] for era in self._eras[:-1] for it in scopes):
            return NotUnderstoodError(
                f"{name} did not exist yet at that point in play.", "Choose a later day or entry."
            )
        wanted = listed(sorts, "or") if len(sorts) <= 3 else f"{sorts[0]} or anything else"
        how = SORTS[sorts[0]].remedy or f"add it with `{sorts[0]} add`"
        fitting = {*sorts, "player"} if "character" in sorts else set(sorts)
        alike = (each for scope in scopes for each in self.alike(name, scope))
        known = [each.name for each in alike if each.sort in fitting]
        return unknown_name(name, wanted, [*known, *also], f"Check the spelling, or {how}.")

    def _no_single_character(self, player: Id) -> NotUnderstoodError:
        name = name_of(self.state, player)
        living = [name_of(self.state, id) for id in living_characters(self.state, player)]
        if living:
            return NotUnderstoodError(
                f"{name} has more than one character.", f"Name {listed(living, 'or')}."
            )
        return NotUnderstoodError(
            f"{name} has no living character.",
            f"Name a character, or make one with `character add NAME --player {quoted(name)}`.",
        )

    def alike(self, name: str, scope: str) -> list[Subject]:
        """List what a misspelt name is worth comparing with, without reading a whole catalogue."""
        names = self.state[NAMES.of(scope)]
        return [
            self.state[SUBJECTS][names[key]]
            for key in shortlist(name_key(name), names.learn_keys())
        ]

    def everything(self, scope: str) -> list[Subject]:
        """List all that has a name in one set of names."""
        return [self.state[SUBJECTS][id] for id in self.state[NAMES.of(scope)].values()]

    def scopes(self, sort: str) -> list[str]:
        """Give each set of names in which a sort is kept."""
        owners = (it for each in SORTS[sort].within for it in self.everything(each) if not it.gone)
        return [scope_of(sort), *(inner_scope(sort, it.id) for it in owners)]


def playing(state: State) -> list[Subject]:
    """Give the players who have not retired."""
    return [it for it in Lookup(state).everything("player") if it.id not in state[RETIRED]]


def unpluralled(name: str) -> Iterator[str]:
    head, of, tail = name.partition(" of ")
    for plural, singular in _PLURALS:
        if name.endswith(plural):
            yield name.removesuffix(plural) + singular
        if of and head.endswith(plural):
            yield head.removesuffix(plural) + singular + of + tail
