"""No search is made under the recording lock, whatever asks for it."""

from contextlib import closing
from itertools import count

import pytest
from attrs import evolve

from brickledger import Campaign
from ledger.store.locations import open_store
from ledger.store.snapshots import SnapshotFile
from tests.support import Game


@pytest.fixture
def playing(empty):
    empty.play("""
        player add Mia --age 10
        puzzle start Mia "Two Troubles"
    """)
    return empty


def must_be_unlocked(game):
    with (
        closing(open_store(game.location)) as store,
        closing(SnapshotFile(store.cache_file("snapshots.sqlite"))) as file,
        file.locked(wait=False),
    ):
        pass


def meanwhile(game, lines):
    """Have someone else record the next of some lines during each search."""
    lines, made = iter(lines), []

    def searcher(search):
        must_be_unlocked(game)
        made.append(search)
        if line := next(lines, None):
            game.play(line)
        return search.run()

    services = evolve(game.services, search=searcher)
    return Game(game.location, Campaign(game.location, _services=services), services), made


def test_others_record_while_a_hint_is_searched_for(playing):
    searching, made = meanwhile(playing, ["player add Sam --age 12"])
    with searching.campaign:
        assert "Entry 5: Hint for Mia" in searching.say("puzzle hint Mia")
    assert len(made) == 1


def test_a_hint_is_for_the_board_as_it_stands_when_recorded(playing):
    searching, made = meanwhile(playing, ['puzzle start Mia "First Steps"'])
    with searching.campaign:
        assert "Hint for Mia: place dot C3." in searching.say("puzzle hint Mia")
    assert len(made) == 2


def test_a_script_makes_each_search_once_however_many_there_are(playing):
    names = ["First Steps", "Mind the Gap", "About Turn", "Left Hand", "Staircase", "Islands"]
    script = "".join(
        f'puzzle start Mia "{it}"\npuzzle hint Mia\npuzzle step Mia right\npuzzle hint Mia\n'
        for it in names
    )
    searching, made = meanwhile(playing, [])
    with searching.campaign:
        assert searching.play(script) == 3 + 4 * len(names)
    assert len(made) == len(set(made)) == 2 * len(names)


def test_a_board_that_never_keeps_still_ends_in_an_error(playing, tmp_path):
    def new_board(width):
        (file := tmp_path / "it.toml").write_text(
            f'name = "Hall {width}"\ngrid = ["S{"." * width}E", "##{"#" * width}"]'
        )
        playing.play(f'level add "{file}"')
        return f'puzzle start Mia "Hall {width}"'

    searching, _ = meanwhile(playing, map(new_board, count(1)))
    with searching.campaign:
        result = searching.call("puzzle hint Mia")
    assert "Others keep recording first" in result.err
    assert playing.value("SELECT sum(hints) FROM puzzle_attempts") == 0


def test_a_level_is_generated_once_though_others_record_meanwhile(playing):
    searching, made = meanwhile(playing, ["player add Sam --age 12", "player add Ned --age 6"])
    with searching.campaign:
        assert "Entry 6: Added the level Maze" in searching.say("level generate Maze --blocks 1")
    assert [it.function.partition(":")[2] for it in made].count("generate") == 1
