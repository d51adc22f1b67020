"""Tell a name that is only misspelt from words that may make sense as a sentence."""

import re
from difflib import SequenceMatcher

from commands.phrases import MONEY_WORDS, NO_NAME
from commands.words import is_number_word
from ledger.legoverse.armies import unit_scope
from ledger.lookup import ANYTHING_NAMED, Lookup
from ledger.names import UnknownNameError, as_name, name_key, scope_of
from ledger.state import State

_NEAR = 0.65
_MARK = re.compile(r"\W")


def is_a_slip(error: UnknownNameError, line: str, state: State) -> bool:
    """Refusing a slip at once saves loading every sentence that there is."""
    typed, lookup = name_key(as_name(error.typed)), Lookup(state)
    forces = (*lookup.everything("army"), *lookup.everything("battle"))
    scopes = {*map(scope_of, ANYTHING_NAMED), *(unit_scope(it.id) for it in forces)}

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
