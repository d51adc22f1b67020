"""Merges, totals, unfilled rows and a workbook's own spellings give no wrong figure."""

import zipfile

import pytest
from openpyxl import load_workbook

from cli.app.imports import KINDS
from cli.app.imports.sheets.sheet import ReadingOptions, Source
from cli.app.wiring import LOCAL

ROSTER = ["player", "age", "character", "money", "points"]


def read(kind, file):
    return Source(LOCAL, file, kind, ReadingOptions()).sheet(KINDS[kind].columns())


def merged(save, rows, *ranges):
    book = load_workbook(file := save({"A": rows}, "book.xlsx"))
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(file)
    return file


def rewritten(file, *changes):
    with zipfile.ZipFile(file) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(file, "w") as new:
        for name, part in parts.items():
            for change in changes:
                part = part.replace(*change)
            new.writestr(name, part)
    return file


@pytest.mark.parametrize(
    ("kind", "rows", "cells"),
    [
        ("roster", [ROSTER, ["Mia", 10, "Zed", 100], ["Mia", 10, "Zara"]], "D2:D3"),
        ("roster", [ROSTER, ["Mia", 10, "Zed", 1, 50], ["Dad", 41, "Bo", 1]], "E2:E3"),
        ("roster", [ROSTER, ["Mia", 10, "Zed", 100]], "D2:E2"),
        ("holdings", [["owner", "item", "qty"], ["Zed", "brick", 9], ["Bo", "brick"]], "C2:C3"),
        ("holdings", [["owner", "item"], ["Zed", "9 brick"], ["Bo"]], "B2:B3"),
        ("loans", [["lender", "debtor", "amount"], ["Bo", "Zed", 9], ["Bo", "Kit"]], "C2:C3"),
        ("log", [["command", "amount"], ["pay Zed Bo", 9], ["pay Zed Kit"]], "B2:B3"),
        ("log", [["command", "what"], ["pay Zed Bo", "$9"], ["pay Zed Kit"]], "B2:B3"),
        ("log", [["command", "note"], ["pay Zed Bo 9", "for"], [None, "a hat"]], "A2:A3"),
    ],
)
def test_a_merged_amount_is_refused_by_name(save, kind, rows, cells):
    [fault] = read(kind, merged(save, rows, cells)).faults
    assert f"{cells} are merged" in fault.error.cause


def test_merges_that_have_one_meaning_are_read(save):
    rows = [[*ROSTER, "x"], ["Mia", 10, "Zed", 5, 50], [None, None, "Zara", 7], [*[None] * 5, "!"]]
    sheet = read("roster", merged(save, rows, "A2:A4", "B2:B4", "E2:E4", "C3:C4", "D3:D4"))
    assert [(it.cells["money"], it.cells["points"]) for it in sheet.rows] == [
        ("5", "50"),
        ("7", "50"),
    ]
    assert not sheet.faults


HOLDINGS = (
    "owner,item,quantity\nZed,brick,4\nZed,plate,6\n{}\nBo,brick,5\nBo Total,,5\nGrand Total,,15"
)


@pytest.mark.parametrize(
    "label",
    [
        "Zed Total,",
        "Total Zed,",
        "Total for Zed,",
        "Zed's subtotal,",
        "Sub-total:,",
        "Zed,Total",
        ",Sum",
    ],
)
def test_subtotals_are_left_out_and_checked(save, label):
    right, wrong = (read("holdings", save(HOLDINGS.format(f"{label},{it}"))) for it in (10, 11))
    assert [it.number for it in right.rows] == [it.number for it in wrong.rows] == [2, 3, 5]
    assert right.notes == ["Rows 4, 6 and 7 are totals or remarks, and were left out."]
    assert (
        "Row 4 gives a total of 11 for quantity, but what was read adds up to 10" in wrong.notes[0]
    )


@pytest.mark.parametrize(
    ("kind", "text", "rows", "note"),
    [
        ("roster", "Mia,10,Zed,5,50\nMia,10,Zara,7,50\nTotal,,,12,100", 2, "adds up to 50"),
        ("roster", "Mia,10,Zed,5,\nMia,10,Zara,7,\nMia,10,Total,12,", 2, "Row 4 is a total"),
        ("roster", "Mia,10,Zed,5,\nMia Total,,,5,\nDad,41,Total,5,", 2, "Row 3 is a total"),
        ("roster", "Mia,10,Zed,5,\nMia,10,Total,9,", 2, "counts as a row"),
        ("holdings", "owner,item,qty,x\nZed,brick,5,total\nZed Total,,0,", 1, "total of 0"),
        ("roster", "Mia,10,Zed,5,\nDad,41,Bo,7,\nTotal,51,both,12,", 2, "Row 4 is a total"),
        ("log", "command,amount,note\npay Zed Bo,5,\npay Zed Bo,5,total\nTotal,9,", 2, "up to 10"),
        ("loans", "lender,debtor,amount\nBo,Zed,5\nBo Total,,6", 1, "adds up to 5"),
        ("log", "date,command,amount\n2026-03-14,pay Zed Bo,5\n14 March Total,,6", 1, "up to 5"),
        ("units", "name,cost,move,hp\nWar,1,2,3\nTotal War,2,2,3\nTotal,3,,", 2, "Row 4 is a"),
        ("pieces", "name\nSum\nEclipse\nTotal Eclipse", 2, "Row 2 is a total"),
    ],
)
def test_totals_in_each_kind_are_told_from_names(save, kind, text, rows, note):
    sheet = read(kind, save(f"{','.join(ROSTER)}\n{text}" if kind == "roster" else text))
    assert (len(sheet.rows), sheet.faults) == (rows, [])
    assert note in " ".join(sheet.notes)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("roster", "player,age,character,money\nMia,10,Zed,0\n,,,0\n0,0,0,$0.00\n,,, $ -  "),
        ("holdings", "owner,item,quantity,tall\nZed,brick,1,no\n,,0,FALSE"),
        ("loans", "lender,debtor,amount,interest\nBo,Zed,1,5%\n,,0.00,0%"),
        ("pieces", "name,accessory\nNo,no\n,FALSE\n,FALSE"),
        ("units", "name,cost,artifact\nImp,1,\n,0,FALSE"),
        ("log", "command,amount,existing\nsettle,,\n,0,FALSE"),
    ],
)
def test_rows_of_only_zeros_and_unticked_boxes_are_empty(save, kind, text):
    sheet = read(kind, save(text))
    assert ([it.number for it in sheet.rows], sheet.faults) == ([2], [])


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("holdings", "owner,item,qty\nZed,brick,4\nZed,brick,6\nZed,Total bricks,10"),
        ("army", "army,unit,count\nReds,Imp,2\n,Elf,3\nSubtotal,,5\nReds Total,,5"),
    ],
)
def test_a_true_total_in_the_plural_or_of_a_name_given_once_is_just_left_out(save, kind, text):
    sheet = read(kind, save(text))
    assert (len(sheet.rows), len(sheet.notes)) == (2, 1)


MEN = "name,cost,move,hp\nImp,1,6,1\nElf,4,5,1\n"
PARTS = "name,part number,qty\nBrick 2x4,3001,7\nBrick 1x2,3004,5\n"
OWNED = "owner,item,qty\nZed,brick,4\nZed,plate,6\n"
PAID = "command,amount\npay Zed Bo,4\npay Zed Bo,6\n"
ARMY = "army,unit,type,count\nReds,Imp,Knight,2\n,Elf,Knight,3\n"
FAMILY = "player,age,character,money\nMia,10,Zed,5\nDad,41,Bo,7\n"
# Each gives a row that follows two others, and whether it is a total, a name or doubtful.
LAST_ROWS = [
    ("units", MEN, "Men Total,5,11,2|Men Total,9,9,9|Knights Total,5,11,2|Total Knights,5,11,2", 2),
    ("units", MEN, "Knights Subtotal,9,5.5,1|Total for knights,5|Total men: 2|Knights Total,5", 2),
    ("units", MEN, "Total Recall,3,6,2|Captain Total,9,6,3|Dim Sum,4,5,1|Totality,5,11,2", 3),
    ("units", MEN, "Knights Total,6,11,2|Total Knights,6,11,2", None),
    ("pieces", PARTS, "Total: 2|Total: 9|Total 2|Total (12)|2 total|TOTAL = 2 kinds|Total,2", 2),
    ("pieces", PARTS, "3 pieces in total|Total number of parts: 2|Bricks Total|Technic Total,2", 2),
    ("pieces", PARTS, "Technic Total,,12|Grand total 40", 2),
    ("pieces", PARTS, "Total 90,98138|Captain Total|Tile with Total Logo|Signs Total,3068", 3),
    ("pieces", PARTS, "Sum of All Fears|Total Eclipse,2|Total: War|End Result", 3),
    ("pieces", PARTS, "Total parts (2)|Total: 2 (1 banned)|Bricks total 2|Total bricks 2", 2),
    ("pieces", PARTS, "Grand Total Sign|Sticker Total: 5,77|Total Eclipse 2|Total Chaos", 3),
    ("units", MEN, "Total Elf,4,5,1", None),
    ("pieces", PARTS, "Total 90|Wheels Total", None),
    ("holdings", OWNED, "Zed,Stuff Total,10|Total: 10|Zed,Total: 10|Zed Total|Zed,Subtotal", 2),
    ("holdings", OWNED, "Zed,Total Eclipse,1|Bo,Total Eclipse,10", 3),
    ("log", PAID, "Day 1 total,10|Saturday total|Total: 10", 2),
    ("log", PAID, "mine Zed 10 bricks in total|pay Zed Bo --note subtotal,10", 3),
    ("army", ARMY, ",Men Total,,5|,Knights Total,,5|Reds,Squad 1 total,,5", 2),
    ("army", ARMY, ",Captain Total,Knight,1|,Total Eclipse,,1", 3),
    ("roster", FAMILY, "Family Total,51,,12|Family Total,,,13|Total players: 2", 2),
    ("roster", FAMILY, "Sam,7,Captain Total,12|Mia,10,Total Eclipse,3", 3),
    ("loans", "lender,debtor,amount\nBo,Zed,4\nBo,Kit,6\n", "Bo,Kids Total,10|Total: 10", 2),
]


@pytest.mark.parametrize(("kind", "above", "rows", "count"), LAST_ROWS)
def test_a_total_is_left_out_a_name_is_kept_and_a_doubt_is_refused(save, kind, above, rows, count):
    for row in rows.split("|"):
        sheet = read(kind, save(above + row))
        doubts = [it.row for it in sheet.faults if "a total or a name" in it.error.cause]
        assert (len(sheet.rows), len(sheet.faults)) == (count or 2, len(doubts)), row
        assert doubts == ([] if count else [4]), row
        assert count is None or ("Row 4 is a total" in " ".join(sheet.notes)) == (count == 2), row


def test_a_name_with_total_in_it_counts_towards_the_total_below(save):
    sheet = read("units", save(f"{MEN}Total Recall,3,6,4\nKnights Total,8,17,6"))
    assert sheet.notes == ["Row 5 is a total or a remark, and was left out."]


def test_a_figure_in_a_label_is_checked(save):
    assert "adds up to 10" in read("holdings", save(f"{OWNED}Total: 11")).notes[0]


def test_a_figure_with_no_name_is_still_a_bad_row(save):
    assert read("holdings", save("owner,item,quantity\n,,3")).faults


def test_a_workbooks_escapes_give_the_real_text(save):
    names = ["Top_x000D_\nhat", "Zo_x00EB_", "A_x005F_x0041_", "_xD83D__xDE00_"]
    sheet = read("pieces", save({"A": [["Name_x000D_"], *([it] for it in names)]}))
    assert [it.cells["name"] for it in sheet.rows] == ["Top hat", "Zoë", "A_x0041_", "\U0001f600"]
    assert read("pieces", save("name\nTop_x000D_hat")).rows[0].cells == {"name": "Top hat"}


def test_a_failed_formula_is_no_name(save):
    shown = ["#CALC!", "#FIELD!", "#GETTING_DATA", "#WERT!", "Err:502"]
    assert len(read("pieces", save("\n".join(["name", *shown]))).faults) == len(shown)
    book = rewritten(save({"A": [["name"], ["#REF!"], [True]]}), (b"#REF!", b"#NEW!"))
    assert [it.row for it in read("pieces", book).faults] == [2, 3]


def test_a_strict_workbook_is_read(save):
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    book = rewritten(
        save({"A": [ROSTER, ["Mia", 10, "Zed", 2.5]]}),
        (usual + b"spreadsheetml/2006/main", strict + b"spreadsheetml/main"),
        (usual + b"officeDocument/2006/relationships", strict + b"officeDocument/relationships"),
        (b"<workbook ", b'<workbook conformance="strict" '),
        (b"<workbookPr ", b'<workbookPr dateCompatibility="0" '),
    )
    assert read("roster", book).rows[0].cells["money"] == "2.5"
