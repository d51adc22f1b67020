"""A log that has lost entries is noticed at once, and gets them back."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from brickledger import Campaign
from cli.app.requests.stream import RequestStream
from commands.legoverse.battles.initiative import NextTurn
from ledger.backup.alerts import alerts
from ledger.base.errors import StoreError
from ledger.legoverse.turns import TurnBegan
from ledger.log.entries import EntryStatement, Roll, StoredCommand
from ledger.store.locations import open_store
from ledger.store.log import SideRow
from tests.stores import ROOT, environment
from tests.support import Game, brickledger

LOG = "brickledger.sqlite"


class Folder:
    """A campaign that nothing keeps open, and a copy of its log at entry 11."""

    def __init__(self, game, scratch):
        game.campaign.close()
        self.path, self.call, self.say = game.location, game.call, game.say
        self.older = shutil.copy(self.path / LOG, scratch / "older.sqlite")

    def play(self, script):
        with Campaign(self.path) as campaign:
            campaign.run(script)
            return campaign.seal

    def put_back(self):
        shutil.copyfile(self.older, self.path / LOG)

    def rows(self, query):
        with Campaign(self.path) as campaign:
            return Game(self.path, campaign).rows(query)

    def is_quiet(self):
        result = self.call("standings")
        return (result.status, result.err) == (0, "")


@pytest.fixture
def folder(game, tmp_path):
    return Folder(game, tmp_path)


@pytest.mark.parametrize("lost", ["", "cache", "backup.jsonl"])
def test_the_first_command_warns_of_an_older_log(folder, lost):
    folder.play("pay Zed Bo 5\nsettle")
    assert folder.is_quiet()
    folder.put_back()
    if lost:
        (folder.path / lost).rename(folder.path.parent / lost)
    for line in ("rules", "standings", "pay Zed Bo 1"):
        result = folder.call(line)
        assert (result.status, result.err.count("`brickledger recover`")) == (0, 1)


def test_recover_puts_back_what_the_backup_has_and_owns_up_to_the_rest(folder):
    seal = folder.play("pay Zed Bo 5 --key once\nsettle")
    folder.play("day open\npay Zed Bo 1")
    folder.put_back()
    backup = folder.path / "backup.jsonl"
    backup.write_bytes(backup.read_bytes().replace(b"Terra", b"Ter\nra"))  # The log has that entry.
    said = folder.say("recover")
    assert "Put back entries 12 to 13" in said
    assert "No backup has entries 14 to 15" in said
    assert seal in said
    assert folder.is_quiet()
    assert "Already recorded" in folder.say("pay Zed Bo 5 --key once")
    assert "Nothing was changed" in folder.say("recover")


def test_a_diverged_history_becomes_a_script_with_its_dice(folder):
    folder.play("""
        lend Bo Zed 50 --note "for a cart"
        attack Zed Bo
        pay Zed Bo 7
        undo
        repay L1 5
        fix 16 repay L1 20
        mine Bo 3 money --before 12
        fix 10 mine Zed 300 money
        pay Bo Zed 900 --anyway "he found it"
        dispute open Zed unfair --entry 13
        settle""")
    dice = folder.rows("SELECT purpose, roll FROM dice ORDER BY ALL")
    folder.put_back()
    seal = folder.play("lend Zed Bo 10")
    assert seal in folder.say("recover")
    for _ in range(2):
        folder.say(f'run "{folder.path / "missing-entries.txt"}"')
    assert folder.rows("SELECT purpose, roll FROM dice ORDER BY ALL") == dice
    lines = [
        it for (it,) in folder.rows("SELECT command FROM entries WHERE entry > 12 ORDER BY entry")
    ]
    assert [it.split(" --rolls")[0] for it in lines] == [
        'mine Bo "3 money"',
        "lend Bo Zed 50",
        "attack Zed Bo",
        "repay L2 20",
        'fix 10 mine Zed "300 money"',
        "pay Bo Zed 900",
        "dispute open Zed unfair --entry 15",
        "settle",
    ]
    assert "Nothing was changed" in folder.say("recover")


def test_a_script_that_was_edited_touches_no_other_loan(folder):
    folder.play("lend Bo Zed 10\nlend Zed Bo 7\nforgive L1\nsettle")
    folder.put_back()
    folder.play("lend Bo Zed 10 --note again")
    folder.say("recover")
    assert all("has not been run" in folder.call(it).err for it in ("verify", "recover", "rules"))
    script = folder.path / "missing-entries.txt"
    text = re.sub(r"\nlend Bo Zed 10 .*", "", script.read_text())
    script.write_text(text)
    result = folder.call(f'run "{script}"')
    assert (result.status, "L2 was to come from" in result.err) == (1, True)
    script.write_text(re.sub(r"forgive L2(.*)# needs.*", r"forgive L1\1", text))
    folder.say(f'run "{script}"')
    assert folder.rows("SELECT debtor FROM debt_balances WHERE forgiven > 0") == [("Zed",)]
    assert folder.is_quiet()


@pytest.mark.parametrize("harm", [lambda it: it[:3000], lambda it: it.replace(b"Terra", b"Terrb")])
def test_a_damaged_second_backup_is_noticed_and_mended(folder, tmp_path, harm):
    file = tmp_path / "stick/backup.jsonl"
    folder.say(f'backup "{file.parent}"')
    whole = file.read_bytes()
    file.write_bytes(harm(whole))
    assert "is damaged" in folder.say("verify")
    folder.say("backup")
    assert file.read_bytes() == whole
    file.unlink()
    assert "is missing, and may hold more" in folder.say("recover")


def test_a_log_that_is_gone_points_to_its_backup(folder):
    folder.play("settle")
    (folder.path / LOG).unlink()
    assert "`brickledger restore" in folder.call("status").err


def test_a_split_day_and_a_tie_for_initiative_are_retold(folder):
    folder.play("day split 10\nsettle")
    folder.put_back()
    folder.play("note hello")
    folder.say("recover")
    folder.say(f'run "{folder.path / "missing-entries.txt"}"')
    assert folder.rows("SELECT day FROM entries WHERE entry IN (9, 10) ORDER BY 1") == [(1,), (2,)]

    dice = [("a", 5), ("b", 5), ("a", 2), ("b", 7)]
    rolls = tuple(
        Roll(f"roll {n}", 10, value, "ledger", army) for n, (army, value) in enumerate(dice)
    )
    began = TurnBegan("battle", 1, ("b", "a"), ((5, 7), (5, 2)))
    turn = EntryStatement(1, 1, None, StoredCommand(1, "", "", {}, rolls=rolls), "", (began,))
    assert NextTurn().dice_of(turn) == {"rolls": "5,5,2,7"}


def test_a_lost_day_is_spoken_of_until_it_is_recovered_whatever_is_settled_meanwhile(folder):
    folder.play("pay Zed Bo 5\nsettle")
    folder.put_back()
    for line in ("settle", "day open", "settle", "standings"):
        assert "has seen entry 13" in folder.call(line).err
    assert "has seen entry 13" in json.loads(folder.say("note hello --json"))["warnings"][0]
    folder.say("recover")
    folder.say(f'run "{folder.path / "missing-entries.txt"}"')
    assert folder.rows("SELECT day FROM entries WHERE command = 'pay Zed Bo 5'") == [(1,)]
    assert folder.is_quiet()


def test_this_computers_copy_recovers_a_whole_folder_that_was_put_back(folder, tmp_path):
    earlier = shutil.copytree(folder.path, tmp_path / "earlier")
    seal = folder.play("pay Zed Bo 5\nsettle")
    shutil.rmtree(folder.path)
    earlier.rename(folder.path)
    assert "This computer's copy has seen entry 13" in folder.call("standings").err
    assert seal in folder.say("recover")


@pytest.mark.parametrize(
    "name", ["brickledger 2.sqlite-wal", "brickledger.sqlite-wal (conflicted copy)"]
)
def test_a_conflicted_wal_is_noticed_and_its_entries_are_put_back(folder, name):
    record_and_die(folder)
    (folder.path / f"{LOG}-wal").rename(folder.path / name)
    (folder.path / f"{LOG}-shm").unlink()
    shutil.rmtree(folder.path / "cache")
    assert name in folder.call("standings").err
    assert "Put back entry 12" in folder.say("recover")
    assert folder.is_quiet()


@pytest.mark.parametrize(
    "name",
    [
        "brickledger (Mum's conflicted copy 2026-03-14).sqlite",
        "brickledger.sync-conflict-20260314-101500-ABCDEFG.sqlite",
        "brickledger-LAPTOP.sqlite",
    ],
)
def test_a_conflicted_copy_is_noticed_and_taken_in(folder, tmp_path, name):
    other = shutil.copytree(folder.path, tmp_path / "other")
    brickledger("-C", other, "pay", "Zed", "Bo", 5)
    shutil.copy(other / LOG, folder.path / name)
    assert name in folder.call("standings").err
    assert "Put back entry 12" in folder.say("recover")
    assert (folder.path / "recovered" / name).read_bytes() == (other / LOG).read_bytes()
    shutil.copy(folder.older, folder.path / "brickledger-before-the-war.sqlite")
    assert folder.is_quiet()


def test_recover_takes_a_named_copy_only_of_this_campaign(folder, demo):
    folder.play("pay Zed Bo 5")
    newer = shutil.copy(folder.path / LOG, folder.older.with_name("newer"))
    folder.put_back()
    assert folder.call(f'recover --from "{demo.location / "backup.jsonl"}"').status == 2
    with Campaign(folder.path) as campaign:
        assert "Put back entry 12" in campaign.recover(newer).text[0]


def test_requests_survive_recovery_and_none_can_be_recorded_twice(tmp_path):
    folder = shutil.copytree(ROOT / "fixtures/formats/2", tmp_path / "frozen")
    ahead = shutil.copytree(folder, tmp_path / "ahead")
    brickledger("-C", ahead, "note", "later")
    said = brickledger("-C", folder, "recover", "--from", ahead / LOG).out
    assert "Closed 1 waiting request" in said
    with closing(open_store(folder)) as store:
        assert [it.status for it in RequestStream(store.log).latest()] == ["recorded", "lapsed"]


def test_a_server_whose_requests_have_gone_says_so(game):
    with closing(open_store(game.location)) as store, pytest.raises(StoreError, match="older copy"):
        store.log.append(11, [], [SideRow("requests", 3, b"{}")])


@pytest.mark.posix
def test_a_program_that_stays_open_notices_an_older_log(folder):
    folder.play("pay Zed Bo 5")
    with closing(open_store(folder.path)) as store:
        assert alerts(store) == []
        assert store.log.length() == 12
        folder.put_back()
        assert store.read(lambda _, head: head.entry) == 11
        assert ["has seen entry 12" in it.cause for it in alerts(store)] == [True]


def record_and_die(folder):
    program = "import os, sys, brickledger; c = brickledger.Campaign(sys.argv[1]); c.run('pay Zed Bo 1'); os._exit(0)"
    subprocess.run([sys.executable, "-c", program, folder.path], env=environment(), check=True)


def test_an_older_log_under_a_newer_wal_exits_3_with_the_way_out(folder):
    seal = folder.play("mine Zed 1 money\n" * 60 + "settle\nday open")
    record_and_die(folder)
    folder.put_back()
    for line in ("pay Zed Bo 1", "settle", "verify"):
        result = folder.call(line)
        assert (result.status, f"move {LOG}-wal" in result.err) == (3, True)
    assert (folder.path / LOG).read_bytes() == folder.older.read_bytes()
    for suffix in ("-wal", "-shm"):
        (folder.path / f"{LOG}{suffix}").unlink()
    assert seal in folder.say("recover")


def test_a_wal_that_belongs_is_kept_even_in_a_copy_of_the_folder(folder, tmp_path):
    record_and_die(folder)
    with Campaign(shutil.copytree(folder.path, tmp_path / "copy")) as copy:
        assert copy.seal.startswith("12-")


def test_verify_has_sqlite_check_its_own_structure(folder):
    with closing(sqlite3.connect(folder.path / LOG)) as db:
        db.executescript("""CREATE TABLE stray (a); PRAGMA writable_schema = ON;
                            DELETE FROM sqlite_master WHERE name = 'stray'""")
    result = folder.call("verify")
    assert (result.status, "never used" in result.err) == (3, True)


@pytest.mark.posix
def test_read_only_files_beside_a_writable_log_are_freed(game):
    shm = game.location / f"{LOG}-shm"
    shm.chmod(0o444)
    game.say("pay Zed Bo 1")
    assert shm.stat().st_mode & 0o200


def test_each_settlement_brings_the_second_backup_up_to_date(folder, tmp_path):
    stick = tmp_path / "stick/carpet"
    assert "Backed up 11 entries" in folder.say(f'backup "{stick}"')
    seal = folder.play("settle")
    with Campaign.restore(stick / "backup.jsonl", tmp_path / "new") as restored:
        assert restored.seal == seal
    assert "second backup is from today, and up to date." in folder.say("status")

    stick.parent.rename(tmp_path / "away")
    setting = folder.path / "second-backup.json"
    setting.write_text(json.dumps({**json.loads(setting.read_text()), "written": "2020-01-01"}))
    folder.play("day open")
    result = folder.call("settle")
    assert (result.status, "Is its disk connected?" in result.err, stick.exists()) == (
        0,
        True,
        False,
    )
    assert "days old, and 2 entries behind" in folder.say("status")
    (tmp_path / "away").rename(stick.parent)
    assert "Backed up 14 entries" in folder.say("backup")
    folder.say("backup --stop")
    assert "second backup" not in folder.say("status")


def test_the_second_backup_recovers_a_whole_folder_that_was_put_back(folder, tmp_path):
    folder.say(f'backup "{tmp_path / "stick"}"')
    earlier = shutil.copytree(folder.path, tmp_path / "earlier")
    seal = folder.play("pay Zed Bo 5\nsettle")
    assert "`brickledger recover`" in brickledger("-C", earlier, "status").err
    assert seal in brickledger("-C", earlier, "recover").out


def test_a_second_backup_needs_a_folder_of_its_own(folder, demo):
    for place in (folder.path, folder.path / "cache", folder.older, demo.location):
        assert folder.call(f'backup "{place}"').status == 2
    assert not (folder.path / "second-backup.json").exists()


def test_a_copied_folder_leaves_the_second_backup_alone_and_a_moved_one_keeps_it(folder, tmp_path):
    stick = tmp_path / "stick"
    folder.say(f'backup "{stick}"')
    kept = (stick / "backup.jsonl").read_bytes()
    copy = shutil.copytree(folder.path, tmp_path / "copy")
    assert "whose second backup it leaves alone" in brickledger("-C", copy, "settle").err
    assert brickledger("-C", copy, "backup").status == 3
    assert (stick / "backup.jsonl").read_bytes() == kept
    moved = folder.path.rename(tmp_path / "moved")
    assert "second backup" not in brickledger("-C", moved, "settle").err
    assert (stick / "backup.jsonl").read_bytes() == (moved / "backup.jsonl").read_bytes() != kept


def test_restoring_an_older_backup_leads_to_this_computers_newer_copy(game, tmp_path):
    game.say("backup")
    older = shutil.copy(game.location / "backup.jsonl", tmp_path / "older.jsonl")
    game.play("pay Zed Bo 5\nsettle")
    game.campaign.close()
    shutil.rmtree(game.location)
    with Campaign.restore(older, tmp_path / "again") as campaign:
        assert "Entries are missing" in campaign.warnings[0]
        campaign.recover()
        assert (campaign.warnings, campaign.seal.partition("-")[0]) == ([], "13")


def test_a_salvage_warns_of_what_it_left_out_until_that_is_dealt_with(game, tmp_path):
    game.campaign.export("events", file := tmp_path / "events.jsonl")
    file.write_bytes(file.read_bytes().replace(b"Zed mined 1 tool", b"Zed mined 9 tool"))
    with Campaign.restore(file, tmp_path / "again", salvage=True) as campaign:
        assert "seen entry 11, but the log ends at entry 7" in campaign.warnings[0]
        assert "No backup has entries 8 to 11" in str(campaign.recover().sections)
        assert campaign.warnings == []


def test_no_campaign_is_started_over_one_whose_log_has_gone(game):
    game.play("settle")
    game.campaign.close()
    (game.location / "brickledger.sqlite").unlink()
    result = brickledger("init", game.location)
    assert (result.status, "brickledger restore" in result.err) == (2, True)


def test_a_missed_second_backup_is_remembered_without_the_cache(game, tmp_path):
    game.campaign.backup(tmp_path / "stick")
    (tmp_path / "stick").rename(tmp_path / "away")
    game.play("settle")
    game.campaign.close()
    shutil.rmtree(game.location / "cache")
    assert "The second backup was not written" in brickledger("-C", game.location, "standings").err
