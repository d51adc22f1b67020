"""A school's register, and BrickLink's lists."""

from datetime import datetime, timedelta

import pytest

from tests.support import PUPILS, register_of

TODAY = datetime.now().astimezone().date()
# Three days before a birthday, and three after. Neither lands on a 29 February that is not there.
BORN = {
    age: TODAY - timedelta(round(365.25 * years) + days)
    for age, years, days in [(8, 9, -3), (9, 9, 3)]
}
OLD, YOUNG = (f"{BORN[it]:%d %B %Y}" for it in (9, 8))


def players(game):
    return dict(game.rows("SELECT name, age FROM players"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Age\nMia Jones,9\nMia Khan,8\nSam Lee Okafor,8",
        'Pupil,Age\n"Jones, Mia",9\n"Khan, Mia Rose",8\n"Okafor, Sam",8',
        "First name;Last name;Age\nMia;Jones;9 years 2 months\nMia;Khan;8y 11m\nSam;Okafor;8",
        "Surname,Name,Age\nJones,Mia,9\nKhan,Mia,8\nOkafor,Sam,8",
        "Name,Surname,Age\nMia Jones,Jones,9\nMia Khan,Khan,8\nSam Okafor,Okafor,8",
        "Surname Forename,Age\nJones Mia,9\nKhan Mia,8\nOkafor Sam,8",
        'Player,Age\nMia Jones Jr.,9\n"Khan, Mia",8\nSam Okafor,8',
        "Name,Age\nJI Mia,9\nKO Mia,8\nNG Sam,8",
        "Full name,Age\nJONES Mia,9\nKHAN Mia,8\nOKAFOR Sam,8",
        "Name,Age\nMIA JONES,9\nMIA KHAN,8\nSAM OKAFOR,8",
        f"Class 4B\n\nStudent,Legal Surname,Legal Forename,Known as,D.O.B.\n1,Jones,Mia,,{OLD}\n"
        f"2,Khan,Mia,,{YOUNG}\n3,Okafor,Samuel,Sam,{YOUNG}",
    ],
)
def test_each_layout_gives_the_same_pupils_and_a_second_import_none(empty, save, text):
    empty.say(f"import roster {save(text)}")
    assert players(empty) == {"Mia J": 9, "Mia K": 8, "Sam": 8}
    assert "Recorded 0 entries" in empty.say(f"import roster {save(text, 'again.csv')}")


def test_a_workbooks_dates_are_birthdays(empty, save):
    file = save({"4B": [["Forename", "Date of birth"], ["Mia", BORN[9]]]}, "class.xlsx")
    empty.say(f"import roster {file}")
    assert players(empty) == {"Mia": 9}


def test_nothing_else_of_a_pupil_is_stored_anywhere(empty, tmp_path):
    file = register_of(tmp_path, [*PUPILS[:3], "Ada"])
    file = file.rename(file.with_name("St Hilda 4B.csv"))
    empty.campaign.import_file("roster", file)
    empty.play("day open\nsettle")
    assert sorted(players(empty)) == ["Ada S", "Ada S 2", "Ben", "Cara"]
    kept = [
        it for it in tmp_path.rglob("*") if it.is_file() and it != file and "-shm" not in it.name
    ]
    stored = b"".join(it.read_bytes() for it in kept if it.suffix != ".duckdb").lower()
    assert b"cara" in stored and any(it.name == "backup.jsonl" for it in kept)
    for secret in (b"surname", b"2017-05", b"long road", b"hilda"):
        assert secret not in stored
    assert (
        b"import " not in (empty.location / "backup.jsonl").read_bytes()
    )  # As a row's key starts.


def test_day_and_month_are_asked_about_only_where_the_age_depends_on_it(empty, save, monkeypatch):
    class June(datetime):
        @classmethod
        def now(cls):
            return datetime.fromisoformat("2026-06-15T12:00Z")

    monkeypatch.setattr("cli.app.universe.imports.pupils.datetime", June)
    file = save("Name,DOB\nMia,03/04/2018\nPat Reed,01/02/85")
    empty.say(f"import roster {file}")
    assert players(empty) == {"Mia": 8, "Pat": 41}
    file = save("Name,DOB\nSam,03/09/2018", "other.csv")
    empty.rejects(f"import roster {file}", "--dates dmy if it means 2018-09-03")
    empty.say(f"import roster {file} --dates dmy")
    american = save("Name,DOB\nLeo,03/09/2018\nIvy,12/25/2018", "us.csv")
    empty.say(f"import roster {american}")
    assert players(empty) == {"Mia": 8, "Pat": 41, "Sam": 7, "Leo": 8, "Ivy": 7}


def test_next_weeks_register_adds_the_newcomer_who_starts_level(empty, save):
    first = "Name,Age\nMia Jones,9\nSam Okafor,8\n"
    empty.say(f"import roster {save(first)}")
    empty.play("planet add Terra\ncharacter everyone\nday open\nsettle")
    empty.say(f"import roster {save(first.replace(',8', ',9') + 'Mia Khan,6')}")
    empty.play("character everyone\nday open")
    assert players(empty) == {"Mia J": 9, "Mia K": 6, "Sam": 9}
    assert empty.rows("SELECT DISTINCT points FROM score_per_day WHERE day = 2") == [(-10,)]
    assert empty.rows("SELECT name FROM character_sheets ORDER BY 1") == [
        ("Mia J",),
        ("Mia K",),
        ("Sam",),
    ]


def test_a_namesake_of_the_same_age_is_never_guessed_at(empty, save):
    first = "Name,Age\nMia Jones,9\nSam Okafor,8\nIvy Bell,8\nTom Ash,8\n"
    empty.say(f"import roster {save(first)}")
    whole = save(first + "Mia Khan,9")
    empty.rejects(f"import roster {whole}", "--here 2 for: Mia J, 9 (row 2)")
    empty.say(f"import roster {whole} --here 2")
    assert sorted(players(empty)) == ["Ivy", "Mia J", "Mia K", "Sam", "Tom"]
    short = save("Name,Age\nMia Jackson,9\nTom Young,8\nZoe Kay,9", "short.csv")
    empty.rejects(f"import roster {short}", "the same as here already, or new?")
    empty.say(f"import roster {short} --here none")
    assert {*players(empty)} - {"Ivy", "Mia J", "Mia K", "Sam", "Tom"} == {
        "Mia J 2",
        "Tom Y",
        "Zoe",
    }


def test_surnames_come_first_if_that_is_said(empty, save):
    unclear = save("Name,Age\nVan Dyke Mia,9")
    empty.rejects(f"import roster {unclear} --surname-first", '"Jones, Mia"')
    file = save("Name,Age\nJONES MIA,9\nOkafor Sam,8")
    empty.say(f"import roster {file} --surname-first")
    assert players(empty) == {"Mia": 9, "Sam": 8}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Age\nMia,9\nSam,", "Row 3, column age: It is empty"),
        ("Name,Age\nMia,9\nMia,9", "Row 2 is just the same"),
        ("Name,DOB\nMia,14 March", "It has no year"),
        ("Name,DOB\nMia,soon", "is not a date"),
        ("Name,Class\nMia,4B", "no column headed age"),
        ("Player,Age,Points\nMia,9,40", "no column headed character"),
    ],
)
def test_a_bad_register_records_nothing(empty, save, text, cause):
    empty.rejects(f"import roster {save(text)}", cause)


ITEM = "<ITEM><ITEMTYPE>P</ITEMTYPE><ITEMID>{}</ITEMID><COLOR>{}</COLOR>{}</ITEM>"


@pytest.mark.parametrize("tag", ["QTY", "MINQTY"])
def test_a_bricklink_list_is_an_inventory(family, save, tag):
    rows = [
        (3001, 5, 4, ""),
        (3001, 1, 2, ""),
        (3020, 1, 1, "<ALTERNATE>Y</ALTERNATE>"),
        (3023, 1, 7, ""),
    ]
    items = (
        ITEM.format(part, colour, f"<{tag}>{n}</{tag}>{more}") for part, colour, n, more in rows
    )
    text = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<INVENTORY>\n' + "\n".join(items) + "</INVENTORY>"
    )
    file = save(text, "set.xml")
    family.rejects(f"import holdings {file}", "--owner")
    for _ in range(2):
        family.say(f"import holdings {file} --owner Zed")
        assert family.owns("Zed") == {"part 3001": 6, "part 3023": 7}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<INVENTORY><ITEM><ITEMID>3001", "cannot be read"),
        ("<INVENTORY></INVENTORY>", "no ITEM"),
        (f"<INVENTORY>{ITEM.format(3001, 5, '')}</INVENTORY>", "no QTY or MINQTY"),
    ],
)
def test_a_bad_list_records_nothing(family, save, text, cause):
    family.rejects(f"import holdings {save(text, 'set.xml')} --owner Zed", cause)


def test_the_only_pupils_namesake_is_named_and_can_be_added(empty, save):
    first, second = save("Name,Age\nMia Jones,9"), save("Name,Age\nMia Khan,9", "second.csv")
    empty.say(f"import roster {first}")
    assert "here already: Mia K, 9 (row 2)" in empty.say(f"import roster {second}")
    empty.say(f"import roster {second} --here none")
    assert sorted(players(empty)) == ["Mia", "Mia K"]
