"""Time a tap at the live table, beside Fava adding a transaction. Linux only.

    python -m tests.benchmarks.live FOLDER [--fava PROGRAM] [--taps 10000]

The campaigns are built in FOLDER the first time. All traffic is on loopback.
"""

import argparse
import itertools
import json
import random
import re
import shutil
import socket
import statistics
import subprocess
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks.campaigns import CHARACTERS, build
from tests.cli.web.serving import serving_apart

DEVICES = 30
SIZES = (10_000, 100_000)
ROUNDS, TAPS_A_ROUND = 15, 10


def call(connection, method, path, body=None, **headers):
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    text = response.read().decode()
    assert response.status == 200, text
    return text


class Table:
    """A served copy of a campaign, with thirty devices listening as pages do."""

    def __init__(self, stack, original):
        folder = shutil.copytree(original, original.with_name(f"{original.name}-served"))
        stack.callback(shutil.rmtree, folder)
        self.process, gamemaster = stack.enter_context(serving_apart(folder))
        port = int(gamemaster.url.rpartition(":")[2])
        players = itertools.islice(itertools.cycle(CHARACTERS.values()), DEVICES)
        tokens = [gamemaster.admit(it).token for it in players]
        self._phone, self._token = HTTPConnection("127.0.0.1", port), f"Bearer {tokens[0]}"
        self._entry = int(gamemaster.report("standings")["seal"].partition("-")[0])
        self._streams = []
        for token in tokens:
            connection = HTTPConnection("127.0.0.1", port)
            connection.request(
                "GET", "/api/changes?page", headers={"Authorization": f"Bearer {token}"}
            )
            self._streams.append(connection.getresponse())

    def tap(self):
        """Pay a coin as the page does, wait until all have heard, and fetch her new card."""
        self._entry += 1
        fields = {"f.giver": "Zed", "f.receiver": "Bo", "f.amount": "0.01"}
        form = urlencode({"command": "pay", "key": self._entry, **fields})
        kind = "application/x-www-form-urlencoded"
        self._phone.close()  # A connection may have been idle too long, and a browser reconnects too.
        started = time.perf_counter()
        call(self._phone, "POST", "/ask", form, Authorization=self._token, Content_Type=kind)
        for stream in self._streams:
            while b'"seal": "%d-' % self._entry not in (line := stream.readline()):
                assert line, "a stream has ended"
        page = call(self._phone, "GET", "/play", Authorization=self._token)
        taken = time.perf_counter() - started
        assert f'content="{self._entry}-' in page
        return taken

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@contextmanager
def fava(program, folder):
    """Serve 10,000 transactions among the same six, and give a function that times one more."""
    chance, file = random.Random(1), folder / "fava.beancount"
    lines = ['option "title" "carpet"', *(f"2000-01-01 open Assets:{it}" for it in CHARACTERS)]
    for n in range(SIZES[0]):
        giver, receiver = chance.sample(list(CHARACTERS), 2)
        lines.append(
            f'{2001 + n // 500}-01-01 * "pay"\n  Assets:{giver} -1.50 GP\n  Assets:{receiver}'
        )
    file.write_text("\n\n".join(lines) + "\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    postings = [
        {"account": "Assets:Zed", "amount": "-1 GP"},
        {"account": "Assets:Bo", "amount": "1 GP"},
    ]
    entry = {"t": "Transaction", "date": "2021-01-01", "flag": "*", "payee": "", "narration": "pay"}
    body = json.dumps(
        {"entries": [{**entry, "meta": {}, "tags": [], "links": [], "postings": postings}]}
    )
    seen = []

    def add():
        connection, started = HTTPConnection("127.0.0.1", port), time.perf_counter()
        call(connection, "PUT", "/carpet/api/add_entries", body, Content_Type="application/json")
        seen.append(
            json.loads(call(connection, "GET", "/carpet/api/balance_sheet"))["data"]["trees"]
        )
        taken = time.perf_counter() - started
        assert seen[-2:-1] != seen[-1:], "Fava's balances have not moved"
        return taken

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [program, "--host", "127.0.0.1", "--port", str(port), file], **quiet
    ) as process:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            add()
            yield add
        finally:
            process.kill()


def main(folder, program, taps):
    folder.mkdir(parents=True, exist_ok=True)
    for size in SIZES:
        if not (folder / str(size)).exists():
            build(folder / str(size), size)
    with ExitStack() as stack:
        tables = {size: Table(stack, folder / str(size)) for size in SIZES}
        add_to_fava = stack.enter_context(fava(program, folder))
        times = {name: [] for name in (*SIZES, "fava")}
        for _ in range(
            ROUNDS
        ):  # In turn, so that a drift in the machine's speed touches all alike.
            times["fava"].append(add_to_fava())
            for size, table in tables.items():
                times[size] += [table.tap() for _ in range(TAPS_A_ROUND)]
        middle = {name: statistics.median(it) for name, it in times.items()}
        for name, it in times.items():
            slow = statistics.quantiles(it, n=20)[-1]
            print(f"{name}: median {middle[name] * 1000:.1f} ms, 95 % within {slow * 1000:.1f} ms")
        print(f"Fava takes {middle['fava'] / middle[SIZES[0]]:.1f} times as long")
        print(f"The larger campaign takes {middle[SIZES[1]] / middle[SIZES[0]]:.2f} times as long")
        later = [tables[SIZES[0]].tap() for _ in range(taps)]
        print(
            f"The last 100 of {taps} more taps: median {statistics.median(later[-100:]) * 1000:.1f} ms"
        )
        print(f"The server's peak memory: {tables[SIZES[0]].peak_megabytes():.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fava", default="fava")
    parser.add_argument("--taps", type=int, default=10_000)
    given = parser.parse_args()
    main(given.folder, given.fava, given.taps)
