"""Long campaigns for the benchmark, played through the real rules in days of equal length."""

import random

from brickledger import Campaign

DAY = 200
CHARACTERS = {"Zed": "Mia", "Kit": "Sam", "Pip": "Ivy", "Bo": "Dad", "Nova": "Mum", "Ash": "Leo"}


def set_up():
    yield "planet add Terra"
    for age, (character, player) in enumerate(CHARACTERS.items(), 1):
        yield f"player add {player} --age {7 * age}"
        yield f"character add {character} --player {player}"
        yield f'adjust {character} --add "5000 money, 500 brick, tool" --reason "opening balance"'
    yield "entity add Bank --executive Nova"
    yield 'adjust Bank --add "5000 money" --reason "opening balance"'
    yield "build Bo Works --enclosed --door --existing"


def day(number, chance, length=DAY):
    """Give a day's lines: mostly mining and trade, with a loan, some making and a scuffle."""
    names = list(CHARACTERS)
    one, other = chance.sample(names, 2)
    lines = [
        "day open",
        f"rest {one} --roll 1",
        f"lend Bank {one} {chance.randint(20, 90)}",
        *([f"repay L{number - 4}"] if number > 4 else []),
        f'build {other} "House {number}" --from "9 brick" --door',
        f'manufacture {one} "Cart {number}" --in Works --from "6 brick"',
        f'trade {one} {other} --gives "Cart {number}" --gets "25 money"',
        f"attack {one} {other} --rolls 2,3,1",
        f"attack {other} {one} --rolls 1,1,2",
        *(f"convert {name} {chance.randint(20, 50)}" for name in names * 2),
    ]
    while len(lines) < length - 1:
        one, other = chance.sample(names, 2)
        money, count = chance.randint(1, 1200) / 100, chance.randint(1, 4)
        ways = {
            f"mine {one} {money + 8:.2f} money": 3,
            f"mine {one} {count} brick, {count} plate": 2,
            f"pay {one} {other} {money}": 3,
            f'trade {one} {other} --gives "{count} brick" --gets "{money} money"': 2,
        }
        lines += chance.choices(list(ways), ways.values())
    return [*lines, "settle"]


def script(entries):
    """Give the lines that make a campaign of this many entries, its last day still open."""
    chance, opening = random.Random(1), list(set_up())
    yield from opening
    yield from day(1, chance, DAY - len(opening))
    for number in range(2, entries // DAY + 1):
        yield from day(number, chance)[: DAY - (number == entries // DAY)]


def build(folder, entries):
    with Campaign.create(folder) as campaign:
        lines = list(script(entries))
        for start in range(0, len(lines), 20_000):
            campaign.run("\n".join(lines[start : start + 20_000]))
        assert campaign.seal.startswith(f"{entries}-")
        campaign.rebuild()
