"""Find: from ordinary words to any page, command, house rule, name or entry."""

import inspect
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from heapq import nsmallest
from typing import NamedTuple
from urllib.parse import urlencode

from rapidfuzz import fuzz, process
from starlette.responses import Response

from cli.app.general.reports import read_views
from cli.app.syntax.grammar import summary_of
from cli.app.syntax.menu import BY_MEANING, WEB_MENU
from cli.web.desk.forms import address_of
from cli.web.html.wording import without_syntax
from cli.web.server.controls import is_on_the_web
from cli.web.server.pages import Facts, page
from cli.web.server.places import places
from cli.web.server.routes import GAMEMASTER, Visit, route
from cli.web.site.pages import PRINTABLES
from commands.engine.chapters import course
from commands.engine.house_rules import RULES
from ledger.base.forms import checked_text, form_fields
from ledger.state.lookup import SCOPES, Lookup
from ledger.state.names import NAMES, name_key
from ledger.state.records import State
from projections.general.log import entries_saying

_MOST, _MOST_WORDS = 8, 12
_IDLE = re.compile(
    "an?|and|are|can|do|does|for|how|i|in|is|it|me|my|of|on|the|to|we|what|where|who"
)


class Found(NamedTuple):
    title: str
    sort: str
    about: str
    address: str
    also: str = ""  # Words that stand for its title.
    detail: str = ""


def find_page(visit: Visit) -> Response:
    asked = checked_text(visit.query.get("q", ""), "The search")
    every = re.findall(r"[^\W_]+", name_key(asked))[:_MOST_WORDS]
    words = [it for it in every if not _IDLE.fullmatch(it)] or every
    entries = words and read_views(
        visit.table.store, visit.user, lambda views: entries_saying(views, words, _MOST)
    )

    def gather(state: State) -> Facts:
        names = list(_names(state, name_key(asked), words))
        found = [] if any(map(str.isdecimal, words)) and entries else _in_the_program(words)
        return {"found": [*names, *(found or ([] if names or entries else _respelt(words)))]}

    return page(visit, "find", gather, asked=asked, entries=entries)


def _names(state: State, whole: str, words: Sequence[str]) -> Iterator[Found]:
    """Give those that are among the words, and then those that hold them all."""
    lookup = Lookup(state)

    def fits(key: str) -> bool:
        return key in (whole, *words) or bool(words and all(f" {it}" in f" {key}" for it in words))

    keys = [(key, it) for it in SCOPES for key in state[NAMES.of(it)].learn_keys() if fits(key)]
    for key, scope in nsmallest(_MOST, keys, key=lambda it: (it[0] != whole, len(it[0]), it[0])):
        if it := lookup.exact(key, scope):
            why = urlencode({"f.what": lookup.unmistakably(it.id)})
            yield Found(it.name, it.sort.capitalize(), "", f"/reports/why?{why}")


def _in_the_program(words: Sequence[str]) -> list[Found]:
    """Give those with all the words, or else with any. "back up" is also tried as one."""
    if not words:
        return []
    terms = [f'"{it}"{"*" * (len(it) > 2)}' for it in (*words, "".join(words))]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE t USING fts5(title, also, about, detail, tokenize=porter)")
        rows = [(it.title, it.also, it.about, it.detail) for it in _index()]
        db.executemany("INSERT INTO t VALUES (?, ?, ?, ?)", rows)
        query = "SELECT rowid - 1 FROM t(?) ORDER BY bm25(t, 12, 8, 3, 1) LIMIT ?"
        every = f"({' '.join(terms[:-1])}) OR {terms[-1]}"
        each = f"-detail: ({every})", " OR ".join(terms)
        ranked = next(filter(None, (db.execute(query, [it, _MOST]).fetchall() for it in each)), [])
    return [_index()[n] for (n,) in ranked]


def _respelt(words: Sequence[str]) -> list[Found]:
    known = sorted({word for it in _index() for word in f"{it.title} {it.also}".lower().split()})
    nearest = (process.extractOne(it, known, scorer=fuzz.ratio, score_cutoff=75) for it in words)
    return _in_the_program([it[0] for it in nearest if it and it[0].isalnum()])


@cache
def _index() -> list[Found]:
    return [
        *(
            Found(it.title, "Page", it.about, it.address, f"{it.title} {it.also}")
            for it in places()
        ),
        *(
            Found(title, "To print", about, f"/pages/print-{key}.html", "print")
            for key, (_, title, about, *_) in PRINTABLES.items()
        ),
        *(
            Found(it.title, "Chapter", it.task, f"/course#{key}", key, it.card)
            for key, it in course().items()
        ),
        *(
            Found(
                key.replace("_", " ").capitalize(),
                "House rule",
                f"{it.meaning}.",
                f"/rules?rule={key}#rule-{key}",
                " ".join(it.worded),
            )
            for key, it in RULES.items()
        ),
        *_commands(),
    ]


def _commands() -> Iterator[Found]:
    for kind in filter(is_on_the_web, WEB_MENU.forms()):
        others = (typed for typed, words in BY_MEANING.items() if words == kind.words)
        verbs = re.findall(r"(?<![$\w])[A-Z]{3,}", " ".join(kind.says))
        fields = (f"{it.key} {it.help}" for it in form_fields(kind))
        yield Found(
            kind.words.capitalize(),
            "Command",
            without_syntax(summary_of(kind)),
            address_of(kind),
            " ".join(dict.fromkeys((*others, *verbs))),
            " ".join((inspect.getdoc(kind) or "", *fields)),
        )


ROUTES = [route("GET /find", find_page, GAMEMASTER, is_slow=True)]
