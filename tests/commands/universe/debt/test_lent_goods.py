"""Lent goods, collateral, paying in goods, dividing, and debts on balance."""

from contextlib import closing

import pytest

from commands.engine.clerk import Clerk
from commands.engine.consent import consent_for
from commands.engine.dice import Dice
from commands.universe.goods.things import Edit
from commands.universe.people.movement import Accident, Damage
from ledger.state.names import name_of
from ledger.store.locations import open_store

OUT = "FROM borrowed_goods ORDER BY ALL"
PLEDGING = "give Bo Zed Hut\npay Zed Kit 5\nlend Kit Zed 5 --collateral Hut"


@pytest.fixture
def hut(game):
    """Zed has 10 plates, and Bo has the Hut. Sam plays Kit."""
    game.play("""
        player add Sam --age 7
        character add Kit --player Sam
        mine Zed 10 plate
        mine Bo 5 brick
        build Bo Hut --from "4 brick" --enclosed --door
    """)
    return game


def test_lent_goods_pass_to_the_borrower_who_owes_the_same_back(hut):
    hut.play("lend Zed Kit 4 plates, tool\nreturn Kit Zed 1 plate\nsettle\nday open")
    assert hut.rows(OUT) == [("Zed", "Kit", "plate", 3), ("Zed", "Kit", "tool", 1)]
    assert (hut.owns("Kit"), hut.rows("FROM debt_balances")) == ({"plate": 3, "tool": 1}, [])
    hut.play("give Kit Bo 3 plate")
    hut.refuses("return Kit Zed", "Kit has no plate")
    hut.refuses("return Bo Zed 1 plate", "owes Zed no goods")
    hut.play("waive Zed Kit 3 plate")
    hut.refuses("return Kit Zed 2 tool", "owes Zed only 1 tool")
    assert "does not count as returning" in hut.say("give Kit Zed tool --dry-run")
    hut.play("return Kit Zed")
    assert hut.rows(OUT) == []


@pytest.mark.parametrize("lent", ["50", "50 money", "20 money, 30 money", "fifty coins", "50,00"])
def test_lending_only_money_is_an_ordinary_loan(hut, lent):
    hut.play(f"lend Zed Kit {lent} --interest 20")
    assert (hut.rows("SELECT loan, balance FROM debt_balances"), hut.rows(OUT)) == (
        [("L1", 60)],
        [],
    )


def test_goods_are_lent_on_no_terms_but_words(hut):
    hut.rejects("lend Zed Kit 1 plate --interest 5", "no --interest")
    hut.rejects("lend Zed Kit -5")
    assert "until Sunday" in hut.say('lend Zed Kit 1 plate --terms "until Sunday"')


PARTINGS = [
    "give {0} Kit Hut",
    'trade {0} Kit --gives Hut --gets "1 money"',
    "lend {0} Kit Hut",
    "dismantle {0} Hut",
    'edit {0} Hut --remove "1 brick"',
    "lend Kit {0} 1 --collateral Hut",
    "divide {0} Hut --among Kit",
]


@pytest.mark.parametrize("parting", PARTINGS)
def test_nobody_parts_with_what_is_borrowed_or_pledged(hut, parting):
    hut.play("pay Zed Kit 5\nlend Bo Zed Hut")
    hut.refuses(parting.format("Zed"), "Hut is only borrowed, from Bo")
    hut.play("return Zed Bo Hut\nlend Zed Bo 10 --collateral Hut")
    hut.refuses(parting.format("Bo"), "Hut is collateral for L1")
    hut.play(f"repay L1\n{parting.format('Bo')}")


@pytest.mark.parametrize("terms", ["", "--late-fee 0"])
def test_collateral_is_seized_only_after_a_missed_payment(hut, terms):
    hut.play(f"lend Zed Bo 100 --collateral Hut {terms}\nsettle\nday open")
    hut.refuses("seize L1", "has missed no payment")
    assert "may take Hut: `seize L1`" in " ".join(
        hut.say("pay Bo Kit 299 --yes").split() + hut.say("settle").split()
    )
    hut.play("day open --absent Dad\nseize L1")
    left = 100 + 10 - 1 + 10 + (0 if terms else 5)
    assert hut.rows("SELECT amount, goods FROM loan_payments WHERE seized") == [(left, "Hut")]
    assert hut.rows("SELECT d.status, balance, c.status FROM debt_balances d, collateral c") == [
        ("closed", 0, "seized")
    ]
    assert hut.owns("Zed")["Hut"] == 1
    hut.refuses("seize L1", "L1 is closed")


def test_a_loan_whose_collateral_is_destroyed_is_unsecured(hut):
    hut.play(
        "lend Zed Bo 10 --collateral Hut\nrules set collect manual\nsettle\nday open\ndamage Hut --destroyed"
    )
    hut.refuses("seize L1", "has left the game")
    assert hut.value("SELECT status FROM collateral") == "destroyed"
    hut.refuses("lend Zed Kit 5 --collateral Hut", "does not have Hut")
    hut.rejects('lend Kit Zed 5 --collateral "2 plate"', "cannot be listed here")


def test_collateral_and_borrowed_goods_follow_an_heir(hut):
    hut.play("""
        lend Zed Bo 10 --collateral Hut
        lend Zed Bo 2 plate
        lend Bo Kit 1 brick
        adjust Bo --health -100 --reason lava
        inherit Bo Kit
    """)
    assert hut.rows(OUT) == [("Zed", "Kit", "plate", 2)]
    hut.refuses("give Kit Zed Hut", "Hut is collateral for L1")
    hut.play("rules set collect manual\nsettle\nday open\nseize L1")
    assert hut.owns("Zed")["Hut"] == 1


def test_goods_pay_a_loan_at_an_agreed_worth_and_count_towards_the_day(hut):
    hut.play("lend Zed Bo 100 --collateral Hut --minimum 50\nrepay L1 60 --with Hut\nsettle")
    assert hut.rows("SELECT amount, goods, collected FROM loan_payments") == [(60, "Hut", False)]
    assert (hut.owns("Bo")["money"], hut.value("SELECT status FROM collateral")) == (
        300,
        "paid with",
    )
    hut.play("day open\ngive Zed Kit Hut")
    hut.refuses('repay L1 61 --with "1 brick"', "Only 60 is owed")
    hut.refuses('repay L1 --with "2 brick"', "only 1 brick")
    hut.rejects('repay L1 --with "5 money"', "Money cannot be listed")


def test_dividing_rounds_down_and_the_giver_keeps_the_rest(hut):
    hut.play("divide Zed 5 plate, 10 money --among Kit,Bo,Zed")
    assert hut.owns("Kit") == {"plate": 1, "money": 3.33}
    assert (hut.owns("Zed")["plate"], hut.owns("Zed")["money"]) == (8, 193.34)
    hut.refuses("divide Zed 9 plate --among Kit Bo", "only 8 plate")
    hut.rejects("divide Zed 1 plate --among Kit,Bo", "nothing each")
    hut.rejects("divide Zed 2 plate --among Kit,Kit", "named twice")
    hut.rejects("divide Zed 2 plate --among Zed", "nobody else")


def test_debts_on_balance(hut):
    hut.play("lend Zed Bo 100\nlend Bo Zed 30\nlend Bo Kit 10\nlend Zed Bo 10")
    assert hut.say("debts --net --format csv").splitlines()[:3] == [
        "debtor,lender,balance",
        "Bo,Zed,88.00",
        "Kit,Bo,11.00",
    ]
    assert "Zed is owed 88, Kit owes 11 and Bo owes 77" in hut.say("debts --net")
    hut.play("lend Zed Bo 3 plate\nlend Bo Zed 1 plate")
    assert hut.say("debts --net").split()[-4:] == ["Bo", "Zed", "plate", "2"]


def test_pledged_and_borrowed_animals_follow_an_heir_and_the_rest_stay_with_the_player(hut):
    hut.play("""
        animal add Dob --kind horse --player Dad
        animal add Spare --kind horse --player Dad
        animal add Pip --kind horse --player Mia
        lend Zed Bo 10 --collateral Dob
        lend Zed Bo Pip
        rules set collect manual
        settle
        day open
        adjust Bo --health -100 --reason fell
        inherit Bo Kit
    """)
    hut.refuses("give Kit Zed Dob", "collateral for L1")
    hut.play("seize L1\nreturn Kit Zed")
    assert (hut.owns("Mia"), hut.owns("Dad")) == ({"Dob": 1, "Pip": 1}, {"Spare": 1})


@pytest.mark.parametrize(
    ("deal", "act", "asked"),
    [
        ("lend Bo Zed Hut", Damage("Hut", destroyed=True, attacker="Zed"), ["Mia", "Dad"]),
        ("lend Bo Zed Hut", Edit("Zed", "Hut", add="1 plate"), ["Mia", "Dad"]),
        ("lend Bo Zed Hut", Accident("Hut", die="D4"), ["Mia", "Dad"]),
        (PLEDGING, Accident("Zed", die="D4", cargo="Hut"), ["Mia", "Sam"]),
        (PLEDGING, Damage("Hut", destroyed=True, attacker="Zed"), ["Mia", "Sam"]),
        (PLEDGING, Edit("Zed", "Hut", add="1 plate"), ["Mia"]),
    ],
)
def test_harm_to_a_borrowed_or_pledged_thing_needs_its_lender(hut, deal, act, asked):
    def needed(state):
        clerk = Clerk(state, 0, Dice())
        consent = consent_for(act, clerk.lookup.player("Mia").id, clerk)
        return [name_of(state, it) for it in consent.waiting_for(state, [])]

    hut.play(f"rules set approval none\n{deal}")
    with closing(open_store(hut.location)) as store:
        assert store.look(needed) == asked


@pytest.mark.parametrize("loss", ["damage Hut --destroyed", "accident Hut --die D4 --roll 1"])
def test_destroying_a_thing_says_what_its_lender_loses(hut, loss):
    hut.play("lend Zed Bo 5 --collateral Hut")
    assert "Hut was collateral for L1" in hut.say(f"{loss} --dry-run")
    hut.play("repay L1\nlend Bo Kit Hut")
    assert "Kit owes it until Bo lets it go" in hut.say(loss)


@pytest.mark.parametrize(
    ("loss", "note"),
    [
        ("fight outcome Kit Bo --loser Kit", "Kit had borrowed 1 tool from Zed, and now has none"),
        ("adjust Kit --remove tool --reason lost", 'Zed lets it go, with `waive Zed Kit "1 tool"`'),
        ("count Kit 1 plate --adjust", "borrowed 4 plate from Zed, and now has 1 plate"),
        ("accident Kit --die D4 --roll 1", "Kit's estate owes it to Zed"),
    ],
)
def test_any_loss_of_borrowed_goods_names_the_lender(hut, loss, note):
    hut.play("lend Zed Kit tool, 4 plate\nequip Kit tool")
    assert note in " ".join(hut.say(loss).split())
    assert hut.rows(OUT) == [("Zed", "Kit", "plate", 4), ("Zed", "Kit", "tool", 1)]


def test_a_correction_that_loses_borrowed_goods_names_the_lender(hut):
    hut.play("lend Zed Kit tool\nfight outcome Kit Bo --loser Kit")
    last = hut.value("SELECT max(entry) FROM entries")
    assert "borrowed 1 tool from Zed" in hut.say(f"equip Kit tool --before {last}")


def test_a_borrower_with_enough_left_has_lost_nothing_of_the_lenders(hut):
    hut.play("lend Zed Kit 4 plate\ngive Zed Kit 1 plate")
    assert "borrowed" not in hut.say("piece remove Kit 1 plate")


def test_who_shares_may_be_said_in_the_command(hut):
    hut.play("divide Zed 6 plate between everybody")
    assert [hut.owns(it)["plate"] for it in ("Zed", "Bo", "Kit")] == [6, 2, 2]
    hut.rejects("divide Zed 6 plate among", "needs --among")


def test_everyone_is_those_who_are_present_as_it_is_typed(hut):
    hut.play("settle\nday open --absent Sam\ndivide Zed 6 plate --among everyone")
    hut.play("day arrive Sam --day 2")
    assert [hut.owns(it).get("plate") for it in ("Zed", "Bo", "Kit")] == [7, 3, None]


def test_removing_a_borrowed_thing_says_who_still_owes_it(hut):
    hut.play("lend Bo Kit Hut")
    assert "Kit owes it until Bo lets it go" in hut.say("piece remove Kit Hut")


def test_collateral_destroyed_before_its_loan_closed_was_never_released(hut):
    hut.play("""
        build Bo Shed
        lend Zed Bo 5 --collateral Hut,Shed
        damage Hut --destroyed
        repay L1
        damage Shed --destroyed
    """)
    fates = hut.rows("SELECT item, status FROM collateral ORDER BY item")
    assert fates == [("Hut", "destroyed"), ("Shed", "released")]


def test_a_forced_seizure_and_an_inherited_debt_are_told_as_they_were(hut):
    hut.play("""
        lend Zed Bo 5 --collateral Hut
        seize L1 --anyway "he did"
        lend Zed Bo 2 plate
        adjust Bo --health -100 --reason fell
    """)
    entry = hut.play("inherit Bo Kit")
    assert "though no payment had been missed" in hut.say("why debt L1")
    assert f"back 2 plate, inherited in entry {entry}." in hut.say("trace plate")
