"""Fit panels together on pages, and write the pages out."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cli.app.general.text import harmless
from cli.web.runners.paper.panels import Panel, Size

if TYPE_CHECKING:
    from jinja2 import Environment

# In millimetres. This fits inside 10 mm margins on A4, which is narrower, and Letter, which is shorter.
WIDTH, HEIGHT = 190, 258
_FOOT, _GAP = 8, 5
_RIM = 0.5  # A line to cut along lies half outside its piece.
ROOM = WIDTH - 2 * _RIM, HEIGHT - _FOOT - 2 * _RIM


class Placed(NamedTuple):
    panel: Panel
    x: float
    y: float
    is_sideways: bool

    @property
    def right(self) -> float:
        return self.x + (self.panel.height if self.is_sideways else self.panel.width)

    @property
    def bottom(self) -> float:
        return self.y + (self.panel.width if self.is_sideways else self.panel.height)

    def is_clear_of(self, other: "Placed") -> bool:
        apart = (
            other.x - self.right,
            self.x - other.right,
            other.y - self.bottom,
            self.y - other.bottom,
        )
        return max(apart) > _GAP - _RIM


Page = list[Placed]


def paged(panels: Iterable[Panel], room: Size = ROOM) -> list[Page]:
    """Put each panel on the first page that has room. One that is too wide lies on its side."""
    pages: list[Page] = []
    for panel in panels:
        for page in pages:
            if placed := _place_on(page, panel, room):
                page.append(placed)
                break
        else:
            pages.append([Placed(panel, 0, 0, panel.width > room[0])])
    return pages


def _place_on(page: Page, panel: Panel, room: Size) -> Placed | None:
    """Give the highest place, and then the leftmost, beside or below what is there."""
    corners = {
        corner
        for it in page
        for corner in ((it.y, it.right + _GAP), (it.bottom + _GAP, it.x), (it.bottom + _GAP, 0))
    }
    places = (Placed(panel, x, y, panel.width > room[0]) for y, x in sorted(corners))
    inside = (it for it in places if it.right <= room[0] and it.bottom <= room[1])
    return next((it for it in inside if all(map(it.is_clear_of, page))), None)


def as_html(title: str, pages: Sequence[Page], cell: float) -> str:
    return _rendered("sheet.html", title, pages, cell, (WIDTH, HEIGHT))


def as_svg(title: str, panels: Sequence[Panel], cell: float) -> tuple[str, Size]:
    """Give one sheet, as large as it needs to be, and its size. SVG has no pages."""
    across = max(ROOM[0], *(it.width for it in panels))
    (page,) = paged(panels, (across, math.inf))
    down = max(it.bottom for it in page) + _FOOT + 2 * _RIM
    size = math.ceil(across + 2 * _RIM), max(HEIGHT, math.ceil(down))
    return _rendered("sheet.svg", title, [page], cell, size), size


def _rendered(template: str, title: str, pages: Sequence[Page], cell: float, size: Size) -> str:
    facts = {"title": title, "pages": pages, "cell": cell, "width": size[0], "height": size[1]}
    return _templates().get_template(template).render(facts, rim=_RIM)


def _printable(value: object) -> object:
    """Keep numbers short, and leave out of words what XML cannot hold."""
    if isinstance(value, float):
        return f"{value:.7g}"
    if type(value) is str:
        return harmless(value).replace("\ufffe", "").replace("\uffff", "")
    return value


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # Help need not load it.

    return Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
