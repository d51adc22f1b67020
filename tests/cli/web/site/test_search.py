"""Searching the history, and the lists behind figures, in a real browser."""

from urllib.parse import urlencode

import pytest

from projections.general.log import Log
from tests.cli.web.site.reading import write
from tests.support import Game, brickledger

sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
pytestmark = pytest.mark.browser

STORY = """
    planet add Terra
    player add Mum --age 41
    player add Łucja --age 10
    character add Bo --player Mum
    character add Kit --player Łucja
    entity add "Robots Inc" --executive Bo
    day open
    mine Kit tool, bow
    mine Kit 200 money --note "Kit’s big find"
    pay Kit "Robots Inc" 100 --note "find it big"
    lend "Robots Inc" Kit 50
    repay L1 13
    settle
    day open
    convert Kit 50
    mine Bo tool
    void 17 --reason "never happened"
    rename Kit 小猫
    rules set penalties score
    animal add Rex --player Łucja --kind horse
    settle
"""  # noqa: RUF001


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    folder = tmp_path_factory.mktemp("story")
    game = Game(folder / "campaign")
    with game.campaign:
        for line in STORY.strip().splitlines():
            game.say(f"{line} --by Mum")
        yield game, write(game, folder / "report") / "pages"


def open_search(page, story, **asked):
    page.goto(f"{(story[1] / 'search.html').as_uri()}?{urlencode(asked)}")


def listed(page):
    return [int(it) for it in page.locator("#found li > a").all_text_contents()]


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("L1", [22, 15, 13, 12]),  # Day 1's minimum was paid, so only day 2's is collected.
        ("Kit loan", [22, 15, 13, 12]),
        ("Mum tools", [18, 17]),
        ("小猫 mined", [10, 9]),
        ("lucja MINED", [10, 9]),
        ("Bo", [18, 17, 7, 5]),
        ("Mum tool", [18, 17]),
        ("Mum happened", [18, 17]),
        ("Mum money", []),
        ("by:mum bow", [9]),
        ("big find", [11, 10]),
        ('"big find"', [10]),
        ("“big find”", [10]),
        ("‘big find’", [10]),  # noqa: RUF001
        ("Kit's big", [11, 10]),
        ("#12", [12]),
        ("entry 12", [12]),
        ("#99", []),
        ("day 2 L1", [22, 15]),
        ("Rob", []),
        ("(", [16, 12]),
    ],
)
def test_search_is_by_subjects_and_whole_words(page, story, typed, entries):
    open_search(page, story, q=typed)
    assert listed(page) == entries


@pytest.mark.parametrize("name", ["Mum", "Łucja", "小猫", "Robots Inc", "L1", "Rex", "tool"])
def test_search_finds_all_that_log_about_does(page, story, name):
    open_search(page, story, q=name)
    logged = story[0].campaign.ask(Log(about=[name])).sections[0].rows
    assert {it[0] for it in logged} <= set(listed(page))


def test_back_brings_the_earlier_words_with_the_earlier_list(page, story):
    open_search(page, story, q="rename")
    box = page.get_by_role("searchbox")
    box.fill("")
    box.press_sequentially("#12")
    box.press("Enter")
    page.locator("#found a").first.click()
    page.wait_for_url("**/history-1.html#e12")
    for words, entry in (("#12", "12"), ("rename", "19")):
        page.go_back()
        sync_api.expect(box).to_have_value(words)
        sync_api.expect(page.locator("#found li > a")).to_have_text([entry])


def test_a_mention_in_a_result_is_a_link(page, story):
    open_search(page, story, q="#17")
    assert page.get_by_role("link", name="entry 18").get_attribute("href") == "history-1.html#e18"


def test_a_score_opens_with_its_division(page, story):
    page.goto((story[1].parent / "index.html").as_uri())
    page.get_by_role("link", name="35", exact=True).click()
    sync_api.expect(page.locator("h1")).to_have_text("Łucja, score: 35")
    working = sync_api.expect(page.locator(".working:visible"))
    working.to_contain_text("80 points ÷ 2 days − 5 = 35")  # noqa: RUF001
    page.get_by_role("link", name="5", exact=True).click()
    sync_api.expect(page.locator("h1")).to_have_text("Łucja, penalty: 5")


def test_what_was_paid_opens_as_it_is_shown(page, story):
    page.goto((story[1] / "debts.html").as_uri())
    page.get_by_role("link", name="13.50").click()
    sync_api.expect(page.locator("h1")).to_have_text("L1, paid back: 13.50")
    assert page.locator(".change").all_text_contents() == ["+0.50makes 13.50", "+13makes 13"]


def test_a_note_keeps_its_line_breaks(page, game, out):
    brickledger("-C", game.location, "mine", "Zed", "1 brick", "--note", "one\ntwo")
    write(game, out)
    for address in ("history-1.html", "search.html?q=two"):
        page.goto(f"{out.as_uri()}/pages/{address}")
        assert page.locator(".entries em").inner_text() == "one\ntwo"
