"""Turn facts into HTML. Every value passes through here, where it is made plain text."""

import json
import re
import zlib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cli.app.text import harmless
from cli.web.charts import chart
from cli.web.levels.svg import board_svg
from ledger import wording

_HERE = Path(__file__).parent
_LETTER = re.compile(r"\w")


class Renderer:
    """Renders pages that all know the same few facts, such as the stamp."""

    def __init__(self, shared: Mapping[str, object]) -> None:
        self._jinja = Environment(
            loader=FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            finalize=_as_text,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters.update(
            amount=wording.amount,
            counted=wording.counted,
            initials=_initials,
            listed=wording.listed,
        )
        # Styles are written into each page, so that one page can be sent to a phone by itself.
        styles = {it.stem: Markup(asset(it.name)) for it in (_HERE / "assets").glob("*.css")}
        self._jinja.globals.update(
            shared,
            styles=styles,
            chart=chart,
            behind=_behind,
            among=_among,
            look=_look,
            board=_board,
        )

    def page(self, template: str, /, **facts: object) -> str:
        return self._jinja.get_template(template).render(facts)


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


def _initials(name: str) -> str:
    """Give two letters, since one would not tell Mia from Mum."""
    return "".join(_LETTER.findall(name)[:2]) or name[0]


def _look(name: str) -> int:
    """Give a number that is always the same for a name, to choose a face by."""
    return zlib.crc32(name.encode())
