"""Work out, from the forms alone, what may come next on a half-typed line."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cli.completion.names import Name, sorts_for, standing_names
from cli.grammar import FIXED, fields_of, summary_of
from cli.menu import PATHS, form_for, words_after
from commands.house_rules import RULES
from commands.menu import MENU as COMMANDS
from ledger.forms import Blank, Form
from ledger.names import name_key, split_prefix

Names = Callable[[tuple[str, ...]], Iterable[Name]]

# In a list of goods, all that comes before the name being typed: other items, and a count.
_BEFORE_ITEM = re.compile(r"(?:.*,)?\s*(?:[\d.]+\s+)?", re.DOTALL)
_OF_PLAY = {words for heading in COMMANDS.values() for words in heading}


class Suggestion(NamedTuple):
    """What the word being typed could become."""

    word: str
    meaning: str = ""
    blank: Blank | None = None  # The field that it fills, if it is no command or flag.


class Position(NamedTuple):
    """Where on a command's line the next word falls."""

    kind: type[Form]
    blank: Blank | None
    arguments: list[str]  # Those typed so far.
    flags: list[str]

    @property
    def begun(self) -> list[str]:
        """Give the words already typed of a field that takes all the rest."""
        fields = [blank for _, blank in fields_of(self.kind) if blank.flag is None]
        takes_rest = self.blank is not None and self.blank in fields[-1:]
        return self.arguments[len(fields) - 1 :] if takes_rest else []


def suggest(words: Sequence[str], partial: str, names: Names) -> list[Suggestion]:
    """Give the completions of a partial word that follows some whole ones."""
    if words[:1] == ["help"]:
        return list(_commands(words[1:], partial))
    found = list(_commands(words, partial))
    if position := position_after(words):
        if position.blank is FIXED and not partial.startswith("-"):
            return list(_commands(position.begun, partial, _OF_PLAY))
        found += _within(position, partial, names)
    return list({it.word: it for it in found}.values())


def position_after(words: Sequence[str]) -> Position | None:
    """Find the command that some words begin with, and the field that the next word fills."""
    length = next((n for n in (3, 2, 1) if " ".join(words[:n]) in PATHS), None)
    if length is None:
        return None
    kind = form_for(" ".join(words[:length]))
    options = {blank.flag: blank for _, blank in fields_of(kind) if blank.flag}
    fields = [blank for _, blank in fields_of(kind) if blank.flag is None]
    arguments: list[str] = []
    flags: list[str] = []
    awaited = None
    for word in words[length:]:
        if awaited:
            awaited = None
        elif option := options.get(word.partition("=")[0]):
            flags.append(word.partition("=")[0])
            awaited = None if option.kind is bool or "=" in word else option
        else:
            arguments.append(word)
    last = next((it for it in fields[-1:] if it.many or it.rest), None)
    blank = awaited or next(iter(fields[len(arguments) :]), last)
    position = Position(kind, blank, arguments, flags)
    return (blank is FIXED and position_after(position.begun)) or position


def _commands(
    words: Sequence[str], partial: str, among: Iterable[str] = PATHS
) -> Iterator[Suggestion]:
    for word in words_after(" ".join(words)):
        whole = " ".join((*words, word))
        if word.startswith(partial.lower()) and any(
            f"{it} ".startswith(f"{whole} ") for it in among
        ):
            summary = summary_of(form_for(whole)) if whole in PATHS else ""
            yield Suggestion(word, summary or ", ".join(words_after(whole)))


def _within(position: Position, partial: str, names: Names) -> Iterator[Suggestion]:
    blank = position.blank
    if blank and (blank.flag or not partial.startswith("-")):
        found = list(_values(position, blank, partial, names))
        if not found and "character" in blank.suggests:  # A player stands for their character.
            found += _values(position, blank._replace(suggests=("player",)), partial, names)
        yield from found
        return
    for name, option in fields_of(position.kind):
        # The general options are many and seldom wanted, so they wait for a dash.
        wanted = partial or not name.startswith("shared_")
        spent = option.flag in position.flags and not option.many
        if option.flag and option.flag.startswith(partial) and wanted and not spent:
            yield Suggestion(option.flag, option.help)


def _values(position: Position, blank: Blank, partial: str, names: Names) -> Iterator[Suggestion]:
    typed = " ".join((*position.begun, partial)) if blank.rest else partial
    start = len(typed) - len(partial)
    for kept, sorts in _readings(blank, typed):
        stem = name_key(typed[kept:]) + " " * (bool(typed[kept:].strip()) and typed[-1] == " ")
        known = [*_choices(position, blank), *standing_names(sorts), *(sorts and names(sorts))]
        for name, meaning in known:
            if name_key(name).startswith(stem):
                # Of a name with spaces, the first words may be behind us already.
                behind = len(typed[kept:start].split())
                word = typed[start:kept] + " ".join(name.split()[behind:])
                yield Suggestion(word, meaning, blank)


def _readings(blank: Blank, typed: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Give each place in the text where a name may start, and the sorts that it may be of."""
    sort, name = split_prefix(typed)
    if sort and blank.suggests:
        yield len(typed) - len(name), (sort,)
    elif is_goods(blank) and (before := _BEFORE_ITEM.match(typed)):
        # A name may itself begin with a number, as `2 x 4 plate` does.
        uncounted = len(before[0].rstrip().rstrip("0123456789."))
        for kept in dict.fromkeys((before.end(), min(uncounted, before.end()))):
            yield kept + len(typed[kept:]) - len(typed[kept:].lstrip()), blank.suggests
    else:
        yield 0, sorts_for(blank)


def _choices(position: Position, blank: Blank) -> Iterator[Name]:
    yield from ((choice, "") for choice in blank.choices)
    if position.kind.words == "rules set" and blank.name == "value":
        rule = RULES.get(position.arguments[0])
        yield from ((value, "") for value in ((rule.default, *rule.others) if rule else ()))


def is_goods(blank: Blank | None) -> bool:
    return blank is not None and blank.placeholder == "GOODS"
