"""An entry is about all whom it concerns, whatever its command."""

import random
import re

import pytest

from ledger.state.moments import NOW
from projections.general.log import Log
from projections.general.subjects import subjects
from tests.improviser import improvise
from tests.scenes import SCENES


@pytest.fixture
def services(in_memory):
    return in_memory


def about(game, name):
    return {row[0] for row in game.campaign.ask(Log(about=[name])).sections[0].rows}


def test_a_fight_that_was_called_off_is_about_its_fighters(game):
    ended = game.play("attack Zed Bo --rolls 1,1,2\nfight end")
    game.play("rename Zed Łucja")
    assert all(ended in about(game, it) for it in ("Łucja", "Bo", "Mia"))


@pytest.mark.slow
def test_whoever_an_entry_names_finds_it(empty):
    """The scenes hold every command. Their sentences, written apart from their events, say who took part."""
    empty.play("\n".join(improvise(random.Random(0), 120, SCENES)))
    # To be copied does nothing to an army, nor one ballot to a candidate.
    said = empty.rows(
        "SELECT entry, regexp_replace(summary, '(as a copy of|voted for).*', '') FROM entries"
    )
    names = empty.rows(
        "SELECT name FROM names WHERE kind IN ('player', 'character', 'entity', 'animal', 'army')"
    )
    store = empty.campaign._store
    searched = empty.services.views(store, subjects, NOW, None)
    assert len(names) > 10
    missed = []
    for (name,) in names:
        naming = {
            n
            for n, words in said
            if re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-]| [A-Z\d])", words)
        }
        found = {n for it in searched if name in it.names for n in it.entries}
        missed += [(name, dict(said)[n]) for n in naming - (found & about(empty, name))]
    assert missed == [], "\n".join(map(str, missed))
