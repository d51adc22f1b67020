import json

import pytest

from ledger.log.entries import FORMAT
from tests.freeze import FORMATS


def test_every_view_answers_and_every_column_is_explained(demo):
    rows = json.loads(demo.say("schema --format json"))
    assert [row for row in rows if not row["meaning"]] == []
    meaning = {(row["view"], row["column"]): row["meaning"] for row in rows}
    assert (meaning["debt_balances", "lender"], meaning["debt_balances", "debtor"]) == (
        "Who is owed.",
        "Who owes.",
    )
    views = {row["view"] for row in rows}
    assert {"mining", "manufactures", "trades", "loan_payments", "puzzle_placements"} <= views
    each = [f"SELECT '{view}', count(t::VARCHAR) FROM {view} t" for view in sorted(views)]
    counts = [
        " UNION ALL ".join(each[n::8]) for n in range(8)
    ]  # One query would near its time limit.
    frozen = json.loads((FORMATS / str(FORMAT) / "figures.json").read_text())["views"]
    unused = {
        view
        for it in counts
        for view, count in demo.rows(it)
        if not (count or frozen[view]["rows"])
    }
    assert unused == set()
    assert {view for it in counts for view, count in demo.rows(it, known_at=1) if count} == {
        *("entries", "events", "event_log", "names", "pieces", "species", "seasons", "house_rules")
    }


@pytest.mark.parametrize(
    ("query", "saying"),
    [
        ("SELEC 1", "syntax error"),
        ("SELECT colour FROM entries", "colour"),
        ("", "exactly one query"),
        ("SELECT 1; SELECT 2", "exactly one query"),
        ("DELETE FROM raw.postings", "only read"),
        ("CREATE TEMP TABLE t AS SELECT 1", "only read"),
        ("SET enable_external_access = true", "only read"),
        ("COPY entries TO '{file}'", "only read"),
        ("EXPLAIN ANALYZE COPY entries TO '{file}'", "only read"),
        ("ATTACH '{file}'", "only read"),
        ("INSTALL sqlite", "only read"),
        ("FROM read_text('{file}')", "cannot reach files"),
    ],
)
def test_a_query_can_only_read_the_views(demo, tmp_path, query, saying):
    file = tmp_path / "out.csv"
    demo.rejects(f'sql "{query.format(file=file)}"', saying)
    assert not file.exists()


def test_a_query_is_stopped_in_time(demo):
    endless = "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT count(*) FROM t"
    demo.rejects(f'sql --timeout 1 "{endless}"', "stopped after 1 second")


def test_a_query_may_pivot_tell_the_time_or_come_from_a_file(demo, tmp_path):
    assert demo.rows("PIVOT (SELECT 'a' AS k, 2 AS v) ON k USING sum(v)") == [(2,)]
    assert demo.value("SELECT TIMESTAMPTZ '2026-06-15 12:00:00+00'").startswith("2026-06-1")
    (tmp_path / "q.sql").write_text("-- The answer\nSELECT 6 * 7 AS answer;\n")
    assert demo.say(f'sql --format csv --file "{tmp_path / "q.sql"}"') == "answer\n42\n"


def test_money_is_exact(game):
    game.play("pay Zed Bo 0.10\npay Zed Bo 0.20\nmine Bo 999999999999.99 money")
    query = "SELECT money FROM character_sheets ORDER BY name"
    assert game.say(f'sql --format csv "{query}"').split() == [
        "money",
        "1000000000200.29",
        "199.70",
    ]


def test_there_must_have_been_such_a_moment(game):
    for report in ("standings", "debts"):
        game.rejects(f"{report} --day 2", "no day 2")
        game.rejects(f"{report} --known-at 12", "no entry 12")


def test_text_stays_text_in_every_format(game):
    note = "'); DROP VIEW entries; -- <b>|*x*\x1b[2J"
    game.play(f'note "{note}"')
    assert json.loads(game.say("log --last 1 --format json"))[0]["what"] == f"Note: {note}"
    assert note.replace("\x1b", "\\x1b").replace("; -", ";' -") in game.say(
        "log --last 1 --format csv"
    )
    assert "\\x1b[2J" in game.say("log --last 1")
    assert "\\<b\\>\\|\\*x\\*" in game.say("log --last 1 --format markdown")


def test_a_query_of_vast_constants_is_stopped_too(demo):
    query = "SELECT " + ", ".join(f"len(range({50_000_000 + n}))" for n in range(6))
    said = demo.rejects(f'sql --timeout 1 "{query}"')
    assert "stopped after 1 second" in said or "more than 1GB" in said


@pytest.mark.parametrize(
    ("text", "guarded"),
    [
        ("=HYPERLINK(1)", "'=HYPERLINK(1)"),
        ("x;=1+1", "x;'=1+1"),
        ("x\t@y;-z", "x\t'@y;'-z"),
        ("a-b; c", "a-b; c"),
    ],
)
def test_every_csv_is_guarded_unless_it_is_to_be_raw(game, tmp_path, text, guarded):
    game.campaign.run("note hello", note=text)
    query = 'sql --format csv "SELECT note FROM entries WHERE entry = 12"'
    assert (game.say(query), game.say(f"{query} --raw")) == (
        f"note\n{guarded}\n",
        f"note\n{text}\n",
    )
    game.campaign.export("csv", tmp_path / "out")
    assert f",{guarded}," in (tmp_path / "out/entries.csv").read_text().replace('"', "")
