import random

import pytest

UNPAID = "SELECT day, payer, payee, amount FROM bills WHERE status = 'unpaid'"


def test_a_wage_pays_the_same_days_rent_and_few_coins_move(town):
    town.play(
        "contract add Rex Bo 3 --for rent\ncontract add Zed Rex 5 --for wage\nlend Bo Rex 100\npay Rex Zed 100"
    )
    told = " ".join(town.say("settle").split())
    # Rex gets 5, and pays 3 in rent and 1 on his loan.
    assert town.money("Zed", "Rex", "Bo") == [295, 1, 104]
    assert "Rex pays Bo 1 money, due on L1." in told
    handing = told.partition("To hand over, in all")[2].partition("Standings")[0]
    assert handing.endswith("Zed 4 money Bo Zed 1 money Rex ")
    assert "Rex paid Bo 3 rent (C1) for day 1." in " ".join(town.say("statement Bo").split())


def test_a_bill_is_paid_whole_or_waits_and_a_smaller_one_may_pass_it(town):
    town.play(
        "pay Zed Rex 4\ncontract add Rex Bo 5 --for rent\ncontract add Rex Zed 3 --for rent\nsettle\nday open"
    )
    assert (town.rows(UNPAID), town.money("Rex")) == ([(1, "Rex", "Bo", 5)], [1])
    town.refuses("bills pay Rex", "a bill is paid whole")
    town.refuses("convert Rex 1", "5 in unpaid bills")
    town.refuses("player retire Leo", "Rex owes Bo 5 in bills")
    assert "Rex owes Bo 5 in bills." in town.say("debts")
    assert "does not count towards them" in "".join(town.call("pay Rex Bo 1 --dry-run")[1:])
    town.play("pay Zed Rex 4\nbills pay Rex")
    assert (town.rows(UNPAID), town.money("Rex")) == ([], [0])


@pytest.mark.parametrize("seed", range(3))
def test_the_rounds_are_those_of_the_rule_as_it_is_written(town, seed):
    chance, names = random.Random(seed), ["Zed", "Bo", "Rex", "Town"]
    town.play(
        'adjust Zed --remove "195 money" --reason x\nadjust Bo --remove "197 money" --reason x'
    )
    money, waiting = dict(zip(names, [5, 3, 0, 0], strict=True)), []
    deals = [(*chance.sample(names, 2), chance.randint(1, 6)) for _ in range(9)]
    town.play("\n".join(f"contract add {a} {b} {n} --for rent" for a, b, n in deals))
    for day in range(1, 9):
        waiting, before = waiting + [(day, *it) for it in deals], None
        while waiting != before:
            before, waiting = waiting, []
            for bill in before:
                if money[bill[1]] >= bill[3]:
                    money[bill[1]] -= bill[3]
                    money[bill[2]] += bill[3]
                else:
                    waiting.append(bill)
    town.play("settle\nday open\n" * 8)
    assert (town.rows(UNPAID), town.money(*names)) == (waiting, [*money.values()])


def test_converting_leaves_what_tonight_needs_or_warns(town):
    town.play("pay Zed Rex 20\ncontract add Rex Bo 3 --for rent\ntax set Town head 1")
    assert "must pay 4 tonight, and this leaves only 3" in "".join(
        town.call("convert Rex 17 --dry-run")[1:]
    )
    assert "tonight" not in "".join(town.call("convert Rex 16 --dry-run")[1:])
    town.play("convert Rex all")
    assert town.money("Rex") == [4]


def test_bills_pass_with_an_estate_on_either_side(town):
    town.play("""
        contract add Rex Bo 3 --for rent
        contract add Rex Zed 2 --for rent
        contract add Town Rex 5 --for wage
        settle
        day open
        adjust Rex --health -100 --reason fell
    """)
    town.refuses("entity close Town", "owes Rex 5 in bills")
    town.play("inherit Rex Zed")
    assert town.rows("SELECT payer, payee, amount, status FROM bills") == [
        ("Zed", "Bo", 3, "unpaid"),
        ("Rex", "Zed", 2, "forgiven"),
        ("Town", "Zed", 5, "unpaid"),
    ]
    town.play("bills forgive Zed Town\nsettle")
    assert (town.rows(UNPAID), town.money("Zed", "Bo")) == ([], [197, 203])


def test_a_late_payment_reaches_the_bills_and_the_loans_after_them(town):
    town.play(
        "lend Bo Rex 100\npay Rex Zed 100\ncontract add Rex Bo 3 --for rent\nsettle\nday open"
    )
    assert town.value("SELECT fees FROM debt_balances") == 5
    town.play("pay Zed Rex 4 --day 1")
    assert (town.rows(UNPAID), town.rows("SELECT fees, paid FROM debt_balances")) == ([], [(0, 1)])


def test_bills_are_paid_and_forgiven_for_the_purpose_and_the_sum_that_were_said(town):
    town.play("""
        contract add Rex Bo 20 --for premium --cover 50
        contract add Rex Bo 30 --for rent
        settle
        day open
        settle
        day open
        pay Zed Rex 60
    """)
    town.rejects("say Rex paid Bo 50 rent", "a bill is paid whole")
    town.play("say Rex paid Bo 30 rent")
    assert (town.money("Rex"), [it[::3] for it in town.rows(UNPAID)]) == (
        [30],
        [(1, 20), (2, 20), (2, 30)],
    )
    town.play("say Bo let Rex off the rent")
    assert [it[3] for it in town.rows(UNPAID)] == [20, 20]


def test_a_jotted_log_runs_the_economy(town, tmp_path):
    (tmp_path / "log.csv").write_text(
        "command,who,whom,amount,what,for,price,rate\n"
        "mine,Zed,,9,brick,,,\n"
        "sell,Zed,,,brick,,2,\n"
        "buy,Bo,Zed,4,brick,,,\n"
        "contract add,Zed,Rex,5,,wage,,\n"
        "entity bank,Town,,,,,,2\n"
        "deposit,Bo,Town,50,,,,\n"
        "settle,,,,,,,\n"
    )
    town.say(f"import log {tmp_path / 'log.csv'}")
    assert town.money("Zed", "Bo", "Rex", "Town") == [200 + 8 - 5, 200 - 8 - 50, 5, 50]
