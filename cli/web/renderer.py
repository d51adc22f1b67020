"""Turn facts into HTML. Every value passes through here, where it is made plain text."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache, cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Context
from markupsafe import Markup

from cli.app.text import harmless
from cli.web.charts import chart
from cli.web.levels.svg import board_svg
from ledger import wording

_HERE = Path(__file__).parent
_LETTER = re.compile(r"\w")
_TINTS = 12  # As many as screen.css has.


class Lazy:
    """A fact that is worked out once, and only if a template names it."""

    def __init__(self, work_out: Callable[[], Any]) -> None:
        self._work_out = work_out

    @cached_property
    def value(self) -> Any:
        return self._work_out()


class _LazyContext(Context):
    def resolve_or_missing(self, key: str) -> Any:
        found = super().resolve_or_missing(key)
        return found.value if isinstance(found, Lazy) else found


def render(template: str, /, **facts: object) -> str:
    return _environment().get_template(template).render(facts)


@cache
def _environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.context_class = _LazyContext
    jinja.filters.update(amount=wording.amount, counted=wording.counted, listed=wording.listed)
    jinja.globals.update(
        live=None,
        # Styles are written into each page, so that one page can be sent to a phone by itself.
        styles={it.stem: Markup(asset(it.name)) for it in (_HERE / "assets").glob("*.css")},
        chart=chart,
        badges=badges,
        behind=_behind,
        among=_among,
        look=_look,
        board=_board,
    )
    return jinja


def tint(n: int) -> str:
    """Give the CSS class of the nth player to have joined, from 0."""
    return f"p{n % _TINTS}"


def badges(names: Iterable[str]) -> dict[str, str]:
    """Give each name a label of two or three characters, no two alike: Mia, Mil, Mu."""
    letters = {name: _LETTER.findall(name) or [name[0]] for name in sorted(names)}
    starts = Counter("".join(it[:2]).casefold() for it in letters.values())
    labels: dict[str, str] = {}
    for name, own in letters.items():
        start = "".join(own[:2])
        rivals = [it for other, it in letters.items() if other != name and it[:2] == own[:2]]
        # The third is a letter that tells it from the names that start alike.
        telling = [
            it for n, it in enumerate(own) if all(it not in its[n : n + 1] for its in rivals)
        ]
        choices = chain(
            [start] if starts[start.casefold()] == 1 or len(own) <= 2 else [],
            (start + it for it in (telling if rivals else []) + own[2:]),
            (f"{own[0]}{n}" for n in count(2)),
        )
        taken = {it.casefold() for it in labels.values()}
        labels[name] = next(it for it in choices if it.casefold() not in taken)
    return labels


def asset(name: str) -> str:
    return (_HERE / "assets" / name).read_text(encoding="utf-8")


def script(name: str, data: object) -> str:
    """Write data as a script, which is all that a page opened from disk may load."""
    return f"const {name} = {json.dumps(data, separators=(',', ':'))};\n"


def _as_text(value: object) -> object:
    if isinstance(value, Decimal | float):
        return wording.number(value)
    if isinstance(value, str) and not isinstance(value, Markup):
        return harmless(value)
    return "" if value is None else value


def _behind(book: str, subject: str, item: str | None = None) -> str:
    """Give the address of the entries that add up to a figure."""
    return "search.html?" + urlencode(
        {"book": book, "of": subject, **({"item": item} if item else {})}
    )


def _among(entries: Iterable[int]) -> str:
    """Give the address of a list of some entries."""
    return "search.html#" + ",".join(map(str, entries))


def _board(*position: Any) -> Markup:
    return Markup(board_svg(*position))  # It holds none of a user's words.


def _look(name: str) -> int:
    """Give a number that is always the same for a name, to choose a face by."""
    return zlib.crc32(name.encode())
