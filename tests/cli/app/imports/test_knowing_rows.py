"""A row is known by what it refers to, whatever it is called by now."""

from pathlib import Path

import pytest

from brickledger import Campaign
from ledger.base.dates import exact_date
from tests.cli.app.imports.figures import owns
from tests.support import Game, brickledger

# The sheets that the first release imported, to make the log in first_release.jsonl.
RELEASED = {
    "roster": "player,age,character,planet,money,points,days played\n"
    "Mia,10,Zed,Terra,100,50,2\nDad,41,Bo,Terra,200,,\n",
    "holdings": "owner,item,quantity,type,made of\n"
    "Zed,brick,10,,\nZed,plate,4,,\nBo,Hut,,building,8 brick\nBo,tool,1,,\nZed,tool,1,,\n",
    "loans": "lender,debtor,amount,balance\nBo,Zed,50,40\n",
    "pieces": "name,part_num,allowed\nSword,3847,yes\nMarble,99,no\n",
    "units": "name,cost,move,hp\nGuard,4,5,6\n",
    "log": "date,command,who,whom,amount,what\n"
    "2026-03-14,day open,,,,\n,mine,Zed,,2,plate\n,pay,Zed,Bo,5,\n",
    "log today": "command\nmine Zed 7 money\nmine Bo 3 brick\n",
}
RENAMED = {"Zed": "Zorro", "Mia": "Amy", "Terra": "Earth", "Sword": "Sabre", "Hut": "Shed"}


def imported(game, save, kind, text, name="sheet.csv", **options):
    return [it.summary for it in game.campaign.import_file(kind, save(text, name), **options)]


def updated(text):
    for old, new in {**RENAMED, ",plate": ",plates", "3 brick": "3 bricks"}.items():
        text = text.replace(old, new)
    return text


@pytest.fixture(params=["the first release", "this release"])
def moved_in(request, location, save):
    if request.param == "the first release":
        brickledger("restore", Path(__file__).with_name("first_release.jsonl"), location)
        game = Game(location, Campaign(location))
        imported(game, save, "pieces", RELEASED["pieces"])  # It gains only its part numbers.
    else:
        game = Game(location)
        for name, text in RELEASED.items():
            imported(game, save, name.split()[0], text, f"{name.split()[-1]}.csv")
    game.play("\n".join(f"rename {old} {new}" for old, new in RENAMED.items()))
    yield game
    game.campaign.close()


def test_rows_are_known_after_renaming_by_their_old_names_and_their_new(moved_in, save):
    for spelt in (updated, str, lambda text: text.replace("Zed", "Zorro")):
        for name, text in RELEASED.items():
            kind, file = name.split()[0], f"{name.split()[-1]}.csv"
            assert imported(moved_in, save, kind, spelt(text), file) == [], name
    for kind, old, new in [
        ("holdings", "plates,4", "plates,5"),
        ("roster", "Earth,100", "Earth,90"),
        ("loans", "50,40", "50,30"),
        ("log", "Bo,5", "Bo,6"),
    ]:
        changed = save(updated(RELEASED[kind]).replace(old, new))
        moved_in.rejects(f"import {kind} {changed}", "has lost rows and gained others")
    grown = updated(RELEASED["holdings"]) + "Zorro,bricks,10,,"
    assert len(imported(moved_in, save, "holdings", grown)) == 1
    assert owns(moved_in, "Zorro") == {"money": 102, "brick": 20, "plate": 6, "tool": 1}


@pytest.mark.parametrize(
    "again",
    [
        "owner,item,quantity\nMia,Bricks,12.0\ncharacter:Zed,tool,1",
        'owner,item\nZed,"12 bricks"\nZed,a tool',
        "owner,item,quantity\nZed,3001,12\nZed,tools,1",
    ],
)
def test_any_spelling_of_a_row_is_the_same_row(family, save, again):
    family.play("piece catalogue 3001=brick")
    imported(family, save, "holdings", "owner,item,quantity\nZed,brick,12\nZed,tool,1")
    assert imported(family, save, "holdings", again) == []


def test_a_changed_list_of_goods_is_not_added_to_the_old_one(family, save):
    imported(family, save, "holdings", 'owner,item\nZed,"12 brick, tool"')
    assert imported(family, save, "holdings", 'owner,item\nZed,"tool, 12 bricks"') == []
    changed = save('owner,item\nZed,"13 brick, tool"')
    family.rejects(f"import holdings {changed}", "entry 7")


def test_a_name_in_between_does_not_make_a_second_character(empty, save):
    roster = "player,age,character,money\nMia,10,{},100"
    imported(empty, save, "roster", roster.format("Zed"))
    empty.play("rename Zed Zorro\nrename Zorro Zap")
    assert imported(empty, save, "roster", roster.format("Zorro")) == []
    both = roster.format("Zed") + "\nMia,10,Zap,100"
    assert len(imported(empty, save, "roster", both)) == 2
    assert (owns(empty, "Zed"), owns(empty, "Zap")) == ({"money": 100}, {"money": 100})


def test_a_name_that_has_passed_to_another_is_not_guessed(family, save):
    sheet = "owner,item,quantity\nZed,brick,10"
    imported(family, save, "holdings", sheet)
    family.play("rename Zed Zorro\ncharacter add Zed --player Dad")
    family.rejects(f"import holdings {save(sheet)}", "its Zed is now called Zorro")
    imported(family, save, "holdings", sheet + "\nZorro,brick,10")
    assert (owns(family, "Zed"), owns(family, "Zorro")) == ({"brick": 10}, {"brick": 10})


def test_a_sentence_in_a_log_is_known_again(game, save):
    log = "command\nsay Zed mined two bricks\npay Zed 5 Bo"
    assert [len(imported(game, save, "log", log)) for _ in range(2)] == [2, 0]


@pytest.mark.parametrize(
    ("typed", "kind", "sheet"),
    [
        ("pay Zed Bo 5", "log", "date,command,who,whom,amount\n2026-03-14,pay,Mia,Bo,5.00"),
        ("give Zed Bo 5 money", "log", "command\npay Zed Bo 5"),
        ('adjust Zed --add "2 bricks" --reason box', "holdings", "owner,item,qty\nZed,brick,2"),
        ("lend Bo Zed 50", "loans", "lender,debtor,amount,balance\nBo,Zed,50,40"),
    ],
)
def test_a_row_that_was_typed_already_gets_a_note(game, save, typed, kind, sheet):
    game.play(typed)
    twice = f"{sheet}\n{sheet.splitlines()[-1]}"
    first, second = game.campaign.import_file(kind, save(twice))
    assert "likely a duplicate of entry 12" in first.warnings[-1]
    assert "`void 13`" in first.warnings[-1]
    assert not [it for it in second.warnings if "duplicate" in it]


def test_a_duplicate_is_looked_for_on_the_rows_own_day(family, save):
    family.play("""
        adjust Zed --add "50 money" --reason start
        day open --date 2026-03-14
        pay Zed Bo 5
        pay Zed Bo 7
        undo
        settle
        day open --date 2026-03-21
    """)
    rows = "2026-03-14,pay Zed Bo 5\n,pay Zed Bo 7\n2026-03-21,pay Zed Bo 5"
    said = family.say(f"import log {save('date,command' + chr(10) + rows)}")
    assert said.count("duplicate") == said.count("duplicate of entry 9 (pay Zed Bo 5)") == 1


def test_a_large_catalogue_goes_many_to_an_entry_and_is_known_by_the_row(family, save):
    rows = [f'{n}a,"Slope, No {n}",no,' for n in range(1000)]
    sheet = "\n".join(["part_num,name,accessory,allowed", *rows, "7,Cape,yes,", "8,Marble,,no"])
    assert len(imported(family, save, "pieces", sheet)) == 11 + 1 + 1
    family.play('rename "part 5a" Ramp\npiece ban 6a')
    changed = sheet.replace('No 7",no,', 'No 7",no,no').replace('Slope, No 5"', 'Ramp"')
    assert imported(family, save, "pieces", changed) == ["The piece Slope No 7 is banned."]
    query = "SELECT kind, allowed, accessory FROM pieces JOIN part_numbers USING (kind) "
    assert family.rows(query + "WHERE part_number IN ('5a', '6a', '7', '8') ORDER BY 1") == [
        ("Cape", True, True),
        ("Marble", False, False),
        ("Ramp", True, False),
        ("Slope No 6", False, False),
    ]


def test_a_catalogues_plural_is_the_same_row_unless_both_are_listed(family, save):
    imported(family, save, "pieces", "name\nGlass")
    assert imported(family, save, "pieces", "name\nGlasses") == []
    assert imported(family, save, "pieces", "name\nGlasses\nGlass") == [
        "The piece Glasses is allowed."
    ]


def test_a_day_that_was_typed_and_then_imported_whole_gets_notes(family, save):
    family.campaign.import_file("log", save("command\nplanet add Mars"))
    family.play("day open --date 2026-03-14\nmine Zed tool\nsettle")
    log = save("date,command\n2026-03-14,day open\n,mine Zed tool")
    assert "duplicate of entry 9" in family.campaign.import_file("log", log)[1].warnings[0]


def test_a_date_finds_what_was_typed_on_a_day_that_was_given_none(game, save):
    game.play("pay Zed Bo 5\nsettle\nday open")
    [other] = game.campaign.import_file("log", save("day,command\n2,pay Zed Bo 5"))
    log = f"date,command\n{exact_date('today')},pay Zed Bo 5\n,pay Zed Bo 5"
    twins = [it.warnings[-1].split(" (")[0] for it in game.campaign.import_file("log", save(log))]
    assert not other.warnings
    assert twins == [f"This is likely a duplicate of entry {it}" for it in (15, 12)]


def test_late_rows_and_corrections_in_a_log_are_known_again(game, save):
    game.play("settle\nday open")
    log = "command\nmine Bo 1 money --day 1\nmine Bo 2 money\nfix 10 mine Zed 3 money"
    assert [len(imported(game, save, "log", log)) for _ in range(2)] == [3, 0]


@pytest.mark.parametrize(
    ("kind", "sheet"),
    [
        ("holdings", "owner,item,quantity\nZed,brick,{}"),
        ("loans", "lender,debtor,amount,balance\nBo,Zed,50,{}"),
        ("roster", "player,age,character,money\nIvy,7,Pip,{}"),
        ("roster", "player,age,character,points\nIvy,7,,{}"),
    ],
)
def test_a_figure_that_is_changed_to_zero_is_asked_about(family, save, kind, sheet):
    imported(family, save, kind, sheet.format(9))
    entry = family.entries
    family.rejects(f"import {kind} {save(sheet.format(0))}", f"Gone: entry {entry}")
    assert f"Voided entry {entry}" in family.say(
        f"import {kind} {save(sheet.format(0))} --gone void"
    )


def test_what_was_handed_out_before_day_1_is_not_dropped_from_a_later_log(family, save):
    gift = 'command\nadjust Zed --add "5 brick" --reason gift'
    imported(family, save, "log", gift)
    family.play("day open")
    grown = save(f"{gift}\nmine Zed tool")
    family.rejects(f"import log {grown}", "came in on day 0 too")


def test_goods_that_were_typed_together_get_a_note_each(family, save):
    family.play('adjust Zed --add "2 brick, 3 plate" --reason box')
    sheet = save("owner,item,qty\nZed,brick,2\nZed,plate,3\nBo,plate,3")
    assert family.say(f"import holdings {sheet}").count("likely a duplicate") == 2


def test_a_row_that_is_changed_back_counts_again(game, save):
    for quantity in (100, 10):
        game.say(
            f"import holdings {save(f'owner,item,quantity{chr(10)}Bo,brick,{quantity}')} --gone void"
        )
    file = save("owner,item,quantity\nBo,brick,100")
    game.rejects(f"import holdings {file}", "Gone: entry 14")
    game.say(f"import holdings {file} --gone void")
    assert game.owns("Bo")["brick"] == 100


@pytest.mark.parametrize(
    ("heading", "second", "advice"),
    [
        ("surname", "", "Alex R. and Alex."),
        ("", "Novak", "Alex R. and Alex N."),
        ("surname", "Rossi", "Alex Reed and Alex Rossi."),
    ],
)
def test_whatever_tells_two_children_apart_keeps_them_from_being_one(
    empty, save, heading, second, advice
):
    file = save(f"name,{heading},age,character\nAlex,Reed,9,Kit\nAlex,{second},9,Pip")
    empty.rejects(f"import roster {file}", advice)
