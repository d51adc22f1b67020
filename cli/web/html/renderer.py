"""Turn facts into HTML. Every value passes through here, where it is made plain text."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Context
from markupsafe import Markup, escape

from cli.app.general.text import cell_text, harmless
from cli.web.html import links
from cli.web.html.charts import badges, chart, pie
from cli.web.html.wording import for_a_child
from ledger.base import wording
from ledger.base.manifests import HookTable
from projections.general.entries import local_time

_WEB = Path(__file__).parent.parent
# Functions that any template may call, by their names there.
HELPERS = HookTable[Callable[..., Any]]("cli.web", "HELPERS")

_OPEN, _CLOSE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = (
    r"\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
)
_LETTERS = rf"[{_RIGHT_TO_LEFT}][{_RIGHT_TO_LEFT}\u0300-\u036f\u200c\u200d0-9]*"
# A name may have several words. A comma ends it, since that is how names are listed.
_RUN = re.compile(rf"{_LETTERS}(?:(?:[- .'\"\u2019]|&#3[49];){_LETTERS})*")
_WORD = re.compile(r'(?:"[^"]*")+|\S+')
# A tag, or the whole of an element that is isolated already or in which a <bdi> cannot stand.
_ELEMENT = re.compile(
    "("
    + "".join(
        rf"<{tag}\b.*?</{tag}>|"
        for tag in ("bdi", "script", "style", "textarea", "title", "text", "select")
    )
    + r"""<option\b[^>]*>[^<]*|<(?:"[^"]*"|[^">])*>)""",
    re.DOTALL,
)
_HOLDS_NO_BDI = re.compile(r"<(title|text)\b")
_LINE_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")
_TEXT = re.compile(r"(?<=>)[^<]+")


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
    """Fill in a template. Right-to-left names are isolated, wherever in its text they stand."""
    return str(isolated(Markup(_environment().get_template(template).render(facts))))


@cache
def _environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(_folders("templates")),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.context_class = _LazyContext
    jinja.filters.update(
        amount=wording.amount,
        counted=wording.counted,
        duration=wording.duration,
        listed=wording.listed,
        isolated=lambda it: isolated(it if isinstance(it, Markup) else plain(str(it))),
        plain=plain,
        for_a_child=for_a_child,
        command=lambda it: _as_bdi(marked_command(it)),
        remarks=lambda it: _as_bdi(marked_remarks(it)),
    )
    jinja.globals.update(
        live=None,
        # Styles are written into each page, so that one page can be sent to a phone by itself.
        styles={it.stem: Markup(asset(it.name)) for it in assets("*.css")},
        chart=chart,
        pie=pie,
        cell=cell_text,
        local_time=local_time,
        badges=badges,
        address=links.address,
        behind=links.behind,
        among=links.among,
        moment=links.moment,
        at_moment=links.at_moment,
        cited=links.cited,
        mentions=links.mentions,
        cell_address=links.cell_address,
        look=_look,
        slot=_slot,
        **{name: Lazy(partial(HELPERS.__getitem__, name)) for name in HELPERS},
    )
    return jinja


def plain(text: str) -> str:
    """Spell out control characters, but for line breaks and tabs, which a page can show."""
    if text.isprintable():
        return text
    return "\n".join(map(harmless, _LINE_BREAK.split(text.replace("\t", " "))))


def isolated(text: str) -> Markup:
    """Escape text, unless it is markup, and put each run of right-to-left letters in a <bdi>.

    Otherwise two such names, or a name and a number, change places on the screen.
    """
    html = str(escape(text))
    if html.isascii() or not _RUN.search(html):
        return Markup(html)
    pieces = _ELEMENT.split(html)
    for n, piece in enumerate(pieces):
        if n % 2 == 0:
            pieces[n] = _RUN.sub(r"<bdi>\g<0></bdi>", piece)
        elif _HOLDS_NO_BDI.match(piece):
            pieces[n] = _TEXT.sub(lambda found: marked(found[0]), piece)
    return Markup("".join(pieces))


def marked(sentence: str) -> str:
    """Isolate as `isolated` does, but in plain text, by Unicode's invisible marks."""
    return _RUN.sub(_mark, sentence)


def marked_command(line: str) -> str:
    """Isolate each word of a command, where only a space parts one name from the next."""
    return _WORD.sub(lambda word: marked(word[0]), plain(line))


def marked_remarks(remarks: str) -> str:
    """Isolate a right-to-left note as a whole, since its commas and numbers are its own."""
    return "; ".join(
        f"{_OPEN}{it}{_CLOSE}" if _RUN.match(it) else marked(it)
        for it in plain(remarks).split("; ")
    )


def _mark(run: re.Match[str]) -> str:
    return f"{_OPEN}{run[0]}{_CLOSE}"


def _as_bdi(text: str) -> Markup:
    return Markup(str(escape(text)).replace(_OPEN, "<bdi>").replace(_CLOSE, "</bdi>"))


def asset(name: str) -> str:
    return next(assets(name)).read_text(encoding="utf-8")


def assets(pattern: str) -> Iterator[Path]:
    return (it for folder in _folders("assets") for it in sorted(folder.glob(pattern)))


@cache
def _folders(name: str) -> list[Path]:
    """Any folder may have `templates` and `assets` of its own. All share one set of names."""
    return sorted(it for it in _WEB.rglob(name) if it.is_dir())


@cache
def _slot(name: str) -> list[str]:
    """Give the templates that games and chapters have for one place in a page, in order."""
    return _environment().list_templates(filter_func=lambda it: it.startswith(f"slots/{name}/"))


def script(name: str, data: object) -> str:
    """Write data as a script, which is all that a page opened from disk may load."""
    return f"var {name} = {json.dumps(data, separators=(',', ':'))};\n"


def _as_text(value: object) -> object:
    if isinstance(value, Decimal | float):
        return wording.number(value)
    if isinstance(value, str) and not isinstance(value, Markup):
        return plain(value)
    return "" if value is None else value


def _look(name: str) -> int:
    """Give a number that is always the same for a name, to choose a face by."""
    return zlib.crc32(name.encode())
