"""What must hold of any campaign. The seeds are the same on every run."""

import random
import re
from contextlib import closing
from functools import cache, partial

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cli.app.syntax.grammar import command_in
from cli.app.syntax.scripts import split_words
from cli.app.wiring import LOCAL
from commands.engine.command import StateReport
from commands.engine.dice import Dice
from commands.engine.menu import all_forms
from commands.recorder import record
from ledger.store.locations import open_store
from tests.careless import ANYWAY, CORRECTIONS, CarelessGamemaster
from tests.improviser import improvise
from tests.scenes import SCENES
from tests.simulator import check_invariants, simulate
from tests.support import Game

SEEDS = range(5)
EXEMPT = {
    "init": "It starts every campaign, and is never corrected.",
    "retract": "It is a `void` that a player asks for, and needs an entry that came from a request.",
    "character everyone": "It is recorded as `character add`, once for each player.",
    "fight finish": "It is recorded as attacks and passes, with dice that cannot be typed twice alike.",
}
# The views of balances, debts and scores, less their entry and loan numbers.
VIEWS = (
    "FROM ownership",
    "FROM character_sheets",
    "FROM score_per_day",
    "SELECT * EXCLUDE (loan, signed_in) FROM debt_balances",
    "SELECT day, debtor, lender, amount, collected FROM loan_payments",
    "SELECT day, book, item, amount, if(book = 'debt', '', subject) FROM postings",
    "SELECT * EXCLUDE (closed_in), closed_in IS NULL FROM entities",
    "FROM shareholders",
    "FROM savings",
    "SELECT * EXCLUDE (contract, made_in, cleared_in) FROM bills",
    "FROM borrowed_goods",
    "FROM equipment",
    "FROM animals",
    "FROM mine_stock",
    "SELECT * EXCLUDE (entry, fight) FROM attacks",
    "SELECT battle, army, unit, points_left, destroyed, kills FROM battle_units",
    "SELECT level, player, status, blocks_placed, cell FROM puzzle_attempts",
    "SELECT day, rule FROM flags",
)
# All else that a correction must put right.
OTHER_VIEWS = (
    "SELECT * EXCLUDE (entry) FROM deaths",
    "SELECT day, fighters, winners, losers, attacks, ended_in IS NULL FROM fights",
    "SELECT * EXCLUDE (entry) FROM conversions",
    "SELECT day, player, present FROM attendance",
    "SELECT claimant, claim, status, ruling FROM disputes",
    "SELECT kind, name FROM names WHERE kind NOT IN ('loan', 'dispute', 'auction', 'contract', 'vote')",
    "SELECT * EXCLUDE (entry) FROM listings",
    "SELECT * EXCLUDE (auction, opened_in, closed_in) FROM auctions",
    "SELECT * EXCLUDE (contract, signed_in, ended_in) FROM contracts",
    "SELECT * EXCLUDE (entry) FROM taxes",
    "SELECT question, player, choice FROM votes",
    "SELECT question, status, winner FROM vote_results",
    "FROM prices",
    "SELECT * EXCLUDE (entry) FROM cash_flow",
    "FROM net_worth",
    "FROM economy",
    "FROM species",
    "FROM seasons",
    "FROM things",
    "FROM pieces",
    "FROM plants",
    "SELECT * EXCLUDE (retired_in), retired_in IS NULL FROM players",
    "SELECT * EXCLUDE (entry) FROM dividends",
    "SELECT * EXCLUDE (loan) FROM collateral",
    "SELECT day, type FROM events",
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


@pytest.mark.slow
@campaigns(3)
def test_goods_are_conserved_and_every_way_to_the_figures_agrees(tmp_path_factory, seed):
    game, lines = Game(tmp_path_factory.mktemp("game")), improvise(random.Random(seed), 250)
    for start in range(0, len(lines), 100):
        game.play("\n".join(lines[start : start + 100]))
        caught_up = figures(game)
    check_invariants(game)
    game.campaign.rebuild(snapshots=True)
    assert figures(game) == caught_up


@pytest.mark.slow
@campaigns(5)
def test_paying_the_displayed_balance_closes_any_loan(tmp_path_factory, seed):
    game = Game(tmp_path_factory.mktemp("game"))
    game.play(
        "\n".join(
            [
                *improvise(random.Random(seed), 200),
                f"lend Bank Zed 7.77{ANYWAY}",
                "rules set money_step 1",
            ]
        )
    )
    shown = [line.split() for line in game.say("debts").splitlines() if re.match(r"L\d+ ", line)]
    assert shown
    game.play("\n".join(f"repay {row[0]} {row[4]}{ANYWAY}" for row in shown))
    assert game.rows("SELECT DISTINCT balance, status FROM debt_balances") == [(0, "closed")]


@pytest.mark.slow
@campaigns(3)
def test_the_simulator_finds_no_broken_invariant(tmp_path_factory, seed):
    game, corrections = simulate(tmp_path_factory.mktemp("game"), seed, steps=400)
    assert corrections > 5
    check_invariants(game)


@cache
def script(seed):
    """Give the play of one corrected campaign, with its share of the scenes."""
    return improvise(random.Random(seed), 80, SCENES[seed % len(SEEDS) :: len(SEEDS)])


def test_every_command_is_in_the_corrected_campaigns():
    """To add one, put it in its chapter's scene.txt."""
    played = {command_in(split_words(line)) for seed in SEEDS for line in script(seed)}
    recording = {it.words for it in all_forms() if not issubclass(it, StateReport)}
    assert recording - played == {*CORRECTIONS, *EXEMPT}


@pytest.mark.parametrize(
    "seed", [SEEDS[0], *(pytest.param(it, marks=pytest.mark.slow) for it in SEEDS[1:])]
)
def test_a_corrected_campaign_equals_the_one_entered_right(tmp_path_factory, seed):
    chance, lines = random.Random(seed), script(seed)
    right, wrong = Game(tmp_path_factory.mktemp("right")), Game(tmp_path_factory.mktemp("wrong"))
    right.play("\n".join(lines))
    with closing(open_store(wrong.location, LOCAL)) as store:
        gamemaster = CarelessGamemaster(partial(record, store, dice=Dice(chance)), chance, lines)
        gamemaster.play()
        seen = {}
        for number, _ in enumerate(gamemaster.correct()):
            if number % 12 == 0:
                seen[wrong.entries] = figures(wrong, (*VIEWS, "FROM entries", "FROM event_log"))
    assert len(seen) > 1
    assert gamemaster.used >= {*CORRECTIONS, "--set", "--before"}
    assert figures(wrong, VIEWS + OTHER_VIEWS) == figures(right, VIEWS + OTHER_VIEWS)
    assert figures(wrong, day=1) == figures(right, day=1)
    for entry, shown in seen.items():
        assert figures(wrong, (*VIEWS, "FROM entries", "FROM event_log"), known_at=entry) == shown
