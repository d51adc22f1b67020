"""What must hold of any campaign. Hypothesis picks the seeds, the same ones on every run."""

import random
import re
from contextlib import closing
from functools import partial

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from commands.dice import Dice
from commands.recording import record
from ledger.store.campaign import open_store
from tests.improviser import SET_UP, attempt, improvise, loan_in
from tests.simulator import check_invariants, simulate
from tests.support import Game

ANYWAY = ' --anyway "a mistake"'
# The views of balances, debts and scores, less their entry and loan numbers.
VIEWS = (
    "FROM ownership",
    "FROM character_sheets",
    "FROM score_per_day",
    "SELECT * EXCLUDE (loan, signed_in) FROM debt_balances",
    "SELECT day, debtor, lender, amount, collected FROM loan_payments",
    "SELECT day, book, item, amount, if(book = 'debt', '', subject) FROM postings",
    "FROM entities",
    "FROM equipment",
    "FROM animals",
    "FROM mine_stock",
    "SELECT * EXCLUDE (entry, fight) FROM attacks",
    "SELECT battle, army, unit, points_left, destroyed, kills FROM battle_units",
    "SELECT level, player, status, blocks_placed, cell FROM puzzle_attempts",
    "SELECT day, rule FROM flags",
)


def figures(game, views=VIEWS, **moment):
    return sorted(
        game.rows(
            " UNION ALL ".join(f"SELECT t::VARCHAR FROM ({view}) t" for view in views), **moment
        )
    )


def campaigns(examples):
    few = settings(max_examples=examples, phases=[Phase.generate])
    return lambda test: few(given(seed=st.integers(0, 2**32))(test))


@campaigns(3)
def test_goods_are_conserved_and_every_way_to_the_figures_agrees(tmp_path_factory, seed):
    game, lines = Game(tmp_path_factory.mktemp("game")), improvise(random.Random(seed), 250)
    for start in range(0, len(lines), 100):
        game.play("\n".join(lines[start : start + 100]))
        caught_up = figures(game)
    check_invariants(game)
    game.campaign.rebuild(snapshots=True)
    assert figures(game) == caught_up


@campaigns(5)
def test_paying_the_displayed_balance_closes_any_loan(tmp_path_factory, seed):
    game = Game(tmp_path_factory.mktemp("game"))
    game.play("\n".join([*improvise(random.Random(seed), 200), "rules set money_step 1"]))
    shown = [line.split() for line in game.say("debts").splitlines()[2:]]
    assert shown
    game.play("\n".join(f"repay {row[0]} {row[4]}{ANYWAY}" for row in shown))
    assert game.rows("SELECT DISTINCT balance, status FROM debt_balances") == [(0, "closed")]


@campaigns(3)
def test_the_simulator_finds_no_broken_invariant(tmp_path_factory, seed):
    game, corrections = simulate(tmp_path_factory.mktemp("game"), seed, steps=400)
    assert corrections > 5
    check_invariants(game)


@campaigns(5)
def test_a_corrected_campaign_equals_the_one_entered_right(tmp_path_factory, seed):
    chance = random.Random(seed)
    lines = improvise(chance, 110)
    right, wrong = Game(tmp_path_factory.mktemp("right")), Game(tmp_path_factory.mktemp("wrong"))
    right.play("\n".join(lines))
    with closing(open_store(wrong.location)) as store:
        gamemaster = CarelessGamemaster(partial(record, store, dice=Dice(chance)), chance, lines)
        gamemaster.play()
        seen = {}
        for number, _ in enumerate(gamemaster.correct()):
            if number % 6 == 0:
                seen[wrong.entries] = figures(wrong, (*VIEWS, "FROM entries", "FROM event_log"))
    assert len(seen) > 1
    assert figures(wrong) == figures(right)
    assert figures(wrong, day=1) == figures(right, day=1)
    for entry, shown in seen.items():
        assert figures(wrong, (*VIEWS, "FROM entries", "FROM event_log"), known_at=entry) == shown


class CarelessGamemaster:
    """Forgets lines, mistypes them and types them twice, then puts it all right, not always at once."""

    def __init__(self, record, chance, lines):
        self.record, self.chance, self.lines = record, chance, lines
        self.entry = {}  # By line, for those recorded.
        self.typos, self.twice = set(), {}
        self.loans = {}  # The number that each loan should have had, and the one it got.
        lends = [n for n, line in enumerate(lines) if line.startswith("lend ")]
        self.loan_of = {n: f"L{count}" for count, n in enumerate(lends, 1)}

    def play(self):
        for n, line in enumerate(self.lines):
            slip = self.chance.random() if n >= len(SET_UP) else 1
            if line.startswith("day open") and slip < 0.5:
                self.typos.add(n)
                self.enter(n, "day open" if "--absent" in line else "day open --absent Mia")
            elif line.startswith(("day open", "settle")) or slip > 0.15:
                self.enter(n, line)
            elif slip < 0.05 and re.match("mine|pay|convert|lend|adjust", line):
                self.typos.add(n)
                self.enter(n, re.sub(r"(?<=[ -])(\d)", r"1\1", line, count=1))
            elif (
                slip < 0.1
                and re.match("mine|pay|convert|attack|swim|rules", line)
                and self.enter(n, line)
            ):
                self.twice[n] = self.type(line)

    def correct(self):
        """Put each line right in order of play, pausing before each."""
        for n, line in enumerate(self.lines):
            if n not in self.entry:
                yield
                following = [entry for later, entry in sorted(self.entry.items()) if later > n]
                late = f"{line} --before {following[0]}" if following else line
                if self.chance.random() < 0.3:
                    assert self.type(late)
                    assert self.type("undo")
                assert self.enter(n, late), late
            elif n in self.typos:
                yield
                fix = self.type(f"fix {self.entry[n]} {line}")
                self.waver(fix.entry)
            if self.twice.get(n):
                yield
                self.waver(self.type(f"void {self.twice[n].entry}").entry)

    def waver(self, correction):
        if self.chance.random() < 0.5:
            assert self.type(f"void {self.type(f'void {correction}').entry}")

    def enter(self, n, line):
        if receipt := self.type(line):
            self.entry[n] = receipt.entry
            if n in self.loan_of:
                self.loans[self.loan_of[n]] = loan_in(receipt)
        return receipt

    def type(self, line):
        line = re.sub(r"\bL\d+\b", lambda found: self.loans.get(found[0], "L999"), line)
        return attempt(self.record, line + ANYWAY)
