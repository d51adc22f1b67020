import csv
from decimal import Decimal

import duckdb


def views_of(game):
    rows = game.rows("SELECT view_name FROM duckdb_views WHERE schema_name = 'main'")
    return sorted(name for (name,) in rows)


def read_csv(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def test_the_duckdb_file_holds_every_view_in_a_format_that_old_clients_read(demo, tmp_path):
    demo.say(f"export --to duckdb {tmp_path}/copy.duckdb")
    with duckdb.connect(tmp_path / "copy.duckdb", read_only=True) as db:
        assert [name for (name,) in db.sql("SHOW TABLES").fetchall()] == views_of(demo)
        for view in ("postings", "score_per_day", "entries", "events"):
            query = f"FROM {view} ORDER BY ALL"
            assert tuple(db.sql(query).fetchall()) == demo.campaign.sql(query).rows
        assert not db.sql("FROM duckdb_columns WHERE coalesce(comment, '') = ''").fetchall()
    # The header's version: 64 is what DuckDB 1.0 writes.
    assert (tmp_path / "copy.duckdb").read_bytes()[8:20] == b"DUCK" + (64).to_bytes(8, "little")


def test_parquet_keeps_money_exact_and_obeys_the_day(game, tmp_path):
    game.play("pay Zed Bo 0.10\nsettle\nday open\npay Zed Bo 50")
    game.say(f"export --to parquet {tmp_path}/it's --day 1")
    assert sorted(file.stem for file in (tmp_path / "it's").iterdir()) == views_of(game)
    sheets = duckdb.read_parquet(str(tmp_path / "it's/character_sheets.parquet"))
    assert sheets.select("name, money").fetchall() == [
        ("Bo", Decimal("200.10")),
        ("Zed", Decimal("199.90")),
    ]


def test_in_csv_text_stays_text_and_numbers_stay_numbers(game, tmp_path):
    notes = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"]
    for note in [*notes, "a=b, ok"]:
        game.play(f'pay Zed Bo 2.50 --note "{note}"')
    game.play("rename Bo =Zoë")
    game.say(f"export --to csv {tmp_path}/out")
    written = [row["note"] for row in read_csv(tmp_path / "out/entries.csv") if row["note"]]
    assert written == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "\t'=1", "' =1", "a=b, ok"]
    paid = [row for row in read_csv(tmp_path / "out/postings.csv") if row["entry"] == "12"]
    assert {row["subject"]: row["amount"] for row in paid} == {"Zed": "-2.50", "'=Zoë": "2.50"}
    assert (tmp_path / "out/postings.csv").read_bytes().startswith(b"\xef\xbb\xbfentry,")
    assert (tmp_path / "out/players.csv").read_bytes().startswith(b"name,")
