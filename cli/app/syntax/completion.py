"""What a partly typed line may become, and a hint at what comes next."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cli.app.syntax.grammar import FIXED, fields_of, summary_of, usage_of
from cli.app.syntax.menu import MENU, Menu
from cli.app.syntax.names import Name, standing_names
from cli.app.syntax.scripts import split_words
from commands.engine.menu import command_paths
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Field, Form, Notation, quoted
from ledger.state.names import name_key, split_prefix

Names = Callable[[tuple[str, ...]], Iterable[Name]]
# In a list of goods, all that comes before the name being typed: other items, and a count.
_BEFORE_ITEM = re.compile(r"(?:.*,)?\s*(?:[\d.]+\s+)?", re.DOTALL)
_WORD = re.compile(r'(?:[^\s"]|"[^"]*"?)+')


class Suggestion(NamedTuple):
    """What the word being typed could become."""

    word: str
    meaning: str = ""
    field: Field | None = None  # The field that it fills, if it is no command or flag.


class Position(NamedTuple):
    """Where on a command's line the next word falls."""

    kind: type[Form]
    field: Field | None
    arguments: list[str]  # Those typed so far.
    flags: list[str]

    @property
    def begun(self) -> list[str]:
        """Give the words already typed of a field that takes all the rest."""
        fields = [field for _, field in fields_of(self.kind) if field.flag is None]
        takes_rest = self.field is not None and self.field in fields[-1:]
        return self.arguments[len(fields) - 1 :] if takes_rest else []


def suggest(words: Sequence[str], partial: str, names: Names, menu: Menu) -> list[Suggestion]:
    """Give the completions of a partial word that follows some whole ones."""
    if words[:1] == ["help"]:
        return list(_commands(words[1:], partial, menu))
    found = list(_commands(words, partial, menu))
    if position := position_after(words, menu):
        if position.field is FIXED and not partial.startswith("-"):
            return list(
                _commands(position.begun, partial, menu, command_paths().keys() & MENU.paths)
            )
        found += _within(position, partial, names)
    return list({it.word: it for it in found}.values())


def position_after(words: Sequence[str], menu: Menu) -> Position | None:
    """Find the command that some words begin with, and the field that the next word fills."""
    length = next((n for n in (3, 2, 1) if " ".join(words[:n]) in menu.paths), None)
    if length is None:
        return None
    kind = menu[" ".join(words[:length])]
    options = {field.flag: field for _, field in fields_of(kind) if field.flag}
    fields = [field for _, field in fields_of(kind) if field.flag is None]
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
    field = awaited or next(iter(fields[len(arguments) :]), last)
    position = Position(kind, field, arguments, flags)
    holds_another = field is FIXED and position.begun[:1] != words[:1]
    return (holds_another and position_after(position.begun, menu)) or position


def _commands(
    words: Sequence[str], partial: str, menu: Menu, among: Iterable[str] = ()
) -> Iterator[Suggestion]:
    for word in menu.words_after(" ".join(words)):
        whole = " ".join((*words, word))
        if word.startswith(partial.lower()) and any(
            f"{it} ".startswith(f"{whole} ") for it in among or menu.paths
        ):
            summary = summary_of(menu[whole]) if whole in menu.paths else ""
            yield Suggestion(word, summary or ", ".join(menu.words_after(whole)))


def _within(position: Position, partial: str, names: Names) -> Iterator[Suggestion]:
    field = position.field
    if field and (field.flag or not partial.startswith("-")):
        found = list(_values(position, field, partial, names))
        if not found and "character" in field.suggests:  # A player stands for their character.
            found += _values(position, field._replace(suggests=("player",)), partial, names)
        yield from found
        return
    for name, option in fields_of(position.kind):
        # The general options are many and seldom wanted, so they wait for a dash.
        wanted = partial or not name.startswith("shared_")
        spent = option.flag in position.flags and not option.many
        if option.flag and option.flag.startswith(partial) and wanted and not spent:
            yield Suggestion(option.flag, option.help)


def _values(position: Position, field: Field, partial: str, names: Names) -> Iterator[Suggestion]:
    typed = " ".join((*position.begun, partial)) if field.rest else partial
    start = len(typed) - len(partial)
    for kept, sorts in _readings(field, typed):
        stem = name_key(typed[kept:]) + " " * (bool(typed[kept:].strip()) and typed[-1] == " ")
        known = [*_choices(position, field), *standing_names(sorts), *(sorts and names(sorts))]
        for name, meaning in known:
            if name_key(name).startswith(stem):
                # Of a name with spaces, the first words may be behind us already.
                behind = len(typed[kept:start].split())
                word = typed[start:kept] + " ".join(name.split()[behind:])
                yield Suggestion(word, meaning, field)


def _readings(field: Field, typed: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Give each place in the text where a name may start, and the sorts that it may be of."""
    sort, name = split_prefix(typed)
    if sort and field.suggests:
        yield len(typed) - len(name), (sort,)
    elif is_goods(field) and (before := _BEFORE_ITEM.match(typed)):
        # A name may itself begin with a number, as `2 x 4 plate` does.
        uncounted = len(before[0].rstrip().rstrip("0123456789."))
        for kept in dict.fromkeys((before.end(), min(uncounted, before.end()))):
            yield kept + len(typed[kept:]) - len(typed[kept:].lstrip()), field.suggests
    else:
        yield 0, field.suggests or field.offers


def _choices(position: Position, field: Field) -> Iterator[Name]:
    return ((it, "") for it in position.kind.choices_after(position.arguments, field))


def is_goods(field: Field | None) -> bool:
    return field is not None and field.notation in (Notation.GOODS, Notation.MONEY_OR_GOODS)


def hint(line: str, menu: Menu) -> str:
    """Give the usage of the command being typed, and the meaning of the field under the cursor."""
    position = position_after(read_partly(line)[0], menu)
    if position is None:
        return ""
    usage = " ".join((position.kind.words, *usage_of(position.kind)))
    field = position.field
    return f"{usage} | {field.label}: {field.help}" if field else usage


def read_partly(line: str) -> tuple[list[str], str]:
    """Give a line's whole words, and the unfinished one at its end just as it was typed."""
    typed = next((word[0] for word in _WORD.finditer(line) if word.end() == len(line)), "")
    try:
        return split_words(line.removesuffix(typed)), typed
    except NotUnderstoodError:
        return [], line


def written(suggestion: Suggestion, typed: str) -> str:
    word, field = suggestion.word, suggestion.field
    if is_goods(field) and typed.count('"') % 2:
        return f'"{word}'  # The list may go on, so its quote is left open.
    return " ".join(map(quoted, word.split())) if field and field.rest else quoted(word)
