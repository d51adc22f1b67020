"""BrickLink's lists in XML, as a grid with a row for each item and a column for each tag."""

import re
from xml.etree.ElementTree import ParseError, fromstring

from cli.app.imports.sheets.grids import Cell, Grid, Unreadable, must_fit
from ledger.base.errors import NotUnderstoodError

_START = re.compile(r"\s*<(\?xml|!|inventory\b|brickstorexml\b|item>)", re.IGNORECASE)
# A wanted list says MINQTY where a set's inventory says QTY.
_HEADINGS = {"MINQTY": "QTY", "ITEMTYPEID": "ITEMTYPE"}
_READ = ("ITEMID", "QTY", "ITEMTYPE", "ITEMNAME", "EXTRA", "ALTERNATE", "COUNTERPART")
_IF_ABSENT: dict[str, Cell] = {
    "QTY": Unreadable(
        "That ITEM of the list has no QTY or MINQTY.",
        "Give each item a quantity on BrickLink, and download the list again.",
    )
}


def is_xml(text: str) -> bool:
    return _START.match(text) is not None


def xml_grid(text: str, what: str) -> Grid:
    """The nth item is row n."""
    try:
        root = fromstring(text.strip())
    except ParseError as error:
        raise NotUnderstoodError(
            f"{what} is XML that cannot be read ({error}).", "Download the list again, whole."
        ) from error
    items = [
        {_HEADINGS.get(tag := it.tag.upper(), tag): (it.text or "").strip() for it in item}
        for item in root.iter()
        if item.tag.upper() == "ITEM"
    ]
    if not items:
        raise NotUnderstoodError(
            f"{what} is XML with no ITEM in it.", "Give a BrickLink list, or save it as CSV."
        )
    must_fit(len(items), what)
    rows: list[list[Cell]] = [
        [it.get(tag) or _IF_ABSENT.get(tag, "") for tag in _READ] for it in items
    ]
    return Grid({0: [*_READ], **dict(enumerate(rows, 1))})
