import pytest

SAVINGS = "SELECT saver, balance, interest FROM savings ORDER BY saver"
NIGHT = "settle\nday open"


@pytest.fixture
def bank(town):
    """Zed has had 100 at 2 % since yesterday."""
    town.play(f"rename Town Bank\nentity bank Bank --rate 2\ndeposit Zed Bank 100\n{NIGHT}")
    return town


def test_interest_is_on_the_days_lowest_balance_and_is_no_new_money(bank):
    assert bank.rows(SAVINGS) == [("Zed", 100, 0)]
    bank.play("withdraw Zed Bank 39.75\ndeposit Zed Bank 50\nsettle\nday open --absent Mia")
    # 2 % of 60.25 is 1.205.
    assert bank.rows(SAVINGS) == [("Zed", 111.46, 1.21)]
    bank.play("settle")
    assert bank.rows(SAVINGS) == [("Zed", 113.69, 3.44)]
    assert bank.money("Bank") == [110.25]
    assert "2 % of 60.25" in bank.say("why savings Zed")


def test_a_new_rate_holds_from_the_next_opening(bank):
    bank.play("entity bank Bank --rate 50\nentity bank Bank --rate 10\nsettle")
    assert bank.rows(SAVINGS) == [("Zed", 102, 2)]
    bank.play(f"entity bank Bank --rate 5\nday open\n{NIGHT}")
    assert bank.rows(SAVINGS) == [("Zed", 107.1, 7.1)]


def test_whole_coins_round_half_up(bank):
    bank.play("rules set money_step 1\nwithdraw Zed Bank 25\nsettle")
    assert bank.rows(SAVINGS) == [("Zed", 77, 2)]


def test_a_run_on_the_bank_happens_and_is_explained(bank):
    bank.play("deposit Bo Bank 50\nlend Bank Rex 80")
    bank.refuses("withdraw Bo Bank 51", "only 50")
    assert "a run on the bank" in " ".join(bank.say("withdraw Bo Bank").split())
    said = " ".join(bank.refuses("withdraw Zed Bank").split())
    assert "owes its savers 100, and has 20 in cash" in said
    assert "Take out 20 now" in said
    assert bank.rows("SELECT deposits, loans, cash FROM banks") == [(100, 88, 20)]


def test_an_account_passes_whole_to_an_heir_and_still_earns(bank):
    bank.play(
        f"deposit Bo Bank 50\n{NIGHT}\nadjust Zed --health -100 --reason fell\ninherit Zed Bo\nsettle"
    )
    assert bank.rows(SAVINGS) == [("Bo", 152 + 3.04, 2 + 3.04)]


def test_a_bank_does_not_close_on_its_savers(bank):
    bank.refuses("entity close Bank", "owes Zed 100 in savings")
    bank.play("withdraw Zed Bank\nentity close Bank")
    bank.refuses("deposit Zed Bank 1", "closed")


def test_a_fix_of_a_deposit_works_the_interest_out_again(bank):
    deposit = bank.entries - 2
    bank.play(f"{NIGHT}\nsettle\nfix {deposit} --set amount=150")
    assert bank.rows(SAVINGS) == [("Zed", 156.06, 6.06)]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("deposit Zed Bo 5", "not a bank"),
        ("deposit Bank Bank 5", "two different"),
        ("deposit Zed Bank -5", "above zero"),
        ("entity bank Bank --rate 1001", "from 0 to 1000"),
        ("entity bank Zed --rate 1", "is a character"),
    ],
)
def test_nonsense_is_not_understood(bank, line, saying):
    bank.rejects(line, saying)
