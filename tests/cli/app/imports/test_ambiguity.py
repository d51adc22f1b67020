"""A file that could mean two things records nothing until the user says which."""

import pytest

HOLDINGS = "owner,item,quantity\n"


def money(game):
    return [game.owns(it).get("money", 0) for it in ("Zed", "Bo")]


def test_two_people_with_one_name_are_not_made_one(empty, save):
    file = save("Name,Surname,Age,Character\nAlex,Reed,9,Zed\nAlex,Novak,9,Bo")
    said = empty.rejects(f"import roster {file}", 'its Surname is "Reed", not "Novak"')
    assert "Alex R. and Alex N." in said
    save("Name,Surname,Age,Character\nAlex,Reed,9,Zed\nAlex,reed,9,Bo")
    empty.say(f"import roster {file}")
    assert empty.rows("SELECT name FROM players") == [("Alex",)]


@pytest.mark.parametrize(("gone", "right"), [("void", [0, 100]), ("keep", [100, 100])])
@pytest.mark.parametrize(
    ("name", "shared"), [("sheet.csv", ""), ("sheet (1).csv", ""), ("other.csv", "Zed,brick,1\n")]
)
def test_a_row_whose_owner_has_changed_is_asked_about_once(family, save, name, shared, gone, right):
    family.say(f"import holdings {save(f'{HOLDINGS}{shared}Zed,money,100')}")
    file = save(f"{HOLDINGS}{shared}Bo,money,100", name)
    said = family.rejects(f'import holdings "{file}"', "has lost rows and gained others")
    assert ("adjust Zed" in said, "New: row" in said, "--gone void" in said) == (True, True, True)
    family.say(f'import holdings "{file}" --gone {gone}')
    assert money(family) == right
    save(f"{HOLDINGS}{shared}Bo,money,100\nBo,plate,2", name)
    family.say(f'import holdings "{file}"')
    assert (money(family), family.owns("Bo")["plate"]) == (right, 2)


def test_another_file_with_other_rows_is_not_asked_about(family, save):
    family.say(f"import holdings {save(f'{HOLDINGS}Zed,money,100', 'zed.csv')}")
    family.say(f"import holdings {save(f'{HOLDINGS}Bo,money,100', 'bo.csv')}")
    assert money(family) == [100, 100]
