"""All that is printed or asked. Text is made harmless here, so no name or note can act as an escape."""

import io
import json
import os
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TextIO

from cli.layout import lay_out, wrap
from ledger.answers import Section
from ledger.errors import BrickledgerError

_BOLD, _RED = "1", "1;31"


def prepare_streams() -> None:
    """Let a terminal that cannot show a letter show its code, not a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def program_name() -> str:
    """Give the word that starts this program in the user's shell, which may be a path."""
    ran = sys.argv[0]
    on_path = shutil.which("brickledger") or not Path(ran).name.startswith("brickledger")
    return "brickledger" if on_path else shlex.quote(ran)


def is_interactive() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def width_of(stream: TextIO) -> int | None:
    """Give the width to wrap at. In a pipe there is none, so that grep sees whole lines."""
    return (
        max(shutil.get_terminal_size().columns, 30)
        if stream.isatty() or "COLUMNS" in os.environ
        else None
    )


def show(sections: Iterable[Section]) -> None:
    lines = lay_out(sections, width_of(sys.stdout))
    sys.stdout.write(
        "".join(f"{_styled(text, _BOLD, sys.stdout) if bold else text}\n" for text, bold in lines)
    )


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2, default=_plain))


def complain(error: BrickledgerError, heading: str) -> None:
    width = width_of(sys.stderr)
    first, *rest = wrap(f"{heading}: {error.cause}", width, hang="  ")
    rest += [line for advice in error.advice for line in wrap(f"  {advice}", width, hang="    ")]
    print(
        _styled(heading, _RED, sys.stderr) + first[len(heading) :], *rest, sep="\n", file=sys.stderr
    )


def confirm(question: str, *, default: bool = False) -> bool:
    try:
        answer = input(f"{question} [{'Y/n' if default else 'y/N'}] ").strip().lower()
    except EOFError:
        return False
    return answer in ("y", "yes") if answer else default


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function that shows how far a job is, once it has proved to be a long one."""
    due, shown = time.monotonic() + 0.5, 0

    def report(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() > due and sys.stderr.isatty():
            due = time.monotonic() + 0.1
            shown = sys.stderr.write(f"\r{doing}: {done:,} of {total:,}")
            sys.stderr.flush()

    try:
        yield report
    finally:
        if shown:
            sys.stderr.write(f"\r{' ' * shown}\r")


def _styled(text: str, style: str, stream: TextIO) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty()
    return text if plain else f"\x1b[{style}m{text}\x1b[0m"


def _plain(value: object) -> object:
    if not isinstance(value, Decimal):
        return str(value)
    # A float prints back exactly up to 15 digits, which covers every amount.
    return int(value) if value == value.to_integral_value() else float(value)
