"""Who may ask for what, and whose agreement it needs."""

import pytest

from ledger.base.errors import BreachError, ForbiddenError, NotUnderstoodError

GM = "gamemaster"
SCENE = """
    build Bo Hut --from "3 brick" --existing --enclosed --door
    manufacture Zed Cart --from "2 wheel" --existing
    animal add Snap --kind crocodile --player Dad
    lend Bo Zed 50
"""
TRADE = 'trade Zed Bo --gives tool --gets "5 money"'


@pytest.mark.parametrize(
    ("line", "attested", "none"),
    [
        ("pay Zed Bo 5", [], []),
        ("give Zed Bo tool", [], []),
        ("repay L1 5", [], []),
        ("convert Zed 5", [], []),
        ("equip Zed tool", [], []),
        ('dispute open Mia "Unfair"', [], []),
        ('puzzle start Mia "First Steps"', [], []),
        (TRADE, ["Dad"], ["Dad"]),
        ('trade Bo Zed --gives tool --gets "5 money"', ["Dad"], ["Dad"]),
        ("lend Zed Bo 5", ["Dad"], ["Dad"]),
        ("lend Bo Zed 5", ["Dad"], ["Dad"]),
        ("mine Zed 20 money", [GM], []),
        ("rest Zed", [GM], []),
        ("dismantle Zed Cart", [GM], []),
        ("character add Zara --player Mia", [GM], []),
        ("animal add Star --kind horse --player Mia", [GM], []),
        ("entity add Bank --executive Zed", [GM], []),
        ("army add Reds --player Mia", [GM], []),
        ("attack Zed Bo", ["Dad", GM], []),
        ("attack Zed Snap", ["Dad", GM], []),
        ("entity add Club --council Zed --council Bo", ["Dad", GM], ["Dad"]),
        ("dismantle Zed Hut", ["Dad", GM], ["Dad"]),
        ("edit Zed Hut --remove brick", ["Dad", GM], ["Dad"]),
        ("damage Hut --destroyed --attacker Zed", ["Dad", GM], ["Dad"]),
        ("accident Cart --die D4 --aboard Bo", ["Dad", GM], ["Dad"]),
        ("fight outcome Zed Bo --loser Bo", ["Dad", GM], ["Dad"]),
    ],
)
def test_whom_a_request_waits_for_under_each_house_rule(game, house, line, attested, none):
    game.play(SCENE)
    everyone = [it for it in attested if it != GM] + [GM]
    for rule, expected in (("all", everyone), ("attested", attested), ("none", none)):
        game.play(f"rules set approval {rule}")
        request = house.ask("Mia", line)
        assert request["waiting_for"] == expected, rule
        assert (request["entry"] is None) == bool(expected)
        if request["entry"]:
            game.play("undo")


def test_a_player_acts_only_for_their_own(game, house):
    game.play(f"{SCENE}\narmy add Blues --player Dad\nentity add Bank --executive Bo")
    for line in (
        *("pay Bo Zed 5", "pay Bank Zed 5", "mine Bo tool", "convert Bo 1", "forgive L1", "lend Bo Kit 1"),
        *("attack Snap Zed", "attack Bo Kit", "heal Bo Zed", "accident Hut --die D4", "damage Hut --destroyed"),
        *("character add X --player Dad", "entity add Y --executive Bo", "army building Blues Fort"),
        *("fight outcome Bo Kit", 'dispute open Dad "Oh"', 'puzzle start Dad "First Steps"'),
        *("character add X --player Mia --existing", "lend Zed Bo 5 --balance 5", "build Zed X --existing"),
        *("attack Zed Bo --rolls 6,1", "attack Zed Bo --rolls ,1"),
    ):  # fmt: skip
        with pytest.raises(ForbiddenError):
            house.ask("Mia", line)
    with pytest.raises(ForbiddenError, match="Dad cannot act for Zed"):
        house.ask("Dad", "repay L1")
    assert house.requests.stream.latest() == []


def test_attacking_the_absent_needs_them_or_the_gamemaster(game, house):
    game.play("rules set approval none\nsettle\nday open --absent Dad")
    request = house.ask("Mia", "attack Zed Bo")
    assert request["waiting_for"] == ["Dad"]
    assert house.accept("gm", request)["status"] == "recorded"


@pytest.mark.parametrize("approval", ["attested", "all"])
def test_the_blows_of_an_agreed_fight_need_no_approval(game, house, approval):
    game.play(f"rules set approval {approval}")
    request = house.ask("Mia", "attack Zed Bo --rolls 5,,2")
    assert request["terms"][0] == "Zed attacks Bo with tool: a D6 against a D4."
    house.accept("Dad", request)
    house.accept("gm", request)
    assert house.ask("Dad", "attack Bo Zed")["status"] == "recorded"
    assert house.ask("Mia", "fight pass Zed")["status"] == "recorded"
    assert house.waits_for("Sam", "attack Kit Bo") == ["Dad", GM]
    dice = "SELECT purpose, source FROM dice WHERE entry = 16 ORDER BY 1"
    assert game.rows(dice) == [("attack", "table"), ("defence", "ledger"), ("energy", "table")]


def test_a_battle_needs_both_sides_and_its_shots_then_need_nobody(game, house):
    game.play("""
        catalogue man Trooper --move 4 --hp 5 --cost 3
        catalogue weapon Rifle --to-hit 5 --damage 3 --cost 2 --range 12
        army add Reds --player Mia
        army man Reds Rex --type Trooper --weapon Rifle
        army add Blues --player Dad
        army man Blues Vic --type Trooper --weapon Rifle
    """)
    assert house.waits_for("Mia", "battle start Ford Reds Blues") == ["Dad", GM]
    game.play("battle start Ford Reds Blues\nbattle turn --rolls 9,1")
    with pytest.raises(ForbiddenError):
        house.ask("Dad", "battle shoot Rex Vic")
    assert house.ask("Mia", "battle shoot Rex Vic --roll 1")["status"] == "recorded"


def test_a_council_agrees_by_a_majority_of_its_characters(game, house):
    game.play("entity add Bank --council Zed --council Bo --council Kit\npay Zed Bank 50")
    request = house.ask("Mia", "pay Bank Zed 5")
    assert request["waiting_for"] == ["Dad", "Sam"]
    assert house.answer("decline", "Dad", request)["waiting_for"] == ["Sam"]
    assert house.accept("Sam", request)["status"] == "recorded"

    request = house.ask("Mia", "pay Bank Zed 5")
    house.answer("decline", "Dad", request)
    assert house.answer("decline", "Sam", request)["status"] == "declined"

    game.play(
        "character add Zara --player Mia\nentity appoint Bank --council Zed --council Zara --council Bo"
    )
    assert house.waits_for("Mia", "pay Bank Zed 5") == []
    game.play("entity appoint Bank --council Zed --council Bo\nentity add Shop --executive Bank")
    assert house.waits_for("Sam", "lend Kit Shop 5") == ["Mia", "Dad"]
    game.play('entity appoint Shop --arrangement "by lot"')
    assert house.waits_for("Sam", "lend Kit Shop 5") == [GM]


def test_one_tap_agrees_for_one_player_on_a_shared_device(house):
    with pytest.raises(NotUnderstoodError, match="Say which"):
        house.ask("Mia+Dad", TRADE)
    request = house.ask("Mia+Dad", TRADE, player="Mia")
    assert request["waiting_for"] == ["Dad"]
    with pytest.raises(NotUnderstoodError, match="Say which"):
        house.accept("Mia+Dad", request)
    for who, player in (("Mia", None), ("Mia", "Dad"), ("Mia+Dad", "Mia"), ("Sam", None)):
        with pytest.raises(ForbiddenError):
            house.accept(who, request, player=player)
    assert house.accept("Mia+Dad", request, player="Dad")["status"] == "recorded"


def test_the_entry_names_the_gamemaster_who_accepted_for_someone(game, house):
    house.accept("gm", house.ask("Mia", "lend Zed Bo 1"), player="Dad")
    house.accept("gm", house.ask("Mia", "lend Zed Bo 2"))
    house.accept("gm+Dad", house.ask("Mia", "lend Zed Bo 3"), player="Dad")
    assert house.waits_for("gm+Dad", "mine Bo tool") == [GM]
    rows = game.rows("SELECT asked_by, agreed_by FROM entries WHERE entry >= 14 ORDER BY entry")
    assert rows == [(None, []), ("Mia", [GM]), ("Mia", [GM]), ("Mia", ["Dad"])]


@pytest.mark.parametrize("enforcement", ["refuse", "flag"])
def test_a_breach_is_refused_at_once_and_may_be_appealed(game, house, enforcement):
    game.play(f"rules set enforcement {enforcement}\nrules set approval none")
    with pytest.raises(BreachError, match="Mia can convert only 100 today"):
        house.ask("Mia", "convert Zed 150")
    request = house.ask("Mia", "convert Zed 150", appeal="It is my birthday")
    assert request["waiting_for"] == [GM]
    assert house.accept("gm", request)["entry"] == 17
    assert game.rows("SELECT rule, reason FROM flags") == [("conversion-cap", "It is my birthday")]


def test_an_appeal_allows_no_breach_that_the_gamemaster_was_not_shown(game, house):
    request = house.ask("Mia", "convert Zed 150", appeal="Please")
    game.play("pay Zed Bo 100")
    again = house.accept("gm", request)
    assert (again["status"], again["revision"], game.entries) == ("waiting", 2, 15)
