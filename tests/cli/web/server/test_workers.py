"""The solver's worker processes."""

import os
import re
import select
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from commands.runners.solver.generator import generate
from ledger.runners.boards import draw_board
from tests.cli.web.serving import serving_apart

# Too tall to climb, in too much room for the solver to prove it.
HARD = ["." * 39 + "E", *["." * 39 + "#"] * 28, "S" + "." * 38 + "#", "#" * 40]


def children_of(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(it) for file in files for it in file.read_text().split()]


def is_working(pid):
    """Say whether a worker has begun its watch on the server."""
    return len(list(Path(f"/proc/{pid}/task").iterdir())) > 1


@pytest.mark.posix
@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="It reads Linux's /proc")
def test_entries_are_recorded_during_a_search_and_no_worker_outlives_a_kill(empty):
    text = f'name = "Cliff"\ngrid = {HARD}\n[blocks]\n' + "".join(
        f'b{n} = "{"#" * (n % 4 + 1)}"\n' for n in range(30)
    )
    with serving_apart(empty.location) as (server, gamemaster), ThreadPoolExecutor() as pool:
        adding = pool.submit(gamemaster.record, "level add it.toml", files={"it.toml": text})
        while not any(map(is_working, children := children_of(server.pid))):
            assert not adding.done(), adding.result()
            time.sleep(0.02)
        assert gamemaster.record("player add Mia --age 10")["entry"] == 2
        assert not adding.done()
        ends = [os.pidfd_open(it) for it in children]
        server.kill()
        for end in ends:
            assert select.select([end], [], [], 30)[0]
            os.close(end)


def test_a_player_has_a_level_made_and_gets_what_its_seed_makes_anywhere(devices, game):
    gamemaster, mia = devices[:2]
    mia.ask("level generate Maze --blocks 2 --maker Dad", 403)
    request = mia.ask("level generate Maze --blocks 2 --gravity")
    outcome = gamemaster.answer("accept", request)["outcome"]
    seed = re.search(r"Maze, by Mia: .* its seed is (\d+)", outcome)[1]
    # This process hashes text in another order than the worker does.
    here = draw_board(generate(2, int(seed), True, False).grid)
    assert "\n".join(here.lines) in game.say("level show Maze")


def test_the_designers_search_is_a_workers_so_that_it_slows_no_tap(devices, monkeypatch):
    monkeypatch.setattr("commands.runners.solver.search._solve_in_time", None)  # In this process.
    sketch = {"rows": [".....", "S...E", "#####"], "block": ["dot"]}
    answer = devices.mia.post("/puzzles/design/check", json={"sketch": sketch})
    assert answer.json() == {"verdict": "solvable", "blocks": 0}
