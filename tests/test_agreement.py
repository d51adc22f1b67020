"""On random campaigns, every report and page gives the same figures as the rules' own sums."""

import random
import re
from decimal import ROUND_HALF_UP, Decimal

import pytest

from tests.cli.web.serving import serving, text_of
from tests.improviser import improvise
from tests.support import Game


def spoken(figure):
    return f"{Decimal(str(figure)).quantize(Decimal('0.01'), ROUND_HALF_UP):f}".removesuffix(".00")


def page_text(response):
    assert response.status_code == 200
    return text_of(response.text)


def scores(game):
    """Work each score and rank out from the postings alone."""
    rows = game.campaign.sql(
        """SELECT name, sum(amount) FILTER (book = 'points'), sum(amount) FILTER (book = 'days'),
               sum(amount) FILTER (book = 'penalty')
           FROM players LEFT JOIN postings ON subject = name AND subject_kind = 'player'
           WHERE retired_in IS NULL GROUP BY name"""
    ).rows
    exact = {
        who: (points or 0) / days + (off or 0) if (days or 0) > 0 else None
        for who, points, days, off in rows
    }
    ranked = [it for it in exact.values() if it is not None]
    return {
        who: it if it is None else (spoken(it), 1 + sum(each > it for each in ranked))
        for who, it in exact.items()
    }


def check(game):
    with serving(game.location) as gamemaster:
        standings = {it["player"]: it for it in gamemaster.report("standings")["tables"][0]["rows"]}
        board, television = (
            page_text(gamemaster.get(it)) for it in ("/pages/index.html", "/table")
        )
        for who, right in scores(game).items():
            with gamemaster.admit(who) as own:
                card = page_text(own.get("/"))
            why, sheet = (game.say(f'{it} "player:{who}"') for it in ("why score", "sheet"))
            if right is None:
                assert standings[who]["rank"] is None
                assert ("no score" in why, "no score" in sheet, "No. " in card) == (
                    True,
                    True,
                    False,
                )
                assert f"{who} No day played" in board
                continue
            score, rank = right
            assert (spoken(standings[who]["score"]), standings[who]["rank"]) == right
            assert f"is ranked {rank}:" in why
            assert f"a score of {score}." in why
            assert f"score {score}, rank {rank}." in sheet
            assert f"No. {rank} · {score} " in card
            assert f"{who} {score} " in board
            assert f"{rank} {who} {score} " in television
        check_holdings(game, gamemaster)


def check_holdings(game, gamemaster):
    sums = """SELECT id, name, player, sum(amount) FILTER (book = 'goods' AND item = 'money'),
                  sum(amount) FILTER (book = 'health'), sum(amount) FILTER (book = 'energy')
              FROM (FROM character_sheets JOIN names USING (name) WHERE alive AND kind = 'character')
              JOIN postings ON subject = name AND subject_kind = 'character' GROUP BY ALL"""
    for id, who, player, *figures in game.rows(sums):
        money, health, energy = (spoken(it or 0) for it in figures)
        assert f"Money {money}, health {health}, energy {energy}." in game.say(
            f'sheet "character:{who}"'
        )
        with gamemaster.admit(player) as own:
            assert f"Money: {money} Health {health} Energy {energy} " in page_text(
                own.get(f"/play?as={id}")
            )
    owed = game.rows(
        "SELECT subject, sum(amount) FROM postings WHERE book = 'debt' GROUP BY 1 HAVING sum(amount) > 0"
    )
    page, listed = page_text(gamemaster.get("/pages/debts.html")), game.say("debts")
    for loan, balance in owed:
        assert f"= {spoken(balance)}." in game.say(f"why debt {loan}")
        assert re.search(rf"(?m)^{loan} .* {spoken(balance)} ", listed)
        assert f" {spoken(balance)}" in page


def test_a_player_left_with_no_days_has_no_score_anywhere(game):
    game.play(
        'convert Zed 100\nsettle\nday open\nadjust player:Mia --points -150 --days -2 --reason "new start"'
    )
    assert scores(game) == {"Mia": None, "Dad": ("-5", 1)}
    check(game)


def test_opening_figures_count_before_the_first_day(family):
    family.play("adjust player:Mia --points 110 --days 3 --reason opening")
    assert scores(family) == {"Mia": ("33.33", 1), "Dad": None}
    check(family)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_report_and_page_agrees(location, seed):
    game, chance = Game(location), random.Random(seed)
    game.play("\n".join(improvise(chance, 150)))
    for who, days in game.rows(
        "SELECT player, arg_max(days_played, day) FROM score_per_day GROUP BY 1 ORDER BY 1"
    ):
        change = (
            f"--points {chance.randint(1, 999) / -8:.2f} --days {chance.choice([1, -days or 1])}"
        )
        game.play(f'adjust "player:{who}" {change} --reason chance')
    check(game)
