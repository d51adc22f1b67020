"""The `Campaign` object, and finding a campaign."""

import shlex
import subprocess
import sys

import pytest

from brickledger import Campaign, NotUnderstoodError, RefusedError
from brickledger.general import Status
from brickledger.universe import Debts, Pay
from tests.stores import environment
from tests.support import brickledger


@pytest.mark.slow
def test_a_campaign_is_found_by_flag_then_variable_then_folder(tmp_path, monkeypatch):
    odd = "odd #% folder" if sys.platform == "win32" else "odd ?#% folder"
    for name in ("flag", "variable", odd):
        Campaign.create(tmp_path / name, name=name).close()
    inside = tmp_path / odd / "deep/er"
    inside.mkdir(parents=True)
    monkeypatch.chdir(inside)
    assert brickledger("status").out.startswith(odd)
    monkeypatch.setenv("BRICKLEDGER_CAMPAIGN", str(tmp_path / "variable"))
    assert brickledger("status").out.startswith("variable")
    assert brickledger("-C", tmp_path / "flag", "status").out.startswith("flag")
    assert brickledger("-C", tmp_path / "typo", "status").status == 2
    assert not (tmp_path / "typo").exists()


def test_the_demo_suggests_commands_that_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tries = [shlex.split(line)[1:] for line in brickledger("demo").out.splitlines()[-3:]]
    assert [brickledger(*words).status for words in tries] == [0, 0, 0]
    assert brickledger("demo", "brickledger-demo").status == 2


@pytest.mark.slow
def test_python_takes_a_campaign_in_and_out(game, tmp_path):
    campaign, sheet = game.campaign, tmp_path / "loans.csv"
    sheet.write_text("lender,debtor,principal,balance\nBo,Zed,100,130\n")
    assert [receipt.entry for receipt in campaign.import_file("loans", sheet, by="Gran")] == [12]
    campaign.export("events", tmp_path / "all.jsonl")
    with Campaign.restore(tmp_path / "all.jsonl", tmp_path / "copy") as copy:
        copy.verify(campaign.seal)
        assert copy.ask(Debts()).tables[0].dicts()[0]["balance"] == 130
        with pytest.raises(RefusedError):
            copy.verify("12-" + "0" * 24)
    Campaign.write_template("roster", tmp_path / "roster.csv")
    campaign.print_level("First Steps", tmp_path / "level.svg")
    assert "player" in (tmp_path / "roster.csv").read_text()
    assert "First Steps" in (tmp_path / "level.svg").read_text()
    assert "Mia" in campaign.report(tmp_path / "pages").read_text()


def test_a_report_cannot_be_recorded_nor_a_command_asked(game):
    with pytest.raises(NotUnderstoodError):
        game.campaign.record(Status())
    with pytest.raises(TypeError):
        game.campaign.ask(Pay("Zed", "Bo", 1))
    assert game.entries == 11


def test_an_unforeseen_fault_shows_no_traceback_and_records_nothing(game, monkeypatch):
    monkeypatch.delenv("BRICKLEDGER_TRACEBACK")
    monkeypatch.setattr(Pay, "decide", lambda *_: 1 / 0)
    assert "Traceback" not in game.refuses("pay Zed Bo 1", "ZeroDivisionError", status=3)


@pytest.mark.parametrize("name", ["ledger", "cli"])
def test_a_file_that_hides_one_of_ours_is_named(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("")
    command = [sys.executable, "-c", "import brickledger"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert f"{name}.py hides Brickledger's own package `{name}`" in done.stderr


def test_python_prints_nothing_even_at_a_terminal(game, capfd, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True, raising=False)
    monkeypatch.setattr("cli.terminal.output.meter._PATIENCE", 0)
    (game.location / "backup.jsonl").mkdir()  # So that the backup cannot be written.
    game.campaign.sql("SELECT count(DISTINCT hash(range) % 1000) FROM range(50000000)")
    game.play("settle")
    assert capfd.readouterr() == ("", "")
