"""Shares, dividends, closing an entity, and working for one."""

import pytest

HOLDERS = "SELECT holder, shares, percent FROM shareholders ORDER BY holder"


@pytest.fixture
def bank(game):
    """Zed runs the Bank, which has 100 money. Zed has 2 of its shares, and Bo 1."""
    game.play("entity add Bank --executive Zed\npay Zed Bank 100\nentity shares Bank Zed=2 Bo=1")
    return game


def test_a_dividend_is_shared_by_holding_and_the_entity_keeps_the_rest(bank):
    bank.play("entity dividend Bank 10")
    assert [bank.owns(it)["money"] for it in ("Bank", "Zed", "Bo")] == [90.01, 106.66, 203.33]
    bank.play("rules set money_step 1\nentity dividend Bank 10")
    assert bank.rows(
        "SELECT holder, amount FROM dividends ORDER BY entry DESC, holder LIMIT 2"
    ) == [("Bo", 3), ("Zed", 6)]
    bank.rejects("entity dividend Bank 1", "round down to nothing")
    bank.refuses("entity dividend Bank 82", "has only 81.01 money")


def test_shares_are_traded_inherited_and_renamed_as_goods(bank):
    assert bank.rows(HOLDERS) == [("Bo", 1, 33.33), ("Zed", 2, 66.67)]
    bank.play("""
        trade Zed Bo --gives "2 Bank shares" --gets "9 money"
        adjust Bo --health -100 --reason lava
        inherit Bo Zed
        rename Bank Vault
        entity shares Vault Zed=1
    """)
    assert bank.rows("SELECT owner, item, quantity FROM ownership WHERE item_kind = 'share'") == [
        ("Zed", "Vault share", 4)
    ]
    bank.rejects('rename "Vault share" Coupon')


@pytest.mark.parametrize(
    "line",
    [
        "mine Zed 1 Bank share",
        'build Zed Hut --from "1 Bank share"',
        "equip Zed 1 Bank share",
        'adjust Zed --add "1 Bank share" --reason free',
        "count Zed 9 Bank share --adjust",
        'accident Zed --die D4 --cargo "1 Bank share"',
        'lend Bo Zed 5 --collateral "1 Bank share"',
        "entity shares Bank Zed",
        "entity shares Bank Zed=0",
        "entity shares Bank Zed=1.5",
        "entity shares Bank Zed=1 zed=2",
    ],
)
def test_shares_are_never_mined_built_with_carried_or_miscounted(bank, line):
    bank.rejects(line)


@pytest.mark.parametrize(
    "line",
    [
        "give Zed Bank 1 Bank share",
        "lend Zed Bank 1 Bank share",
        'trade Bank Bo --gives "1 money" --gets "1 Bank share"',
        "divide Zed 2 Bank share --among Bank,Bo",
        "entity shares Bank Bank=5",
    ],
)
def test_an_entity_never_holds_its_own_shares(bank, line):
    bank.refuses(line, "its own shares")


def test_shares_give_no_control(bank):
    bank.play("give Zed Bo 2 Bank share")
    bank.refuses("mine Bo 5 brick --for Bank", "Dad does not control Bank")
    bank.play("mine Zed 5 brick --for Bank")


def test_work_for_an_entity_is_its_own_and_uses_its_pieces(bank):
    bank.play("""
        mine Zed 9 brick --for Bank
        build Zed Works --from "4 brick" --enclosed --door --for Bank
        manufacture Zed Van --in Works --from "2 brick" --for Bank
        edit Zed Van --add "1 brick" --in Works --for Bank
    """)
    assert bank.owns("Bank") == {"money": 100, "brick": 2, "Works": 1, "Van": 1}
    assert "brick" not in bank.owns("Zed")
    assert bank.rows("SELECT character, owner FROM mining WHERE item = 'brick'") == [
        ("Zed", "Bank")
    ]
    assert bank.rows("SELECT DISTINCT maker, owner FROM things") == [("Zed", "Bank")]
    bank.refuses('build Zed Tower --from "3 brick" --for Bank', "Bank has only 2 brick")


def test_closing_pays_a_last_dividend_with_the_remainder_to_the_largest_holder(bank):
    bank.play("entity add Shop --executive Bank\nentity close Bank")
    assert (bank.owns("Bank"), bank.owns("Zed")["money"], bank.owns("Bo")["money"]) == (
        {},
        166.67,
        233.33,
    )
    assert bank.rows(HOLDERS) == []
    assert bank.rows("SELECT name, vacant, closed_in IS NULL FROM entities ORDER BY name") == [
        ("Bank", False, False),
        ("Shop", True, True),
    ]
    for line in (
        "pay Zed Bank 1",
        "mine Zed 1 brick --for Bank",
        "entity shares Bank Zed=1",
        "entity appoint Bank --executive Bo",
    ):
        bank.refuses(line, "Bank has been closed")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lend Bo Bank 10", "owes Bo 11 on L1"),
        ("lend Bank Bo 10", "is owed 11 by Bo"),
        ("give Zed Bank tool", "owns 1 tool"),
        ("lend Bo Bank tool\ngive Bank Zed tool", "has yet to return 1 tool"),
        ("give Zed Bank tool\nlend Bank Bo tool", "has lent 1 tool"),
        (
            "piece remove Zed 2 Bank share\npiece remove Bo 1 Bank share --dirty",
            "Nobody holds a share",
        ),
    ],
)
def test_an_entity_is_wound_up_before_it_closes(bank, line, cause):
    bank.play(line)
    bank.refuses("entity close Bank", cause)


def test_a_correction_to_an_issue_reaches_the_dividend(bank):
    issue = bank.entries
    bank.play("entity shares Bank Bo=1\nentity dividend Bank 12")
    bank.play(f"void {issue}")
    assert bank.rows("SELECT holder, amount FROM dividends") == [("Bo", 12)]


def test_closing_ends_a_debt_of_shares_and_no_loan_is_carried_in_afterwards(game):
    game.play("entity add Mint --executive Zed\nentity shares Mint Zed=2\nlend Zed Bo 1 Mint share")
    assert "Bo no longer owes Zed 1 Mint share" in game.say("entity close Mint")
    game.refuses("lend Zed Mint 5 --balance 5", "has been closed")
