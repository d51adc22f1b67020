"""Help, for every command in the menu."""

import pytest

from cli.app.syntax.grammar import fields_of, read_words
from cli.app.syntax.menu import TERMINAL_MENU
from cli.app.syntax.scripts import split_words
from cli.terminal.help import TOPICS
from tests.support import brickledger


@pytest.mark.parametrize("words", TERMINAL_MENU.paths)
def test_every_command_has_help_and_an_example_that_parses(words):
    kind = TERMINAL_MENU[words]
    assert kind.words == words
    assert vars(kind)["__doc__"], "Help that is inherited describes some other command."
    assert all(field.help for _, field in fields_of(kind))
    assert type(read_words(split_words(kind.example), TERMINAL_MENU).form) is kind

    status, shown, _ = brickledger(*words.split(), "--help")
    assert status == 0
    assert " ".join(f"Example: brickledger {kind.example}".split()) in " ".join(shown.split())
    assert max(map(len, shown.splitlines())) <= 80


def test_help_is_grouped_by_what_the_gamemaster_is_doing():
    shown = brickledger("help", "all").out
    groups = {group.split(":\n")[0]: group for group in shown.split("\n\n")}
    assert "\n  table " in groups["Start"]
    assert "\n  settle " in groups["Run a day"]
    assert all(
        f"\n  {words}" in groups[heading]
        for heading in TERMINAL_MENU.headings
        for words in TERMINAL_MENU.headings[heading]
    )
    assert max(map(len, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "usage"),
    [
        ("", "[-C FOLDER] COMMAND"),
        ("-h", "[-C FOLDER] COMMAND"),
        ("help", "[-C FOLDER] COMMAND"),
        ("day --help", "day COMMAND"),
        ("rules -h", "rules [OPTIONS]"),
        ("help day open", "day open [OPTIONS]"),
        ("--help mine", "mine WHO GOODS"),
        ("-C nowhere mine Zed --help", "mine WHO GOODS"),
        ("fix 12 mine --help", "fix ENTRY [COMMAND...]"),
    ],
)
def test_ways_to_ask_for_help(line, usage):
    assert brickledger(*line.split()).out.startswith(f"Usage: brickledger {usage}")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("mien", "Did you mean mine"),
        ("help mien", "Did you mean mine"),
        ("day", "comes open"),
        ("pay Zed Bo -5", "cannot be negative"),
        ("pay Zed Bo 5 -C here", "goes before the command"),
        ("pay Zed Bo 5 --dryrun", "--dry-run"),
        ("pay Zed", "Example: pay"),
        ("--bogus", "No such option"),
        ("-C", "requires an argument"),
    ],
)
def test_a_mistake_says_what_would_do(line, saying):
    result = brickledger(*line.split())
    assert (result.status, result.out) == (2, "")
    assert saying in result.err


def test_help_as_a_value_is_only_text(game):
    game.say("pay Zed Bo 5 --note --help")
    assert game.entries == 12


def test_the_first_help_is_one_screen_and_its_topics_cover_every_command():
    lines = brickledger("--help").out.splitlines()
    assert len(lines) <= 23
    assert max(map(len, lines)) <= 80
    for topic in {*TOPICS, "all"} & set(TERMINAL_MENU.words_after("")):  # It must serve as both.
        assert f"\n  {topic}" in brickledger("help", topic).out
    shown = "".join(brickledger("help", topic).out for topic in TOPICS)
    assert [words for words in TERMINAL_MENU.paths if f"\n  {words}" not in shown] == []
