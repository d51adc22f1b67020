from contextlib import closing

import pytest

from brickledger import Campaign
from ledger.backup.archive import restore
from ledger.backup.files import append_to
from ledger.store.locations import open_store


def append_backup(store):
    """Give the file that was set aside, if one was."""
    append_to(store.folder / "backup.jsonl", store.log, b"", has_papers=True)
    return next(store.folder.glob("backup-*.jsonl"), None)


@pytest.fixture
def store(game):
    with closing(open_store(game.location)) as store:
        yield store


@pytest.fixture
def backup(game):
    return game.location / "backup.jsonl"


def test_each_backup_only_adds_to_the_last_and_restores_the_seal(game, store, backup, tmp_path):
    append_backup(store)
    first = backup.read_bytes()
    append_backup(store)
    assert backup.read_bytes() == first
    game.play("pay Zed Bo 5\nundo")
    append_backup(store)
    assert backup.read_bytes().removeprefix(first).count(b"\n") == 3
    assert str(restore(backup, tmp_path / "new").seal) == game.campaign.seal


def test_only_the_new_entries_are_read(game, store, monkeypatch):
    append_backup(store)
    game.play("pay Zed Bo 5")
    starts, read = [], store.log.lines
    monkeypatch.setattr(
        store.log, "lines", lambda after, upto: starts.append(after) or read(after, upto)
    )
    append_backup(store)
    assert min(starts) == 10  # Entry 11 shows that it is the same history.


@pytest.mark.parametrize("junk", [b"", b"\0" * 50])
def test_a_tail_torn_anywhere_is_healed(game, store, backup, junk):
    append_backup(store)
    first = len(backup.read_bytes())
    game.play("pay Zed Bo 5\npay Zed Bo 6")
    append_backup(store)
    whole = backup.read_bytes()
    ends = [at + 1 for at in range(first, len(whole)) if whole[at] == ord("\n")]
    for size in {first, first + 3, *ends, *(end - 1 for end in ends), *(end - 9 for end in ends)}:
        backup.write_bytes(whole[:size] + junk)
        assert append_backup(store) is None
        assert backup.read_bytes() == whole


@pytest.mark.parametrize("size", [0, 4, 500, -100, -1])
def test_a_torn_first_backup_is_healed(store, backup, size):
    append_backup(store)
    whole = backup.read_bytes()
    backup.write_bytes(whole[:size])
    assert append_backup(store) is None
    assert backup.read_bytes() == whole


@pytest.mark.parametrize("torn", [0, 20])
@pytest.mark.parametrize("since", ["pay Bo Zed 1", "pay Bo Zed 1\npay Bo Zed 2"])
def test_a_backup_of_another_history_is_kept(game, store, backup, tmp_path, since, torn):
    append_backup(store)
    restore(backup, tmp_path / "older")
    game.play("pay Zed Bo 5")
    append_backup(store)
    other = backup.read_bytes()[: -torn or None]
    (tmp_path / "older/backup.jsonl").write_bytes(other)
    with closing(open_store(tmp_path / "older")) as older, Campaign(older.folder) as campaign:
        campaign.run(since)
        assert append_backup(older).read_bytes() == other
        assert restore(older.folder / "backup.jsonl", tmp_path / "new").seal == older.log.seal()


def test_files_that_are_no_backup_are_all_kept(store, backup):
    for text in ("shopping list", "another\n"):
        backup.write_text(text)
        append_backup(store)
    kept = [file.read_text() for file in sorted(backup.parent.glob("backup-*.jsonl"))]
    assert kept == ["shopping list", "another\n"]
