"""Where a figure or a mention of an entry leads: on the server, or among pages on disk."""

import re
from collections.abc import Callable, Iterable
from urllib.parse import parse_qsl, urlencode

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

# "entry 12", or "entries 3, 4 and 9". search.js has the same pattern.
_MENTION = re.compile(r"\b(?:[Ee]ntry \d{1,9}|[Ee]ntries \d{1,9}(?:(?:, | and )\d{1,9})*)\b")
_NUMBER = re.compile(r"(?:[Ee]ntry )?(\d+)")
_ENTRY_COLUMN = re.compile(r"entry|entries|corrections|target|fixed_by|\w+_entry|\w+ed_in")


def _is_live(context: Context) -> bool:
    return context.get("live") is not None


@pass_context
def address(context: Context, entry: int) -> str:
    """Give the address of an entry."""
    if _is_live(context):
        return _served(entry)
    return f"history-{context['page_of'].get(entry, context['history_pages'])}.html#e{entry}"


@pass_context
def behind(context: Context, book: str, subject: str, item: str | None = None) -> str:
    """Give the address of the working behind a figure. The book `score` is points, divided."""
    page = "search.html"
    if _is_live(context):
        page, book = "/why", "points" if book == "score" else book
    return f"{page}?" + urlencode({"book": book, "of": subject, **({"item": item} if item else {})})


@pass_context
def among(context: Context, entries: Iterable[int]) -> str:
    """Give the address of a list of some entries, or of the only one."""
    numbers = list(dict.fromkeys(entries))
    if len(numbers) == 1:
        return address(context, numbers[0])
    return "search.html#" + ",".join(map(str, numbers))


@pass_context
def moment(context: Context) -> dict[str, str]:
    """Give the day or the entry that a served page looks back to, as its address has it."""
    return dict(parse_qsl((context.get("live") or {}).get("query", "")))


@pass_context
def at_moment(context: Context, file: str) -> str:
    """Give the address of a script whose data must be of the same moment as the page."""
    query = urlencode(moment(context))
    return f"{file}?{query}" if query else file


@pass_context
def cited(context: Context, text: str) -> Markup:
    """Escape text, unless it is markup with no links, and link each entry that it mentions."""

    def if_known(entry: int) -> str | None:
        known = (
            range(1, context["stamp"].seal.entry + 1) if _is_live(context) else context["page_of"]
        )
        return address(context, entry) if entry in known else None

    return _linked(text, if_known)


def mentions(text: str) -> Markup:
    """Do as `cited` does, for the live table's own pages and replies."""
    return _linked(text, _served)


def _served(entry: int) -> str:
    return f"/entries/{entry}"


def _linked(text: str, address_of: Callable[[int], str | None]) -> Markup:
    def link(number: re.Match[str]) -> str:
        to = address_of(int(number[1]))
        return f'<a href="{to}">{number[0]}</a>' if to else number[0]

    return Markup(_MENTION.sub(lambda found: _NUMBER.sub(link, found[0]), str(escape(text))))


def cell_address(column: str, value: str) -> str | None:
    """Give the live page of what a table's cell names, or of one item of a list in it."""
    if _ENTRY_COLUMN.fullmatch(column) and value.isdecimal():
        return _served(int(value))
    if column == "dispute" and re.fullmatch(r"D\d+", value):
        return f"/disputes/{value}"
    if column == "loan" and re.fullmatch(r"L\d+", value):
        return "/why?" + urlencode({"book": "debt", "of": value})
    if column in ("contract", "auction") and re.fullmatch(r"[AC]\d+", value):
        return f"/reports/why-{column}?f.{column}={value}"
    return None
