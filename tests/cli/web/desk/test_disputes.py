"""The dispute desk: figures that explain themselves, entries, complaints, rulings and the slider."""

import html
import re

import pytest


def page(device, address, status=200):
    response = device.get(address, follow_redirects=True)
    assert response.status_code == status, response.text
    return response.text


def words(markup):
    blocks = re.sub(r"</(h1|h2|li|td|th|b(?=><small))>", " ", markup.split("<main>")[-1])
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", blocks)).split())


def test_a_figure_shows_its_sum_its_entries_its_rule_and_its_corrections(game, devices):
    mined = game.play("mine Kit 30 money --anyway test")
    twice = game.play("pay Kit Bo 5\npay Kit Bo 5")
    fix = game.play(
        f'fix {mined} --set goods="40 money" --reason miscounted --by Mum --anyway test'
    )
    void = game.play(f'void {twice} --reason "typed twice"')
    game.play(f"fix {game.play('pay Zed Bo 1')} --set amount=2")
    markup = page(devices.sam, "/why?book=goods&of=Kit&item=money")
    said = words(markup)
    assert "90 came in and 5 went out, which leaves 85." in said
    assert "Rule: " in said
    assert f"Entry {mined} was fixed in entry {fix}, by the gamemaster" in said
    assert "Why: miscounted Old Kit mined 30 money." in said
    assert "New Kit mined 40 money." in said
    assert f"Entry {twice} was voided in entry {void}" in said
    assert "Zed paid" not in said
    assert {mined, twice - 1, fix, void} <= set(map(int, re.findall(r'"/entries/(\d+)"', markup)))


@pytest.mark.parametrize(
    ("query", "saying"),
    [
        (
            "book=points&of=Sam",
            "11 points / 1 day",
        ),  # 10 converted and 11 for youth, less 10 for Kit.
        ("book=debt&of=L1", "Kit owes Zed 35.70"),  # 10 % twice, less a payment of 1 %.
        ("book=debt&of=L1&item=interest", "Interest on L1 so far: 6."),
        ("book=health&of=Bo", "97 health"),
        ("book=days&of=Mia", "Mia"),
        ("book=goods&of=Zed&item=Hut", "Hut belongs to Zed"),
        ("book=goods&of=Kit&item=brick", "There has never been any"),
    ],
)
def test_each_book_has_its_own_working(game, devices, query, saying):
    game.play("""
        convert Kit 10
        lend Zed Kit 30
        mine Zed 4 brick
        build Zed Hut --from "4 brick"
        attack Zed Bo --rolls 5,2,4
    """)
    game.play("fight end\nsettle\nday open --absent Mia" if "debt" in query else "note x")
    assert saying in words(page(devices.mia, f"/why?{query}"))


@pytest.mark.slow
def test_every_link_of_the_desk_leads_somewhere(demo_table):
    seen, waiting = set(), ["/disputes", "/play", "/pages/index.html", "/pages/debts.html"]
    waiting += ["/pages/owners.html", "/pages/characters.html", "/entries/1"]
    while waiting:
        address = waiting.pop()
        found = re.findall(
            r'href="(/(?:why|disputes/|complain\?seen)[^"]*)"', page(demo_table, address)
        )
        # One figure of each sort is enough.
        sorts = {
            re.sub(r"(of|seen|item)=[^&]*|figure=\d[^&]*", "", it): it
            for it in map(html.unescape, found)
        }
        waiting += [it for sort, it in sorts.items() if sort not in seen]
        seen |= {*sorts}
    assert {re.search(r"book=(\w+)", it)[1] for it in seen if "book=" in it} >= {
        "goods", "debt", "points", "days", "health",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/why?book=luck&of=Zed", 400),
        ("/why?book=goods&of=Nobody", 400),
        ("/why?book=health&of=Zed&item=brick", 400),
        ("/why?book=goods&of=Zed&day=x", 400),
        ("/entries/999", 404),
        ("/entries/x", 404),
        ("/disputes/D9", 404),
        ("/complain?entry=999", 404),
        ("/complain?figure=goods", 400),
    ],
)
def test_a_wrong_address_is_explained(devices, address, status):
    assert "That did not work" in page(devices.mia, address, status)


def test_a_complaint_is_ruled_on_together_with_its_correction(game, devices):
    gamemaster, mia, *_ = devices
    paid = game.play("pay Zed Bo 50")
    complaint = {"command": "dispute open", "f.who": "player:Mia", "f.claim": "It was <b>5</b>"}
    complaint |= {"f.entry": paid, "f.figure": "goods, Zed, money"}
    assert mia.post("/ask", data=complaint).status_code == 200
    assert "says of entry 15 and Zed's money: It was" in words(page(gamemaster, "/"))
    game.play("rename Zed Zeta")
    evidence = page(gamemaster, "/disputes/D1")
    assert "It was &lt;b&gt;5&lt;/b&gt;" in evidence
    assert "Why: Zeta's money 200 came in and 50 went out" in words(evidence)
    assert "What if" not in page(mia, "/disputes/D1")

    trial, seal = (
        {"line": f"fix {paid} --set amount=5", "dispute": "D1", "key": "k"},
        game.campaign.seal,
    )
    assert "Bo hands Zeta 45 money" in words(gamemaster.post("/do", data=trial).text)
    assert gamemaster.post("/do", data=trial | {"expect": seal}).status_code == 400  # No ruling.
    assert game.campaign.seal == seal
    for _ in range(2):
        gamemaster.post("/do", data=trial | {"expect": seal, "ruling": "Mia is right"})
    fix = game.entries - 1
    assert game.rows("SELECT ruling, corrections FROM disputes") == [("Mia is right", [fix])]
    assert game.owns("Zeta")["money"] == 195
    assert "Waiting for a ruling" not in page(gamemaster, "/")
    assert "Ruling: Mia is right" in words(page(mia, "/"))
    assert "Why: The ruling on D1: Mia is right" in words(page(mia, f"/entries/{paid}"))


def test_a_correction_shows_the_figures_that_its_words_hide(game, devices):
    lent = game.play("lend Zed Kit 50")
    settled = game.play("settle")
    game.play(f"fix {lent} --set amount=100")
    said = words(page(devices.sam, f"/entries/{settled}"))
    assert re.search(r"Old .*Kit: money -0.50.* New .*Kit: money -1\D", said)  # 1 % is due.


def test_a_figure_keeps_to_its_subject_when_names_change_hands(game, devices):
    game.play("settle\nday open\nrename Kit Kestrel\nrename Bo Kit")
    then = devices.sam.get("/why?book=goods&of=Kit&day=1&as=known", follow_redirects=True)
    assert "Why: Kit's money That's not right 50 came in" in words(then.text)
    now = page(devices.sam, str(then.url).partition("&day")[0])
    assert "Why: Kestrel's money That's not right 50 came in" in words(now)
    complaint = html.unescape(re.search(r'href="(/complain[^"]*)"', then.text)[1])
    said = words(page(devices.sam, complaint))
    assert "About Kestrel's money. It came to 50 at the end of day 1, as known then." in said


def test_a_dispute_between_two_shows_what_passed_between_them(game, devices):
    game.play('pay Zed Bo 7\npay Zed Kit 3\ndispute open Mia "I paid" --against Dad')
    said = words(page(devices.dad, "/disputes/d1"))
    assert "Zed paid Bo 7" in said
    assert "Zed paid Kit" not in said


def test_the_slider_shows_a_day_as_corrected_or_as_known_then(game, devices):
    converted = game.play("convert Bo 30")  # Making Bo cost Dad 10 points.
    game.play(f"settle\nday open\nconvert Bo 40\nbuild Zed Hut\nfix {converted} --set amount=45")
    for query, money in {"": 115, "day=1": 155, "day=1&as=known": 170, "day=7": 115}.items():
        assert f"leaves {money}." in page(devices.mia, f"/why?book=goods&of=Bo&{query}")
        row = devices.gamemaster.post(
            f"/sql?{query}", data={"q": "SELECT money FROM character_sheets WHERE name = 'Bo'"}
        )
        assert f"money {money}.00" in words(row.text)
    assert "20 points ÷ 1 day" in words(page(devices.mia, "/pages/index.html?day=1&as=known"))
    assert "35 points ÷ 1 day" in words(page(devices.mia, "/pages/index.html?day=1"))
    assert "Not on that day" in page(devices.mia, "/why?book=goods&of=Zed&item=Hut&day=1")
    assert "Leaderboard" in words(page(devices.mia, "/pages/fight-1.html?day=0&as=known"))
