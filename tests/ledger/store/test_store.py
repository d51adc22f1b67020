"""What both stores promise."""

import socket
from contextlib import closing

import pytest
from eventsourcing.persistence import PersistenceError

from brickledger import Campaign
from ledger.base.errors import StoreError
from ledger.store.locations import open_store
from ledger.store.log import ConflictError
from tests.stores import postgres_url
from tests.support import Game, brickledger


@pytest.fixture
def location(either_store):
    return either_store


def test_a_campaign_is_made_once_and_never_by_accident(location):
    assert brickledger("-C", location, "planet", "add", "Terra").status == 2
    assert brickledger("-C", location, "init", "--rule", "collect=never").status == 2
    assert brickledger("-C", location, "init", "--dry-run").status == 0
    assert "no campaign" in brickledger("-C", location, "status").err
    assert brickledger("-C", location, "init", "--key", "first").status == 0
    assert brickledger("-C", location, "init", "--key", "first").status == 0
    assert "already a campaign" in brickledger("-C", location, "init").err


def test_entries_are_only_added_at_the_end(game):
    with closing(open_store(game.location)) as store:
        line = next(store.log.lines())
        for after in (10, 12):
            with pytest.raises(ConflictError):
                store.log.append(after, [line, line])
    assert game.entries == 11


@pytest.mark.parametrize("statement", ["UPDATE {} SET topic = 'x'", "DELETE FROM {}"])
def test_the_database_itself_refuses_to_change_an_entry(game, statement):
    with closing(open_store(game.location)) as store:
        recorder = store.log._recorder
        with (
            pytest.raises((PersistenceError, StoreError), match="never"),
            recorder.datastore.transaction(commit=True) as cursor,
        ):
            cursor.execute(statement.format(recorder.events_table_name))


def test_a_script_is_whole_or_absent(game, tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("pay Zed Bo 150\nundo\npay Zed Bo 150 --key k\nsettle\npay Zed Bo 1\n")
    game.refuses(f'run "{script}"', "Line 5")
    game.play("pay Zed Bo 1 --key k")
    assert game.owns("Zed")["money"] == 199


def test_an_open_campaign_sees_what_others_record(game):
    game.say("pay Zed Bo 150")
    assert game.campaign.run("count Zed 50 money")[0].entry == 13
    game.say("void 12 13")
    assert game.campaign.run("count Zed 200 money")[0].entry == 15


def test_export_and_restore_move_a_campaign_to_postgres_and_back(game, tmp_path):
    game.play("lend Bo Zed 100 --key loan\nsettle\nfix 12 lend Bo Zed 50")
    source = game.location
    for number, target in enumerate([postgres_url(), tmp_path / "back"]):
        file = tmp_path / f"{number}.jsonl"
        assert brickledger("-C", source, "export", "--to", "events", file).status == 0
        assert brickledger("restore", file, target).status == 0
        assert brickledger("restore", file, target).status == 2
        with Campaign(source := target) as moved:
            assert moved.seal == game.campaign.seal
            assert not moved.run("lend Bo Zed 100 --key loan")[0].recorded
            assert Game(target, moved).value("SELECT balance FROM debt_balances") == 54.5


def test_each_settlement_brings_the_backup_up_to_date(game, tmp_path):
    game.play("settle\nday open")
    game.say("settle")
    with closing(open_store(game.location)) as store:
        assert brickledger("restore", store.folder / "backup.jsonl", tmp_path / "again").status == 0
    with Campaign(tmp_path / "again") as recovered:
        assert recovered.seal == game.campaign.seal


def test_campaigns_on_one_server_are_apart():
    one, other = Game(postgres_url()), Game(postgres_url())
    one.play("planet add Terra --key k")
    other.play("planet add Luna --key k")
    assert (one.value("SELECT name FROM planets"), other.value("SELECT name FROM planets")) == (
        "Terra",
        "Luna",
    )


@pytest.mark.parametrize("secret", ["hunter2", "hun%40ter2", "hun@ter2", "hun/ter2", "hun:ter2?"])
def test_an_unreachable_server_exits_3_and_no_password_shows(tmp_path, secret):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        server = f"127.0.0.1:{unused.getsockname()[1]}/games"
        for url in (
            f"postgresql://gm:{secret}@{server}",
            f"postgres://gm@{server}?password={secret}",
        ):
            result = brickledger("-C", url, "status")
            assert (result.status, server in result.err) == (3, True)
            assert "ter2" not in result.err + brickledger("status", url).err
    assert not list(tmp_path.rglob("*ter2*"))


def test_a_password_is_in_no_reply_and_no_path(tmp_path):
    url = postgres_url()
    password = url.partition("@")[0].rpartition(":")[2]
    said = brickledger("demo", url)
    assert said.status == 0
    files = [str(file) for file in tmp_path.rglob("*")]
    assert any(file.endswith("backup.jsonl") for file in files)
    assert password not in f"{said} {files} {brickledger('init', url)}"


@pytest.mark.parametrize(
    "typo",
    [
        "jdbc:postgresql://gm:hunter2@h/x",
        "postgresql//gm:hunter2@h/x",
        "postgresql://gm:hunter2?c=d@h/x",
    ],
)
def test_a_mistyped_address_makes_no_folder_and_shows_no_password(tmp_path, monkeypatch, typo):
    monkeypatch.chdir(tmp_path)
    result = brickledger("init", typo.replace("@h/", "@127.0.0.1/"))
    assert (result.status, "hunter2" in result.err, list(tmp_path.iterdir())) == (2, False, [])
