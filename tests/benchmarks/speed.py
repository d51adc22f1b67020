"""Time whole processes on campaigns of each size, beside Ledger and hledger.

    python -m tests.benchmarks.speed FOLDER [--replay] [SIZE...]

The campaigns are built in FOLDER, and used again if they are there. The result is Markdown.
With --replay, only the jobs that read the whole log are timed.
"""

import compileall
import multiprocessing
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.benchmarks.campaigns import DAY, build, day, script

SIZES = (1_000, 10_000, 100_000, 200_000, 1_000_000)
ROUNDS = 11
REPLAY_ROUNDS = 3
# Each reads the whole log, and may take this many times as long as `ledger bal`.
REPLAYS = {"first command, no cache": 1, "rebuild": 1, "verify": 3}
REPLAY_SIZES = (200_000, 1_000_000)
PROGRAM = Path(sys.executable).with_name("brickledger")
IMPORTS = "import typer, cattrs, eventsourcing.sqlite"
QUERY = "FROM score_per_day QUALIFY day = max(day) OVER () ORDER BY rank"
# The part of a rebuild that is Python's: reading each entry and checking its hash.
READING = """if True:
    import sys
    from ledger.store.locations import open_store
    sum(map(len, open_store(sys.argv[1]).log.lines()))"""

# Each target is a measure at a size, over another, and the most that this may be.
TARGETS = [
    ("record", 10_000, "imports alone", 10_000, 2),
    ("record", 100_000, "record", 1_000, 1.25),
    ("sql", 100_000, "sql", 1_000, 1.25),
    ("record", 1_000_000, "record", 1_000, 1.25),
    ("settle", 1_000_000, "settle", 1_000, 1.25),
    ("undo", 1_000_000, "undo", 1_000, 1.25),
    ("fix yesterday", 1_000_000, "fix yesterday", 1_000, 2),
    ("fix day 1", 10_000, "record", 10_000, 10),
    ("record, then standings", 1_000_000, "ledger bal", 1_000_000, 1 / 20),
    ("run 10,000 lines", 10_000, "record", 10_000, 20),
    ("run 100,000 lines", 10_000, "run 10,000 lines", 10_000, 12),
    ("verify", 1_000_000, "verify", 100_000, 12),
    ("export events", 1_000_000, "export events", 100_000, 12),
    ("export journal", 1_000_000, "export journal", 100_000, 12),
]

seconds = defaultdict(lambda: defaultdict(list))
cpu_seconds = defaultdict(lambda: defaultdict(list))
megabytes = defaultdict(dict)


@contextmanager
def watching_children(pid):
    """Give the peak kilobytes of each process that one starts, which `wait4` does not add up."""
    peaks, done = {}, threading.Event()

    def watch():
        while not done.wait(0.1):
            with suppress(OSError):
                for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
                    status = Path(f"/proc/{child}/status").read_text()
                    if found := re.search(r"VmHWM:\s*(\d+)", status):
                        peaks[child] = int(found[1])

    threading.Thread(target=watch).start()
    try:
        yield peaks
    finally:
        done.set()


def measure(name, size, *commands):
    """Time some processes one after another. With no name, just run them."""
    began, peak, cpu = time.perf_counter(), 0, 0
    for command in commands:
        process = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        )
        with watching_children(process.pid) as children:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, command
        peak = max(peak, (usage.ru_maxrss + sum(children.values())) // 1024)
        cpu += usage.ru_utime + usage.ru_stime
    if name:
        seconds[name][size].append(time.perf_counter() - began)
        cpu_seconds[name][size].append(cpu)
        megabytes[name][size] = max(peak, megabytes[name].get(size, 0))


def loans_in(size):
    """Give the entry and the words of each day's loan. Fixing one changes its settlements."""
    return [
        (entry, line.split()[:3])
        for entry, line in enumerate(script(size), 2)
        if line.startswith("lend")
    ]


def at_the_table(size, on, loans, number):
    record = [*on, "mine", "Zed", "1", "money"]
    (first, lend_first), (yesterday, lend_yesterday) = loans
    measure("imports alone", size, [sys.executable, "-c", IMPORTS])
    measure("record", size, record)
    measure("undo", size, [*on, "undo"])
    measure("settle", size, [*on, "settle"])
    measure(None, size, [*on, "undo"])
    measure("fix yesterday", size, [*on, "fix", yesterday, *lend_yesterday, 30 + number])
    if size <= 10_000:
        measure("fix day 1", size, [*on, "fix", first, *lend_first, 30 + number])
    measure(None, size, [*on, "sql", QUERY])
    measure("record, then standings", size, record, [*on, "standings"])
    measure("record, then sql", size, record, [*on, "sql", QUERY])
    measure("sql", size, [*on, "sql", QUERY])


def replays(size, on, scratch):
    journal = scratch / "money.journal"
    measure("export journal", size, [*on, "export", "--to", "journal", "--force", journal])
    for _ in range(REPLAY_ROUNDS):
        shutil.rmtree(on[-1] / "cache")
        measure("first command, no cache", size, [*on, "standings"])
        if shutil.which("ledger"):
            measure("ledger bal", size, ["ledger", "-f", journal, "bal"])
        measure("rebuild", size, [*on, "rebuild"])
        measure("verify", size, [*on, "verify"])


def in_bulk(size, on, scratch):
    measure(
        "export events",
        size,
        [*on, "export", "--to", "events", "--force", scratch / "events.jsonl"],
    )
    measure("reading alone", size, [sys.executable, "-c", READING, on[-1]])
    if shutil.which("hledger"):
        measure("hledger bal", size, ["hledger", "-f", scratch / "money.journal", "bal"])


def scripts(campaign, scratch):
    for length, rounds in ((10_000, 3), (100_000, 1)):
        chance, days = random.Random(2), range(51, 51 + length // DAY)
        lines = [line for number in days for line in day(number, chance)]
        (scratch / "script.txt").write_text("\n".join(["settle", *lines[:-1]]))
        for _ in range(rounds):
            copy = shutil.copytree(campaign, scratch / "copy")
            measure(
                f"run {length:,} lines",
                10_000,
                [PROGRAM, "-C", copy, "run", scratch / "script.txt"],
            )
            shutil.rmtree(copy)


def median(name, size, of=seconds):
    return statistics.median(of[name][size]) if of[name][size] else None


def table(head, *body):
    print(*(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)), "", sep="\n")


def verdict(ratio, most):
    return [f"{ratio:.3g}", f"{most:g}", "yes" if ratio <= most else "**no**"]


def show_replays(sizes):
    def row(name, size):
        took, peer = median(name, size), median("ledger bal", size)
        return [
            f"{size:,}",
            name,
            f"{took:.2f}",
            f"{median(name, size, cpu_seconds):.2f}",
            str(megabytes[name][size]),
            *(verdict(took / peer, REPLAYS[name]) if peer and name in REPLAYS else [""] * 3),
        ]

    table(
        ["Entries", "Process", "Seconds", "CPU seconds", "Peak MB", "Over Ledger", "Target", "Met"],
        *(
            row(name, size)
            for size in sizes
            for name in ("ledger bal", *REPLAYS)
            if median(name, size)
        ),
    )


def show(sizes):
    heads = [f"{size:,}" for size in sizes]
    table(
        ["Seconds", *heads],
        *(
            [name, *(f"{it:.2f}" if (it := median(name, size)) else "" for size in sizes)]
            for name in list(seconds)
            if name not in REPLAYS
        ),
    )
    heavy = ("record", "export events", "export journal", "ledger bal", "hledger bal")
    table(
        ["Peak MB", *heads],
        *([name, *(str(megabytes[name].get(size, "")) for size in sizes)] for name in heavy),
    )
    ratios = [
        (
            f"{name} at {size:,}",
            f"{other} at {other_size:,}",
            median(name, size) / median(other, other_size),
            most,
        )
        for name, size, other, other_size, most in TARGETS
        if median(name, size) and median(other, other_size)
    ]
    table(
        ["This", "Over this", "Ratio", "Target", "Met"],
        *([a, b, *verdict(ratio, most)] for a, b, ratio, most in ratios),
    )


def main(folder, *typed):
    everything, folder = "--replay" not in typed, Path(folder)
    sizes = [int(it) for it in typed if it != "--replay"] or (SIZES if everything else REPLAY_SIZES)
    (scratch := folder / "scratch").mkdir(parents=True, exist_ok=True)
    compileall.compile_dir(
        Path(__file__).parents[2], quiet=1, rx=re.compile(r"/\.|/tests/")
    )  # As pip does.
    on = {size: [PROGRAM, "-C", folder / str(size)] for size in sizes}
    # A child's peak memory starts at its parent's, so all that is large is done elsewhere.
    with multiprocessing.Pool(1) as elsewhere:
        for size in sizes:
            if not (folder / str(size)).exists():
                draft = scratch / "draft"  # One that is left half built must not be used again.
                shutil.rmtree(draft, ignore_errors=True)
                elsewhere.apply(build, (draft, size))
                draft.rename(folder / str(size))
            measure(None, size, [*on[size], "rules"], [*on[size], "status"])
        loans = {size: elsewhere.apply(loans_in, (size,)) for size in sizes if everything}
    # The sizes take turns, so that they share the machine's moods.
    for number in range(ROUNDS * everything):
        for size in sizes:
            at_the_table(size, on[size], (loans[size][0], loans[size][-2]), number)
    for size in sizes:
        replays(size, on[size], scratch)
        if everything:
            in_bulk(size, on[size], scratch)
    if everything and 10_000 in sizes:
        scripts(folder / "10000", scratch)
    shutil.rmtree(scratch)
    if everything:
        show(sizes)
    show_replays([size for size in sizes if size in REPLAY_SIZES or not everything])


if __name__ == "__main__":
    main(*sys.argv[1:])
