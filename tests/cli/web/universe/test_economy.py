"""The economy between devices: who must agree, what the room sees, and the evidence for a dispute."""

import pytest

from tests.cli.web.serving import text_of


@pytest.fixture
def town(game, devices):
    game.play("""
        mine Zed 9 brick
        entity add Town --executive Bo
        entity bank Town --rate 2
        sell Zed brick --price 2
        auction open Zed 1 brick
        contract add Zed Bo 1 --for premium --cover 9
        vote open Pizza?
    """)
    return game


def test_each_request_waits_for_just_those_whom_the_rules_name(town, devices):
    mia, dad = devices.mia, devices.dad
    waits = [
        (dad, "buy Bo Zed 2 brick", []),
        (dad, "bid Bo 3", []),
        (mia, "deposit Zed Town 5", []),
        (mia, "withdraw Zed Town", []),
        (mia, "vote cast Mia yes", []),
        (mia, "auction close", []),
        (mia, "contract add Town Zed 5 --for wage", ["Dad"]),
        (mia, "contract claim C1 2", ["Dad"]),
        (dad, "contract end C1", []),
        (mia, "tax set Town head 1", ["gamemaster"]),
    ]
    assert [(it, who.ask(it)["waiting_for"]) for who, it, _ in waits] == [it[1:] for it in waits]
    town.play("rules set approval none\nauction open Zed 1 brick")
    assert mia.ask("rules set loan_interest 0")["waiting_for"] == ["gamemaster"]
    for line in (
        "sell Zed brick --price 1",
        "vote cast Mia no",
        "auction close",
        "vote close",
        "vote enact",
    ):
        dad.ask(line, 403)


def test_the_room_sees_no_unpaid_bill_and_nobodys_vote(town, devices):
    town.play("""
        contract add Kit Bo 77 --for rent
        vote cast Mia no
        settle
        day open
        pay Zed Kit 100
        bills pay Kit
    """)
    shown = text_of(devices.gamemaster.admit(role="screen").get("/table").text)
    assert "Zed paid Kit 100" in shown
    assert ("bill" in shown, "Mia voted" in shown) == (False, False)


def test_a_disputed_bill_leads_to_the_contract_and_the_tax_that_made_it(town, devices):
    signed = town.play("contract add Kit Bo 77 --for rent")
    levied = town.play("tax set Town head 60")
    town.play("settle\nday open")
    assert "Kit owes 137 in unpaid bills" in text_of(
        devices.sam.get("/why?book=bills&of=Kit", follow_redirects=True).text
    )
    devices.sam.ask('dispute open Sam "Too much" --figure "bills, Kit"')
    causes = (
        devices.gamemaster.get("/disputes/D1").text.partition('id="causes"')[2].partition("<h2")[0]
    )
    assert [f'"/entries/{it}"' in causes for it in (signed, levied, signed - 2)] == [
        True,
        True,
        False,
    ]


def test_the_room_sees_a_votes_result_beside_an_auction(town, devices):
    town.play("vote cast Mia yes\nvote close")
    shown = text_of(devices.gamemaster.admit(role="screen").get("/table").text)
    assert ("Pizza? The answer is yes." in shown, "Who will bid" in shown) == (True, True)


def test_a_saver_is_told_that_she_saved_and_that_the_rate_will_change(town, devices):
    town.play("deposit Zed Town 50\nsettle\nday open\nentity bank Town --rate 0")
    card = text_of(devices.mia.get("/").text)
    for words in ("You saved 50 at Town.", "Town pays savers 0 %", "at 2 % a day", "it pays 0 %"):
        assert words in card
