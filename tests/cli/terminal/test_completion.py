"""Completion, at the prompt and in the shell."""

import shlex
import shutil
from contextlib import closing

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from cli.app.syntax.completion import hint
from cli.app.syntax.grammar import fields_of
from cli.app.syntax.menu import TERMINAL_MENU
from cli.app.wiring import LOCAL
from cli.terminal.session import Session
from cli.terminal.table.prompt import LiveCompleter
from commands.runners.levels.shelf import starter_levels
from tests.cli.terminal.table.screen import PROGRAM, TAB, Screen
from tests.support import FAMILY, Game, brickledger

WALL = 'name = "Our Wall"\ngrid = "....\\nS.#E\\n####"\n[blocks]\ndot = "#"\nbar = "##"'


@pytest.fixture(scope="module")
def carpet(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("carpet"))
    (game.location / "wall.toml").write_text(WALL)
    game.play(f"""{FAMILY}
        entity add "Kit's Bank" --executive Bo
        piece allow "2 x 4 plate"
        day open
        mine Bo tool
        mine Bo 50 money
        lend Bo Zed 10
        lend Bo Zed 20
        pay Bo Zed 1
        repay L1
        build Bo Hut
        dismantle Bo Hut
        build Bo Hall
        catalogue man Zouave --move 5 --hp 6 --cost 4
        catalogue weapon Zapper --to-hit 6 --damage 4 --cost 2
        army add Reds --player Mia
        army man Reds Rex --type Zouave
        level add "{game.location / "wall.toml"}"
        puzzle start Mia "Our Wall"
    """)
    with game.campaign:
        yield game


@pytest.fixture(scope="module")
def completed(carpet):
    """Give each line that a line may become at the prompt."""
    with closing(Session(LOCAL)) as session:
        session.go_to(str(carpet.location))
        completer = LiveCompleter(session)
        yield lambda line: [
            line[: len(line) + it.start_position] + it.text
            for it in completer.get_completions(Document(line), CompleteEvent())
        ]


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("manu", ["manufacture"]),
        ("day ", ["day open", "day arrive", "day split"]),
        ("help day a", ["help day arrive"]),
        ("mine ", ["mine Bo", "mine Zed"]),
        ("mine m", ["mine Mia"]),
        ("mine player:", ["mine player:Dad", "mine player:Mia"]),
        ("pay Zed k", ['pay Zed "Kit\'s Bank"']),
        ("pay Zed \"kit's b", ['pay Zed "Kit\'s Bank"']),
        ("pay --dry-run --note hello z", ["pay --dry-run --note hello Zed"]),
        ("pay Zed Bo ", []),
        ("mine Zed 40 mo", ["mine Zed 40 money"]),
        ("mine Zed 3 brick, 2 ai", ["mine Zed 3 brick, 2 air tank"]),
        ("mine Zed tool,whe", ["mine Zed tool,wheel"]),
        ("mine Zed air ", ["mine Zed air tank"]),
        ("mine Zed 2 x", ["mine Zed 2 x 4 plate"]),
        ("mine Zed 3 2 x 4 p", ["mine Zed 3 2 x 4 plate"]),
        ('trade Zed Bo --gives "tool, 2 bri', ['trade Zed Bo --gives "tool, 2 brick']),
        ("trade Zed Bo --gives tool ", ["trade Zed Bo --gives tool --gets"]),
        ("lend Bo Zed 5 --int", ["lend Bo Zed 5 --interest"]),
        ("day open --absent Mia --absent d", ["day open --absent Mia --absent Dad"]),
        ("repay l", ["repay L2", "repay L1"]),
        ("dismantle Bo h", ["dismantle Bo Hall"]),
        ("standings --format j", ["standings --format json"]),
        ("rules set youth_b", ["rules set youth_bonus"]),
        ("rules set youth_bonus o", ["rules set youth_bonus on_top"]),
        ("fix 12 conv", ["fix 12 convert"]),
        ("fix 12 rebui", []),
        ("fix 12 convert z", ["fix 12 convert Zed"]),
        ("army man r", ["army man Reds"]),
        ("army man Reds Max --type zo", ["army man Reds Max --type Zouave"]),
        ("army man Reds Max --weapon za", ["army man Reds Max --weapon Zapper"]),
        ("battle shoot r", ["battle shoot Rex"]),
        ("nonsense z", []),
    ],
)
def test_at_the_prompt(completed, line, lines):
    assert completed(line) == lines


def test_every_command_and_option_completes(completed):
    for words in TERMINAL_MENU.paths:
        assert words in completed(words)
        flags = {f"{words} {it.flag}" for _, it in fields_of(TERMINAL_MENU[words]) if it.flag}
        assert set(completed(f"{words} --")) == flags


def test_starter_levels_and_the_blocks_on_the_board(completed):
    levels = [f"level show {it.name}" for it in starter_levels().values()]
    assert sorted(completed("level show ")) == sorted([*levels, "level show Our Wall"])
    assert completed("puzzle place Mia b") == ["puzzle place Mia bar"]


def test_files(completed, tmp_path, monkeypatch):
    (tmp_path / "two days.txt").touch()
    (tmp_path / "tuesdays").mkdir()
    monkeypatch.chdir(tmp_path)
    assert completed("run t") == ["run tuesdays/", 'run "two days.txt"']


def test_the_hint_follows_the_cursor():
    assert (
        hint("lend Bo ", TERMINAL_MENU) == "lend LENDER DEBTOR AMOUNT|GOODS | DEBTOR: Who borrows."
    )


@pytest.mark.parametrize(
    ("typed", "replaced", "offered"),
    [
        ("pay Zed k", "k", "Kit\\'s\\ Bank\n"),
        ("pay Zed Kit\\'s\\ ", "Kit\\'s\\ ", "Kit\\'s\\ Bank\n"),
        ('pay Zed "k', "k", "Kit's Bank\n"),
        ("pay player:m", "m", "Mia\n"),
        ("run ", "", ""),
    ],
)
def test_bash_is_given_words_ready_to_insert(carpet, monkeypatch, typed, replaced, offered):
    monkeypatch.setenv("_BRICKLEDGER_COMPLETE", "bash")
    line = f"brickledger -C {shlex.quote(str(carpet.location))} {typed}"
    assert brickledger(line, replaced) == (0, offered, "")


def test_with_no_campaign_there_are_no_names_and_no_complaints(tmp_path, monkeypatch):
    monkeypatch.setenv("_BRICKLEDGER_COMPLETE", "zsh")
    assert brickledger(f"brickledger -C {tmp_path} mine Zed mo") == (0, "money\n", "")
    assert brickledger(f"brickledger -C {tmp_path} mine Z") == (0, "", "")


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
@pytest.mark.posix
def test_tab_in_a_real_bash(carpet, tmp_path):
    start = tmp_path / "bashrc"
    start.write_text(f"""
        PS1='$ ' HISTFILE=
        brickledger() {{ {shlex.join(PROGRAM)} "$@"; }}
        {brickledger("completion", "bash").out}
    """)
    with Screen("bash", "--rcfile", start, BRICKLEDGER_CAMPAIGN=str(carpet.location)) as screen:
        screen.waits_at("$ ")
        screen.press(f"brickledger pay Bo k{TAB}")
        screen.answer("Bank", "1 --dry-run")
        screen.shows("Bo paid Kit's Bank 1")
