"""What calamine does not tell of a workbook's cells: percent signs, missing results, and an ods's merges."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring, iterparse

from attrs import Factory, define

At = tuple[int, int]  # A row and a column, from 0.
WIDEST = 200
_LITERALS = re.compile(r'"[^"]*"|\\.')
_REFERENCE = re.compile(r"([A-Z]{1,3})(\d+)")


@define
class Formatting:
    """That of one sheet."""

    percentages: set[At] = Factory(set)
    uncalculated: set[At] = Factory(set)
    merges: list[tuple[At, At]] = Factory(list)


def is_ods(raw: bytes) -> bool:
    return raw.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(raw)).namelist()


def formatting_of(raw: bytes) -> dict[str, Formatting]:
    """Give each sheet's, by its title."""
    sheets: dict[str, Formatting] = defaultdict(Formatting)
    if not raw.startswith(b"PK"):
        _read_xls(raw, sheets)
    else:
        (_read_ods if is_ods(raw) else _read_xlsx)(zipfile.ZipFile(io.BytesIO(raw)), sheets)
    return sheets


def _is_a_percentage(number_format: str) -> bool:
    return "%" in _LITERALS.sub("", number_format)


def _read_xls(raw: bytes, sheets: dict[str, Formatting]) -> None:
    import xlrd

    book = xlrd.open_workbook(file_contents=raw, formatting_info=True, logfile=io.StringIO())
    formats = [book.format_map[it.format_key].format_str or "" for it in book.xf_list]
    for sheet in book.sheets():
        cells = ((row, at) for row in range(sheet.nrows) for at in range(min(sheet.ncols, WIDEST)))
        sheets[sheet.name].percentages = {
            it for it in cells if _is_a_percentage(formats[sheet.cell_xf_index(*it)])
        }


def _read_xlsx(packed: zipfile.ZipFile, sheets: dict[str, Formatting]) -> None:
    parts = {PurePosixPath(it).name.lower(): it for it in packed.namelist()}

    def within(part: str, path: str) -> list[dict[str, str]]:
        found = fromstring(packed.read(parts[part])).iterfind(path) if part in parts else ()
        return [_attributes(it) for it in found]

    codes = {it["numFmtId"]: it["formatCode"] for it in within("styles.xml", "{*}numFmts/*")}
    codes = {"9": "0%", "10": "0.00%", **codes}
    styles = enumerate(within("styles.xml", "{*}cellXfs/*"))
    percent = {
        str(n) for n, it in styles if _is_a_percentage(codes.get(it.get("numFmtId", ""), ""))
    }
    targets = {
        it["Id"]: PurePosixPath(it["Target"]).name.lower()
        for it in within("workbook.xml.rels", "*")
    }
    for it in within("workbook.xml", "{*}sheets/*"):
        xml, sheet = packed.read(parts[targets[it["id"]]]), sheets[it["name"]]
        for at, cell in _xlsx_cells(xml) if percent or re.search(rb"<(\w+:)?f[ >/]", xml) else ():
            if cell.get("s", "0") in percent:
                sheet.percentages.add(at)
            if (
                cell.find("{*}f") is not None
                and cell.get("t", "n") == "n"
                and not cell.findtext("{*}v")
            ):
                sheet.uncalculated.add(at)


def _xlsx_cells(xml: bytes) -> Iterator[tuple[At, Element]]:
    """Give those that hold anything. One with no reference follows the one before it."""
    row = column = -1
    for name, is_start, element in _elements(xml):
        if name == "row" and is_start:
            row, column = int(element.get("r", row + 2)) - 1, -1
        elif name == "c" and not is_start:
            column += 1
            if reference := _REFERENCE.fullmatch(element.get("r", "")):
                letters = enumerate(reversed(reference[1]))
                column = sum((ord(it) - 64) * 26**power for power, it in letters) - 1
            if len(element) and column < WIDEST:
                yield (row, column), element


def _read_ods(packed: zipfile.ZipFile, sheets: dict[str, Formatting]) -> None:
    """One tag may stand for many rows or columns that are alike."""
    sheet, rows, column = Formatting(), range(0), 0
    for name, is_start, element in _elements(packed.read("content.xml")):
        it = _attributes(element) if is_start else {}
        if is_start and name == "table":
            sheet, rows = sheets[it.get("name", "")], range(0)
        elif is_start and name == "table-row":
            rows, column = range(rows.stop, rows.stop + int(it.get("number-rows-repeated", 1))), 0
        elif is_start and name in ("table-cell", "covered-table-cell"):
            first, column = column, column + int(it.get("number-columns-repeated", 1))
            cells = ((row, at) for at in range(first, min(column, WIDEST)) for row in rows)
            down, across = (
                int(it.get(f"number-{each}-spanned", 1)) - 1 for each in ("rows", "columns")
            )
            if down or across:
                sheet.merges.append(((rows.start, first), (rows.start + down, first + across)))
            if it.get("value-type") == "percentage":
                sheet.percentages.update(cells)
            elif it.get("value-type") == "error" or ("formula" in it and not it.get("value-type")):
                sheet.uncalculated.update(cells)


def _elements(xml: bytes) -> Iterator[tuple[str, bool, Element]]:
    """Give each tag as it opens and closes, keeping no cell or row that has closed."""
    parents: list[Element] = []
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        name = element.tag.rpartition("}")[2]
        yield name, event == "start", element
        if event == "start":
            parents.append(element)
        elif parents.pop() is element and parents and name not in ("f", "v", "is"):
            parents[-1].remove(element)


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}
