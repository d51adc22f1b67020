"""The names that a campaign has now, by sort."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from commands.engine.chapters import course
from commands.engine.house_rules import RULES
from ledger.base.manifests import HookTable
from ledger.general.people import CHARACTERS, is_dead
from ledger.log.postings import MONEY, Id
from ledger.state.lookup import Lookup
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.state.sorts import SORTS

Name = tuple[str, str]  # A name, and a few words on what it is.
# For a sort or a list that a field offers: the words that every campaign has, and those that this one has.
WORDS = HookTable[Sequence[str]]("cli.app", "WORDS")
LISTS = HookTable[Callable[[State, str], Iterable[Name]]]("cli.app", "LISTS")
# For a sort, what gives a few words on one, and whether it is over.
DESCRIPTIONS = HookTable[Callable[[State, Id], tuple[str, bool]]]("cli.app", "DESCRIPTIONS")


def standing_names(sorts: Sequence[str]) -> Iterator[Name]:
    """Give the names that every campaign has."""
    if MONEY in sorts:
        yield MONEY, ""
    if "house rule" in sorts:
        yield from ((key, rule.meaning) for key, rule in RULES.items())
    if "chapter" in sorts:
        yield from ((key, it.title) for key, it in course().items())
    yield from ((it, "") for sort in sorts for it in WORDS.get(sort, ()))


def live_names(state: State, sorts: Sequence[str]) -> list[Name]:
    """Give what is in the game, in the order of the sorts. The dead and the repaid come last."""
    lookup = Lookup(state)
    scopes = dict.fromkeys(it for sort in sorts if sort in SORTS for it in lookup.scopes(sort))
    subjects = [
        (subject, *_described(state, subject))
        for scope in scopes
        for subject in lookup.everything(scope)
        if subject.sort in sorts and (not subject.gone or subject.sort == "character")
    ]
    subjects.sort(key=lambda it: (it[2], sorts.index(it[0].sort)))
    listed = (name for sort in sorts if sort in LISTS for name in LISTS[sort](state, sort))
    return [*((subject.name, words) for subject, words, _ in subjects), *listed]


def _described(state: State, subject: Subject) -> tuple[str, bool]:
    if describe := DESCRIPTIONS.get(subject.sort):
        return describe(state, subject.id)
    is_over = is_dead(state, subject.id)
    if character := state[CHARACTERS].get(subject.id):
        return f"{name_of(state, character.player)}'s character{', perished' * is_over}", is_over
    return subject.sort, is_over
