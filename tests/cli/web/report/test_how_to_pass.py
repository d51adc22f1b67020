"""What it takes to pass the next player."""

import pytest

from cli.web.report.rules import how_to_pass
from ledger.moments import NOW, states_at
from ledger.store.campaign import open_store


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
        (
            "convert Zed 100 \n convert Bo 60",
            {"Dad": "121 money short of passing Mia, with 40 left to convert today"},
        ),
        ("convert Zed 10 \n settle", {"Dad": "19 money short of passing Mia"}),
        # Dad has 40 points in one day. Mia has -10 in two, and needs more than 90.
        (
            "convert Bo 50 \n settle \n day open --absent Dad",
            {"Mia": "Convert 51 more to pass Dad"},
        ),
        ("convert Zed 10 \n convert Bo 18", {}),
    ],
)
def test_the_least_that_passes_within_the_days_cap(game, script, said):
    game.play(script)
    assert advice(game) == said
