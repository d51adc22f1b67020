"""Time a tap at the live table while the solver works: `python -m tests.benchmarks.searching`.

Rounds with no search, one and two take turns, so that a drift in speed touches all alike.
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from brickledger import Campaign
from tests.cli.web.server.test_workers import HARD
from tests.cli.web.serving import serving_apart

ROUNDS, TAPS, SECONDS = 5, 40, 8


def taps(phone):
    """Step to and fro as a player, and give the time until each is recorded."""
    times = []
    for n in range(TAPS):
        began = time.perf_counter()
        assert phone.ask(f"puzzle step Mia {'left' if n % 2 else 'right'}")["status"] == "recorded"
        times.append(time.perf_counter() - began)
    return times


def main(folder):
    with Campaign.create(folder) as campaign:
        campaign.run('player add Mia --age 10\npuzzle start Mia "First Steps"')
        # Each search is of a level of its own, since answers are remembered.
        for n in range(3 * ROUNDS):
            campaign.run(f"level draw Cliff{n} {'/'.join(HARD + HARD[-1:] * n)}")
    cliffs, times = iter(range(3 * ROUNDS)), {0: [], 1: [], 2: []}
    with serving_apart(folder) as (_, gamemaster), ThreadPoolExecutor() as pool:
        phone = gamemaster.admit("Mia")
        for busy in [*times] * ROUNDS:
            lines = (
                f"level solve Cliff{next(cliffs)} --fewest-blocks --seconds {SECONDS}"
                for _ in range(busy)
            )
            searches = [pool.submit(gamemaster.report, it) for it in lines]
            time.sleep(1)
            times[busy] += taps(phone)
            assert not any(it.done() for it in searches), "a search ended before the taps did"
            assert all("unknown" in str(it.result()) for it in searches)
    print("| Searches under way | Median ms | 95% within |\n|---|---|---|")
    for busy, it in times.items():
        slow = statistics.quantiles(it, n=20)[-1]
        print(f"| {busy} | {statistics.median(it) * 1000:.1f} | {slow * 1000:.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "campaign"))
