"""A suggested command runs as it is shown."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from cli.app.syntax.quotes import command_line
from cli.app.syntax.scripts import split_words
from tests.stores import PROGRAM, environment

SHELLS = ("sh", "cmd", "powershell")
# The system's own shell, and PowerShell too wherever there is one.
HERE = ["cmd" if sys.platform == "win32" else "sh", *["powershell"] * bool(shutil.which("pwsh"))]
COMMON = ["Zed", "--dry-run", "My Games", "Kit's", r"C:\Zoë & co\x", "a,b", "f(x); *", "@a", "-a.b"]
AWKWARD = ["$HOME's", "`x`", "%PATH%", "50%", "wow!", r"\\nas\c$\x", "\u201cq\u201d"]


def run_in(shell, line, **options):
    is_own = shell != "powershell"
    command = line if is_own else ["pwsh", "-NoProfile", "-Command", line]
    done = subprocess.run(command, shell=is_own, input=b"", capture_output=True, **options)
    assert done.returncode == 0, (line, done.stderr)
    return done.stdout.decode()


def test_ordinary_words_have_one_spelling_for_every_shell_and_the_prompt():
    [line] = {command_line("brickledger", *COMMON, shell=shell) for shell in SHELLS}
    assert line.startswith('brickledger Zed --dry-run "My Games" "Kit\'s" ')
    assert split_words(line) == COMMON


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        ("sh", '"my tools/b" \'it\'"\'"\'s $5\' "%a%"'),
        ("cmd", '"my tools/b" "it\'s $5" ""%"a"%""'),
        ("powershell", "& \"my tools/b\" 'it''s $5' \"%a%\""),
    ],
)
def test_other_words_are_spelt_for_the_shell_in_use(shell, line):
    assert command_line("my tools/b", "it's $5", "%a%", shell=shell) == line


@pytest.mark.parametrize("shell", HERE)
def test_a_real_shell_gives_back_each_word(shell, tmp_path):
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = command_line(sys.executable, "echo.py", *COMMON, *AWKWARD, shell=shell)
    assert json.loads(run_in(shell, line, cwd=tmp_path)) == COMMON + AWKWARD


@pytest.mark.slow
def test_the_demos_suggestions_run_where_the_program_is_not_on_the_path(tmp_path):
    folders = os.environ["PATH"].split(os.pathsep)
    path = os.pathsep.join(it for it in folders if not shutil.which("brickledger", path=it))
    options = {"cwd": tmp_path, "env": environment(PATH=path, PROMPT="$P$G")}
    shown = run_in(HERE[0], command_line(*PROGRAM, "demo", "Zoë's game", shell=HERE[0]), **options)
    for shell in HERE:
        said = [run_in(shell, line.strip(), **options) for line in shown.splitlines()[-3:]]
        assert ["Zed" in said[0], "L2" in said[1], "Mia" in said[2]] == [True] * 3
