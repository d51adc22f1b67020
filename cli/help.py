"""Help: the commands under what the gamemaster is doing, and each with an example."""

import inspect
import sys
from collections.abc import Iterable, Iterator, Sequence

from cli import terminal
from cli.grammar import command_in, fields_of, summary_of, usage_of
from cli.layout import Line, wrap
from cli.menu import MENU, PATHS, form_for, words_after
from ledger.forms import Blank, Form

Rows = Sequence[tuple[str, str]]

_ABOUT = (
    "The campaign ledger for Abe's Block Universe, LegoVerse and Block Runners.",
    "New here? Try `brickledger demo`. Every command has its own --help, with an example.",
)
_WIDEST_TERM = 22


def show_help(words: Sequence[str], program_options: Iterable[Blank]) -> None:
    """Explain a command, or list those that begin with some words."""
    prefix = " ".join(words)
    if not words:
        terminal.show_lines(_overview(program_options))
    elif words_after(prefix) and prefix not in PATHS:
        terminal.show_lines([*_usage(f"{prefix} COMMAND ..."), *_menu(f"{prefix} ")])
    else:
        kind = form_for(command_in(words))
        terminal.show_lines([*_command(kind), *_menu(f"{kind.words} ", "See also")])


def show_index() -> None:
    """Name every command, on one screen."""
    rows = [(heading, ", ".join(_first_words(paths))) for heading, paths in MENU.items()]
    terminal.show_lines(_columns(rows, widest=30))


def _first_words(commands: Iterable[str]) -> Iterable[str]:
    return dict.fromkeys(words.split()[0] for words in commands)


def _overview(options: Iterable[Blank]) -> Iterator[Line]:
    yield from _usage("[-C FOLDER] COMMAND ...")
    yield from _paragraphs(_ABOUT)
    yield from _menu("")
    yield from _section("Options", [*map(_row, options), ("-h, --help", "Show this help.")])


def _menu(lead: str, heading: str = "") -> Iterator[Line]:
    for doing, paths in MENU.items():
        rows = [(words, summary_of(form_for(words))) for words in paths if words.startswith(lead)]
        yield from _section(heading or doing, rows)


def _command(kind: type[Form]) -> Iterator[Line]:
    yield from _usage(" ".join((kind.words, *usage_of(kind), "[OPTIONS]")))
    yield from _paragraphs((inspect.getdoc(kind) or "").split("\n\n"))
    yield from _paragraphs([f"Example: brickledger {kind.example}"], hang="    ")
    sections: dict[str, list[tuple[str, str]]] = {}
    for name, blank in fields_of(kind):
        own = "Options" if blank.flag else "Arguments"
        heading = "General options" if name.startswith("shared_") else own
        sections.setdefault(heading, []).append(_row(blank))
    for heading, rows in sections.items():
        yield from _section(heading, rows)


def _row(blank: Blank) -> tuple[str, str]:
    typed = f"{blank.flag or ''} {'' if blank.kind is bool else blank.placeholder}".strip()
    needed = " Required." if blank.flag and blank.required else ""
    again = " May be repeated." if blank.flag and blank.many else ""
    return typed, blank.help + needed + again


def _usage(text: str) -> Iterator[Line]:
    return ((line, False) for line in wrap(f"Usage: brickledger {text}", _width(), hang=" " * 7))


def _paragraphs(texts: Iterable[str], hang: str = "  ") -> Iterator[Line]:
    for text in texts:
        yield "", False
        yield from ((line, False) for line in wrap(f"  {' '.join(text.split())}", _width(), hang))


def _section(heading: str, rows: Rows) -> Iterator[Line]:
    if rows:
        yield "", False
        yield f"{heading}:", True
        yield from _columns(rows)


def _columns(rows: Rows, widest: int = _WIDEST_TERM) -> Iterator[Line]:
    """Set terms beside their meanings. A long term gets a line to itself."""
    widest = min(widest, _width() // 2)
    column = max((len(term) for term, _ in rows if len(term) <= widest), default=2)
    for term, meaning in rows:
        if len(term) > column:
            yield from ((line, False) for line in wrap(f"  {term}", _width(), hang="    "))
            term = ""
        for line in wrap(meaning, _width() - column - 4):
            yield f"  {term:{column}}  {line}", False
            term = ""


def _width() -> int:
    return min(terminal.width_of(sys.stdout) or 80, 100)
