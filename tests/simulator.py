"""Play all three games with mistakes, corrections and restarts, checking what must always hold.

For a long run: `python -m tests.simulator FIRST_SEED LAST_SEED STEPS`. A failing seed fails again.
"""

import os
import random
import shutil
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from cli.app.wiring import LOCAL
from commands.engine.dice import Dice
from commands.recorder import record, transact
from ledger.state.names import name_of
from ledger.store.locations import open_store
from ledger.universe.people import standings
from tests.improviser import SET_UP, Improviser, attempt
from tests.support import Game

# Each query lists what breaks an invariant.
VIOLATIONS = {
    "goods and money are conserved": """
        SELECT item FROM postings WHERE book = 'goods' GROUP BY entry, item HAVING sum(amount) <> 0""",
    "only a flagged breach leaves less than nothing": """
        SELECT owner FROM ownership WHERE quantity < 0 AND NOT EXISTS (FROM flags)""",
    "a loan is the sum of its parts": """
        SELECT loan FROM debt_balances WHERE principal + interest + fees - paid - forgiven <> balance""",
    "health and energy stay in bounds": """
        SELECT name FROM character_sheets WHERE health NOT BETWEEN 0 AND 100 OR energy NOT BETWEEN 0 AND 10""",
    "what is equipped is owned": """
        SELECT character FROM equipment e LEFT JOIN ownership o ON o.owner = e.character AND o.item = e.item
        WHERE NOT EXISTS (FROM flags) AND e.item NOT LIKE '% money'
        GROUP BY character, e.item HAVING sum(e.quantity) > coalesce(max(o.quantity), 0)""",
    "nobody carries more money than they have": """
        SELECT subject FROM postings WHERE item = 'money' AND subject_kind = 'character'
            AND NOT EXISTS (FROM flags JOIN entries USING (entry) WHERE command LIKE 'equip %')
        GROUP BY subject
        HAVING sum(amount) FILTER (book IN ('held', 'worn', 'carried'))
            > greatest(sum(amount) FILTER (book = 'goods'), 0)""",
    "nobody converts past the cap unflagged": """
        SELECT player FROM conversions WHERE NOT EXISTS (FROM flags) GROUP BY day, player HAVING sum(money) > 100""",
    "at most one day is open": """
        SELECT day::VARCHAR FROM days WHERE settled_in IS NULL AND day < (SELECT max(day) FROM days)""",
    "no fight outlasts its day": """
        SELECT fight::VARCHAR FROM fights JOIN days USING (day)
        WHERE ended_in IS NULL AND settled_in IS NOT NULL AND NOT EXISTS (FROM flags)""",
    "a unit is destroyed just when it has no points": """
        SELECT unit FROM battle_units WHERE points_left < 0 OR destroyed <> (points_left = 0)""",
    "no entity holds its own shares unflagged": """
        SELECT owner FROM ownership WHERE item = owner || ' share' AND NOT EXISTS (FROM flags)""",
    "a dividend is never more than was declared": """
        SELECT entity FROM dividends GROUP BY entry, entity, declared HAVING sum(amount) > declared""",
    "nobody gives back more than they borrowed": """
        SELECT borrower FROM borrowings GROUP BY lender, borrower, item HAVING sum(quantity) < 0""",
    "the bills book holds just what is unpaid": """
        SELECT payer FROM (SELECT payer, amount FROM bills WHERE status = 'unpaid'
            UNION ALL SELECT subject, -amount FROM postings WHERE book = 'bills')
        GROUP BY payer HAVING sum(amount) <> 0""",
    "banks owe just what savers have": """
        SELECT bank FROM banks LEFT JOIN savings USING (bank) WHERE NOT EXISTS (FROM flags)
        GROUP BY bank, deposits HAVING deposits <> coalesce(sum(balance), 0)""",
    "no auction outlasts its day": """
        SELECT auction FROM auctions JOIN days USING (day)
        WHERE status = 'open' AND settled_in IS NOT NULL AND NOT EXISTS (FROM flags)""",
    "entries have no gaps": "SELECT 'gap' FROM entries HAVING count(*) <> max(entry)",
}


def check_invariants(game):
    query = " UNION ALL ".join(
        f"SELECT '{name}', * FROM ({sql})" for name, sql in VIOLATIONS.items()
    )
    assert (broken := game.rows(query)) == [], broken
    game.campaign.verify()  # The snapshots and the caught-up views equal a full replay.
    with closing(open_store(game.location, LOCAL)) as store:
        in_python = transact(store, _standings)
    in_sql = game.rows(
        "SELECT player, rank, round(score, 6) FROM score_per_day QUALIFY day = max(day) OVER ()"
    )
    assert set(in_sql) in (in_python, set())


def _standings(transaction):
    return {
        (
            name_of(transaction.state, it.player),
            it.rank,
            None if it.score is None else round(float(it.score), 6),
        )
        for it in standings(transaction.state)
    }


def simulate(location, seed, steps):
    """Give the campaign, and how many corrections it accepted."""
    chance, game, corrections = random.Random(seed), Game(location), 0
    improviser = Improviser(chance)
    game.play("\n".join(SET_UP))
    store = open_store(location, LOCAL)
    for step in range(1, steps + 1):
        for line in improviser.turn():
            typed = _muddled(chance, line, store.log.length())
            if receipt := attempt(partial(record, store, dice=Dice(chance)), typed):
                corrections += receipt.is_correction
                if typed.startswith(line):
                    improviser.accepted(line, receipt)
        if chance.random() < 0.02:
            store = _restarted(chance, store, game)
        if step % 250 == 0:
            check_invariants(game)
    store.close()
    return game, corrections


def _muddled(chance, line, head):
    """Give the line as it is, or with a breach allowed, or a correction in its place."""
    entry = chance.choice([chance.randint(2, head), max(head - chance.randint(0, 8), 2)])
    anyway = chance.choice(["", ' --anyway "it happened"'])
    ways = {
        line: 80,
        f"{line.partition(' --rolls')[0]}": 3,
        f'{line} --anyway "it happened"': 3,
        f"{line} --before {entry}{anyway}": 4,
        f"{line} --day {chance.randint(0, 3)}{anyway}": 2,
        f"fix {entry} {line}{anyway}": 3,
        f"fix {entry} {line} --day 1{anyway}": 1,
        f"void {entry}{anyway}": 4,
        f"undo{anyway}": 3,
    }
    ways[line] = 80
    return chance.choices(list(ways), ways.values())[0]


def _restarted(chance, store, game):
    cache = store.folder / "cache"
    store.close()
    if chance.random() < 0.3:
        shutil.rmtree(cache)
    else:
        game.rows("SELECT 1")  # So that the views are caught up in many small steps.
    return open_store(game.location, LOCAL)


if __name__ == "__main__":
    first, last, steps = map(int, sys.argv[1:])
    for seed in range(first, last + 1):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["BRICKLEDGER_DATA"] = str(Path(folder, "data"))
            game, corrections = simulate(Path(folder), seed, steps)
            check_invariants(game)
            print(f"seed {seed}: {game.entries} entries, {corrections} corrections, all holds")
