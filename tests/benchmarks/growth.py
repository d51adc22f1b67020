"""Time two jobs whose work grows with the players or the open loans, and not only the entries.

    python -m tests.benchmarks.growth FOLDER

The result is Markdown.
"""

import random
import shutil
import sys
from pathlib import Path

from brickledger import Campaign
from tests.benchmarks.campaigns import CHARACTERS, DAY, set_up
from tests.benchmarks.speed import PROGRAM, cpu_seconds, measure, median, table

SIZES = (2_000, 20_000)
LOANS_A_DAY, PLAYERS_A_DAY = 20, 18


def lending(chance, _):
    return [f"lend Bank {chance.choice([*CHARACTERS])} 1" for _ in range(LOANS_A_DAY)]


def joining(_, day):
    for name in (f"{day}-{it}" for it in range(PLAYERS_A_DAY)):
        yield f"player add P{name} --age 9"
        yield f"character add C{name} --player P{name}"


def build(folder, size, each_morning):
    """Give the first loan's entry and line, if there is one."""
    chance, lines = random.Random(1), [*set_up(), "rules set collect manual"]
    for day in range(size // DAY):
        morning = [*each_morning(chance, day)]
        mining = (
            f"mine {chance.choice([*CHARACTERS])} 9 money" for _ in range(len(morning), DAY - 2)
        )
        lines += ["day open", *morning, *mining, "settle"]
    shutil.rmtree(folder, ignore_errors=True)
    with Campaign.create(folder) as campaign:
        campaign.run("\n".join(lines))
        campaign.rebuild()
    return next((it for it in enumerate(lines, 2) if it[1].startswith("lend")), None)


def main(folder):
    campaign, site = Path(folder, "growing"), Path(folder, "site")
    for size in SIZES:
        entry, line = build(campaign, size, lending)
        measure("fix", size, [PROGRAM, "-C", campaign, "fix", entry, *line.split()[:3], 2])
        build(campaign, size, joining)
        shutil.rmtree(site, ignore_errors=True)
        measure("report", size, [PROGRAM, "-C", campaign, "report", site])
    table(
        ["CPU seconds", *(f"{size:,} entries" for size in SIZES)],
        *([it, *(f"{median(it, size, cpu_seconds):.1f}" for size in SIZES)] for it in cpu_seconds),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
