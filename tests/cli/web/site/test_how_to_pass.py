"""What it takes to pass the next player."""

import pytest

from cli.web.universe.outlook import how_to_pass
from ledger.state.moments import NOW, states_at
from ledger.store.locations import open_store


def advice(game):
    store = open_store(game.location)
    said = store.read(lambda it, head: how_to_pass(*states_at(it, store.log, head, NOW)))
    store.close()
    return said


@pytest.mark.parametrize(
    ("script", "said"),
    [
        # At 10, a coin gives 1.8 points. 40 would only tie with 72.
        ("convert Bo 72", {"Mia": "Convert 41 more to pass Dad"}),
        ("convert Bo 71", {"Mia": "Convert 40 more to pass Dad"}),
        ("rules set youth_bonus on_top \n convert Bo 71", {"Mia": "Convert 26 more to pass Dad"}),
        ("convert Zed 55.50 \n convert Bo 0.50", {"Dad": "Convert 99.50 more to pass Mia"}),
        # Dad has 50 points to Mia's 170, and room for 40 today.
        (
            "convert Zed 100 \n convert Bo 60",
            {"Dad": "Convert 40 more today and 81 on day 2 to pass Mia"},
        ),
        ("convert Zed 10 \n settle", {"Dad": "Convert 19 on day 2 to pass Mia"}),
        # He has -10 to her 170, and 100 a day will not do it in one.
        ("convert Zed 100 \n settle", {"Dad": "Convert 181 more by day 3 to pass Mia"}),
        # After day 3 Dad has 90 / 2, so Mia needs over 135 points, and has -10.
        (
            "convert Bo 100 \n settle \n day open --absent Dad \n settle",
            {"Mia": "Convert 81 on day 3 to pass Dad"},
        ),
        # Dad's 40 / 1 will be 40 / 2, and Mia's 62 / 2 will be 62 / 3.
        (
            "convert Bo 50 \n convert Zed 40 \n settle \n day open --absent Dad \n settle",
            {"Mia": "Play on day 3 to pass Dad"},
        ),
        # Dad is away. After day 3 Mia has 80 / 3, so he needs over 53.33 points, and has -10.
        (
            "convert Zed 50 \n settle \n day open --absent Dad",
            {"Dad": "Convert 64 on day 3 to pass Mia"},
        ),
        # Mia's 8 / 2 - 5 is -1, so Dad needs over -2 points, and has -10.
        (
            "rules set penalties score \n animal add Rex --player Mia --kind horse \n"
            "convert Zed 10 \n settle",
            {"Dad": "Convert 9 on day 2 to pass Mia"},
        ),
        (
            "convert Zed 10 \n adjust Bo --health -100 --reason test",
            {"Dad": "Make a character, then convert 29 more to pass Mia"},
        ),
        ("convert Zed 10 \n rules set conversion_cap 0", {"Dad": "18 behind Mia"}),
        # Dad has 40 points in one day. Mia has -10 in two, and needs more than 90.
        (
            "convert Bo 50 \n settle \n day open --absent Dad",
            {"Mia": "Convert 51 more to pass Dad"},
        ),
        ("convert Zed 10 \n convert Bo 18", {"Dad": "All are level", "Mia": "All are level"}),
    ],
)
def test_the_least_that_passes_within_the_days_cap(game, script, said):
    game.play(script)
    assert advice(game) == said


@pytest.mark.parametrize(("money", "first"), [(80, "Dad"), (81, "Mia")])
def test_advice_for_the_next_day_is_enough_and_no_more(game, money, first):
    game.play("convert Bo 100 \n settle \n day open --absent Dad \n settle")
    assert advice(game) == {"Mia": "Convert 81 on day 3 to pass Dad"}
    game.play(f"day open \n convert Zed {money}")
    assert {"Mia", "Dad"} - set(advice(game)) == {first}
