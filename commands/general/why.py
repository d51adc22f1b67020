"""`why`: from any name or number to the report that explains it."""

import re

from commands.engine.chapters import chapter_of, in_sight
from commands.engine.clerk import Clerk
from commands.engine.command import StateReport
from commands.engine.house_rules import RULES
from ledger.base.answers import Answer
from ledger.base.forms import Access, argument, form, quoted
from ledger.base.wording import listed
from ledger.general.people import is_dead
from ledger.log.postings import MONEY
from ledger.state.lookup import ANYTHING_NAMED, SCOPES, Lookup
from ledger.state.names import Subject, name_key, split_prefix, unknown_name
from ledger.state.records import State
from ledger.state.sorts import SORTS

_NUMBERED = (
    (re.compile(r"(?:entry )?#?(\d+)"), ("show",)),
    (re.compile(r"day (\d+)"), ("log", "--on")),
)


@form("why", example="why Zed", access=Access.PLAYERS)
class Why(StateReport):
    """Explain any name or number, by the report that suits it.

    A player has their score, a character its statement, L1 its debt, and 12 that entry.
    """

    what: str = argument(
        "A name, a house rule, or a number such as 12 or L1.",
        rest=True,
        metavar="NAME",
        suggests=ANYTHING_NAMED,
    )

    def lines(self, state: State) -> list[list[str]]:
        """Give the words of each report that tells of it, the likeliest first."""
        key, lookup = name_key(self.what).removesuffix("?"), Lookup(state)
        numbered = [
            [*it, found[1]] for pattern, it in _NUMBERED if (found := pattern.fullmatch(key))
        ]
        subjects = _called(lookup, self.what) or _called(lookup, key)
        if lines := [*numbered, *(line for it in subjects for line in _reports(lookup, it))]:
            return lines
        if key == MONEY:
            return [["economy"]]
        if any(f"_{key.replace(' ', '_')}_" in f"_{it}_" for it in RULES):
            return [["why", "rules"], ["rules"]]
        name, _, topic = key.rpartition(" ")  # As in `why Mia score`.
        named = (line for it in _called(lookup, name) for line in _reports(lookup, it))
        if lines := [it for it in named if topic in it[:-1]]:
            return lines
        raise unknown_name(
            self.what,
            "name or number",
            [it.name for scope in SCOPES for it in lookup.alike(key, scope)],
            "Give a name, an entry's number, or L1. `help why` lists the other questions.",
        )

    def answer(self, state: State, clerk: Clerk) -> Answer:
        """Give what follows the likeliest report."""
        others = [f"`{' '.join(map(quoted, it))}`" for it in self.lines(state)[1:]]
        return Answer([f"See also {listed(dict.fromkeys(others))}."] if others else [])


def _called(lookup: Lookup, text: str) -> list[Subject]:
    sort, name = split_prefix(text)
    found = [
        it for scope in SCOPES if (it := lookup.exact(name, scope)) and sort in (None, it.sort)
    ]
    return sorted(found, key=lambda it: not SORTS[it.sort].is_numbered)


def _reports(lookup: Lookup, it: Subject) -> list[list[str]]:
    first, *others = SORTS[it.sort].reports or ("log --about",)
    shown = in_sight(lookup.state)
    reports = [first, *(each for each in others if chapter_of(each) in shown)]
    if is_dead(lookup.state, it.id):
        reports.insert(0, "why health")
    return [[*each.split(), lookup.unmistakably(it.id)] for each in dict.fromkeys(reports)]
