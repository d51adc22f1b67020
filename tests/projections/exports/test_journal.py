"""Two accounting programs read the journal, and must find the balances that we do."""

import csv
import os
import random
import shutil
import subprocess
from contextlib import suppress
from decimal import Decimal

import pytest

from commands.universe.people.adjustments import Adjust
from ledger.base.errors import BrickledgerError

READERS = {
    "hledger": ["balance", "^money:", "--flat", "--no-total", "--output-format", "csv"],
    "ledger": ["bal", "^money:", "--flat", "--no-total", "-F", '"%(account)","%(amount)"\n'],
}


@pytest.fixture(params=READERS)
def balances(request, tmp_path):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")

    def read(game, options=""):
        game.say(f"export --to journal {tmp_path}/money.journal --force {options}")
        shown = subprocess.check_output(
            [request.param, "-f", tmp_path / "money.journal", *READERS[request.param]],
            encoding="utf-8",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
        rows = [row for row in csv.reader(shown.splitlines()) if row[0] != "account"]
        return {account.removeprefix("money:"): Decimal(amount) for account, amount in rows}

    return read


def ours(game, **moment):
    query = "SELECT owner, quantity FROM ownership WHERE item = 'money'"
    return dict(game.campaign.sql(query, **moment).rows)


def test_the_demo_balances(demo, balances):
    assert len(ours(demo)) > 4
    assert balances(demo) == ours(demo)
    assert balances(demo, "--day 3") == ours(demo, day=3) != ours(demo)


@pytest.mark.slow
def test_a_random_campaign_with_corrections_balances(game, balances):
    chance = random.Random(8)
    game.play("entity add Bank --executive Bo\nrules set enforcement flag")
    for _ in range(150):
        a, b = chance.sample(["Zed", "Bo", "Bank"], 2)
        money, entry = chance.randint(1, 5000) / 100, chance.randint(12, game.entries)
        lines = [
            f"pay {a} {b} {money}",
            f"mine {a} {money} money",
            f"lend {a} {b} {money}",
            f"repay {a} {money}",
            f"convert {a} {money}",
            f"pay {a} {b} {money} --before {entry}",
            f"fix {entry} pay {a} {b} {money}",
            f"void {entry}",
            "undo",
            "settle\nday open",
        ]
        with suppress(BrickledgerError):
            game.play(chance.choice(lines))
    assert game.value("SELECT count(*) FROM corrections") > 15
    assert balances(game) == ours(game)


def test_the_economy_balances(game, balances):
    game.play("""
        entity add Town --executive Bo
        entity bank Town --rate 10
        mine Zed 9 brick
        sell Zed brick --price 2
        buy Bo Zed 5 brick
        contract add Zed Bo 3 --for rent
        tax set Town head 1
        deposit Zed Town 50
        auction open Zed 2 brick
        bid Bo 7
        settle
    """)
    assert balances(game) == {
        "Zed": 200 + 10 - 3 - 1 - 50 + 7,
        "Bo": 200 - 10 + 3 - 1 - 7,
        "Town": 52,
    }


def test_names_and_reasons_cannot_break_the_journal(game, balances):
    names = ["A; B", "(Club)", "[Zoë] = 5 @ 2", "Zed:Jr", "* 世界 #1", "é" * 250]
    for name in names:
        game.play(f'entity add "{name}" --executive Zed\npay Zed "{name}" 1.25')
    reason = "one\n    money:Bo  5\r; [2020/13/45] date:x " + "é" * 5000
    game.campaign.record(Adjust("Bo", add="1,000 money", reason=reason))
    expected = {name.replace(":", "\ua789"): Decimal("1.25") for name in names}
    assert balances(game) == {**expected, "Zed": Decimal("192.50"), "Bo": 1200}


def test_a_colon_is_kept_where_it_can_be_and_no_two_holders_share_an_account(game, balances):
    names = ["Dr: Who", "a:b:c", "End:", "Two::Dots", "Zed:Jr", "Zed\ua789Jr"]
    for money, name in enumerate(names, 1):
        game.play(f'entity add "{name}" --executive Zed\npay Bo "{name}" {money}')
    found = balances(game)
    assert (found["Dr: Who"], found["a:b:c"], found["Zed"]) == (1, 2, 200)
    assert sorted(found.values()) == [1, 2, 3, 4, 5, 6, 179, 200]
