"""Find every command that a sentence could mean."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from commands.engine.command import Act, Roles, UnsaidError
from commands.engine.menu import all_forms
from commands.speech.matcher import OPENINGS, Matcher
from commands.speech.patterns import Verb, compiled, leaves
from commands.speech.phrases import ALL, MOST_WORDS, Lot, Sentence, too_long
from commands.speech.words import phrases
from ledger.base.codec import Data
from ledger.base.errors import HOLE, NotUnderstoodError, Question, UnclearError
from ledger.base.forms import Field, Form, form_fields, quoted
from ledger.general.items import holder_for
from ledger.log.postings import GOODS, MONEY, Id, figure
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, Subject
from ledger.state.records import State

_PREPOSITIONS = phrases("from, for, in, at, with, using, on, to, inside, out")
_LONGEST_OPENING = 10
_ACTORS = ("character", "entity", "animal")


class Readings:
    """Every way to read one sentence: whole ones, and those that lack something."""

    def __init__(
        self, text: str, state: State, speaker: Id | None = None, *, is_command: bool = False
    ) -> None:
        self.sentence = Sentence(text, Lookup(state), speaker)
        self.whole: dict[str, Form] = {}
        self.partial: list[UnclearError] = []
        self.troubles: list[NotUnderstoodError] = []
        self.furthest = 0
        if len(self.sentence.words) > MOST_WORDS:
            raise too_long()
        if not is_command:
            self._read(self.sentence, counts=True)
            for other in _with_its_opening_last(self.sentence) if not self.whole else ():
                self._read(other, counts=False)
        for other in _with_a_subject(self.sentence) if not self.whole else ():
            if not (self.whole or self.partial) or not speaker:
                self._read(other, counts=False)

    def _read(self, sentence: Sentence, *, counts: bool) -> None:
        for kind in spoken_forms():
            matcher = Matcher(sentence, kind)
            for roles in matcher.readings():
                try:
                    if form := _form_of(kind, roles, sentence.lookup):
                        self.whole[form.line()] = form
                except UnclearError as error:
                    self.partial.append(error)
                except NotUnderstoodError as error:
                    self.troubles.append(error)
            self.furthest = max(self.furthest, matcher.furthest * counts)
        self.troubles += sentence.troubles


@cache
def spoken_forms() -> list[type[Form]]:
    return [kind for kind in all_forms() if kind.says]


def _with_its_opening_last(sentence: Sentence) -> Iterator[Sentence]:
    """Read "For 10 coins Sam sold a potion" as "Sam sold a potion, For 10 coins"."""
    start = next((n for n in range(3) if sentence.key(n) not in OPENINGS), 0)
    if sentence.key(start) not in _PREPOSITIONS:
        return
    for at in range(start + 2, min(start + _LONGEST_OPENING, len(sentence.words))):
        if sentence.names(at, _ACTORS):
            rest = sentence.text[sentence.words[at].start :]
            yield Sentence(f"{rest}, {sentence.said(start, at)}", sentence.lookup, sentence.speaker)


def _with_a_subject(sentence: Sentence) -> Iterator[Sentence]:
    """A line may start with its verb. A player then means themself, and the gamemaster whoever is next."""
    text, lookup, speaker = sentence.text, sentence.lookup, sentence.speaker
    if speaker:
        yield Sentence(f"I {text}", lookup, speaker)
    for end, _ in sentence.names(1, _ACTORS) if len(sentence.words) > 1 else ():
        verb, rest = sentence.said(0, 1), text[sentence.words[end - 1].end :]
        if verb.lower() in bare_verbs():
            yield Sentence(f"{sentence.said(1, end)} {verb} {rest}", lookup)


@cache
def bare_verbs() -> dict[str, list[str]]:
    """Give the commands that each verb may mean."""
    meanings: dict[str, dict[str, None]] = {}
    for kind in spoken_forms():
        for leaf in (it for saying in kind.says for it in leaves(compiled(saying))):
            if isinstance(leaf, Verb):
                meanings.setdefault(leaf.verb, {})[kind.words] = None
    return {verb: list(words) for verb, words in meanings.items()}


def _form_of(kind: type[Form], roles: Roles, lookup: Lookup) -> Form | None:
    unsaid: list[str] = []  # A question for each thing that is lacking.
    try:
        heard = kind.heard(dict(roles), lookup.state) if issubclass(kind, Act) else roles
    except UnsaidError as error:
        heard, unsaid = {**error.roles, error.key: error.hole}, [error.question]
    if heard is None or isinstance(heard, Form):
        return heard
    data: Data = {}
    for field in form_fields(kind):
        value = heard.get(field.key)
        if value is None and field.required:
            unsaid.append(getattr(kind, "questions", {}).get(field.key) or field.question)
            value = HOLE
        elif isinstance(value, tuple) and isinstance(value[0], Lot):
            value = _goods_text(value, heard.get(heard[f"{field.key}@"] or ""), lookup, unsaid)
        if value is not None:
            data[field.key] = True if field.kind is bool else _plain(value, field, lookup)
    if unsaid:
        raise _lacking(kind, data, unsaid)
    return kind.from_data(data)


def _plain(value: Any, field: Field, lookup: Lookup) -> Any:
    if isinstance(value, tuple) and not isinstance(value, Subject):
        return [_plain(it, field, lookup) for it in value]
    if isinstance(value, Subject):
        return value.name if field.suggests == ("player",) else lookup.unmistakably(value.id)
    return format(value, "f") if isinstance(value, Decimal) else str(value)


def _goods_text(
    lots: tuple[Lot, ...], owner: Subject | None, lookup: Lookup, unsaid: list[str]
) -> str:
    state, parts = lookup.state, []
    for quantity, item, _ in lots:
        if item is None:
            unsaid.append(f"{quantity} of what?")
            parts.append(f"{quantity} {HOLE}")
            continue
        name, subject = lookup.name(item), state[SUBJECTS].get(item)
        if quantity == ALL and owner:
            quantity = figure(
                GOODS, item, state.balance(GOODS, holder_for(state, owner.id, item), item)
            )
            if quantity <= 0:
                raise NotUnderstoodError(f"{owner.name} has no {name}.", "Say how many.")
        if not isinstance(quantity, Decimal):
            unsaid.append(f"How {'much' if item == MONEY else 'many'} {name}?")
            parts.append(f"{HOLE} {name}")
        elif quantity == 1 and subject and subject.sort not in ("kind", "share"):
            parts.append(name)
        else:
            parts.append(f"{quantity.normalize():f} {name}")
    return ", ".join(parts)


def _lacking(kind: type[Form], data: Data, questions: list[str]) -> UnclearError:
    words = [kind.words]
    for field in (it for it in form_fields(kind) if it.key in data):
        for value in data[field.key] if isinstance(data[field.key], list) else [data[field.key]]:
            words += [
                *([field.flag] if field.flag else []),
                *([] if value is True else [quoted(value)]),
            ]
    line = " ".join(words)
    return UnclearError(
        f"That leaves something out. {' '.join(questions)}",
        f"Say it again with that, or type: {re.sub(f'({HOLE})+', '...', line)}",
        question=Question(questions[0], line) if len(questions) == 1 else None,
    )
