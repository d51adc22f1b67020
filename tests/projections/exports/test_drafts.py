import errno

import pytest

from projections.exports import export


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.mark.parametrize("format", ["events", "duckdb", "journal", "csv", "parquet"])
def test_nothing_is_overwritten_unasked(game, out, format):
    (out / "mine").write_text("precious")
    game.rejects(f"export --to {format} {out}/mine")
    assert [file.read_text() for file in out.iterdir()] == ["precious"]


def test_force_replaces_a_file(game, out):
    (out / "mine").write_text("old")
    game.say(f"export --to events {out}/mine --force")
    assert (out / "mine").read_text().count("\n") == 12


def test_a_folder_keeps_its_other_files_and_one_clash_stops_all(game, out):
    (out / "notes.txt").write_text("precious")
    (out / "players.csv").write_text("old")
    game.rejects(f"export --to csv {out}", "players.csv already exists")
    assert len(list(out.iterdir())) == 2
    game.say(f"export --to csv {out} --force")
    assert "Mia" in (out / "players.csv").read_text()
    assert (out / "notes.txt").read_text() == "precious"


@pytest.mark.parametrize("file", ["brickledger.sqlite", "backup.jsonl", "cache/views.duckdb", "."])
def test_not_even_force_replaces_the_campaign(game, file):
    game.rejects(f"export --to events {game.location}/{file} --force")
    assert game.owns("Zed")["money"] == 200


def test_a_failure_leaves_the_old_file_and_no_half_of_a_new_one(game, out, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(export, "closing_line", disk_full)
    (out / "mine").write_text("precious")
    game.refuses(f"export --to events {out}/mine --force", "No space left", status=3)
    game.refuses(f"export --to events {out}/new/file", "No space left", status=3)
    assert [file.read_text() for file in out.iterdir()] == ["precious"]
