"""All or nothing, every fault at once, and nothing twice."""

import json

import pytest

BAD = """player,age,character,money,health
Mia,10,Zed,5,
Sam,ten,Kit,lots,
Ivy,200,Pip,,
Dad,41,Zed,,
Mum,39,Nova,,101
"""
HOLDINGS = "owner,item,quantity\nZed,brick,10\nZed,brick,10\nBo,plate,3\n"


@pytest.mark.parametrize("options", ["", "--dry-run"])
def test_every_bad_row_is_reported_by_row_and_column(empty, save, options):
    said = empty.rejects(f"import roster {save(BAD)} {options}", "has 4 bad rows")
    assert [line.split(":")[0].strip() for line in said.splitlines() if "column" in line] == [
        "Row 3, column age",
        "Row 3, column money",
        "Row 4, column age",
        "Row 5, column character",
        "Row 6, column health",
    ]


def test_a_dry_run_shows_the_entries_and_records_none(family, save):
    assert "Bo gains 3 plate" in family.say(f"import holdings {save(HOLDINGS)} --dry-run")
    assert family.entries == 6


def test_identical_rows_both_count_and_importing_again_adds_nothing(family, save):
    family.say(f"import holdings {save(HOLDINGS)}")
    resaved = save(
        "Qty;Item;Owner\n3,0;plate;BO\n10;brick;Zed\n10;Brick;Zed".encode("utf-16"), "b.txt"
    )
    assert "3 rows already imported" in family.say(f"import holdings {resaved}")
    assert (family.entries, family.owns("Zed")) == (9, {"brick": 20})


def test_rows_added_anywhere_are_taken(family, save):
    family.say(f"import holdings {save(HOLDINGS)}")
    grown = HOLDINGS.replace("quantity\n", "quantity\nZed,brick,1\n") + "Zed,brick,10\n"
    for _ in range(2):
        family.say(f"import holdings {save(grown)}")
    assert (family.entries, family.owns("Zed")) == (11, {"brick": 31})


@pytest.mark.parametrize(
    ("remedy", "options", "plates"),
    [
        ("void 9", "", 4),
        ('fix 9 adjust Bo --reason "opening balance" --add "4 plate"', "", 4),
        ("", "--key attic", 7),
    ],
)
def test_a_changed_row_is_never_added_to_the_old_one_unasked(family, save, remedy, options, plates):
    family.say(f"import holdings {save(HOLDINGS)}")
    changed = save(HOLDINGS.replace("plate,3", "plate,4"))
    family.rejects(f"import holdings {changed}", "Gone: entry 9")
    family.campaign.run(remedy)
    family.say(f"import holdings {changed} {options}")
    assert family.owns("Bo") == {"plate": plates}


def test_a_voided_row_does_not_come_back(family, save):
    family.say(f"import holdings {save(HOLDINGS)}")
    family.play("undo")
    assert "1 since voided" in family.say(f"import holdings {save(HOLDINGS)}")
    assert family.owns("Bo") == {}


def test_a_breach_exits_1_and_general_options_reach_every_row(game, save):
    file = save("command,who,whom,amount\npay,Zed,Bo,150\npay,Zed,Bo,150\n")
    game.refuses(f"import log {file}", "Row 3")
    replies = json.loads(game.say(f"import log {file} --anyway lent --by Mum --json"))
    assert [(it["entry"], len(it["flags"])) for it in replies] == [(12, 0), (13, 1)]
    assert game.rows("SELECT DISTINCT recorded_by FROM entries WHERE entry > 11") == [("Mum",)]


@pytest.mark.parametrize("suffix", ["tsv", "xlsx"])
def test_the_templates_import_one_after_another(empty, tmp_path, suffix):
    for kind in ("roster", "holdings", "loans", "pieces", "units", "army", "log"):
        file, before = tmp_path / f"{kind}.{suffix}", empty.entries
        empty.say(f"template {kind} {file}")
        empty.rejects(f"template {kind} {file}", "--force")
        assert "Note: Col" not in empty.say(f"import {kind} {file}")
        assert empty.entries > before
        again = empty.say(f"import {kind} {file}")
        assert again.startswith("Nothing in this sheet is new")
        assert "Recorded 0 entries" in again
