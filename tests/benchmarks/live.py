"""Time a club's taps at the live table, beside a lone tap and Fava adding a transaction. Linux only.

    python -m tests.benchmarks.live FOLDER [--fava PROGRAM] [--seconds 60]

The campaign is built in FOLDER the first time. Each device sends what its page would send, as
cli/web/assets/live/ has it. All traffic is on loopback.
"""

import argparse
import asyncio
import itertools
import json
import random
import re
import shutil
import socket
import statistics
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote, urlencode

from tests.benchmarks.campaigns import CHARACTERS, build
from tests.cli.web.serving import serving_apart

ENTRIES, CLUBS, PAUSE = 10_000, (30, 60), 5
PAGES = (
    "index",
    "characters",
    "owners",
    "debts",
    "battles",
    "history-1",
    "print",
    "recap",
    "economy",
    "books-3-1",
)


def call(connection, method, path, body=None, **headers):
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    text = response.read().decode()
    assert response.status == 200, text
    return text


class Device:
    """A page that listens for changes, and fetches itself again when it is told of one."""

    def __init__(self, port, token):
        self._port, self._token = port, token
        self._listening = self._refreshing = None

    async def send(self, path, form=None, header=""):
        reader, writer = await self._start(path, form, header)
        answer = (await reader.read()).decode()
        writer.close()
        assert answer.startswith("HTTP/1.1 200"), answer
        return answer

    async def go(self, path):
        self.close()
        self._path, self._is_stale, self.is_busy = path, False, False
        self._show(page := await self.send(path))
        self._listening = asyncio.create_task(self._listen())
        return page

    def close(self):
        for task in filter(None, (self._listening, self._refreshing)):
            if task.done() and not task.cancelled():
                task.result()  # A failure must not pass for a quiet page.
            task.cancel()

    async def _start(self, path, form, header):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        body = urlencode(form or {}, doseq=True)
        writer.write(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n{header}"
            f"Authorization: Bearer {self._token}\r\nConnection: close\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
        )
        return reader, writer

    def _show(self, page):
        self.page, self._version = page, re.search(r'name="version" content="(.*?)"', page)[1]

    async def _listen(self):
        reader, writer = await self._start(
            f"/api/changes?page={quote(self._version)}&patient", None, ""
        )
        try:
            while line := await reader.readline():
                is_told = line.startswith(b"data:") and not self.is_busy
                if is_told and json.loads(line[5:])["version"] != self._version:
                    self._is_stale = True
                    if self._refreshing is None or self._refreshing.done():
                        self._refreshing = asyncio.create_task(self._refresh())
        finally:
            writer.close()

    async def _refresh(self):
        while self._is_stale:
            self._is_stale = False
            self._show(await self.send(self._path, header="Brickledger-Refresh: yes\r\n"))


async def play(device, pupil, club, chance, pause):
    """Open a button's form, fill it in, and send it. Give the time from that last tap to her new card."""
    money = f"{chance.randint(1, 99) / 100:.2f}"
    if chance.random() < 0.8:
        other = chance.choice([it for it in range(club) if it != pupil])
        form = {"command": "pay", "f.giver": f"Figure{pupil}", "f.receiver": f"Figure{other}"}
    else:
        form = {"command": "convert", "f.character": f"Figure{pupil}"}
    form |= {"act": form["command"], "f.amount": money, "key": chance.random()}
    await device.go(f"/play/{form['act']}")
    await device.send("/quote", {"command": form["command"], "act": form["act"]})
    await pause()
    await device.send("/quote", form)
    await pause()
    started = time.perf_counter()
    device.is_busy = True
    await device.send("/ask", form)
    page = await device.go("/play")
    assert f" {money} money" in page
    return time.perf_counter() - started


async def alone(device, club, chance, taps=20):
    times = [await play(device, 0, club, chance, lambda: asyncio.sleep(0.02)) for _ in range(taps)]
    device.close()
    return times


async def together(devices, screens, chance, seconds):
    """A pupil pauses about five seconds between one act and the next, and a second between the taps of one."""

    async def pupil(number, device):
        await asyncio.sleep(chance.uniform(0, PAUSE))
        await device.go("/play")
        while True:
            await asyncio.sleep(PAUSE * chance.uniform(0.3, 0.9))
            taken = await play(
                device,
                number,
                len(devices),
                chance,
                lambda: asyncio.sleep(chance.uniform(0.5, 1.5)),
            )
            times.append(taken)

    times = []
    for it in screens:
        await it.go("/")
    with suppress(TimeoutError):
        await asyncio.wait_for(
            asyncio.gather(*itertools.starmap(pupil, enumerate(devices))), seconds
        )
    for it in (*devices, *screens):
        it.close()
    return times


async def pages_after_an_entry(device, club, chance):
    times = {it: [] for it in PAGES}
    for name in PAGES * 4:
        await alone(device, club, chance, taps=1)
        started = time.perf_counter()
        await device.send(f"/pages/{name}.html")
        times[name].append(time.perf_counter() - started)
    return {name: statistics.median(it) for name, it in times.items()}


@contextmanager
def fava(program, folder):
    """Serve 10,000 transactions among the same six, and give a function that times one more."""
    chance, file = random.Random(1), folder / "fava.beancount"
    lines = ['option "title" "carpet"', *(f"2000-01-01 open Assets:{it}" for it in CHARACTERS)]
    for n in range(ENTRIES):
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


async def run_club(gamemaster, club, add_to_fava, seconds):
    port, chance = int(gamemaster.url.rpartition(":")[2]), random.Random(club)
    for n in range(club):
        gamemaster.record(f"player add Pupil{n} --age {7 + n % 5}")
        gamemaster.record(f"character add Figure{n} --player Pupil{n}")
        gamemaster.record(f'adjust Figure{n} --add "500 money" --reason savings')
    devices = [Device(port, gamemaster.admit(f"Pupil{n}").token) for n in range(club)]
    screens = [Device(port, it.token) for it in (gamemaster, gamemaster.admit(role="screen"))]
    before = await alone(devices[0], club, chance)
    taps = await together(devices, screens, chance, seconds)
    lone = statistics.median(before + await alone(devices[0], club, chance))
    slow = statistics.quantiles(taps, n=20)[-1]
    print(f"{club} pupils: a lone tap takes {lone * 1000:.1f} ms")
    print(f"  {len(taps)} taps: median {statistics.median(taps) * 1000:.1f} ms", end=", ")
    print(f"95 % within {slow * 1000:.1f} ms, which is {slow / lone:.1f} times")
    for name, taken in (await pages_after_an_entry(devices[0], club, chance)).items():
        print(
            f"  {name}.html after an entry: {taken * 1000:.0f} ms, which is {taken / lone:.1f} times"
        )
    peer = statistics.median(add_to_fava() for _ in range(5))
    print(f"  Fava takes {peer * 1000:.0f} ms, which is {peer / lone:.0f} times")


def main(folder, program, seconds):
    folder.mkdir(parents=True, exist_ok=True)
    if not (original := folder / str(ENTRIES)).exists():
        build(original, ENTRIES)
    with fava(program, folder) as add_to_fava:
        for club in CLUBS:
            shutil.rmtree(served := folder / "served", ignore_errors=True)
            shutil.copytree(original, served)
            (served / "sample.txt").touch()  # So that the user's data folder gets no copy.
            with serving_apart(served) as (process, gamemaster):
                asyncio.run(run_club(gamemaster, club, add_to_fava, seconds))
                status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024
            print(f"  The server's peak memory: {peak} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fava", default="fava")
    parser.add_argument("--seconds", type=int, default=60)
    given = parser.parse_args()
    main(given.folder, given.fava, given.seconds)
