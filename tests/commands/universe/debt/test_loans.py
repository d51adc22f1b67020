import pytest

NEXT_DAY = "settle\nday open\n"


def loan(game, columns="balance", name="L1"):
    [row] = game.rows(f"SELECT {columns} FROM debt_balances WHERE loan = '{name}'")
    return row if len(row) > 1 else row[0]


def test_the_first_days_interest_is_added_at_signing(game):
    game.play("lend Bo Zed 100\nrepay Zed")
    assert loan(game, "paid, balance, status") == (110, 0, "closed")
    assert game.owns("Bo")["money"] == 210
    game.refuses("repay L1 1", "L1 is closed")


@pytest.mark.parametrize(("spending", "owed"), [("", 172), ("pay Zed Bo 300", 220)])
def test_100_for_eight_days(game, spending, owed):
    quote = game.say("lend Bo Zed 100 --dry-run")
    game.play(f"lend Bo Zed 100\n{spending}\n{NEXT_DAY * 7}settle")
    assert loan(game) == owed
    assert quote.splitlines()[-1].split() == ["8", "1", "172", "220"]


def test_interest_rounds_half_up_and_the_minimum_up(game):
    game.play("lend Bo Zed 33.35\nsettle")
    assert loan(game, "interest, paid") == (3.34, 0.34)


def test_whole_coins(game):
    game.play("lend Bo Zed 10.50\nrules set money_step 1\nlend Bo Zed 25")
    game.rejects("pay Zed Bo 0.50", "whole coins")
    game.play("repay L1 11.55\nsettle")
    assert loan(game, "interest, paid", "L2") == (3, 1)


def test_only_todays_payments_count_towards_the_minimum(game):
    game.play(f"lend Bo Zed 100\nrepay L1 50\n{NEXT_DAY}repay L1 0.40\nsettle")
    assert game.rows("SELECT amount, collected FROM loan_payments ORDER BY entry") == [
        (50, False),
        (0.4, False),
        (0.6, True),
    ]


def test_the_minimum_is_never_more_than_the_balance(game):
    game.play(f"lend Bo Zed 100 --interest 0\nrepay L1 99.70\n{NEXT_DAY}settle")
    assert loan(game, "paid, status") == (100, "closed")


def test_settlement_takes_the_oldest_first_and_all_or_nothing(game):
    game.play("lend Bo Zed 100\nlend Bo Zed 60\nlend Bo Zed 40\npay Zed Bo 398.50")
    slip = game.say("settle")
    assert game.rows("SELECT paid, fees FROM debt_balances ORDER BY loan") == [
        (1, 0),
        (0, 3),
        (0.4, 0),
    ]
    assert "Zed hands Bo 1 money, due on L1." in slip
    assert "Late fee: 5 % of 60 = 3." in slip
    assert "Standings" in slip
    assert f"Seal: {game.campaign.seal}" in slip


def test_money_received_in_a_settlement_cannot_be_spent_in_it(game):
    game.play("lend Bo Zed 100\nlend Zed Bo 50\npay Bo Zed 150\nsettle")
    assert loan(game, "paid, fees", "L2") == (0, 2.5)
    assert game.owns("Bo")["money"] == 1


def test_manual_collection_takes_nothing(game):
    game.play(
        "rules set collect manual\nlend Bo Zed 100\nlend Bo Zed 50\nrepay L1 0.99\nrepay L2 0.50\nsettle"
    )
    assert game.rows("SELECT paid, fees FROM debt_balances ORDER BY loan") == [(0.99, 5), (0.5, 0)]


def test_an_absent_debtors_loan_pauses_but_an_entitys_does_not(game):
    game.play("entity add Shop --executive Zed\nlend Bo Zed 100\nlend Bo Shop 100\nsettle")
    game.play("day open --absent Mia\nsettle")
    assert (loan(game), loan(game, name="L2")) == (109, 118)
    game.play("day open --absent Mia\nday arrive Mia\nsettle")
    assert (loan(game), loan(game, name="L2")) == (118, 127)
    game.play("rules set absent_debtors accrue\nday open --absent Mia\nday arrive Mia\nsettle")
    assert loan(game) == 127


def test_paying_or_forgiving_more_than_is_owed_is_a_breach(game):
    game.play("lend Bo Zed 100")
    game.refuses("repay L1 110.01", "Only 110 is owed")
    game.refuses("forgive L1 111", "Only 110 is owed")


def test_forgiving_is_not_a_payment(game):
    game.play("lend Bo Zed 100\nforgive L1 25\nsettle")
    assert loan(game, "forgiven, paid, balance") == (25, 1, 84)
    game.play("day open\nforgive L1")
    assert loan(game, "forgiven, status") == (119, "closed")


def test_a_loan_keeps_the_terms_it_was_signed_with(game):
    game.play(f"lend Bo Zed 100\nrules set loan_interest 20\nlend Bo Zed 10\n{NEXT_DAY}")
    assert game.rows("SELECT interest FROM debt_balances ORDER BY loan") == [(20,), (4,)]


def test_compound_interest_is_on_the_balance_at_the_days_opening(game):
    game.play(f"lend Bo Zed 100 --compound\n{NEXT_DAY * 2}")
    assert loan(game) == 130.79  # (109 * 1.1 - 1) * 1.1


def test_days_of_grace_put_off_the_first_minimum(game):
    game.play(f"lend Bo Zed 100 --grace 2 --minimum 2.5%\n{NEXT_DAY * 2}settle")
    assert game.rows("SELECT day, amount FROM loan_payments") == [(3, 2.5)]


def test_from_the_due_day_the_whole_balance_is_the_minimum(game):
    game.rejects("lend Bo Zed 100 --due 0", "--due")
    game.play(
        f'lend Bo Zed 100 --due 2 --late-fee 20 --terms "my ship"\npay Zed Bo 200\n{NEXT_DAY * 2}'
    )
    assert loan(game, "paid, fees, terms") == (1, 20, "my ship")
    game.play("mine Zed 100 money\nsettle")
    assert loan(game, "paid, status") == (150, "closed")


def test_a_compounding_loan_stops_at_the_ceiling_and_is_flagged(game):
    game.play(f"lend Bo Zed 100 --compound --interest 1000 --minimum 0\n{NEXT_DAY * 12}")
    assert loan(game) == 10**12
    assert game.rows("SELECT rule FROM flags") == [("loan-at-ceiling",)]


def test_a_debtor_stands_for_their_only_open_loan(game):
    game.rejects("repay Zed", "no open loan")
    game.play("lend Bo Zed 10\nlend Bo Zed 20")
    game.rejects("repay Zed", "L1 or L2")
    game.play("repay l1\nrepay Mia 2")
    assert loan(game, name="L2") == 20


def test_paying_a_lender_suggests_repay_and_the_suggestion_works(game):
    game.play("lend Bo Zed 100")
    game.say(game.say("pay Zed Bo 5").split("`")[1])
    assert loan(game) == 105
    assert "repay" not in game.say("pay Bo Zed 5")


def test_debts_shows_what_is_still_due_today(game):
    game.play("lend Bo Zed 100\nrepay L1 0.25")
    assert game.say("debts --format csv").splitlines()[1] == "L1,Zed,Bo,100.00,109.75,0.75,open"


def test_the_debts_of_the_dead_stop_growing_until_there_is_an_heir(game):
    game.play("""
        character add Kit --player Mia
        entity add Bank --executive Bo
        lend Bo Zed 100
        lend Zed Bank 50
        lend Kit Zed 1 --anyway "on trust"
        adjust Zed --health -100 --reason volcano
    """)
    game.refuses("inherit Bo Kit", "Bo is alive")
    game.play(NEXT_DAY)
    assert (loan(game), loan(game, name="L2")) == (110, 59.5)
    game.play(f"inherit Zed Kit\n{NEXT_DAY}")
    assert game.rows("SELECT lender, debtor, balance FROM debt_balances ORDER BY loan") == [
        ("Bo", "Kit", 119),
        ("Kit", "Bank", 64),
        ("Kit", "Zed", 0),
    ]
    assert game.owns("Zed") == {}


def test_the_gamemaster_writes_off_the_dead_between_days(game):
    game.play("lend Bo Zed 100\nadjust Zed --health -100 --reason volcano\nsettle\nforgive L1")
    assert loan(game, "forgiven, status") == (110, "closed")


def test_an_inherited_debt_grows_from_the_next_day_whoever_arrives(game):
    game.play(
        "character add Kit --player Mia\nlend Bo Zed 100\nadjust Zed --health -100 --reason x\nsettle"
    )
    game.play("day open --absent Dad\ninherit Zed Kit\nday arrive Dad")
    assert loan(game) == 110
