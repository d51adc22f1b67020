"""Chapters govern what is shown, and nothing else."""

import re
import shutil

import pytest

from brickledger import Campaign
from cli.app.syntax.menu import MENU
from commands.engine.chapters import course
from tests.freeze import FORMATS
from tests.support import FAMILY, Game


@pytest.fixture
def new(tmp_path):
    """A campaign as `init` makes it, on day 1."""
    with Campaign.create(tmp_path / "new") as campaign:
        game = Game(tmp_path / "new", campaign)
        game.play(f"{FAMILY}\nday open\nmine Zed tool\nmine Zed 50 money")
        yield game


def shown(game):
    return re.findall(r"(?m)^ *\d+  (\w+) .* open$", game.say("chapter list"))


def test_the_course_is_ten_weeks_and_each_chapter_names_real_commands():
    assert [it.week for it in course().values()] == [*range(1, 11)]
    for it in course().values():
        assert [
            each for each in it.commands if not (each in MENU.paths or MENU.words_after(each))
        ] == []


@pytest.mark.parametrize(
    ("game", "first"), [("universe", "mining"), ("legoverse", "legoverse"), ("runners", "runners")]
)
def test_a_new_campaign_shows_just_its_game(tmp_path, game, first):
    with Campaign.create(tmp_path / "new", game=game) as campaign:
        assert shown(Game(tmp_path / "new", campaign)) == [first]


def test_chapters_open_in_turn_each_with_its_card(new):
    said = new.say("chapter open")
    assert "Read aloud: What if you want something today" in said and "Try today:" in said
    new.play("chapter open banks\nchapter open")
    assert shown(new) == ["mining", "debt", "combat", "companies"]
    assert "open already" in new.say("chapter open debt")
    new.play("chapter close combat")
    assert shown(new) == ["mining", "debt", "companies"]
    new.play("chapter open all")
    assert shown(new) == [*course()]
    new.rejects("chapter open dept", "Did you mean debt")


def test_a_command_works_in_a_closed_chapter_which_then_shows_until_that_is_undone(new):
    new.play("rules set hands 3\nlend Zed Bo 5")
    assert shown(new) == ["mining", "debt"]
    new.refuses("chapter close debt", "has been played")
    new.campaign.rebuild(snapshots=True)
    assert shown(new) == ["mining", "debt"]
    new.play("undo")
    assert shown(new) == ["mining"]


@pytest.mark.parametrize("format", ["1", "2"])
def test_an_older_campaign_shows_what_it_showed_and_is_offered_the_rest(tmp_path, format):
    folder = shutil.copytree(FORMATS / format, tmp_path / "old")
    with Campaign(folder) as campaign:
        game = Game(folder, campaign)
        assert {*course()} - {*shown(game)} == {"market", "work", "government"}
        assert "The market" in game.say("chapter open")


def test_the_first_page_of_help_follows_the_chapters(new):
    assert "mine" in new.say("--help") and "lend" not in new.say("--help")
    assert "lend" in new.say("help all")
    new.play("chapter open debt")
    assert "lend, repay" in new.say("--help")
