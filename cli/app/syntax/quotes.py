"""Write a command that is suggested, so that it runs as it stands in sh, cmd and PowerShell."""

import os
import re
import shlex
import sys
from typing import Literal

Shell = Literal["sh", "cmd", "powershell"]

# PowerShell splits a word such as -a.b in two.
_BARE = re.compile(r"[\w./][\w./:+-]*|--?[A-Za-z][\w-]*")
_BARE_PROGRAM = re.compile(r"[\w./:\\-]+")
# What each shell still acts on between double quotes.
_ACTIVE: dict[Shell, re.Pattern[str]] = {
    "sh": re.compile(r'["$`!\n]|\\\\'),
    "cmd": re.compile(r"%.*%"),
    "powershell": re.compile(r'["$`\u201c-\u201e]'),
}


def command_line(program: str, *words: str, shell: Shell | None = None) -> str:
    """Quote with double quotes, which all three shells and the table prompt read alike.

    A word that has no such spelling, as with a $ in it, is spelt for the shell in use.
    """
    shell = shell or _shell_in_use()
    return " ".join([_program(program, shell), *(_word(word, shell) for word in words)])


def _shell_in_use() -> Shell:
    if sys.platform == "win32" and "MSYSTEM" not in os.environ:  # Git Bash sets that.
        return "cmd" if "PROMPT" in os.environ else "powershell"
    return "sh"


def _program(path: str, shell: Shell) -> str:
    if shell == "sh":
        return _word(path.replace(os.sep, "/"), shell)
    if _BARE_PROGRAM.fullmatch(path):
        return path
    # PowerShell would only print a quoted path.
    return f"{'& ' if shell == 'powershell' else ''}{_word(path, shell)}"


def _word(word: str, shell: Shell) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _ACTIVE[shell].search(word):
        return _in_double_quotes(word)
    if shell == "sh":
        return shlex.quote(word)
    if shell == "cmd":  # With quotes in its name, %"PATH"% is no variable.
        return "%".join(map(_in_double_quotes, word.split("%")))
    return "'" + re.sub(r"['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"


def _in_double_quotes(word: str) -> str:
    # A backslash just before a quote would escape it.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
