"""Give the one command that a sentence means, or say why there is none."""

from collections.abc import Iterator
from functools import cache

from commands.speech.matcher import ENDINGS, HELPERS, OPENINGS
from commands.speech.patterns import Literal, Verb, compiled, leaves
from commands.speech.phrases import MONEY_WORDS, NO_NAME, Sentence
from commands.speech.readings import Readings, spoken_forms
from commands.speech.words import forms_of, is_number_word
from ledger.base.errors import HOLE, NotUnderstoodError, Question, UnclearError
from ledger.base.forms import Form
from ledger.base.wording import listed
from ledger.log.postings import Id
from ledger.state.lookup import ANYTHING_NAMED, Lookup
from ledger.state.names import NAMES, closest, name_key
from ledger.state.records import State

_EXAMPLE = 'Say who did what, as in "Zed mined 12 bricks".'
_ASKING = "did do does has have is are was were can could may should would will shall who what when where why how"
_DENYING = "not no never nobody nothing cannot dont didnt doesnt cant wont hasnt isnt"
_WISHING = """want wants wanted wish wishes would will shall should could can may might must if maybe perhaps
    going gonna wanna hope hopes plan plans tried tries try trying almost nearly needs need asked asks tomorrow"""
# Things that children call by another name than the rulebook's.
_BY_MEANING = {
    **dict.fromkeys(("sword", "axe", "spear", "knife", "dagger", "club"), "melee"),
    **dict.fromkeys(("pickaxe", "pick", "hammer", "shovel", "spade", "wrench", "spanner"), "tool"),
    **dict.fromkeys(("pistol", "rifle", "blaster"), "gun"),
    **dict.fromkeys(("block", "lego"), "brick"),
    **dict.fromkeys(("tyre", "tire"), "wheel"),
    **dict.fromkeys(("bomb", "tnt"), "dynamite"),
    "bag": "backpack",
    "medicine": "potion",
}


class NotSpeechError(NotUnderstoodError):
    """Not even the first word is known, so it may be a misspelt command."""


def understand(
    text: str, state: State, speaker: Id | None = None, *, is_command: bool = False
) -> Form:
    """`speaker` is who "I" is. A line that `is_command` starts with its verb, and then says who."""
    if "?" in text:
        raise _no_act("That is a question")
    readings = Readings(text, state, speaker, is_command=is_command)
    if len(readings.whole) == 1:
        return next(iter(readings.whole.values()))
    if readings.whole:
        lines = list(readings.whole)[:3]
        raise UnclearError(
            f"That could mean {listed((f'`{it}`' for it in lines), 'or')}.",
            "Type the one that you mean.",
            question=Question("Which do you mean?", HOLE, tuple(lines)),
        )
    raise _why_not(readings, is_command=is_command)


def _why_not(readings: Readings, *, is_command: bool) -> NotUnderstoodError:
    sentence = readings.sentence
    if readings.troubles:
        return readings.troubles[0]
    if readings.partial:
        return min(readings.partial, key=lambda it: len(it.cause))
    if not sentence.words:
        return NotUnderstoodError("Nothing was said.", _EXAMPLE)
    plain = list(_outside_names(sentence))
    if mood := _mood(sentence, [sentence.key(at) for at in plain]):
        return mood
    unknown = [
        at
        for at in plain
        if sentence.key(at) not in _vocabulary() and not is_number_word(sentence.key(at))
    ]
    for at in unknown[:4]:
        if misspelt := _misspelt(sentence, at, is_command=is_command):
            return misspelt
    at = next((it for it in unknown if it >= readings.furthest), readings.furthest)
    if at >= len(sentence.words):
        return NotUnderstoodError("That is not a whole act.", _EXAMPLE)
    kind = NotSpeechError if unknown[:1] == [0] else NotUnderstoodError
    return kind(
        f'The ledger can make nothing of "{sentence.said(at, at + 1)}" there.',
        "Say one act at a time, with the names that the ledger knows.",
    )


def _mood(sentence: Sentence, keys: list[str]) -> NotUnderstoodError | None:
    if any(key in _DENYING.split() or key.endswith("n't") for key in keys):
        return _no_act("That says what did not happen")
    if (
        next((key for key in map(sentence.key, range(5)) if key not in OPENINGS), "")
        in _ASKING.split()
    ):
        return _no_act("That is a question")
    if any(key in _WISHING.split() or key.endswith(("'ll", "'d")) for key in keys):
        return _no_act("That is a wish or a plan")
    if "or" in keys:
        return NotUnderstoodError('"Or" leaves open what happened.', "Say which it was.")
    return None


def _no_act(what: str) -> NotUnderstoodError:
    return NotUnderstoodError(f"{what}, and only what has happened is recorded.", _EXAMPLE)


def _outside_names(sentence: Sentence) -> Iterator[int]:
    named: set[int] = set()
    for at in range(len(sentence.words)):
        ends = [end for end, _ in sentence.names(at, ANYTHING_NAMED)]
        ends += [at + 1] if sentence.lookup.singulars(sentence.key(at)) else []
        named.update(range(at, max(ends, default=at)))
        if at not in named:
            yield at


def _misspelt(sentence: Sentence, at: int, *, is_command: bool) -> UnclearError | None:
    """Offer the word that was meant, if the sentence makes sense with it."""
    lookup, word = sentence.lookup, sentence.words[at]
    close = _close_words(word.key, lookup)
    meant = _BY_MEANING.get(word.key) or _BY_MEANING.get(word.key.removesuffix("s"))
    line = sentence.text[: word.start] + HOLE + sentence.text[word.end :]
    for guess in [*([meant] if meant else []), *close]:
        readings = Readings(
            line.replace(HOLE, guess), lookup.state, sentence.speaker, is_command=is_command
        )
        # A word that only pads, such as "now" for "not", would hide what the real one meant.
        is_padding = guess in (*OPENINGS, *HELPERS, *ENDINGS)
        new_names = (getattr(it, "name", "").split() for it in readings.whole.values())
        is_padding |= guess in _vocabulary() and any(guess in it for it in new_names)
        if len(readings.whole) == 1 and not is_padding:
            return UnclearError(
                f'The ledger does not know "{sentence.said(at, at + 1)}". Did you mean {guess}?',
                "Say it again with the right word.",
                question=Question(f"Did you mean {guess}?", line, (guess,)),
            )
    return None


def _close_words(key: str, lookup: Lookup) -> Iterator[str]:
    """Give the words that are like one, each as it is spelt in a name if it is part of one."""
    own = {*_vocabulary(), *MONEY_WORDS}
    names = {scope: [*lookup.state[NAMES.of(scope)]] for scope in ("planet", "player", "world")}
    words = own.union(*(" ".join(keys).split() for keys in names.values()))
    for word in closest(key, words, 6):
        bearers = (
            lookup.exact(name, scope)
            for scope, keys in names.items()
            for name in keys
            if word in name and word in name.split()
        )
        pieces = (piece for it in bearers if it and not it.gone for piece in it.name.split())
        if spelt := next((it for it in pieces if name_key(it) == word), None):
            yield spelt
        elif word in own:
            yield word


@cache
def _vocabulary() -> frozenset[str]:
    pieces = [
        it for kind in spoken_forms() for saying in kind.says for it in leaves(compiled(saying))
    ]
    verbs = (form for it in pieces if isinstance(it, Verb) for form in forms_of(it.verb))
    phrases = (*OPENINGS, *HELPERS, *ENDINGS, *MONEY_WORDS, *NO_NAME, "i me all $")
    return frozenset(
        (*verbs, *(it.word for it in pieces if isinstance(it, Literal)), *" ".join(phrases).split())
    )
