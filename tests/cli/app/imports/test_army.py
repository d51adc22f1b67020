import csv

import pytest
from openpyxl import load_workbook

from commands.legoverse.armies.rosters import Roster
from tests.commands.legoverse.reading import roster

REDS = """
    catalogue weapon =Zap --to-hit 6 --damage 4 --cost 2 --range 10
    army add Reds --player Mia
    army add Blues --player Dad
    army man Blues Imp --type Man --count 3
    army limits Reds --budget 150 --heavy-per-squad 0 --one-skilled-in-five
    army man Reds Zoë --type Elite --weapon Rifle --weapon Sword --veteran
    army man Reds @Guard --type Man --equipment Shield --count 2 --squad =1+1
    army equip Reds =1+1 --weapon =Zap --mount Horse
    army vehicle Reds Cart --sp 30 --crew 1 --cargo 2 --mount Horse --mount Horse --weapon Cannon
    army building Reds Rock
    army building Reds Fort --sp 10
    battle record Ford Reds Blues --winner Reds --lost "Imp 1,Imp 2,Imp 3" --kills Zoë=3
    veteran learn Reds Zoë Tough
"""


@pytest.fixture
def reds(family):
    family.play(REDS)
    return family


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_round_trip_gives_the_same_army(reds, tmp_path, suffix):
    file = tmp_path / f"reds.{suffix}"
    reds.say(f"army export Reds {file}")
    assert "Recorded 0 entries" in reds.say(f"import army {file}")
    before = reds.campaign.ask(Roster("Reds")).sections
    reds.play("rename Reds Olds")
    assert "Note" not in reds.say(f"import army {file}")
    assert reds.campaign.ask(Roster("Reds")).sections == before
    assert "0 points to spend" in reds.say("veteran learn Reds Zoë Swift")


def test_no_name_is_exported_as_a_formula(reds, tmp_path):
    reds.say(f"army export Reds {tmp_path / 'a.csv'}")
    reds.say(f"army export Reds {tmp_path / 'a.xlsx'}")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        guard = list(csv.DictReader(file))[2]
    assert (guard["unit"], guard["squad"], guard["weapons"]) == ("'@Guard 1", "'=1+1", "'=Zap")
    cells = [it for sheet in load_workbook(tmp_path / "a.xlsx") for row in sheet for it in row]
    assert {it.data_type for it in cells if str(it.value).startswith("=")} == {"s"}


def test_a_workbook_brings_its_catalogue_and_other_numbers_are_pointed_out(reds, tmp_path):
    file = tmp_path / "reds.xlsx"
    reds.say(f"army export Reds {file}")
    reds.play("rename Reds Olds\ncatalogue weapon =Zap --to-hit 6 --damage 4 --cost 3")
    assert "@Guard 1 costs 11 points, not 10" in reds.say(f"import army {file} --dry-run")
    reds.say(f"import units {file}")
    reds.say(f"import army {file}")
    assert roster(reds, "Reds") == roster(reds, "Olds")


def test_a_changed_row_changes_its_unit_and_a_missing_one_is_kept(reds, save):
    file = save(
        "army,unit,type,count,weapons,mounts,sp,land\n"
        "Reds,@Guard,Elite,3,Bow,,,\n"
        ",Cart,,,Cannon,,20,9\n"
        ",Rock,,,,,5,\n"
    )
    assert "Reds keep Zoë and Fort" in reds.say(f"import army {file}")
    assert roster(reds, "Reds") == {
        "Zoë (veteran)": (16, 6, 10),
        "@Guard 1 to 2": (11, 6, 9),
        "Cart": (20 + 1 + 2 + 9 + 10, 6, 20),
        "Rock": (5, 0, 5),
        "Fort": (10, 0, 10),
        "@Guard 3": (10, 6, 8),
    }


def test_every_bad_row_is_reported_with_its_column(reds, save):
    file = save(
        "army,player,unit,type,weapons,mounts,sp\n"
        "Blues,Mia,Al,Man,,,\n"
        "Greens,,Al,Man,,,\n"
        'Golds,Mia,Al,Man,"Bow, Swrod",,\n'
        'Golds,,Bea,Man,,"Horse, Ox",\n'
        "Golds,,Cy,Man,,,4\n"
        "Golds,,Cy,Man,,,\n"
        "Golds,,Hut,,,,4\n"
        "Golds,,,Man,,,\n"
        "Reds,,Cart,Man,,,\n"
        "Golds,,Di,Man,,,\n"
    )
    said = " ".join(reds.rejects(f"import army {file}", "9 bad rows").split())
    for fault in (
        "Row 2, column player: There is already an army Blues, of Dad's.",
        "Row 3, column player: Nobody is named for Greens.",
        'Row 4, column weapons: There is no weapon called "Swrod". Did you mean Sword?',
        "Row 5, column mounts: A man rides only one.",
        "Row 6, column sp: No man has that.",
        "Row 7, column unit: Cy is in an earlier row too.",
        "Row 8, column kind: It is missing.",
        "Row 9, column unit: It is empty.",
        "Row 10, column type: No vehicle has that.",
    ):
        assert fault in said


def test_a_limit_stays_unless_the_sheet_changes_it(reds, save):
    limits = "SELECT budget, points_per_man, heavy_per_squad FROM armies WHERE army = 'Reds'"
    file = save("army,unit,budget,points per man\nReds,,90,\n,Rock,,20\n")
    reds.say(f"import army {file}")
    assert reds.rows(limits) == [(90, 20, 0)]
    file = save("kind,army,unit,budget\narmy,Reds,,\n")
    reds.say(f"import army {file}")
    assert reds.rows(limits) == [(None, 20, 0)]


@pytest.mark.parametrize(
    ("cell", "cost"),
    [
        ("Bow; Rifle", 2 + 2 + 4),
        ("Bow and Knife + Rifle", 2 + 2 + 1 + 4),
        ("2 Rifles", 2 + 4 + 4),
        ("Battle Axe x2 & Knife", 2 + 3 + 3 + 1),
        ("Ball and Chain", 2 + 7),
    ],
)
def test_kit_may_be_listed_as_people_write_it(family, save, cell, cost):
    family.play('catalogue weapon "Ball and Chain" --to-hit 6 --damage 9 --cost 7')
    file = save(f"army,player,unit,type,weapons\nReds,Mia,Al,Man,{cell}\n")
    family.say(f"import army {file}")
    assert roster(family, "Reds")["Al"][0] == cost


def test_a_counted_row_may_give_its_whole_cost_and_those_beyond_its_count_are_noted(reds, save):
    reds.play("army man Blues Imp --type Man --count 2")
    file = save("army,unit,type,count,cost\nBlues,Imp,Man,2,4\n,Elf,Elite,3,24\n")
    said = reds.say(f"import army {file}")
    assert "Blues keep Imp 3 to 5," in said
    assert "by this catalogue" not in said


SHEET = "army,player,unit,type,count,weapons\nReds,Mia,Al,Man,,{}\n,,{},Man,{},"


@pytest.mark.parametrize(
    ("before", "after", "men"),
    [(("Imp", 1), ("Imp", 3), 3), (("Imp", 2), ("Imp", 1), 2), (("Imp", 2), ("Imps", 2), 2)],
)
def test_a_row_that_is_recounted_or_respelt_keeps_its_men(family, save, before, after, men):
    for unit in (before, after, after):
        family.campaign.import_file("army", save(SHEET.format("", *unit)))
    assert f"{1 + men} units" in family.say("army roster Reds")


def test_a_changed_row_finds_its_unit_under_old_names(family, save):
    family.campaign.import_file("army", save(SHEET.format("Knife", "Imp", 2)))
    family.play("""
        army rename Reds Al Alf
        army rename Reds "Imp 1" Sarge
        rename Reds Golds
        rename Mia Amy
    """)
    family.campaign.import_file("army", save(SHEET.format("Bow", "Imp", 2)))
    costs = {name: it[0] for name, it in roster(family, "Golds").items()}
    assert costs == {"Alf": 2 + 2, "Sarge": 2, "Imp 2": 2}


def test_a_bad_row_that_names_the_player_is_the_only_one_blamed(family, tmp_path):
    (file := tmp_path / "a.csv").write_text(
        "army,player,unit,type,count\nReds,Mia,Guard,Man,lots\n,,Rex,Elite,1\n"
    )
    told = family.rejects(f"import army {file}").lower()
    assert ("row 2" in told, "row 3" in told) == (True, False)
