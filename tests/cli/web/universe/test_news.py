"""What a card tells a child of all that touched her, whoever did it."""

import re

import pytest

from tests.cli.web.serving import serving, text_of


@pytest.fixture
def services(in_memory):
    return in_memory


def news(device):
    """Give each line of the card's news, the newest first, as (sign, words)."""
    listed = device.get("/play").text.partition('id="history"')[2].partition("</section>")[0]
    found = re.findall(r'(?s)class="sign (\w+)".*?<p>(.*?)</p>', listed)
    return [(sign, text_of(words)) for sign, words in found]


def card(device):
    return text_of(device.get("/play").text)


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("pay Bo Kit 5", "You got 5 money."),
        ("mine Bo 4 brick\ngive Bo Kit 3 brick", "You got 3 brick."),
        ("lend Kit Bo 20\nrepay L1 6", "You got 6 money. Bo owes you 6 less."),
        (
            "mine Bo 4 brick\ngive Bo Kit 3 brick\nlend Kit Bo 2 brick\nreturn Bo Kit 2 brick",
            "You got 2 brick.",
        ),
        ("entity add Bank --executive Bo\nentity shares Bank Kit=3", "You got 3"),
        (
            "entity add Bank --executive Bo\nentity shares Bank Kit=1 Bo=3\npay Bo Bank 8\nentity dividend Bank 8",
            "You got 2 money.",
        ),
        ("adjust Kit --health -30 --reason fell", "You lost 30 health. The gamemaster recorded:"),
    ],
)
def test_what_she_receives_comes_first(game, devices, script, told):
    game.play(script)
    sign, words = news(devices.sam)[0]
    assert sign == "news"
    assert words.startswith(told)


def test_the_doings_of_others_are_not_her_news(game, devices):
    before = news(devices.sam)
    game.play("pay Zed Bo 5\nmine Bo 3 brick")
    assert news(devices.sam) == before


def test_the_night_is_told_with_its_amounts_however_much_follows(game, devices):
    game.play("lend Bo Kit 100 --minimum 11\nconvert Kit 40\nsettle\nday open")
    game.play("\n".join(["pay Bo Kit 1"] * 12))
    opened, settled = (words for sign, words in news(devices.sam) if sign == "night")
    # The loan is 110 with its first day's interest. 11 is collected, and each day adds a tenth of 100.
    assert settled.startswith("You gave up 11 money. You owe Bo 11 less.")
    assert opened.startswith("You owe Bo 10 more in interest.")
    assert "shared over 2 days" in opened


def test_an_act_that_was_undone_or_fixed_loses_its_tick(game, devices):
    entry = devices.mia.ask("pay Zed Bo 5")["entry"]
    assert news(devices.mia)[0][0] == "recorded"
    game.say(f"fix {entry} --set amount=7 --by laptop")
    sign, words = news(devices.mia)[0]
    assert (sign, words) == (
        "fixed",
        "The gamemaster changed this. You gave up 7 money. Zed paid Bo 7 money.",
    )
    game.say(f"void {entry} --by laptop")
    for it in (devices.mia, devices.dad):
        assert news(it)[0][0] == "undone"
        assert news(it)[0][1].startswith("The gamemaster undid this.")
        assert "laptop" not in card(it)
        assert "laptop" not in text_of(it.get(f"/entries/{entry}").text)


def test_a_warning_reaches_her_before_and_after(game, devices):
    game.play("lend Bo Zed 50")
    form = {"command": "pay", "act": "pay", "f.giver": "Zed", "f.receiver": "Bo", "f.amount": "5"}
    quoted = devices.mia.post("/quote", data=form).text
    assert "does not count towards" in quoted
    assert "/play/pay-back?" in quoted
    devices.mia.post("/ask", data=form)
    assert "does not count towards" in news(devices.mia)[0][1]


def test_she_can_ask_to_take_back_only_her_own_act(game, devices):
    hers, his = devices.mia.ask("pay Zed Bo 5")["entry"], devices.dad.ask("pay Bo Kit 1")["entry"]
    devices.mia.ask(f"retract {his}", status=409)
    game.play("rules set approval none")
    asked = devices.mia.ask(f"retract {hers}")
    assert (asked["status"], game.owns("Zed")["money"]) == ("waiting", 195)
    devices.gamemaster.answer("accept", asked)
    assert game.owns("Zed")["money"] == 200


def test_nobody_leads_while_all_are_level(family):
    family.play("player add Ann --age 10\ncharacter add Ada --player Ann\nday open --absent Dad")
    with serving(family.location, family.services) as gamemaster, gamemaster.admit("Mia") as mia:
        assert "All are level" in card(mia)
        assert "in the lead" not in card(mia)
        family.play("mine Zed tool\nmine Zed 5 money\nconvert Zed 5")
        assert "You are in the lead!" in card(mia)


def test_the_television_shows_no_lent_goods(game, devices):
    game.play("mine Bo 9 plate\nlend Bo Zed 4 plate\nreturn Zed Bo 1 plate")
    with devices.gamemaster.admit(role="screen") as screen:
        shown = text_of(screen.get("/").text)
    assert "9 plate" in shown
    assert not re.search("4 plate|1 plate", shown)


def test_no_page_of_a_childs_tells_her_to_type(game, devices):
    game.play("lend Bo Zed 50\nsettle\nday open\nattack Bo Zed --rolls 1,1,2")
    mia = devices.mia
    paths = {"/play", "/disputes", "/play/say", "/entries/15", "/entries/16", "/entries/18"}
    paths |= {
        it.replace("&amp;", "&")
        for it in re.findall(r'href="(/(?:play/|why)[^"]*)"', mia.get("/play").text)
    }
    assert len(paths) > 25
    for path in paths:
        shown = text_of(mia.get(path, follow_redirects=True).text)
        assert not re.search(r"`|brickledger [a-z]|(?<!\S)--[a-z]", shown), path
