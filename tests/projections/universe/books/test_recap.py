"""Each idea has a campaign that shows it, and one that differs in a single figure and does not."""

from itertools import pairwise
from pathlib import Path

import pytest

from ledger.state.moments import NOW
from projections.universe.books.recap import IDEAS, Lessons

TERM = Path(__file__).with_name("term.txt")
NIGHT = "settle; day open"
BRICKS = "mine Zed 40 brick; sell Zed brick --price 2; pay Bo Rex 50; buy Bo Zed 5 brick"
BANK = "entity bank Town --rate 10; deposit Zed Town 100"
# A script, the figure that raises the finding, the one that does not, and what is then told.
CASES = {
    "Scarcity": (
        "stock Terra 100 brick; mine Zed {} brick",
        80,
        79,
        "has 20 brick left, of 100",
    ),
    "Supply and demand": (
        f"{BRICKS}; {NIGHT}; mine Bo {{}} brick; sell Zed brick --price 1; buy Bo Zed 5 brick",
        10,
        9,
        "cost 2 on day 1 and 1 on day 2, while the number in players' hands went from 40 to 50",
    ),
    "Inflation": (
        f"{BRICKS}; {NIGHT}; mine Bo 400 money; sell Zed brick --price {{}}; buy Bo Zed 5 brick",
        3,
        2.9,
        "cost 2 on day 1 and 3 on day 2, while the money in the game went from 400 to 800",
    ),
    "Monopoly": (
        f"{BRICKS}; buy Bo Zed 1 brick; buy Bo Zed 1 brick; buy {{}} Zed 1 brick",
        "Rex",
        "Bo",
        "Zed made 4 of the 4 sales of brick",
    ),
    "Competition": (
        f"{BRICKS}; sell Bo brick --price {{}}; buy Rex Bo 1 brick",
        2.5,
        2.4,
        "Zed sold 5 brick at 2 each, and Bo sold 1 at 2.50",
    ),
    "Auctions": (
        "pay Bo Rex 50; auction open Zed tool; bid Bo 5; bid {} 9; auction close",
        "Rex",
        "Bo",
        "2 bidders took the price from 5 to 9",
    ),
    "Buying to sell": (
        'build Zed Hut --existing; pay Bo Rex 50; trade Zed Bo --gives Hut --gets "20 money"; '
        f'{NIGHT}; trade Bo Rex --gives Hut --gets "{{}} money"',
        25,
        24,
        "Bo bought Hut for 20 on day 1, and sold it for 25",
    ),
    "Profit and loss": (
        "contract add Zed Town {} --for rent; contract add Town Rex 5 --for wage; settle",
        15,
        14,
        "earned 15 and spent 5. Leaving its goods aside, that is a profit of 10",
    ),
    "Wages against owning": (
        "contract add Bo Rex 12 --for wage; contract add Bo Zed {} --for rent; settle",
        10,
        9,
        "Leo has earned 12 in wages. Mia has earned 10 in rent",
    ),
    "Saving against spending": (
        f"convert Bo 100; {NIGHT}; convert Bo {{}}",
        70,
        69,
        "Mia has had 200 come in, and has used 0. Dad has had 200, and has used 170",
    ),
    "Risk and insurance": (
        f"contract add Zed Bo 2 --for premium --cover 50; {NIGHT}; {{}}",
        "contract claim C1 30",
        "pay Bo Zed 30",
        "Insurance has cost Zed 2, and has paid out 30",
    ),
    "Investing": (
        "entity shares Town Zed=1 Bo=1; pay Bo Town 20; {}",
        "entity dividend Town 10",
        "pay Town Zed 5; pay Town Bo 5",
        "a dividend of 10, which went to 2 shareholders",
    ),
    "Interest": (
        "lend Bo Zed 50 --interest {}; repay L1",
        10,
        0,
        "50 was lent on day 1, and 55 was paid back",
    ),
    "Compounding": (
        f"{BANK}; {NIGHT}; {NIGHT}; {NIGHT}; {{}}; settle",
        "mine Zed 1 money",
        "deposit Zed Town 1; withdraw Zed Town 2",
        "earned 10 on day 2 and 12.10 on day 4",
    ),
    "A debt that outgrows its payments": (
        f"lend Bo Zed 100 --interest {{}}; {NIGHT}; {NIGHT}; settle",
        10,
        9,
        "100 was lent and 3 has been paid, yet Zed owes 127",
    ),
    "Living within your means": (
        f"contract add Rex Bo 5 --for rent; {NIGHT}; {NIGHT}; pay Zed Rex {{}}; settle",
        4,
        5,
        "Rex's unpaid bills went from 5 on day 1 to 15 on day 3",
    ),
    "How banks work": (
        f"{BANK}; lend Town Rex {{}}",
        26,
        25,
        "owes its savers 100, and has 74 in cash",
    ),
    "A run on a bank": (
        f"{BANK}; deposit Bo Town 20; lend Town Rex 80; withdraw Zed Town 10; withdraw {{}} Town 10",
        "Bo",
        "Zed",
        "Savers took 20 out of Town in one day. It ended with 20 in cash, and still owes its savers 100",
    ),
    "The money supply": (
        f"{NIGHT}; mine Zed {{}} money",
        800,
        799,
        "400 money in the game on day 1, and there is 1200 on day 2",
    ),
    "Inequality": (
        "pay Bo Zed {}",
        67,
        66,
        "Mia holds 67 % of the players' wealth, counting companies, and goods at their last price: 267 of 400",
    ),
    "Tax and public goods": (
        "pay Zed Rex 50; tax set Town head {}; settle",
        4,
        3,
        "Town has levied 12 in taxes, and has spent nothing",
    ),
    "Voting": (
        "vote open Pizza?; vote cast Mia yes; vote cast {} yes; vote close",
        "Leo",
        "Mia",
        "2 players took part in vote V1",
    ),
}


@pytest.fixture
def services(in_memory):
    return in_memory


def lessons_of(game):
    return game.services.views(game.campaign._store, Lessons, NOW, None)


def test_every_idea_has_a_case():
    assert {it.name for it in IDEAS} == {*CASES}


@pytest.mark.slow
@pytest.mark.parametrize("is_raised", [True, False])
@pytest.mark.parametrize("idea", CASES)
def test_an_idea_is_found_where_it_is_at_work_and_not_in_a_near_case(town, idea, is_raised):
    script, hit, miss, words = CASES[idea]
    town.play(script.format(hit if is_raised else miss).replace("; ", "\n"))
    found = [it.finding for it in lessons_of(town).all if it.idea.name == idea]
    if is_raised:
        assert any(words in it.told() and it.entries for it in found), [it.told() for it in found]
    else:
        assert found == []


def test_a_terms_recap_tells_of_the_fortune_and_the_prices(empty):
    empty.play(TERM.read_text())
    scores = "SELECT score FROM score_per_day WHERE day = 12 ORDER BY 1 DESC LIMIT 2"
    [(best,), (second,)] = empty.rows(scores)
    assert second > 0.9 * best
    for line in ("recap", "recap --since 1"):
        told = " ".join(empty.say(line).split())
        assert "Mia holds" in told
        assert (
            "A brick cost 1 on day 1 and 3 on day 12" in told
            or "A car cost 10 on day 1 and 30 on day 10" in told
        )


def test_no_idea_is_told_two_days_running_and_the_room_hears_of_no_debt(empty):
    empty.play(TERM.read_text())
    lessons, days, room = lessons_of(empty), [], []
    for lessons.last in range(1, 13):
        days.append({it.idea.name for it in lessons.recap().lessons})
        _, *shown = lessons.recap(to_the_room=True)
        room += [it.finding.told() for each in shown for it in each]
    assert [today & yesterday for yesterday, today in pairwise(days)] == [set()] * 11
    assert max(map(len, days)) <= 3
    assert "A debt that outgrows its payments" in set().union(*days)
    assert any("One player holds" in it for it in room)
    assert [it for it in room if "owe" in it or "L1" in it or "worth" in it] == []


def test_a_quiet_day_has_nothing_to_tell(town):
    town.play("settle")
    assert town.say("recap").strip() == "Nothing new stood out from day 1."


def test_what_no_longer_holds_is_dated(town):
    town.play("mine Zed 900 money\nsettle\nday open\npay Zed Rex 400\npay Zed Bo 200\nsettle")
    assert "As it stood on day 1: Mia holds 85 %" in " ".join(town.say("recap --since 1").split())
    town.rejects("recap --since 3", "no day 3")


@pytest.mark.parametrize(
    ("idea", "script"),
    [
        ("Saving against spending", f"{NIGHT}; pay Bo Town 190"),
        (
            "Profit and loss",
            f"{BRICKS}; pay Bo Town 50; buy Town Zed 20 brick; "
            "sell Town brick --price 5; buy Bo Town 1 brick",
        ),
    ],
)
def test_investing_is_not_spending_and_stock_is_no_loss(town, idea, script):
    town.play(script.replace("; ", "\n"))
    assert idea not in {it.idea.name for it in lessons_of(town).all}


def test_a_falling_price_is_no_inflation(town):
    for price in (1, 10, 2):
        town.play(
            f'mine Zed 1 brick\ntrade Zed Bo --gives brick --gets "{price} money"\nsettle\nday open'
        )
    assert [it.finding.day for it in lessons_of(town).all if it.idea.name == "Inflation"] == [2]
