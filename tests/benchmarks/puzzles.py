"""Time puzzle moves at the live table: for one player, for six, and for six beside a long search.

    python -m tests.benchmarks.puzzles FOLDER [--seconds 20]

The campaign is built in FOLDER the first time. All traffic is on loopback. Linux only.
"""

import argparse
import itertools
import json
import os
import random
import re
import shutil
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

from tests.benchmarks.campaigns import CHARACTERS, build
from tests.benchmarks.live import ENTRIES, call
from tests.cli.web.serving import serving_apart

MOVES_A_SECOND = 3
# Open, tall and with many blocks, so that the solver uses all the time that it is given.
HARD = {
    "rows": ["." * 29 + "E", *["." * 30] * 13, "S" + "." * 29, "#" * 30],
    "block": ["tee", "ell", "jay", "ess", "zed", "hook", "beam", "square"] * 2,
}


class Device:
    def __init__(self, gamemaster, *players, role="player"):
        self._port = int(gamemaster.url.rpartition(":")[2])
        self._token = f"Bearer {gamemaster.admit(*players, role=role).token}"

    def _connect(self):
        return HTTPConnection("127.0.0.1", self._port)

    def _call(self, connection, path, body=None):
        method = "POST" if body else "GET"
        return call(connection, method, path, body and json.dumps(body), Authorization=self._token)

    def keep_live(self, path, over):
        """Fetch a page again after each change, and then rest, as `refresh.js` does."""
        stream, pages, changed = self._connect(), self._connect(), threading.Event()
        stream.request("GET", "/api/changes?page", headers={"Authorization": self._token})
        lines = stream.getresponse()

        def listen():
            while not over.is_set() and lines.readline():
                changed.set()
            lines.close()

        threading.Thread(target=listen, daemon=True).start()
        while not over.is_set():
            if changed.wait(0.1):
                changed.clear()
                started = time.perf_counter()
                rest = int(re.search(r'data-slow="(\d+)"', self._call(pages, path))[1]) / 1000
                time.sleep(max(3 * (time.perf_counter() - started), rest))

    def walk(self, over):
        """Step to and fro at uneven moments, and give how long each step's answer took."""
        connection, times = self._connect(), []
        scene = json.loads(self._call(connection, "/puzzles/board"))
        while not over.wait(random.uniform(0, 2 / MOVES_A_SECOND)):
            was = scene["runner"][0]
            gesture = {"do": "step", "way": "left" if was else "right", "attempt": scene["attempt"]}
            path = f"/puzzles/move?after={scene['entry']}&key={random.random()}"
            started = time.perf_counter()
            scene = json.loads(self._call(connection, path, {"gesture": gesture}))
            times.append(time.perf_counter() - started)
            assert (scene["runner"][0], len(scene["moves"])) == (1 - was, 1)
        return times

    def design(self, over):
        connection = self._connect()
        for n in itertools.takewhile(lambda _: not over.is_set(), itertools.count(1)):
            sketch = {**HARD, "block": [*HARD["block"], f"dot{n}=#"]}  # No answer is remembered.
            answer = self._call(connection, "/puzzles/design/check", {"sketch": sketch})
            assert json.loads(answer)["verdict"] == "unknown"


def play(players, television, designer, seconds):
    over = threading.Event()
    with ThreadPoolExecutor(2 * len(players) + 2) as pool:
        beside = [pool.submit(it.keep_live, "/puzzles/play", over) for it in players]
        beside.append(pool.submit(television.keep_live, "/table", over))
        beside += [pool.submit(designer.design, over)] if designer else []
        walks = [pool.submit(it.walk, over) for it in players]
        time.sleep(seconds)
        over.set()
        for it in beside:
            it.result()
        return [taken for it in walks for taken in it.result()]


def cpu_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main(folder, seconds):
    original = folder / str(ENTRIES)
    if not original.exists():
        folder.mkdir(parents=True, exist_ok=True)
        build(original, ENTRIES)
    with ExitStack() as stack:
        served = shutil.copytree(original, folder / "puzzles-served")
        stack.callback(shutil.rmtree, served)
        server, gamemaster = stack.enter_context(serving_apart(served))
        names = list(CHARACTERS.values())
        gamemaster.record(f'contest start Timed "The Keep" {" ".join(names)}')
        six = [Device(gamemaster, it) for it in names]
        television = Device(gamemaster, role="screen")
        for name, players, designer in [
            ("One player", six[:1], None),
            ("Six players", six, None),
            ("Six, while the solver searches", six, six[0]),
        ]:
            before = cpu_seconds(server)
            times = play(players, television, designer, seconds)
            cpu = (cpu_seconds(server) - before) / len(times)
            middle, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(
                f"{name}: {len(times)} moves, median {middle * 1000:.1f} ms, "
                f"95 % within {slow * 1000:.1f} ms, the server's CPU {cpu * 1000:.1f} ms a move"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=20)
    given = parser.parse_args()
    main(given.folder, given.seconds)
