import pytest

BILLS = "SELECT base, payer, amount FROM bills"


def test_a_tax_applies_to_the_whole_day_above_its_threshold_rounded_down(town):
    town.play(
        "mine Rex 55.55 money\nmine Bo 30 money --for Town\ntax set Town mining 10 --above 20\nsettle"
    )
    assert town.rows(BILLS) == [
        ("mining", "Zed", 18),
        ("mining", "Bo", 18),
        ("mining", "Rex", 3.55),
    ]
    said = " ".join(town.say("why bills Rex").split())
    assert "rounded down" in said
    town.play("day open\nsettle")
    assert len(town.rows(BILLS)) == 3


def test_sales_are_the_money_got_for_goods_and_fall_on_other_entities_too(town):
    town.play("""
        entity add Shop --executive Zed
        mine Zed 9 brick --for Shop
        mine Bo 4 brick
        sell Shop brick --price 5
        buy Bo Shop 2 brick
        trade Bo Zed --gives "1 brick, 2 money" --gets "22 money"
        pay Zed Rex 50
        auction open Shop 1 brick
        bid Rex 30
        tax set Town sales 10
        tax set Town head 1
        settle
    """)
    assert town.rows(BILLS) == [
        ("sales", "Bo", 2),
        ("sales", "Shop", 4),
        *(("head", it, 1) for it in ("Zed", "Bo", "Rex")),
    ]


def test_wealth_is_money_and_savings_before_the_nights_bills_and_spares_the_absent(town):
    town.play("""
        entity bank Town --rate 0
        deposit Zed Town 150
        settle
        day open --absent Dad
        contract add Zed Rex 40 --for wage
        tax set Town wealth 1 --above 100
        settle
    """)
    assert town.rows(f"{BILLS} WHERE purpose = 'tax'") == [("wealth", "Zed", 1)]


def test_taxes_keep_the_order_in_which_they_were_first_set(town):
    town.play("""
        mine Rex 10 money
        tax set Town head 8
        tax set Town mining 50
        tax set Town head 0
        tax set Town head 9
        settle
    """)
    assert town.rows("SELECT base, status FROM bills WHERE payer = 'Rex'") == [
        ("head", "paid"),
        ("mining", "unpaid"),
    ]
    assert town.rows("SELECT base, rate FROM taxes ORDER BY base") == [("head", 9), ("mining", 50)]


def test_all_see_what_each_would_have_paid_yesterday(town):
    town.play(
        "contract add Zed Rex 100 --for wage\nsettle\nday open\nmine Rex 900 money\nrename Zed Zara"
    )
    said = " ".join(town.say("tax set Town wealth 10 --dry-run").split())
    assert (
        "On day 1 it would have raised 40: from Zara 20 and Bo 20. Rex would have paid nothing."
        in said
    )


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("tax set Town head 1 --above 5", "the same sum"),
        ("tax set Town sales 101", "from 0 to 100"),
        ("tax set Town windows 1", "head, mining, sales, wealth"),
        ("tax set Zed head 1", "is a character"),
    ],
)
def test_nonsense_is_not_understood(town, line, saying):
    town.rejects(line, saying)
