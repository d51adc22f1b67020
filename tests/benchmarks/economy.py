"""Time settlement and a fix of day 1 in a club with a busy economy, after 20 days and after 200.

    python -m tests.benchmarks.economy FOLDER

The club has 30 players, 100 contracts, 30 accounts and 3 taxes. Three pupils never mine, so their
unpaid bills pile up. The result is Markdown.
"""

import random
import shutil
import sys
from pathlib import Path

from brickledger import Campaign
from tests.benchmarks.speed import PROGRAM, ROUNDS, measure, median, table

DAYS = (20, 200)
PUPILS = [f"Pupil{n}" for n in range(30)]
WORKING = PUPILS[:-3]
CONTRACTS = 100
KINDS = ("brick", "plate", "tile", "slope", "wheel", "door")


def script(days, *, is_busy=False):
    """Give the club's play, which ends with a day open."""
    chance = random.Random(1)
    yield "planet add Terra"
    for it in PUPILS:
        yield f"player add {it}Player --age 9"
        yield f"character add {it} --player {it}Player"
        yield f'adjust {it} --add "tool, 50 money" --reason start'
    yield from ("entity add Town --executive Pupil0", "entity add Bank --executive Pupil1")
    yield from ("entity bank Bank --rate 1", "tax set Town head 1", "tax set Town mining 10")
    yield from ("tax set Town wealth 1 --above 20", "day open")
    yield from (f"deposit {it} Bank 40" for it in PUPILS)
    for n in range(CONTRACTS):
        purpose = ("wage", "rent", "premium", "allowance")[n % 4]
        payer = PUPILS[n % len(PUPILS)]
        payee = chance.choice([it for it in WORKING if it != payer])
        yield f"contract add {payer} {payee} {chance.randint(1, 5)} --for {purpose}"
    for day in range(1, days + 1):
        yield from ("settle", "day open") * (day > 1)
        yield from (f"mine {it} {chance.randint(20, 40)} money" for it in WORKING)
        yield from shopping(chance, day) if is_busy else ()


def shopping(chance, day):
    """Give the rest of a day of 200 entries: mining, selling, buying, building, borrowing and converting."""
    sellers = chance.sample(WORKING, 18)
    kinds = {it: chance.choice(KINDS) for it in sellers}
    for it, kind in kinds.items():
        yield f"mine {it} 20 {kind}"
        yield f"sell {it} {kind} --price {(chance.randint(20, 40) + day) / 100}"
    for _ in range(104):
        buyer, seller = chance.sample(sellers, 2)
        yield f"buy {buyer} {seller} 1 {kinds[seller]}"
    yield from (f'build {it} "House {day} {it}" --from "3 {kinds[it]}"' for it in sellers[:3])
    yield f"lend Bank {sellers[0]} 5"
    yield from (f"pay {it} {sellers[-1]} 0.5" for it in sellers[:17])
    yield from (f"convert {it} 1 --anyway timing" for it in sellers[:10])


def main(folder):
    work = Path(folder, "work")
    for days in DAYS:
        shutil.rmtree(club := Path(folder, f"club{days}"), ignore_errors=True)
        with Campaign.create(club) as campaign:
            campaign.run("\n".join(script(days)))
    first = next(n for n, it in enumerate(script(1), 2) if it.startswith("contract add"))
    for turn in range(ROUNDS):
        for days in DAYS:
            club = Path(folder, f"club{days}")
            measure("an ordinary entry", days, [PROGRAM, "-C", club, "mine", "Pupil0", "1 money"])
            measure("settle", days, [PROGRAM, "-C", club, "settle"])
            measure("", days, [PROGRAM, "-C", club, "day", "open"])
            if turn == 0:
                shutil.rmtree(work, ignore_errors=True)
                shutil.copytree(club, work)
                fix = ["fix", first, "--set", "amount=6", "--anyway", "timing"]
                measure("fix of a contract of day 1", days, [PROGRAM, "-C", work, *fix])
    names = ("an ordinary entry", "settle", "fix of a contract of day 1")
    table(
        ["Seconds", *(f"Day {it}" for it in DAYS)],
        *([it, *(f"{median(it, days):.2f}" for days in DAYS)] for it in names),
        [
            "settle over an entry",
            *(f"{median(names[1], it) / median(names[0], it):.2f}" for it in DAYS),
        ],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
