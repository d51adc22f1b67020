"""All that is printed or asked. Text is made harmless here, so no name or note can act as an escape."""

import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from cli.app.general.text import harmless, to_json
from cli.app.syntax.quotes import command_line
from cli.terminal.output.layout import Line, lay_out, wrap
from cli.terminal.output.streams import is_terminal, shows_colour
from ledger.base.answers import Section
from ledger.base.errors import BreachError, BrickledgerError, KnockOnError

_BOLD, _RED = "1", "1;31"
_CTRL_D = "\x04"  # A console on Windows passes it on like a letter.


class StoppedError(BrickledgerError):
    """A question was answered with Ctrl-C or Ctrl-D."""

    exit_status, kind = 130, "stopped"


def suggestion(*words: str) -> str:
    """Give a line that runs this program with these words in the user's shell."""
    ran, found = Path(sys.argv[0]), shutil.which("brickledger")
    # Windows also finds it in the current folder, where PowerShell will not look.
    if not (found and Path(found).is_absolute()):
        if ran.name.startswith("brickledger"):
            return command_line(_from_here(ran), *words)
        if ran.match("brickledger/__main__.py"):
            return command_line(_from_here(Path(sys.executable)), "-m", "brickledger", *words)
    return command_line("brickledger", *words)


def _from_here(program: Path) -> str:
    """Leave out the folders above this one, whose spaces cmd and PowerShell quote differently."""
    if program.is_relative_to(Path.cwd()):
        program = program.relative_to(Path.cwd())
    return str(program) if program.parent != Path() else f".{os.sep}{program}"


def is_interactive() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def width_of(stream: TextIO) -> int | None:
    """Give the width to wrap at. In a pipe there is none, so that grep sees whole lines."""
    return (
        max(shutil.get_terminal_size().columns, 30)
        if is_terminal(stream) or "COLUMNS" in os.environ
        else None
    )


def show(sections: Iterable[Section]) -> None:
    show_lines(lay_out(sections, width_of(sys.stdout)))


def show_lines(lines: Iterable[Line]) -> None:
    styled = [f"{_styled(text, _BOLD, sys.stdout) if bold else text}\n" for text, bold in lines]
    with _without_meter():
        sys.stdout.write("".join(styled))


def show_json(data: object) -> None:
    print(to_json(data, indent=2))


def complain(error: BrickledgerError, heading: str) -> None:
    width = width_of(sys.stderr)
    first, *rest = wrap(f"{heading}: {error.cause}", width, hang="  ")
    rest += [line for advice in _advice(error) for line in wrap(f"  {advice}", width, hang="    ")]
    rest += [harmless(line) for breach in error.breaches[:1] for line in breach.drawing]
    print(
        _styled(heading, _RED, sys.stderr) + first[len(heading) :], *rest, sep="\n", file=sys.stderr
    )


def note(text: str, heading: str = "Note") -> None:
    """Say something beside the reply, on standard error."""
    print(*map(harmless, f"{heading}: {text}".split("\n")), sep="\n", file=sys.stderr)


def _advice(error: BrickledgerError) -> tuple[str, ...]:
    """Give an error's advice, with this interface's way to record a breach."""
    if not error.breaches:
        return error.advice
    if not isinstance(error, BreachError):
        return *error.advice, 'If what breaks a rule really happened, add --anyway "reason".'
    *details, remedy = error.advice
    why = (
        "to let them stand, flagged" if isinstance(error, KnockOnError) else "if it really happened"
    )
    return *details, f'{remedy.removesuffix(".")}, or add --anyway "reason" {why}.'


def answer(question: str) -> str:
    """Wait for a line of text."""
    *above, last = wrap(question, (width_of(sys.stdout) or 80) - 8, hang="  ")
    with _without_meter():
        try:
            with ctrl_c(stops=True):
                print(*above, f"{last} ", sep="\n", end="", flush=True)
                line = sys.stdin.readline()
        except KeyboardInterrupt:
            line = ""
        if not line or line.startswith(_CTRL_D):
            print()
            raise StoppedError("Nothing more was recorded.")
    return line.strip()


def confirm(question: str, *, default: bool = False) -> bool:
    """Ask until the answer is yes or no, so that a line typed ahead is never taken for one."""
    meanings = {"": default, "y": True, "yes": True, "n": False, "no": False}
    while (said := answer(f"{question} [{'Y/n' if default else 'y/N'}]").lower()) not in meanings:
        show(["  Answer y or n first."])
    return meanings[said]


@contextmanager
def ctrl_c(*, stops: bool) -> Iterator[None]:
    """Let Ctrl-C stop some work, or have no effect on it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler if stops else signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Show that a long job is going on, and give a function to say how far it is."""
    if is_terminal(sys.stderr):
        from cli.terminal.output.meter import metered

        with metered(doing) as meter:
            yield meter.reach
    else:
        yield lambda done, total: None


def _without_meter() -> AbstractContextManager[None]:
    if not is_terminal(sys.stderr):
        return nullcontext()
    from cli.terminal.output.meter import hushed

    return hushed()


def _styled(text: str, style: str, stream: TextIO) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if shows_colour(stream) else text
