"""Workbooks as LibreOffice saves them, in each format, and ones that would run away."""

import io
import zipfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from cli.app.imports.sheets import workbooks
from cli.app.imports.sheets.grids import Percentage, Unreadable
from cli.app.imports.sheets.workbooks import workbook_grids
from cli.app.wiring import LOCAL
from ledger.base.errors import NotUnderstoodError


def saved(suffix):
    return Path(__file__).with_name(f"workbook.{suffix}").read_bytes()


def changed(raw, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(raw)) as source,
        zipfile.ZipFile(copy := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as out,
    ):
        for name in source.namelist():
            out.writestr(name, source.read(name).replace(old, new, 1))
    return copy.getvalue()


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_format_gives_the_same_cells(suffix):
    """It has a hidden sheet. B3:B4 are merged, C4 has a comment, D4 is =40+2, and C5 is =1/0."""
    [grid] = workbook_grids(LOCAL.workers, saved(suffix), "it")
    assert isinstance(grid.rows[5].pop(2), Unreadable)
    assert grid.rows[5].pop(1) == (
        1 if suffix == "ods" else "yes"
    )  # There, TRUE was saved as a number.
    assert grid.rows == {
        2: ["", "who", "rate", "when"],
        3: ["", "Łucja", Percentage(Decimal(150)), date(2026, 3, 14)],
        4: ["", "Łucja", Decimal("0.05"), Decimal(42)],
        5: ["", "007"],
    }
    assert grid.merge_at(4, 1).name == "B3:B4"


def test_one_tag_of_an_ods_may_stand_for_several_rows_and_columns():
    rows = b"""<table:table-row table:number-rows-repeated="2"><table:table-cell/><table:table-cell
        table:number-columns-repeated="2" office:value-type="percentage" office:value="1.5"/></table:table-row>"""
    first = b"<table:table-row "
    [grid] = workbook_grids(LOCAL.workers, changed(saved("ods"), first, rows + first), "it")
    assert (
        grid.rows[1] == grid.rows[2] == ["", Percentage(Decimal(150)), Percentage(Decimal(150)), ""]
    )


@pytest.mark.slow
def test_a_row_of_millions_of_empty_cells_is_read_in_little_memory(monkeypatch):
    monkeypatch.setattr(workbooks, "TASK_BYTES", 300_000_000)
    raw = changed(
        saved("xlsx"), b"</sheetData>", b'<row r="9">' + b"<c/>" * 1_000_000 + b"</row></sheetData>"
    )
    assert [*workbook_grids(LOCAL.workers, raw, "it")[0].rows] == [2, 3, 4, 5]


def test_a_workbook_that_would_take_too_much_memory_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "TASK_BYTES", 200_000_000)
    far = b'<row r="300000"><c r="IA300000"><v>1</v></c></row></sheetData>'
    with pytest.raises(NotUnderstoodError, match="too big to read"):
        workbook_grids(LOCAL.workers, changed(saved("xlsx"), b"</sheetData>", far), "it")
