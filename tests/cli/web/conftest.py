from typing import NamedTuple

import pytest

from brickledger import Campaign
from tests.cli.web.serving import Client, serving


class Family(NamedTuple):
    gamemaster: Client
    mia: Client
    dad: Client
    sam: Client


@pytest.fixture
def devices(game):
    """The game, served. Sam has joined with Kit, who has 50 money. The next entry is 15."""
    game.play("""
        player add Sam --age 7
        character add Kit --player Sam
        adjust Kit --add "50 money" --reason savings
    """)
    with serving(game.location, game.services) as gamemaster:
        players = [gamemaster.admit(name) for name in ("Mia", "Dad", "Sam")]
        yield Family(gamemaster, *players)
        for it in players:
            it.close()


@pytest.fixture
def demo_table(tmp_path):
    """The sample campaign, served to a gamemaster who also plays as Mia."""
    Campaign.demo(tmp_path / "demo").close()
    with serving(tmp_path / "demo") as gamemaster, gamemaster.admit("Mia", role="gamemaster") as it:
        yield it
