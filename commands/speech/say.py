"""`say`: a plain sentence in place of a command, and a line that is only nearly one."""

import re
from contextlib import suppress
from difflib import SequenceMatcher

from attrs import field

from commands.speech.phrases import MONEY_WORDS, NO_NAME
from commands.speech.words import is_number_word
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError, UnclearError
from ledger.base.forms import Access, Form, Heading, argument, form, form_fields
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import AmbiguousGoodsError, UnknownNameError, as_name, name_key
from ledger.state.records import State
from ledger.state.sorts import SORTS

_NEAR = 0.65
_MARK = re.compile(r"\W")


@form(
    "say",
    example="say Zed mined twelve bricks and 4 plates",
    access=Access.AGREED,
    heading=Heading.PLAY,
)
class Say(Form):
    """Record an act of play from a plain sentence. What is stored is the ordinary command.

    A question, a wish, or anything that could mean two things records nothing.
    """

    sentence: str = argument("What happened.", rest=True)

    def meaning(self, state: State, speaker: Id | None = None) -> Form:
        from commands.speech.meaning import (
            understand,  # Only a sentence pays for loading this.
        )

        return understand(self.sentence, state, speaker)


@form(Say.words, example="", access=Access.AGREED)
class LooseCommand(Say):
    """A line that is not quite a command, such as `pay Zed 5 to Rex`, and so is tried as speech."""

    error: NotUnderstoodError = field(kw_only=True)  # What is wrong with it as a command.
    given: Data = field(kw_only=True, factory=dict)  # Its options.
    is_command: bool = field(kw_only=True, default=True)  # If not, it may be any sentence.
    starts_as_one: bool = field(kw_only=True, default=True)

    def as_any_sentence(self, *, starts_as_one: bool) -> "LooseCommand":
        return LooseCommand(
            self.sentence,
            error=self.error,
            given=self.given,
            is_command=False,
            starts_as_one=starts_as_one,
        )

    def meaning(self, state: State, speaker: Id | None = None) -> Form:
        from commands.speech.meaning import NotSpeechError, understand

        try:
            meant = understand(
                self.sentence, state, speaker, is_command=self.is_command and not speaker
            )
        except NotUnderstoodError as error:
            if not (self.starts_as_one or isinstance(error, NotSpeechError)):
                raise
            if isinstance(error, UnclearError) and error.question and not self.given:
                raise UnclearError(
                    self.error.cause, *self.error.advice, question=error.question
                ) from None
            raise self.error from None
        if self.given.keys() & meant.data().keys():
            raise self.error
        return meant.replace(**self.given)


def reworded(form: Form, error: NotUnderstoodError, state: State) -> Form:
    """`give Zed 5 bricks to Rex` fills every field, but not as it was meant. Else raise its error."""
    given = [it for it in form_fields(type(form)) if it.name in form.data()]
    if form.says and not (_is_settled(error, form, state) or any(it.many for it in given)):
        from commands.speech.readings import Readings

        words = (str(getattr(form, it.name)) for it in given if not it.flag)
        options = {it.name: getattr(form, it.name) for it in given if it.flag}
        sentence = " ".join((form.words, *words))
        with suppress(NotUnderstoodError):
            meant = [*Readings(sentence, state, is_command=True).whole.values()]
            is_clear = len(meant) == 1 and not options.keys() & meant[0].data().keys()
            if is_clear and "?" not in sentence and (other := meant[0].replace(**options)) != form:
                return other
    raise error


def _is_settled(error: NotUnderstoodError, form: Form, state: State) -> bool:
    """Speech can add nothing to goods with two readings, or to a name with a letter or two wrong."""
    if not isinstance(error, UnknownNameError):
        return isinstance(error, AmbiguousGoodsError)

    return is_a_slip(error, form.line(), state)


def is_a_slip(error: UnknownNameError, line: str, state: State) -> bool:
    """Refusing a slip at once saves loading every sentence that there is."""
    typed, lookup = name_key(as_name(error.typed)), Lookup(state)
    scopes = {it for sort in SORTS for it in lookup.scopes(sort)}

    def means_something(words: str) -> bool:
        is_a_name = any(lookup.exact(words, it) for it in scopes) or bool(lookup.singulars(words))
        return is_a_name or words in NO_NAME or words in MONEY_WORDS or is_number_word(words)

    if not typed or means_something(typed):
        return False
    # What follows a count is goods, unless one of its words has some other part to play.
    is_counted = re.search(rf"\d {re.escape(error.typed)}", line)
    if is_counted and not any(map(means_something, re.findall(r"[^\W\d]+", typed) or [typed])):
        return True
    if typed.isalpha() and error.typed.istitle():
        return True
    # With more words or marks than the name, as in "Zed's", it may be the name and something else.
    return any(
        SequenceMatcher(None, typed, guess).ratio() >= _NEAR
        and len(_MARK.findall(typed)) <= len(_MARK.findall(guess))
        for guess in map(name_key, error.guesses)
    )
