"""A set's inventory, in the layouts of Rebrickable, BrickLink and Studio."""

import pytest

from tests.cli.app.imports.figures import owns

REBRICKABLE = "Part,Color,Quantity,Is Spare\n3001,4,2,False\n3070b,0,4,False\n3001,1,3,False\n3070b,0,1,True\n"
BRICKLINK = """Type|Item No|Item Name|Qty|Color ID|Extra?|Alternate?|Match ID|Counterpart?

P|3001|Brick 2 x 4|2|5|N|N|1|N
P|3001|Brick 2 x 4|3|7|N|N|0|N
P|3070b|Tile, 1 x 1 &#40;Groove&#41;|4|11|N|N|0|N
P|3070b|Tile, 1 x 1 &#40;Groove&#41;|1|11|Y|N|0|N
P|3001old|Brick 2 x 4 without Supports|2|5|N|Y|1|N
P|3001pb01|Brick 2 x 4 with Sticker|1|5|N|N|0|Y
""".replace("|", "\t")
STUDIO = """BLItemNo,ElementId,LdrawId,PartName,BLColorId,LDrawColorId,ColorName,ColorCategory,Qty,Weight
3001,300121,3001.dat,Brick 2 x 4,5,4,Red,Solid Colors,2,2.32
3001,300123,3001.dat,Brick 2 x 4,7,1,Blue,Solid Colors,3,2.32
3070b,307026,3070b.dat,"Tile, 1 x 1 (Groove)",11,0,Black,Solid Colors,5,0.16

Total qty,Total Weight
11,12.4
"""
NAMED = {"Brick 2 x 4": 5, "Tile 1 x 1 (Groove)": 5}


@pytest.mark.parametrize(
    ("text", "owned", "note"),
    [
        (REBRICKABLE, {"part 3001": 5, "part 3070b": 5}, "Allowed 2 new kinds: part 3001 and"),
        (BRICKLINK, NAMED, "Left out 2 rows of alternates and counterparts"),
        (STUDIO, NAMED, "total of 11 for quantity, but what was read adds up to 10"),
    ],
    ids=["Rebrickable", "BrickLink", "Studio"],
)
def test_an_inventory_is_taken_as_it_is(family, save, text, owned, note):
    family.rejects(f"import holdings {save(text)}", "--owner WHO")
    assert note in family.say(f"import holdings {save(text)} --owner Zed")
    assert owns(family, "Zed") == owned
    family.play("day open\ngive Zed Bo 2 3001, 1 part 3070b")
    assert sorted(owns(family, "Bo").values()) == [1, 2]


def test_a_set_is_known_again_from_another_site_which_names_its_parts(family, save):
    family.campaign.import_file("holdings", save(REBRICKABLE, "parts.csv"), owner="Zed")
    family.play("rename Zed Zorro")
    for text, name in [(REBRICKABLE, "parts (1).csv"), (BRICKLINK, "S-1-1.txt")]:
        family.campaign.import_file("holdings", save(text, name), owner="Zorro")
    assert owns(family, "Zorro") == NAMED


def test_another_set_or_owner_counts_in_full_though_rows_are_the_same(family, save):
    other = "Part,Color,Quantity\n3001.0,4,5\n3070b,0,1\nTotal,4,6"
    for text, name, owner in [
        (REBRICKABLE, "a", "Zed"),
        (REBRICKABLE, "a", "Bo"),
        (other, "b", "Zed"),
    ]:
        family.campaign.import_file("holdings", save(text, name), owner=owner)
    assert owns(family, "Zed") == {"part 3001": 10, "part 3070b": 6}
    assert owns(family, "Bo") == {"part 3001": 5, "part 3070b": 5}
    family.rejects(f"import holdings {save(other, 'a')} --owner Bo", "--key NAME")


def test_parts_take_the_catalogues_kinds_and_a_figure_is_one_piece(family, save):
    family.campaign.import_file("pieces", save("part_num,name\n3001,Long brick"))
    rows = "Type,Item No,Item Name,Qty\nP,3001,Brick 2 x 4,2\nP,2488,Whip,1\nM,cty1,Zed,1"
    *_, last = family.campaign.import_file("holdings", save(rows), owner="Bo")
    assert owns(family, "Bo") == {"Long brick": 2, "whip": 1, "part cty1": 1}
    assert "Each minifigure or set in it counts as one piece." in last.warnings


def test_an_ordinary_sheet_may_have_an_owner_but_allows_nothing_new(family, save):
    family.say(f"import holdings {save('part,qty' + chr(10) + 'bricks,3')} --owner Zed")
    assert owns(family, "Zed") == {"brick": 3}
    family.rejects(f"import holdings {save('part,qty' + chr(10) + 'brik,3')} --owner Bo", "Did you")


@pytest.mark.parametrize(
    ("words", "text", "saying"),
    [
        ("holdings --owner Zeed", REBRICKABLE, "Did you mean Zed"),
        ("loans --owner Zed", "lender,debtor,amount", "only for holdings"),
        ("holdings --owner Zed", REBRICKABLE + "3001,2,-1,False", "Row 6, column quantity"),
        ("holdings --owner Zed", "inventory_id,part_num,quantity\n1,3001,1\n2,3001,1", "2 sets"),
    ],
    ids=["owner", "kind", "count", "sets"],
)
def test_what_is_wrong_with_an_inventory_is_named(family, save, words, text, saying):
    family.rejects(f"import {words} {save(text)}", saying)


def test_a_part_number_may_be_all_letters(family, save):
    file = save("Part,Color,Quantity,Is Spare\n3001,4,2,False\nbelvbow,4,3,False")
    for _ in range(2):
        family.campaign.import_file("holdings", file, owner="Zed")
    assert owns(family, "Zed") == {"part 3001": 2, "part belvbow": 3}


def test_a_part_that_was_typed_gets_a_note_but_one_of_another_set_does_not(family, save):
    family.play('adjust Zed --add "5 plate" --reason box')
    sheet = "Item No,Item Name,Qty\n3001,brick,2\n{}"
    first, second = save(sheet.format("3020,plate,5"), "a.csv"), save(sheet.format(""), "b.csv")
    assert family.say(f"import holdings {first} --owner Zed").count("duplicate") == 1
    assert "duplicate" not in family.say(f"import holdings {second} --owner Zed")
