"""Pipes and files carry UTF-8, whatever the system's own encoding is."""

import codecs
import io
import os
import subprocess
import sys

import pytest

from cli.terminal.output import console, streams
from tests.stores import PROGRAM, environment

NOT_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def piped(game, *words, given=b"", **variables):
    command = [*PROGRAM, "-C", game.location, *words]
    return subprocess.run(command, input=given, env=environment(**NOT_UTF8 | variables), **PIPES)


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_piped_lines_are_utf8(empty, mark):
    done = piped(empty, "table", given=mark + "player add Zoë --age 5\r\nsheet Łucja\r\n".encode())
    assert empty.value("SELECT name FROM players") == "Zoë"
    assert ("Zoë" in done.stdout.decode(), "Łucja" in done.stderr.decode()) == (True, True)


def test_piped_csv_is_the_same_bytes_everywhere(empty):
    empty.play("player add Łucja --age 5")
    done = piped(empty, "sql", "SELECT name FROM players", "--format", "csv")
    assert done.stdout == "name\nŁucja\n".encode()


def test_an_encoding_that_is_asked_for_is_used(empty):
    line = "player add Łucja --age 5\n".encode("cp1250")
    assert b"\xa3ucja" in piped(empty, "table", given=line, PYTHONIOENCODING="cp1250").stdout
    assert empty.value("SELECT name FROM players") == "Łucja"
    query = ["sql", "SELECT name FROM players", "--format", "csv"]
    assert piped(empty, *query, PYTHONIOENCODING="ascii:replace").stdout == b"name\n?ucja\n"


@pytest.mark.parametrize("rows", [1, 50_000])
def test_a_closed_pipe_is_no_fault_at_any_length(demo, rows):
    command = [*PROGRAM, "-C", demo.location, "sql", f"FROM range({rows})", "--format", "csv"]
    env = environment(PYTHONUNBUFFERED="")
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, **PIPES) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        assert not streams.is_terminal(nowhere)


@pytest.mark.parametrize("obeys", [True, False])
def test_on_windows_there_is_colour_only_if_the_console_takes_it(monkeypatch, obeys):
    def console_mode(_, adding=0):
        return 3 | adding if obeys or not adding else None

    screen = io.StringIO()
    screen.isatty = lambda: True
    with monkeypatch.context() as patch:
        patch.setenv("TERM", "")
        patch.setattr(streams, "_console_mode", console_mode, raising=False)
        patch.setattr(sys, "platform", "win32")
        assert (streams.is_terminal(screen), streams.shows_colour(screen)) == (True, obeys)


def test_ctrl_d_leaves_a_question_where_it_is_only_a_letter(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\x04\n"))
    with pytest.raises(console.StoppedError):
        console.answer("Why?")
