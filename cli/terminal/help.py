"""Help: the commands under what the gamemaster is doing, and each with an example."""

import inspect
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from cli.app.syntax.grammar import command_in, fields_of, summary_of, usage_of
from cli.app.syntax.menu import TERMINAL_MENU
from cli.terminal.output import console
from cli.terminal.output.layout import Line, wrap
from cli.terminal.session import Session
from commands.engine.chapters import course, shown_chapters
from ledger.base.errors import BrickledgerError
from ledger.base.forms import Field, Form, Heading
from ledger.base.manifests import answers, game_of, games
from ledger.base.wording import listed
from ledger.store.locations import is_url, usual_location

Rows = Sequence[tuple[str, str]]

_ABOUT = f"The campaign ledger for {listed(games().values())}."
_BEFORE_PLAY = (
    ("demo, init", "Look around a sample campaign, or start your own"),
    ("serve", "Play around a live table, on phones and a television"),
    ("table", "A prompt for quick entries during play"),
    ("day open, settle", "Begin and end a day"),
)
_AFTER_PLAY = (
    ("say", "Record it as it is said: say Zed mined twelve bricks"),
    ("status, standings, sheet", "See how things stand"),
    ("log, why, undo, fix", "Settle an argument, and put it right"),
    ("chapter open", "Show the next part of the game"),
)


def _own_topics() -> Iterator[tuple[str, list[str]]]:
    """Give one for each chapter with a heading of its own, and for each game with no such chapter."""
    headings = {
        it: title for it, title in answers("commands", "HEADING").items() if title not in [*Heading]
    }
    for folder, title in headings.items():
        yield answers("commands", "TOPIC").get(folder, folder.rpartition(".")[2]), [title]
    yield from ((it, [title]) for it, title in games().items() if it not in map(game_of, headings))


TOPICS: dict[str, Sequence[str]] = {
    "start": (Heading.START, Heading.SET_UP),
    "play": (Heading.DAY, Heading.PLAY),
    **dict(_own_topics()),
    "mistakes": (Heading.MISTAKES, Heading.ARGUMENTS),
    "reports": (Heading.STANDING, Heading.QUERY),
    "files": (Heading.MOVING, Heading.UPKEEP),
}
_WIDEST_TERM = 22


def show_help(session: Session, words: Sequence[str], program_options: Iterable[Field]) -> None:
    """Explain a command, or list those of a topic or those that begin with some words."""
    prefix = " ".join(words)
    if not words:
        console.show_lines(_overview(_chapters(session)))
    elif prefix == "all":
        console.show_lines(_everything(program_options))
    elif headings := TOPICS.get(prefix.lower()):
        console.show_lines([*_usage("COMMAND ..."), *_menu(headings)])
    elif TERMINAL_MENU.words_after(prefix) and prefix not in TERMINAL_MENU.paths:
        console.show_lines(
            [*_usage(f"{prefix} COMMAND ..."), *_menu(TERMINAL_MENU.headings, f"{prefix} ")]
        )
    else:
        kind = TERMINAL_MENU[command_in(words, TERMINAL_MENU)]
        console.show_lines(
            [*_command(kind), *_menu(TERMINAL_MENU.headings, f"{kind.words} ", "See also")]
        )


def show_index() -> None:
    """Name every command, on one screen."""
    rows = [
        (heading, ", ".join(_first_words(paths)))
        for heading, paths in TERMINAL_MENU.headings.items()
    ]
    console.show_lines(_columns(rows, widest=30))


def _first_words(commands: Iterable[str]) -> Iterable[str]:
    return dict.fromkeys(words.split()[0] for words in commands)


def _chapters(session: Session) -> list[str]:
    """Give those that the campaign shows. With none at hand, they are a new one's."""
    with suppress(BrickledgerError):
        if not is_url(session.location or usual_location()):  # Help must not wait for a server.
            return session.look(shown_chapters)
    return [*course()][:1]


def _overview(chapters: Iterable[str]) -> Iterator[Line]:
    yield from _usage("[-C FOLDER] COMMAND ...")
    yield from _paragraphs([_ABOUT])
    play = (course()[it].everyday for it in chapters)
    yield from _section("Every day", (*_BEFORE_PLAY, *play, *_AFTER_PLAY), widest=24)
    more = (
        ("help TOPIC", ", ".join(TOPICS)),
        ("help COMMAND", "What a command takes, with an example"),
        ("help all", "Every command"),
        ("-C FOLDER", "Work on the campaign in another folder"),
        ("--version", "Show the version"),
    )
    yield from _section("More", more)


def _everything(options: Iterable[Field]) -> Iterator[Line]:
    yield from _usage("[-C FOLDER] COMMAND ...")
    yield from _menu(TERMINAL_MENU.headings)
    yield from _section("Options", [*map(_row, options), ("-h, --help", "Show the help.")])


def _menu(headings: Iterable[str], lead: str = "", title: str = "") -> Iterator[Line]:
    for heading in headings:
        chosen = (words for words in TERMINAL_MENU.headings[heading] if words.startswith(lead))
        yield from _section(
            title or heading, [(it, summary_of(TERMINAL_MENU[it])) for it in chosen]
        )


def _command(kind: type[Form]) -> Iterator[Line]:
    yield from _usage(" ".join((kind.words, *usage_of(kind), "[OPTIONS]")))
    yield from _paragraphs((inspect.getdoc(kind) or "").split("\n\n"))
    yield from _paragraphs([f"Example: brickledger {kind.example}"], hang="    ")
    sections: dict[str, list[tuple[str, str]]] = {}
    for name, field in fields_of(kind):
        own = "Options" if field.flag else "Arguments"
        heading = "General options" if name.startswith("shared_") else own
        sections.setdefault(heading, []).append(_row(field))
    for heading, rows in sections.items():
        yield from _section(heading, rows)


def _row(field: Field) -> tuple[str, str]:
    typed = f"{field.flag or ''} {'' if field.kind is bool else field.placeholder}".strip()
    needed = " Required." if field.flag and field.required else ""
    again = " May be repeated." if field.flag and field.many else ""
    return typed, field.help + needed + again


def _usage(text: str) -> Iterator[Line]:
    return ((line, False) for line in wrap(f"Usage: brickledger {text}", _width(), hang=" " * 7))


def _paragraphs(texts: Iterable[str], hang: str = "  ") -> Iterator[Line]:
    for text in texts:
        yield "", False
        yield from ((line, False) for line in wrap(f"  {' '.join(text.split())}", _width(), hang))


def _section(heading: str, rows: Rows, widest: int = _WIDEST_TERM) -> Iterator[Line]:
    if rows:
        yield "", False
        yield f"{heading}:", True
        yield from _columns(rows, widest)


def _columns(rows: Rows, widest: int) -> Iterator[Line]:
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
    return min(console.width_of(sys.stdout) or 80, 100)
