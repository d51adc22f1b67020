"""A real pseudo-terminal, read as the gamemaster would see it."""

import os
import sys
import time
from pathlib import Path

import pexpect
import pyte
import pytest

ROOT = Path(__file__).parents[4]
PROGRAM = (sys.executable, "-m", "brickledger")
ENTER, TAB, UP, CTRL_C, CTRL_D = "\r", "\t", "\x1b[A", "\x03", "\x04"
_PATIENCE = 45


def environment(**changes):
    path = os.pathsep.join(map(str, (ROOT, ROOT / "cli" / "public")))
    return {**os.environ, "PYTHONPATH": path, "TERM": "xterm", "LC_ALL": "C.UTF-8", **changes}


class Screen:
    """80 columns wide, and tall enough that nothing scrolls away."""

    def __init__(self, *words, rows=200, **variables):
        if sys.platform == "win32":
            pytest.skip("needs a pseudo-terminal")
        program, *arguments = map(str, words)
        self.child = pexpect.spawn(
            program, arguments, env=environment(**variables), dimensions=(rows, 80)
        )
        self.child.delaybeforesend = None
        self.raw = b""
        self._screen = pyte.Screen(80, rows)
        self._screen.write_process_input = self.child.send
        self._stream = pyte.ByteStream(self._screen)
        self._rows = [" " * 80] * rows

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._rows if line.strip())

    @property
    def line(self):
        """The line that the cursor is on, up to the cursor."""
        return self._rows[self._screen.cursor.y][: self._screen.cursor.x]

    def press(self, keys):
        self.child.send(keys)

    def shows(self, text):
        self._until(lambda: text in self.text, text)

    def waits_at(self, ending):
        self._until(lambda: self.line.endswith(ending), ending)

    def answer(self, question, keys=""):
        self.waits_at(f"{question} ")
        row = self._screen.cursor.y
        self.press(keys + ENTER)
        self._until(lambda: self._screen.cursor.y > row, "the next line")

    def type(self, keys):
        """Give the prompt a line."""
        self._until(lambda: self.line == "> ", "an empty prompt")
        before = self._lines_taken()
        self.press(keys + ENTER)
        self._until(lambda: self._lines_taken() > before, "the line being taken")

    def _lines_taken(self):
        return sum(it.startswith(">") for it in self._rows[: self._screen.cursor.y])

    def exit_status(self):
        self._until(lambda: self.child.flag_eof, "the end")
        return self.child.wait()

    def _until(self, holds, what):
        deadline = time.monotonic() + _PATIENCE
        while not holds():
            assert time.monotonic() < deadline and not self.child.flag_eof, (
                f"Never saw {what!r} in:\n{self.text}"
            )
            try:
                while data := self.child.read_nonblocking(65536, timeout=0.03):
                    self.raw += data
                    self._stream.feed(data)
            except (pexpect.TIMEOUT, pexpect.EOF):
                self._redraw()

    def _redraw(self):
        """pyte's own `display` draws every row each time, which is slow."""
        while self._screen.dirty:
            row = self._screen.dirty.pop()
            if row < len(self._rows):
                self._rows[row] = "".join(self._screen.buffer[row][x].data for x in range(80))
