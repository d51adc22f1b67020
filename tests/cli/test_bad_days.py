"""Output that cannot be written, awkward paths, and input that is far too big."""

import hashlib
import os
import tempfile
import zipfile

import duckdb
import openpyxl
import pytest

from cli.app.general.text import csv_text
from cli.app.imports.sheets.workbooks import workbook_grids
from cli.app.wiring import LOCAL
from cli.web.html.charts import badges
from cli.web.universe.outlook import how_to_pass
from ledger.base.answers import Table
from tests.stores import start
from tests.support import brickledger


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
@pytest.mark.parametrize("stream", [1, 2])
@pytest.mark.parametrize("is_closed", [False, True])
def test_a_recorded_entry_exits_0_whatever_becomes_of_its_reply(game, stream, is_closed):
    def spoil():
        os.close(stream) if is_closed else os.dup2(os.open("/dev/full", os.O_WRONLY), stream)

    def call(*words):
        process = start(game.location, *words, preexec_fn=spoil)
        err = process.communicate()[1]
        assert "Traceback" not in err
        return process.returncode, err

    status, err = call("pay", "Zed", "Bo", 5)
    assert (status, game.entries, "reply could not be written" in err) == (0, 12, stream == 1)
    assert call("standings")[0] == 3 if stream == 1 else call("pay", "Zed", "Bo", 999)[0] == 1


@pytest.mark.posix
def test_a_question_mark_in_a_path(game, tmp_path, monkeypatch):
    (odd := tmp_path / "why?").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(odd))
    game.campaign.close()
    folder = game.location.rename(odd / "campaign")
    assert brickledger("-C", folder, "export", "--to", "duckdb", odd / "all.duckdb").status == 0
    for file in (odd / "all.duckdb", folder / "cache/views.duckdb"):
        with duckdb.connect(file, read_only=True) as db:
            assert db.execute("SELECT count(*) FROM entries").fetchall() == [(11,)]


def test_merged_ranges_and_links_of_any_size_are_read(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["player", "character"],
        ["Mia", "Zed"],
        ["hidden", "Kit", None, None, None, "hidden"],
    ):
        book.active.append(row)
    book.save(tmp_path / "plain.xlsx")
    vast = b"""</sheetData><mergeCells><mergeCell ref="A2:A1048576"/><mergeCell ref="E1:XFD1048576"/>
        </mergeCells><hyperlinks><hyperlink ref="C1:D1048576" location="A1"/></hyperlinks>"""
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
        zipfile.ZipFile(tmp_path / "vast.xlsx", "w") as out,
    ):
        for name in plain.namelist():
            out.writestr(name, plain.read(name).replace(b"</sheetData>", vast))
    [grid] = workbook_grids(LOCAL.workers, (tmp_path / "vast.xlsx").read_bytes(), "vast.xlsx")
    assert grid.rows == {1: ["player", "character"], 2: ["Mia", "Zed"], 3: ["Mia", "Kit"]}


@pytest.mark.parametrize("value", ["repeat('x', 10000)", "{a: [repeat('x', 10000)]}"])
def test_a_result_that_is_too_big_exits_2(demo, value):
    demo.rejects(f'sql "SELECT {value} FROM range(150000)"', "over 100 MB")


def test_a_vast_constant_is_held_to_the_limits_like_any_other_value(demo):
    demo.rejects('sql "SELECT range(3000000000)"', "more than 1GB")


@pytest.mark.parametrize("depth", [200, 100_000])
def test_deep_json_is_not_restored(tmp_path, depth):
    body = b'"format":1,"note":"]]\\"]","x":%b%b}' % (b"[" * depth, b"]" * depth)
    file = tmp_path / "deep.jsonl"
    file.write_bytes(b'{"hash":"%b",%b\n' % (hashlib.sha256(body).hexdigest().encode(), body))
    result = brickledger("restore", file, tmp_path / "new")
    assert (result.status, "nested" in result.err, (tmp_path / "new").exists()) == (2, True, False)


def test_csv_guards_text_and_leaves_numbers_and_line_breaks():
    cells = ["=1+1", " @a", "-1+1", "\tx", "\x1b[2J", "a\rb", "a\nb", "-1.5", -2]
    assert csv_text(Table(("+a",), [[it] for it in cells])) == (
        "'+a\n'=1+1\n' @a\n'-1+1\n\tx\n\\x1b[2J\na\\rb\n\"a\nb\"\n-1.5\n-2\n"
    )


def test_reports_are_guarded_and_so_is_sql_unless_it_is_to_be_raw(game):
    game.play('player add "=1+1" --age 9')
    assert ",'=1+1," in game.say("standings --format csv")
    query = "sql \"SELECT '=1+1' AS a, chr(27) AS b\" --format csv"
    exact, safe = game.call(f"{query} --raw"), game.call(f"{query} --safe")
    assert exact.out == "a,b\n=1+1,\x1b\n"
    assert (safe.out, safe.err) == ("a,b\n'=1+1,\\x1b\n", "")


def test_a_crowd_that_ties_is_not_named_in_full(game):
    crowd = (
        f'player add P{n} --age 9\ncharacter add C{n} --player P{n}\nadjust C{n} --add "5 money" --reason x\n'
        f"convert C{n} 5"
        for n in range(20)
    )
    game.play("\n".join(crowd))
    said = game.campaign._store.look(lambda state: how_to_pass(state, state))
    assert said["Mia"].endswith(" and 9 others")


def test_thousands_of_names_get_badges_of_their_own():
    assert len(set(badges(f"P{n}" for n in range(3_000)).values())) == 3_000
