"""A forgotten settlement, and finding a day by its date."""

from datetime import datetime, timedelta

import pytest

from commands import transaction
from commands.engine import pauses

FIGURES = (
    "SELECT day, player, points, days_played FROM score_per_day ORDER BY ALL",
    "SELECT interest, paid, balance FROM debt_balances",
    "SELECT owner, item, quantity FROM ownership ORDER BY ALL",
    "SELECT day, player, present FROM attendance ORDER BY ALL",
)


def figures(game):
    return [game.rows(it) for it in FIGURES]


@pytest.fixture
def forgotten(game):
    """Next week's play begins with entry 14."""
    game.play("lend Zed Bo 100\nconvert Zed all\nmine Zed 150 money")
    return game


@pytest.mark.slow
@pytest.mark.parametrize("is_settled", [False, True])
def test_a_split_gives_the_figures_of_a_day_settled_in_time(forgotten, is_settled):
    game = forgotten
    game.play("convert Zed 100 --anyway late" + "\nsettle" * is_settled)
    before, head = figures(game), game.entries
    assert "Bo hands Zed 1 money" in game.say("day split 14")
    assert game.entries == head + 2
    assert game.rows(FIGURES[1]) == [(20, 1 + is_settled, 119 - is_settled)]
    assert game.rows("SELECT points FROM score_per_day WHERE player = 'Mia' ORDER BY day") == [
        (170,),
        (350,),
    ]
    assert game.rows("FROM flags") == []
    split = figures(game)
    for taking_back in ("undo", f"void {head + 1}"):
        game.play(taking_back)
        assert figures(game) == before
        game.play(f"void {game.entries}")
        assert figures(game) == split
    game.campaign.verify()


def test_the_same_players_are_present_and_only_the_newest_day_can_be_split(game):
    game.play("settle\nday open --absent Dad\nmine Zed brick\nmine Zed plate")
    for entry in (10, 12, 13):
        game.refuses(f"day split {entry}", "not in the middle of the newest day")
    game.play("day split 15 --date 2026-03-21")
    assert game.rows("SELECT player FROM attendance WHERE day = 3 AND present") == [("Mia",)]
    assert game.value("SELECT date::VARCHAR FROM days WHERE day = 3") == "2026-03-21"
    game.play("settle\nday open")
    game.refuses("void 17", "has since been opened")


def clock_moves(monkeypatch, **by):
    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(**by)

    for module in (transaction, pauses):
        monkeypatch.setattr(module, "datetime", Later)


def test_the_first_entry_after_a_long_pause_warns(game, monkeypatch):
    clock_moves(monkeypatch, hours=2)
    assert "day split" not in game.say("pay Zed Bo 1")
    clock_moves(monkeypatch, days=7, hours=3)
    assert "after 7 days with no entry. If this is a new day, `day split 13`" in game.say(
        "pay Zed Bo 1"
    )
    assert "day split" not in game.say("pay Zed Bo 1")


def test_a_correction_does_not_end_a_long_pause(game, monkeypatch):
    clock_moves(monkeypatch, days=7, hours=3)
    game.play('fix 10 --set goods="90 money"')
    assert "after 7 days with no entry" in game.say("pay Zed Bo 1")


def test_a_day_is_found_by_its_date_or_the_date_that_it_was_opened(family, monkeypatch):
    game, today = family, datetime.now().astimezone().date()
    game.play("day open --date 2020-03-10\nmine Zed tool\nsettle")  # A Tuesday.
    game.play("day open --date 2020-03-14\nsettle")
    assert "mined 1 tool" in game.say("log --on Tuesday")
    clock_moves(monkeypatch, days=-1)
    game.play("day open\nmine Zed 5 brick\nsettle")
    monkeypatch.undo()
    game.play("day open")
    dates = [(None, today - timedelta(1)), (None, today)]
    assert game.rows("SELECT date, opened_on FROM days WHERE day > 2 ORDER BY day") == dates
    assert f" {today.day} " in game.say("status").splitlines()[1]
    for words, day in {
        "yesterday": 3,
        "today": 4,
        "2020-03-14": 2,
        "10 March 2020": 1,
        "mar 14th 2020": 2,
        f"{today:%A}": 4,
    }.items():
        assert game.value("SELECT max(day) FROM days", day=words) == day, words
    assert game.campaign.run("mine Zed plate --day yesterday")[0].day == 3
    game.rejects("standings --day 2020-03-11", "The last was day 4")
    game.rejects("log --on someday", "is not a day")
    game.play("settle\nday open")
    game.rejects("standings --day today", "Days 4 and 5 were on")
