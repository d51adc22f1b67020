"""Time the import of a 30,000-part catalogue, and then a mistyped name beside an ordinary entry.

    python -m tests.benchmarks.catalogue FOLDER

Each is a whole process. The result is Markdown.
"""

import csv
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from brickledger import Campaign
from tests.benchmarks.speed import PROGRAM
from tests.support import FAMILY

PARTS = 30_000
IMPORT_ROUNDS, ROUNDS = 3, 11
MOST_SECONDS, MOST_ENTRIES = 5, 2
SHAPES = "Brick Plate Tile Slope Technic Minifigure Panel Wedge Hinge Door Window Wheel"
STYLES = "Round Modified Curved Inverted Torso Head Corner Beam"
DETAILS = "with Stud Hole Clip Pattern Print Red Blue Stripes Dragon Logo Open Groove Handle"

times = defaultdict(list)


def write_catalogue(file):
    """Write made-up parts in the columns of Rebrickable's list, and give one's name."""
    chance, names = random.Random(1), {}
    while len(names) < PARTS:
        shape, style = chance.choice(SHAPES.split()), chance.choice(STYLES.split())
        details = " ".join(chance.sample(DETAILS.split(), chance.randint(1, 6)))
        names[f"{shape}, {style} {chance.randint(1, 8)} x {chance.randint(1, 16)} {details}"] = None
    with file.open("w", newline="") as out:
        rows = ([3000 + n, name, 1, "Plastic"] for n, name in enumerate(names))
        csv.writer(out).writerows([["part_num", "name", "part_cat_id", "part_material"], *rows])
    return next(iter(names))


def measure(name, campaign, *words, status=0):
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    command = [PROGRAM, "-C", campaign, *words]
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
    _, ended, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ended) == status, command
    times[name].append((time.perf_counter() - began, usage.ru_utime + usage.ru_stime))


def main(folder):
    (folder := Path(folder)).mkdir(parents=True, exist_ok=True)
    file, campaign = folder / "parts.csv", folder / "catalogue"
    part = write_catalogue(file)
    for _ in range(IMPORT_ROUNDS):
        shutil.rmtree(campaign, ignore_errors=True)
        with Campaign.create(campaign) as started:
            started.run(f"{FAMILY}\nday open\nmine Zed tool")
        measure("import", campaign, "import", "pieces", file)
        measure("the same import again", campaign, "import", "pieces", file)
    slips = {
        "a mistyped kind": ("Zed", "2 brik"),
        "a mistyped character": ("Zeed", "2 brick"),
        "a mistyped part of the catalogue": ("Zed", f"2 {part[:1]}{part[2:]}"),
        "a name like no other": ("Zed", "2 xyzzy"),
        "words that may be a sentence": ("Zed", "2 xyzzy for Bo"),
    }
    for _ in range(ROUNDS):
        measure("an ordinary entry", campaign, "mine", "Zed", "2 brick")
        for name, words in slips.items():
            measure(name, campaign, "mine", *words, status=2)
    show(slips)


def show(slips):
    medians = {name: [*map(statistics.median, zip(*it, strict=True))] for name, it in times.items()}
    print(
        "| | Seconds | CPU seconds | CPU over an entry's | Target | Met |",
        "| --- " * 6 + "|",
        sep="\n",
    )
    for name, (seconds, cpu) in medians.items():
        ratio = cpu / medians["an ordinary entry"][1]
        verdict = ["", "", ""]
        if name == "import":
            verdict = ["", f"{MOST_SECONDS} s", "yes" if seconds < MOST_SECONDS else "**no**"]
        elif name in slips:
            verdict = [
                f"{ratio:.2f}",
                str(MOST_ENTRIES),
                "yes" if ratio < MOST_ENTRIES else "**no**",
            ]
        print(f"| {name} | {seconds:.2f} | {cpu:.2f} | {' | '.join(verdict)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
