"""What becomes of a request, on both stores."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.base.errors import (
    ForbiddenError,
    LimitError,
    NotUnderstoodError,
    RefusedError,
    StaleError,
)


@pytest.fixture
def location(either_store):
    return either_store


def test_a_loan_shows_its_cost_waits_and_keeps_who_agreed(game, house, another_house):
    request = house.ask("Mia", "lend Bo Zed 100", note="for a rocket")
    assert request["terms"][:3] == [
        "Bo lends Zed 100 money.",
        "Paying it all back today takes 110.",
        "After 8 days Zed would owe 172 by paying only what is due, or 220 by paying nothing.",
    ]
    assert game.entries == 14
    assert another_house().accept("Dad", request)["entry"] == 15
    assert house.now(request)["status"] == "recorded"
    for line in ("show 15", "log --last 1", "why debt L1"):
        assert "Mia asked, and Dad agreed" in game.say(line), line

    game.play("fix 15 lend Bo Zed 90\nrename player:Dad Papa")
    who = "SELECT asked_by, agreed_by, note FROM entries WHERE entry = 15"
    assert game.rows(who) == [("Mia", [], "for a rocket")]
    assert "before it was fixed: lend Bo Zed 100" in game.say("show 15")
    game.play("void 16")
    assert game.rows(who) == [("Mia", ["Papa"], "for a rocket")]


def test_terms_that_come_out_differently_are_put_to_everyone_again(game, house):
    request = house.ask("Mia", "lend Bo Zed 100")
    game.play("rules set loan_interest 20")
    again = house.accept("Dad", request)
    assert (again["status"], again["waiting_for"]) == ("waiting", ["Mia", "Dad"])
    assert again["terms"][1] == "Paying it all back today takes 120."
    with pytest.raises(StaleError):
        house.accept("Dad", request, revision=1)
    game.play("lend Zed Kit 1")  # Another loan's number is no part of the terms.
    house.accept("Dad", request, revision=2)
    assert house.accept("Mia", request)["status"] == "recorded"

    game.play("rules set approval all")
    everything = house.ask("Mia", "repay L2")
    game.play("repay L2 20")
    assert house.accept("gm", everything)["terms"] == ["Zed repaid Bo 100 on L2."]
    assert game.value("SELECT balance FROM debt_balances WHERE loan = 'L2'") == 100


def test_each_way_to_close_one_says_why_and_records_nothing(game, house):
    declined, withdrawn, refused, lapsed = (house.ask("Mia", "lend Zed Bo 150") for _ in range(4))
    assert (
        house.answer("decline", "Dad", declined, reason="too dear")["outcome"]
        == "Dad said no: too dear"
    )
    with pytest.raises(ForbiddenError):
        house.answer("withdraw", "Dad", withdrawn)
    house.answer("withdraw", "Mia", withdrawn)
    game.play("pay Zed Kit 100")
    assert "Zed has only 100 money" in house.accept("Dad", refused)["outcome"]
    game.play("settle\nday open")
    assert house.accept("Dad", refused)["status"] == "refused"
    closed = (declined, withdrawn, refused, lapsed)
    for it in (declined, withdrawn, lapsed):
        with pytest.raises(RefusedError, match="no longer waiting"):
            house.accept("Dad", it)
    assert [house.now(it)["status"] for it in closed] == [
        "declined",
        "withdrawn",
        "refused",
        "lapsed",
    ]
    assert game.entries == 17


def test_a_request_from_between_days_waits_into_the_next(game, house):
    game.play("settle")
    request = house.ask("Mia", "character add Zara --player Mia")
    game.play("day open")
    assert house.now(request)["status"] == "waiting"


def test_amending_asks_everyone_again(game, house):
    request = house.ask("Mia", "lend Zed Bo 10")
    assert house.answer("amend", "Dad", request, "lend Zed Bo 20")["waiting_for"] == ["Mia"]
    for line in ("pay Zed Bo 20", "lend Zed Kit 20", "adjust Bo --points 5 --reason x"):
        with pytest.raises(ForbiddenError):
            house.answer("amend", "Dad", request, line)
    assert house.answer("amend", "gm", request, "lend Zed Bo 15")["waiting_for"] == ["Mia", "Dad"]
    house.accept("Mia", request)
    house.accept("Dad", request)
    assert game.value("SELECT principal FROM debt_balances") == 15


def test_a_defender_may_add_only_their_own_die(house):
    request = house.ask("Mia", "attack Zed Bo --rolls 6")
    for rolls in ("1,4", ",4"):
        with pytest.raises(ForbiddenError, match="attack roll"):
            house.answer("amend", "Dad", request, f"attack Zed Bo --rolls {rolls}")
    assert house.answer("amend", "Dad", request, "attack Zed Bo --rolls 6,4")["revision"] == 2


def test_a_repeat_records_once_whichever_house_it_reaches(game, house, another_house):
    houses = [house, another_house()] * 3
    with ThreadPoolExecutor(6) as pool:
        paid = list(pool.map(lambda it: it.ask("Mia", "pay Zed Bo 5", key="tap"), houses))
        loan = house.ask("Mia", "lend Zed Bo 5")
        lent = list(pool.map(lambda it: it.accept("Dad", loan), houses))
    assert [it["entry"] for it in paid + lent] == [15] * 6 + [16] * 6
    assert game.entries == 16
    with pytest.raises(NotUnderstoodError, match="used for something else"):
        house.ask("Mia", "pay Zed Bo 6", key="tap")
    assert house.ask("Dad", "pay Bo Zed 6", key="tap")["entry"] == 17


def test_old_requests_are_forgotten_but_not_one_that_waits(house, another_house, monkeypatch):
    monkeypatch.setattr("cli.app.requests.stream.RECENT", 3)
    waiting, first = house.ask("Mia", "mine Zed tool"), house.ask("Mia", "lend Zed Bo 1")
    house.accept("Dad", first)
    for _ in range(8):
        house.ask("Mia", "pay Zed Bo 1")
    for it in (house, another_house()):
        assert len(it.requests.stream.latest()) == 4
        assert it.now(waiting)["status"] == "waiting"
        with pytest.raises(NotUnderstoodError, match="no request"):
            it.now(first)


def test_a_player_has_only_so_many_waiting(house):
    for _ in range(20):
        house.ask("Mia", "mine Zed tool")
    with pytest.raises(LimitError):
        house.ask("Mia", "mine Zed tool")
    assert house.ask("Mia", "pay Zed Bo 1")["status"] == "recorded"
    assert house.ask("Dad", "mine Bo tool")["status"] == "waiting"


def test_a_request_follows_a_new_name_and_a_new_executive(game, house):
    game.play("entity add Shop --executive Bo\npay Bo Shop 50")
    loan = house.ask("Mia", "lend Shop Zed 5")
    game.play("entity appoint Shop --executive Kit")
    assert house.now(loan)["waiting_for"] == ["Mia", "Sam"]
    game.play("rename Zed Zorro\nrename Bo Zed")
    assert house.accept("Sam", loan)["terms"][0] == "Shop lends Zorro 5 money."
    house.accept("gm", loan)
    assert game.value("SELECT debtor FROM debt_balances") == "Zorro"


def test_a_thing_that_is_gutted_after_it_was_offered_is_offered_again(game, house):
    game.play('build Zed Fort --from "20 brick" --existing')
    offer = house.ask("Mia", 'trade Zed Bo --gives Fort --gets "100 money"')
    game.play('edit Zed Fort --remove "19 brick"')
    again = house.accept("Dad", offer)
    assert (again["status"], again["terms"][2]) == ("waiting", "Fort is made of 1 brick.")


def test_an_appeal_outlasts_a_change_in_the_shortfall(game, house):
    appeal = house.ask("Sam", "pay Kit Bo 90", appeal="I had it")
    game.play("pay Bo Kit 1")
    with pytest.raises(NotUnderstoodError, match="does not wait for Sam"):
        house.answer("decline", "gm", appeal, player="Sam")
    assert house.accept("gm", appeal)["status"] == "recorded"


def test_a_sentence_is_asked_for_as_its_command(house):
    request = house.ask("Mia", "say I borrowed ten coins from Dad")
    assert (request["command"], request["waiting_for"]) == ("lend", ["Dad"])
    for sentence in ("Dad paid me 5", "end the day"):
        with pytest.raises(ForbiddenError):
            house.ask("Mia", f"say {sentence}")
