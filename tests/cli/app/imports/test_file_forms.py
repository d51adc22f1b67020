"""Files as people save them read the same as a clean one, or are refused with the cause."""

import datetime
import zipfile

import pytest
from openpyxl import load_workbook

from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import ReadingOptions, Source
from cli.app.universe.imports.holdings import Loans
from cli.app.universe.imports.roster import RosterSheet
from cli.app.wiring import LOCAL
from ledger.base.errors import NotUnderstoodError

CLEAN = "player,age,character,money,days played\nZoë,10,Señor X,1234.5,8\nDad,41,Bo,20,7\n"
MEANING = [
    {"player": "Zoë", "age": "10", "character": "Señor X", "money": "1234.5", "days played": "8"},
    {"player": "Dad", "age": "41", "character": "Bo", "money": "20", "days played": "7"},
]
TABLE = [
    ["player", "age", "character", "money", "days played"],
    ["Zoë", 10.0, "Señor X", 1234.5, 8],
    ["Dad", "41", "Bo", 20.000000000000004, 7],
]
SEMICOLONS = CLEAN.replace(",", ";")
FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "declared separator": "sep=;\n" + SEMICOLONS,
    "spaces after commas": CLEAN.replace(",", ", ").replace("Bo", '"Bo"'),
    "decimal comma": SEMICOLONS.replace("1234.5", "1234,5"),
    "quoted decimal comma": CLEAN.replace("1234.5", '"1234,50"'),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.50"'),
    "thousands points": SEMICOLONS.replace("1234.5", "1.234,50 €"),
    "thousands spaces": SEMICOLONS.replace("1234.5", "1\u202f234,5"),
    "10.0 for an age": CLEAN.replace(",10,", ",10.0,"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title rows": "Our campaign, 2026, by player\nPlayers\n\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "extra columns": "".join(f"x,{line},colour\n" for line in CLEAN.splitlines()),
    "headings": CLEAN.replace("player,", " PLAYER Name ,")
    .replace("days played", "Days_Played")
    .replace("money", "Money ($)"),
    "another order": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    "headings repeated": CLEAN.replace("Dad", CLEAN.splitlines()[0] + "\nDad"),
    "headings repeated in capitals": CLEAN.replace("Dad", CLEAN.splitlines()[0].upper() + "\nDad"),
    "totals": CLEAN + "Total,,,1254.5,15\n",
    "xlsx": {"Sheet1": TABLE},
    "xlsx with a title": {"Notes": [["Bring snacks"]], "Us": [["2026"], [], *TABLE]},
    "xlsx with a sheet of that name": {"Old": TABLE[:2], "Roster": TABLE},
}


def read(file, columns=None, **reading):
    return Source(LOCAL, file, "roster", ReadingOptions(**reading)).sheet(
        columns or RosterSheet.columns()
    )


@pytest.fixture
def column(save):
    """Read one column of texts, giving each value, or what is said against it."""

    def values(holds, *texts, separator=";", **reading):
        text = "".join(f'x{separator}"{it}"\n' for it in ("it", *texts))
        sheet = read(save(text), [Column("it", holds, required=True)], **reading)
        return [row.cells["it"] for row in sheet.rows] + [str(it.error) for it in sheet.faults]

    return values


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_one(save, form):
    sheet = read(save(FORMS[form]))
    assert ([row.cells for row in sheet.rows], sheet.faults) == (MEANING, [])


NUMBERS = {
    "$1,200.50": "1200.5",
    "1'200": "1200",
    "1.200.000": "1200000",
    "12,00,000": "1200000",
    "(12)": "-12",
    "\u221212,5": "-12.5",
    "12-": "-12",
    "+.5": "0.5",
    "0,500": "0.5",
    "1.5E+03": "1500",
    "0.30000000000000004": "0.3",
    "007": "7",
}


@pytest.mark.parametrize("text", NUMBERS)
def test_spellings_of_numbers(column, text):
    assert column("amount", text) == [NUMBERS[text]]


@pytest.mark.parametrize(
    "text", ["ten", "1,2,3", "1 2", "nan", "1e99", "1/2", "5%", "--5", "3.14159", "120¹"]
)
def test_what_is_no_amount_is_refused(save, text):
    sheet = read(save(f"player;age;character;money\nMia;10;Zed;{text}"))
    assert [(it.row, it.column) for it in sheet.faults] == [(2, "money")]


def test_three_digits_after_a_mark_are_settled_by_the_file_or_by_an_option(column):
    assert "--decimal comma if it means 1250" in column("amount", "1.250")[0]
    assert "--decimal point if it means 1250" in column("amount", "1,250")[0]
    assert "ambiguous" in column("amount", "1,250", "0.5", "0,5", separator=",")[-1]
    assert column("amount", "1.250", "3,5") == ["1250", "3.5"]
    assert column("amount", "1.250", "3.5") == ["1.25", "3.5"]
    assert column("amount", "1,250", separator=",") == ["1250"]
    assert column("amount", "1.250", decimal="comma") == ["1250"]
    assert "decimal mark" in column("amount", "3.5", decimal="comma")[0]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026/3/14", "20260314", "2026-03-14T15:30:00Z", "14/03/2026", "3/14/26"),
        *("14.3.2026", "14-Mar-26", "March 14, 2026", "Saturday 14th of March 2026", "46095"),
        "3/14/2026 3:30 PM",
    ],
)
def test_spellings_of_dates(column, text):
    assert column("date", text) == ["2026-03-14"]


def test_day_or_month_first_is_settled_by_the_file_or_by_an_option(column):
    assert "--dates dmy if it means 2026-02-01" in column("date", "01/02/2026")[0]
    assert "ambiguous" in column("date", "01/02/2026", "14 March 2026", "2026-03-14")[-1]
    assert column("date", "01/02/2026", "14/02/2026")[0] == "2026-02-01"
    assert column("date", "01/02/2026", dates="mdy") == ["2026-01-02"]
    assert column("date", "3.4.2026") == ["2026-04-03"]
    assert column("date", "3.4.2026", dates="mdy") == ["2026-03-04"]
    assert column("date", "3.4.2026", "3.14.2026")[0] == "2026-03-04"
    assert "not a date" in column("date", "30/02/2026")[0]


def test_a_rate_that_may_be_a_fraction_is_settled_by_its_sign_or_by_the_file(column):
    assert "Write 5% or 0.05%" in column("percent", "0.05", "10%")[-1]
    assert column("percent", "0.5%", "0") == ["0.5", "0"]
    assert column("percent", "0.5", "10") == ["0.5", "10"]


def test_an_aside_that_scales_a_figure_makes_it_another(save):
    text = "player,age,character,Points (per day),Total points,Money (thousands)\nAl,9,Ax,80,800,2"
    sheet = read(save(text))
    assert sheet.rows[0].cells == {"player": "Al", "age": "9", "character": "Ax", "points": "800"}
    assert sheet.notes == ["Columns that were left out: Points (per day), Money (thousands)."]


def test_names_lose_what_no_name_may_have(column):
    names = column("name", "Brick, 2 x 4", 'The ""Big"" One', "'=Zed", "A\u00a0\u200b B")
    assert names == ["Brick 2 x 4", "The 'Big' One", "=Zed", "A B"]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("", "no column headed player, age or character"),
        ("player,character\nMia,Zed", "no column headed age"),
        ("player,age,character,money,Money", "more than one column for money"),
        ("player,age,character,pionts", "did you mean points"),
        ('player,age,character,x\nMia,10,Zed,"oh\nDad,41,Bo,', "Row 2 "),
        ("player,age,character\nIvy,7,Pip\n\n" + CLEAN, "Rows 1 and 4 .* different headings"),
        (CLEAN + "character,age,player\nPip,7,Ivy", "Rows 1 and 4 .* different headings"),
        (b"PK\3\4 and no more", "not an xlsx, xls or ods workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a text file"),
        ({"A": TABLE, "B": TABLE}, "Choose A or B with --sheet"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(save, content, saying):
    with pytest.raises(NotUnderstoodError, match=saying):
        read(save(content))


def test_a_comma_that_splits_a_number_is_noticed(save):
    text = "player,age,character,money,points\nMia,10,Zed,12,50,\nDad,41,Bo,1,2\nIvy,7,Pip,1,5,9"
    assert [fault.row for fault in read(save(text)).faults] == [2, 4]


def test_an_option_chooses_the_sheet(save):
    assert len(read(save({"A": TABLE, "B": TABLE[:2]}), sheet="b").rows) == 1


def test_a_workbook_gives_percentages_and_merged_cells_as_they_are_shown(save):
    rows = [["lender", "debtor", "amount", "interest"], ["Bo", "A", 1, 0.025], [None, "B", 1, 2]]
    book = load_workbook(file := save({"Loans": rows}, "loans.xlsx"))
    book.active["D2"].number_format = "0.0%"
    book.active.merge_cells("A2:A3")
    book.save(file)
    read_back = [
        (it.cells["lender"], it.cells["interest"]) for it in read(file, Loans.columns()).rows
    ]
    assert read_back == [("Bo", "2.5"), ("Bo", "2")]


@pytest.mark.parametrize("cell", ["=1+1", "#REF!", datetime.date(2026, 5, 1)])
def test_a_workbook_cell_with_no_number_in_it_is_not_taken_for_empty(save, cell):
    sheet = read(save({"A": [TABLE[0], ["Mia", 10, "Zed", cell]]}))
    assert [(it.row, it.column) for it in sheet.faults] == [(2, "money")]


def test_a_formula_counts_as_its_saved_result(save, tmp_path):
    file = save({"A": [TABLE[0], ["Mia", 10, "Zed", "=40+2"]]})
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</f><v />", b"</f><v>42</v>"))
    assert read(tmp_path / "saved.xlsx").rows[0].cells["money"] == "42"
