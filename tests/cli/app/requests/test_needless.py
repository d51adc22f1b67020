"""A request that another has made needless ends by itself."""

import pytest

from ledger.base.errors import RefusedError

ARMIES = """
    army add Reds --player Mia
    army man Reds Rex --type Elite --weapon Pistol
    army add Blues --player Dad
    army man Blues Di --type Elite --weapon Pistol
    rules set approval none
"""


@pytest.mark.parametrize(
    ("before", "hers", "his"),
    [
        ("battle start Ford Reds Blues", "battle turn", "battle turn"),
        ("battle start Ford Reds Blues", "battle end --draw", "battle end --winner Blues"),
        ("", "battle start Ford Reds Blues", "battle start Hill Blues Reds"),
        ("", "lend Bo Zed 10", "lend Bo Zed 10"),
        (
            "mine Bo tool\nmine Bo brick",
            'trade Zed Bo --gives "3 money" --gets brick',
            'trade Bo Zed --gives brick --gets "3 money"',
        ),
    ],
)
def test_both_ask_and_both_say_yes(game, house, another_house, before, hers, his):
    game.play(ARMIES + before)
    first, second, entries = house.ask("Mia", hers), house.ask("Dad", his), game.entries
    assert house.accept("Dad", first)["status"] == "recorded"
    with pytest.raises(RefusedError, match="no longer waiting"):
        another_house().accept("Mia", second)
    assert (house.now(second)["status"], game.entries) == ("lapsed", entries + 1)


def test_a_rule_that_two_ask_for_is_changed_once(house):
    first, second = (house.ask(it, "rules set loan_interest 5") for it in ("Mia", "Dad"))
    house.accept("gm", first)
    assert house.now(second)["status"] == "lapsed"


def test_the_gamemaster_can_make_one_needless_too(game, house):
    game.play(ARMIES + "battle start Ford Reds Blues")
    request = house.ask("Mia", "battle turn")
    game.play("battle turn --rolls 8,3")
    assert house.now(request)["status"] == "lapsed"


def test_one_child_may_ask_twice_and_two_may_ask_for_different_things(house):
    asked = [
        house.ask(who, f"lend Bo Zed {money}")
        for who, money in (("Mia", 10), ("Mia", 10), ("Dad", 20))
    ]
    house.accept("Dad", asked[0])
    assert [house.now(it)["status"] for it in asked] == ["recorded", "waiting", "waiting"]


def test_two_results_between_the_same_armies_are_two_battles(game, house):
    game.play(ARMIES)
    first, second = (
        house.ask("Mia", f"battle record {it} Reds Blues --draw") for it in ("One", "Two")
    )
    house.accept("Dad", first)
    assert house.now(second)["status"] == "waiting"
