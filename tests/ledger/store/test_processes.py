"""Real processes that race each other, or are killed at any moment."""

import random
import subprocess
import sys
import time

import pytest

from tests.stores import environment, finish, start

# Runs command lines as they come on standard input, and says how each one went.
WORKER = """if True:
    import sys
    from tests.support import brickledger
    from cli.app.syntax.scripts import split_words
    import commands.corrections.amendment, projections.database.files
    print("ready", flush=True)
    for line in sys.stdin:
        result = brickledger("-C", sys.argv[1], *split_words(line))
        print(result.status, repr(result.out + result.err), flush=True)
"""


@pytest.fixture
def location(either_store):
    return either_store


def worker(game, home=None, stdin=subprocess.PIPE):
    """Start a process. On PostgreSQL, one with a home of its own is another house."""
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE}
    env = environment(BRICKLEDGER_DATA=str(home)) if home else environment()
    return subprocess.Popen(
        [sys.executable, "-c", WORKER, str(game.location)], text=True, env=env, **pipes
    )


def send(process, lines):
    process.stdin.write("".join(f"{line}\n" for line in lines))
    process.stdin.flush()


@pytest.mark.slow
def test_eight_at_once_lose_nothing_and_no_race_gets_past_a_rule(game, tmp_path):
    game.play(
        'character add Kit --player Mia\nadjust Kit --add "500 money" --reason x\nlend Bo Kit 100'
    )
    workers = [worker(game, tmp_path / f"house{n}") for n in range(8)]
    assert [it.stdout.readline() for it in workers] == ["ready\n"] * 8

    def race(*lines):
        for it in workers:
            send(it, lines)
        replies = [it.stdout.readline() for it in workers for _ in lines]
        return sorted(int(reply[0]) for reply in replies)

    assert race("mine Bo 1 brick", "standings", "mine Bo 1 brick", "mine Bo 1 brick") == [0] * 32
    assert race("pay Zed Bo 70") == [0] * 2 + [1] * 6
    assert race("convert Kit 30") == [0] * 3 + [1] * 5
    assert race("mine Bo 1 wheel --key once") == [0] * 8
    assert race("settle") == [0] * 8
    assert race("day open") == [0] + [1] * 7
    for it in workers:
        it.communicate()
    assert game.owns("Bo") == {"tool": 1, "brick": 24, "wheel": 1, "money": 200 - 100 + 140 + 1}
    assert game.value("SELECT balance FROM debt_balances") == 119
    game.campaign.verify()


@pytest.mark.slow
def test_whatever_is_killed_is_whole_or_absent_and_what_was_acknowledged_stays(game, tmp_path):
    chance, sheet, script = random.Random(1), tmp_path / "holdings.csv", tmp_path / "script.txt"
    typed = tmp_path / "typed.txt"
    script.write_text("mine Zed 1 plate\n" * 40)
    game.play("lend Bo Zed 100 --interest 0")
    kinds = {
        "recording": ["mine Zed 1 brick, 1 wheel"],
        "a script": [f'run "{script}"'],
        "settlement": ["settle", "day open"],
        "a correction": ["fix 10 mine Zed 300 money", "fix 10 mine Zed 200 money"],
        "an import": [f'import holdings "{sheet}"'],
        "catching up": ["note hello", "rebuild"],
    }
    for number, lines in enumerate([*kinds.values()]):
        sheet.write_text("owner,item,quantity\n" + f"Bo,tile,{number + 1}\n" * 200)
        game.call("day open")
        typed.write_text("\n".join(lines * 200), encoding="utf-8")
        with typed.open() as stdin:  # On Windows a pipe holds too little for them all.
            before, process = game.entries, worker(game, stdin=stdin)
        process.stdout.readline()
        replies = [] if "import" in lines[0] else [process.stdout.readline()]
        time.sleep(chance.uniform(0, 0.3))
        process.kill()
        replies += process.communicate()[0].splitlines()
        assert process.returncode == (1 if sys.platform == "win32" else -9)
        assert game.entries >= before + sum(reply.startswith("0 'Entry") for reply in replies)
    game.campaign.verify()
    zed = game.owns("Zed")
    assert (
        zed["brick"] - zed["wheel"],
        zed["plate"] % 40,
        game.owns("Bo").get("tile", 0) % 200,
    ) == (0, 0, 0)
    settled = game.value("SELECT count(settled_in) FROM days")
    assert game.value("SELECT paid FROM debt_balances") == min(settled, 100)


def test_recording_loads_no_heavy_library(game):
    process = start(game.location, "settle", env=environment(PYTHONPROFILEIMPORTTIME="1"))
    loaded = {line.rpartition("|")[2].strip() for line in finish(process)[1].splitlines()}
    heavy = {"duckdb", "rich", "jinja2", "openpyxl", "prompt_toolkit", "pydantic"}
    assert "cattrs" in loaded
    assert loaded & heavy == set()
    assert ("psycopg" in loaded) == str(game.location).startswith("postgres")
