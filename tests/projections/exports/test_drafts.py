import errno
import sys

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


def test_a_campaigns_files_are_guarded_in_any_case_and_from_any_campaign(game, demo):
    names = ["Brickledger.sqlite", "BRICKLEDGER.SQLITE-WAL", "Backup.JSONL", "Cache/new/file"]
    for name in [*names, "devices.sqlite", "Devices.sqlite-wal"]:
        for source in (game, demo):
            source.rejects(f"export --to events {game.location}/{name} --force", "own files")


def test_those_names_are_free_outside_a_campaign(game, out):
    for name in ("backup.jsonl", "devices.sqlite", "cache/events"):
        game.say(f"export --to events {out}/{name}")
        assert (out / name).read_bytes().count(b"\n") == 12


def test_an_open_file_is_replaced_with_all_the_others_or_with_none(game, out):
    for name in ("days.csv", "players.csv"):
        (out / name).write_text("old")
    with (out / "players.csv").open():
        result = game.call(f"export --to csv {out} --force")
    old = [file.name for file in sorted(out.iterdir()) if file.read_bytes() == b"old"]
    if sys.platform == "win32":
        assert (result.status, "Close any program" in result.err) == (3, True)
        assert old == ["days.csv", "players.csv"]
    else:
        assert (result.status, old) == (0, [])


def test_a_failure_leaves_the_old_file_and_no_half_of_a_new_one(game, out, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(export, "closing_line", disk_full)
    (out / "mine").write_text("precious")
    game.refuses(f"export --to events {out}/mine --force", "No space left", status=3)
    game.refuses(f"export --to events {out}/new/file", "No space left", status=3)
    assert [file.read_text() for file in out.iterdir()] == ["precious"]
