"""A cache in any state is made again without fuss. A log in a bad state is reported, and left alone."""

import hashlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from ledger.base.errors import StoreError
from ledger.log.entries import FORMAT
from ledger.store.log import fill
from tests.stores import environment, finish, start
from tests.support import FAMILY, Game, brickledger

CACHES = ["views.duckdb", "snapshots.sqlite"]


@pytest.fixture
def shut(game):
    """The game with its caches made and no file open. Zed has 200 money."""
    game.rows("SELECT 1")
    game.campaign.close()
    return game


def still_works(game):
    assert "Zed: 199 money" in game.say("pay Zed Bo 1")
    assert "Money 199," in game.say("sheet Zed")
    game.say("verify")


def edit(game, file, *statements):
    with closing(sqlite3.connect(game.location / file)) as db, db:
        for trigger in ("never_update", "never_delete"):
            db.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        for statement, *parameters in statements:
            db.execute(statement, parameters)


def rewrite(game, number, old, new, *, rechain=False):
    """Change an entry as a cheat would, who may also know how the hashes are made."""
    with closing(sqlite3.connect(game.location / "brickledger.sqlite")) as db:
        rows = db.execute(
            "SELECT originator_version, state FROM stored_events WHERE originator_version >= ?",
            [number],
        )
        changes = []
        for version, line in rows.fetchall():
            assert old in line
            body = line[75:].replace(old, new)
            old, new = (
                line[9:73],
                hashlib.sha256(body).hexdigest().encode() if rechain else line[9:73],
            )
            changes.append(
                (
                    "UPDATE stored_events SET state = ? WHERE originator_version = ?",
                    line[:9] + new + line[73:75] + body,
                    version,
                )
            )
    edit(game, "brickledger.sqlite", *changes)


@pytest.mark.slow
@pytest.mark.parametrize("cache", CACHES)
@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"not a database" * 999,
        lambda data: data[: len(data) // 2],
        lambda data: data[:12288] + bytes(byte ^ 85 for byte in data[12288:]),
    ],
    ids=["empty", "rubbish", "cut short", "scrambled"],
)
def test_a_corrupt_cache(shut, cache, spoil):
    file = shut.location / "cache" / cache
    file.write_bytes(spoil(file.read_bytes()))
    still_works(shut)


@pytest.mark.slow
def test_caches_that_are_missing_stale_or_from_another_history(shut, tmp_path):
    other = Game(tmp_path / "other")
    other.play(
        FAMILY + "day open\nmine Zed tool\nmine Bo tool\nmine Zed 7 money\nmine Bo 200 money"
    )
    other.rows("SELECT 1")
    other.campaign.close()
    shutil.copytree(shut.location / "cache", tmp_path / "stale")
    for replacement in (other.location / "cache", None, tmp_path / "stale"):
        shutil.rmtree(shut.location / "cache")
        if replacement:
            shutil.copytree(replacement, shut.location / "cache")
        assert "Money 200," in shut.say("sheet Zed")
        assert "Zed: 195 money" in shut.say("pay Zed Bo 5")
        shut.say("undo")


def test_caches_made_by_other_code(shut):
    edit(
        shut, "cache/snapshots.sqlite", ["UPDATE position SET code = 'old'"], ["DELETE FROM cells"]
    )
    with duckdb.connect(shut.location / "cache/views.duckdb") as db:
        db.execute("UPDATE raw.position SET version = 'old'; DELETE FROM raw.postings")
    still_works(shut)


def test_newer_views_are_laid_over_the_same_tables(shut, monkeypatch):
    with duckdb.connect(shut.location / "cache/views.duckdb") as db:
        db.execute("UPDATE raw.position SET version = 'old' || version[9:]; DROP VIEW planets")
    monkeypatch.setattr("projections.database.loader.start_again", None)
    assert "Terra" in shut.say('sql "FROM planets"')


def test_a_flipped_digit_in_a_snapshot_is_never_judged_by(shut):
    edit(
        shut,
        "cache/snapshots.sqlite",
        ["UPDATE cells SET value = replace(value, '20000', '20001')"],
    )
    still_works(shut)


def test_views_that_another_program_has_locked(shut):
    hold = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-c", hold, shut.location / "cache/views.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        shut.say("pay Zed Bo 1")
        assert "Money 199," in shut.say("sheet Zed")


@pytest.mark.slow
def test_verify_finds_caches_that_lie_and_rebuild_mends_them(shut):
    with duckdb.connect(shut.location / "cache/views.duckdb") as db:
        db.execute("UPDATE raw.postings SET amount = amount * 2 WHERE entry = 10")
    assert "first at entry 10" in shut.call("verify").err
    shut.say("rebuild")
    edit(shut, "cache/snapshots.sqlite", ["DELETE FROM cells WHERE key = 'money'"])
    assert "snapshots differ" in shut.call("verify").err
    shut.say("rebuild --snapshots")
    still_works(shut)


@pytest.mark.parametrize("number", [10, 11])
def test_verify_names_an_altered_entry(shut, number):
    rewrite(shut, number, b"20000", b"90000")
    result = shut.call("verify")
    assert (result.status, f"Entry {number} does not match its hash" in result.err) == (1, True)
    assert shut.call("rebuild").status == 3


def test_verify_names_a_missing_entry(shut):
    edit(shut, "brickledger.sqlite", ["DELETE FROM stored_events WHERE originator_version = 9"])
    assert "Entry 9 is missing" in shut.call("verify").err


def test_verify_names_postings_that_do_not_balance(shut):
    rewrite(shut, 10, b",20000]", b",90000]", rechain=True)
    assert "Entry 10 has postings" in shut.call("verify").err


@pytest.mark.slow
def test_only_a_seal_exposes_a_rewritten_chain(shut):
    seal = shut.say("settle").split("Seal: ")[1].split()[0]
    shut.say("day open")
    assert "exactly what was sealed" in shut.say(f"verify --seal {seal.upper()}")
    assert shut.call(f"verify --seal {seal[:10]}").status == 2
    assert "ends at entry 13" in shut.call(f"verify --seal 9{seal}").err
    rewrite(shut, 10, b"20000", b"90000", rechain=True)
    assert (shut.call("verify").status, shut.call(f"verify --seal {seal}").status) == (0, 1)


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: b"rubbish" * 999, lambda data: data[:9000]]
)
def test_a_damaged_log_exits_3_and_is_left_alone(shut, spoil):
    file = shut.location / "brickledger.sqlite"
    file.write_bytes(damaged := spoil(file.read_bytes()))
    for line in ("pay Zed Bo 1", "standings", "undo"):
        result = shut.call(line)
        assert (result.status, "backup.jsonl" in result.err) == (3, True)
    assert shut.call("init").status == 2
    assert file.read_bytes() == damaged


def test_a_log_from_a_newer_release_exits_3(shut):
    rewrite(shut, 11, b'"format":%d' % FORMAT, b'"format":99', rechain=True)
    for line in ("pay Zed Bo 1", "verify", "standings"):
        result = shut.call(line)
        assert (result.status, "newer Brickledger" in result.err) == (3, True)


@pytest.mark.posix
def test_a_full_disk_exits_3_and_loses_nothing(shut, tmp_path):
    import resource

    script = tmp_path / "long.txt"
    script.write_text("mine Zed 1 money\n" * 500)
    limit = (100_000, 100_000)
    status, said = finish(
        start(
            shut.location,
            "run",
            script,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit),
        )
    )
    assert (status, "disk" in said) == (3, True)
    still_works(shut)


@pytest.mark.slow
@pytest.mark.posix
def test_a_read_only_folder_can_be_read_but_not_recorded_in(shut):
    # Permissions do not bind root, so once the program is loaded it becomes someone else.
    program = """if True:
        import os, sys, cli.terminal.program, tests.support
        for words in (["pay", "Zed", "Bo", "1", "--dry-run"], ["rebuild"], ["sheet", "Zed"], ["verify"]):
            tests.support.brickledger("-C", os.environ["WRITABLE"], *words)
        if os.geteuid() == 0:
            os.setuid(65534)
        sys.exit(cli.terminal.program.main())"""
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o755)
        folder = Path(shutil.copytree(shut.location, Path(parent, "campaign")))
        for path in (*folder.rglob("*"), folder):
            path.chmod(0o555)

        def call(*words):
            command = [sys.executable, "-c", program, "-C", folder, *words]
            return subprocess.run(
                command,
                env=environment(WRITABLE=str(shut.location)),
                capture_output=True,
                text=True,
                cwd=parent,
            )

        refused, read = call("pay", "Zed", "Bo", "1"), call("sheet", "Zed")
    assert (refused.returncode, "you may write" in refused.stderr) == (3, True), refused.stderr
    assert "Money 200," in read.stdout, read.stderr


@pytest.mark.posix
def test_an_open_campaign_notices_that_its_log_was_replaced(game):
    file = game.location / "brickledger.sqlite"
    file.rename(game.location / "moved")
    shutil.copy(game.location / "moved", file)
    with pytest.raises(StoreError, match="removed or replaced"):
        game.play("pay Zed Bo 1")


@pytest.mark.posix
def test_no_campaign_is_made_over_the_remains_of_another(game):
    (game.location / "brickledger.sqlite").rename(game.location / "moved")
    assert "the newest part of a campaign" in game.call("init").err


@pytest.mark.posix
def test_a_restore_that_fills_the_disk_leaves_nothing(demo, tmp_path, monkeypatch):
    # With another connection open, closing cannot finish the file, just as on a full disk.
    others = []

    def fill_and_hold(*arguments):
        fill(*arguments)
        others.append(sqlite3.connect(next(tmp_path.glob("new/.new-*.sqlite"))))
        others[0].execute("SELECT count(*) FROM stored_events")

    monkeypatch.setattr("ledger.store.locations.fill", fill_and_hold)
    result = brickledger("restore", demo.location / "backup.jsonl", tmp_path / "new")
    others[0].close()
    assert (result.status, list((tmp_path / "new").iterdir())) == (3, [])


def test_play_stops_once_a_settlement_has_seen_damage(shut):
    rewrite(shut, 10, b"20000", b"90000")
    shut.say("settle")
    assert shut.call("day open").status == 3


@pytest.mark.slow
def test_verify_warns_of_a_backup_that_is_ahead_or_damaged(shut):
    log, backup = shut.location / "brickledger.sqlite", shut.location / "backup.jsonl"
    older = log.read_bytes()
    shut.say("settle")
    assert shut.call("verify").err == ""
    backup.write_bytes(backup.read_bytes().replace(b"Terra", b"Earth"))
    assert "is damaged. `brickledger backup` mends it" in " ".join(shut.say("verify").split())
    shut.say("backup")
    log.write_bytes(older)
    assert "entry 12" in shut.call("verify").err
