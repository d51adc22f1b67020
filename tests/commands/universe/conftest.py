import pytest


@pytest.fixture
def town(game):
    """The family on day 1, with Leo (7), whose Rex has only a tool, and Town, which Bo runs."""
    game.play("""
        player add Leo --age 7
        character add Rex --player Leo
        mine Rex tool
        entity add Town --executive Bo
    """)
    return game
