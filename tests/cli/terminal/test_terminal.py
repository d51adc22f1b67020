"""Colour, width, pipes, plain terminals and progress."""

import io
import subprocess
import sys

import pytest

from cli.terminal.output.layout import lay_out
from ledger.base.answers import Table
from tests.cli.terminal.table.screen import ENTER, PROGRAM, Screen, environment


@pytest.mark.parametrize(("variables", "styled"), [({}, True), ({"NO_COLOR": "1"}, False)])
@pytest.mark.posix
def test_colour_is_only_for_those_who_want_it(variables, styled):
    with Screen(*PROGRAM, "mien", **variables) as screen:
        assert screen.exit_status() == 2
    assert (b"\x1b" in screen.raw) == styled


@pytest.mark.posix
def test_init_fits_one_screen_and_enter_accepts(tmp_path):
    with Screen(*PROGRAM, "init", tmp_path, rows=24) as screen:
        screen.shows("Enter accepts")
        assert screen.text.startswith("House rules")
        screen.press(ENTER)
        assert screen.exit_status() == 0
    assert "Entry 1:" in screen.text


def test_tables_fit_80_columns(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert max(map(len, game.say("rules").splitlines())) == 80


def test_columns_line_up_when_a_letter_must_be_spelt_out(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    lines = lay_out([Table(("name", "age"), [("Zoë", 9), ("Mia", 10)])], 80)
    assert [text for text, _ in lines][2:] == ["Zo\\xeb    9", "Mia      10"]


def test_a_piped_entry_is_plain_and_loads_only_what_it_needs(family):
    family.play("rename Dad Zoë")
    code = "import sys, cli.terminal.program; cli.terminal.program.main(); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", code, "-C", family.location, "day", "open", "--absent", "Zoë"],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        env=environment(PYTHONIOENCODING="ascii"),
    )
    assert done.stdout == b"Entry 8: Day 1 is open, without Zo\\xeb.\n"
    unwanted = (
        "cli.terminal.universe.guides",
        "cli.terminal.help",
        "cli.terminal.output.meter",
        "cli.app.syntax.completion",
        "cli.terminal.table.",
        "prompt_toolkit",
        "duckdb",
    )
    assert not [name for name in done.stderr.decode().split() if name.startswith(unwanted)]


def test_a_reader_that_leaves_early_is_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "mine", "--help"], env=environment(), **pipes) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.posix
def test_a_long_job_shows_progress_and_clears_it():
    code = """if True:
        import sys, termios
        from cli.terminal.output import console
        mode = termios.tcgetattr(0)
        mode[3] &= ~termios.ECHO
        termios.tcsetattr(0, termios.TCSANOW, mode)
        with console.progress("Sorting") as reach:
            sys.stdin.readline()
            reach(1200, 5000)
            sys.stdin.readline()
        print("Done")
    """
    with Screen(sys.executable, "-c", code) as screen:
        screen.waits_at(" s")
        screen.press(ENTER)
        screen.shows("Sorting: 1,200 of 5,000")
        screen.press(ENTER)
        assert (screen.exit_status(), screen.text) == (0, "Done")
