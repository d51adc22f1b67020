"""The prompt, in a real pseudo-terminal."""

import re
import subprocess

import pytest

from tests.cli.terminal.table.screen import (
    CTRL_C,
    CTRL_D,
    ENTER,
    PROGRAM,
    TAB,
    UP,
    Screen,
    environment,
)


def table(game, **variables):
    return Screen(*PROGRAM, "-C", game.location, "table", **variables)


def commands(game, after):
    return [
        it
        for (it,) in game.rows(f"SELECT command FROM entries WHERE entry > {after} ORDER BY entry")
    ]


def test_a_whole_day(family):
    family.play("""
        player add Kit --age 7
        character add "Sir Kit" --player Kit
        adjust Bo --add "100 money" --reason savings
        adjust Zed --energy -6 --health -20 --reason "a fall"
    """)
    before = family.entries
    with table(family) as screen:
        screen.shows("Setting up | players: Dad, Kit, Mia | 0 flags")
        screen.type(f"day o{TAB}")
        screen.answer("if all are here:", "k")
        screen.answer("Zed has 4 energy and 80 health. Roll:", "3")
        screen.shows("Day 1 open | here: Dad, Mia | away: Kit")

        screen.type(f"min{TAB}z{TAB}too{TAB}")
        screen.type("mine Zed 150 money")
        screen.type(UP)
        screen.answer("Record it again? [y/N]")
        screen.type(UP)
        screen.answer("Record it again? [y/N]", "y")

        screen.type("mine Zde 3 brick")
        screen.answer("Did you mean Zed? [y/N]", "n")
        screen.shows("There is no character")
        screen.type('give Zed Bo "3 brick')
        screen.shows("never closed")
        screen.type(f"pay Zed Bo 99{CTRL_C}")
        screen.shows("Line cleared")

        screen.type("mine Bo 3 brick")
        screen.answer("Record anyway? [y/N]", "n")
        screen.type("mine Bo 2 brick")
        screen.answer("Record anyway? [y/N]", "mine Bo tool")
        screen.shows("Answer y or n first.")
        screen.answer("Record anyway? [y/N]", "y")
        screen.answer("[allowed at the table]", "he dug by hand")
        screen.shows("away: Kit | 1 flag")

        # While a question waits, someone at another terminal can still record.
        screen.type("pay Bo Zed 500")
        screen.waits_at("Record anyway? [y/N] ")
        family.play("day arrive Kit\nlend Bo Zed 100")
        screen.press(CTRL_C)
        screen.shows("Stopped: Nothing more was recorded.")
        screen.shows("here: Dad, Kit, Mia")
        screen.waits_at("> ")
        screen.press("repay ")
        screen.shows("Zed owes Bo 110")
        screen.press(f"l{TAB}")
        screen.answer("> repay L1", "10")
        screen.type(f"pay Zed sir{TAB}30")

        screen.type("settle")
        screen.answer("Bo (Dad) has 10. Convert (a = 10):")
        screen.answer("Sir Kit (Kit) has 30. Convert (a = 30):", "20")
        screen.answer("Zed (Mia) has 360. Convert (a = 100):", "a")
        screen.answer("Settle day 1? [Y/n]")
        screen.shows(f"Seal: {before + 13}-")
        screen.shows("Day 1 settled")
        screen.type("quit")
        assert screen.exit_status() == 0

    assert commands(family, before) == [
        "day open --absent Kit",
        "rest Zed --roll 3",
        "mine Zed tool",
        'mine Zed "150 money"',
        'mine Zed "150 money"',
        'mine Bo "2 brick"',
        "day arrive Kit",
        "lend Bo Zed 100",
        "repay L1 10",
        'pay Zed "Sir Kit" 30',
        'convert "Sir Kit" 20',
        "convert Zed 100",
        "settle",
    ]
    assert family.rows("SELECT reason FROM flags") == [("he dug by hand",)]
    # At 10, 100 money is 180 points; at 7, 20 is 42. Each character cost 10.
    scores = family.rows("SELECT player, score FROM score_per_day ORDER BY rank")
    assert scores == [("Mia", 170), ("Kit", 32), ("Dad", -10)]


@pytest.mark.slow
def test_history_outlasts_the_prompt_but_keeps_no_address(game):
    with table(game) as screen:
        screen.type("pay Zed Bo 1")
        screen.type("nonsense postgresql://mum:secret@/carpet")
        screen.waits_at("> ")
        screen.press(CTRL_D)
        assert screen.exit_status() == 0
    with table(game) as screen:
        screen.waits_at("> ")
        screen.press(UP)
        screen.waits_at("> pay Zed Bo 1")


def test_pasted_lines_stop_at_a_mistake_and_a_plain_terminal_copes(game):
    game.play("rename Zed Zoë\nplayer add Renée --age 9")
    before = game.entries
    with table(game, NO_COLOR="1", PYTHONIOENCODING="ascii") as screen:
        screen.type("\x1b[200~pay Mia Bo 1\npay Mia Nobody 2\npay Mia Bo 3\x1b[201~")
        screen.shows("1 line not tried:")
        screen.shows("Zo\\xeb")
        screen.waits_at("> ")
        screen.press(b"pay \xff Bo 1" + ENTER.encode())
        screen.shows("bytes that are not text")
        screen.waits_at("> ")
        screen.press("mine ")
        screen.shows("Dad's character")
    assert screen.raw.isascii()
    assert not re.search(rb"\x1b\[(\d+;)*([349]\d|10\d)(;\d+)*m", screen.raw)
    assert commands(game, before) == ["pay Mia Bo 1"]


def test_ctrl_c_stops_a_long_report_and_not_the_prompt(game):
    with table(game) as screen:
        screen.type('sql "SELECT sum(hash(range)) FROM range(9000000000000)" --timeout 600')
        screen.shows("Working:")
        screen.press(CTRL_C)
        screen.shows("Stopped:")
        screen.type("pay Zed Bo 1")
        screen.shows("Entry 12:")


def test_a_dumb_terminal_still_gets_the_bar(game):
    with table(game, TERM="dumb") as screen:
        screen.shows("Day 1 open | here: Dad, Mia")
        screen.type("pay Zed Bo 1")
        screen.shows("Entry 12:")


def test_in_a_pipe_each_line_stands_alone_and_nothing_is_asked(game, tmp_path):
    lines = f"""
        pay Zed Bo 5
        pay Zed Bo 5
        pay Zed Bo 5000
        init "{tmp_path / "other"}"
        -C "{tmp_path / "other"}" planet add Luna
        table
        settle
        quit
        day open
    """
    done = subprocess.run(
        [*PROGRAM, "-C", game.location, "table"],
        input=lines,
        capture_output=True,
        text=True,
        env=environment(),
    )
    assert (done.returncode, "2 lines failed" in done.stderr) == (1, True)
    assert commands(game, 11) == ["pay Zed Bo 5", "pay Zed Bo 5", "settle"]
