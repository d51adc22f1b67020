"""The report in a real browser, opened from disk."""

import re
from itertools import pairwise

import pytest

from tests.cli.web.site.reading import DAN, HOSTILE, NOA, PHONE, TWELVE

sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
pytestmark = pytest.mark.browser

PIXELS_A_MILLIMETRE = 96 / 25.4
# The words that are broken over two lines, or cut short.
BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, box = text.parentElement, range = new Range();
        for (const word of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(it => it.top)).size > 1) broken.push(word[0]);
        }
        const hides = getComputedStyle(box).overflow === "hidden";
        if (hides && box.scrollWidth > box.clientWidth) broken.push(text.data);
    }
    return broken;
}"""
SMALL_TARGETS = """all => all.filter(it => {
    const box = it.getBoundingClientRect();
    return it.checkVisibility() && Math.min(box.width, box.height) < 44;
}).map(it => it.outerHTML)"""
# How far from the left each of some pieces of an element's text is drawn.
POSITIONS = """(element, pieces) => pieces.map(piece => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode() && !texts.currentNode.data.includes(piece));
    const at = texts.currentNode.data.indexOf(piece);
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + piece.length);
    return range.getBoundingClientRect().left;
})"""


def one_of_each_kind(folder):
    return {it.stem.rstrip("0123456789"): it for it in sorted(folder.rglob("*.html"))}.values()


@pytest.mark.parametrize("report", ["sample", "awkward", "crowded"])
def test_every_page_opens_cleanly_and_fits_a_phone(page, report, request):
    for file in one_of_each_kind(request.getfixturevalue(report)):
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], file.name
        targets = page.locator("nav a, button, summary, input, a.replay, a.award")
        assert targets.evaluate_all(SMALL_TARGETS) == [], file.name
        if report != "awkward":  # Its names are wider than any screen.
            assert page.evaluate(BROKEN_WORDS) == [], file.name


def test_no_page_has_a_serious_fault_of_accessibility(page, sample, crowded):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    for file in [*one_of_each_kind(sample), crowded / "index.html", crowded / "pages/debts.html"]:
        page.goto(file.as_uri())
        # Rows are all alike, and checking hundreds of them takes long.
        page.evaluate(
            "document.querySelectorAll('.entries li:nth-child(n+4)').forEach(it => it.remove())"
        )
        found = axe.run(page).response["violations"]
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert [(it["id"], it["nodes"][0]["html"]) for it in serious] == [], file.name


@pytest.mark.parametrize("width", [390, 1280])
def test_the_leaderboard_gives_each_name_whole(page, crowded, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((crowded / "index.html").as_uri())
    names = page.locator(":is(.brick, .above) bdi:visible").all_text_contents()
    assert (sorted(names), page.evaluate(BROKEN_WORDS)) == (sorted(TWELVE), [])


def test_twelve_players_have_twelve_colours_that_bear_white(page, crowded):
    page.goto((crowded / "index.html").as_uri())
    colours = page.locator(".brick").evaluate_all(
        "all => all.map(it => getComputedStyle(it).backgroundColor)"
    )
    assert len(set(colours)) == 12
    for colour in colours:  # WCAG's formula, in which none of these is dark enough to be linear.
        red, green, blue = (
            ((int(it) / 255 + 0.055) / 1.055) ** 2.4 for it in re.findall(r"\d+", colour)
        )
        assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5, colour


def test_each_line_of_a_chart_is_joined_to_its_own_badge(page, crowded):
    page.goto((crowded / "index.html").as_uri())
    lines = page.locator(".line").evaluate_all("""all => all.map(it => {
        const [line, leader] = it.querySelectorAll("polyline, .leader");
        const at = (shape, part) => shape.getPointAtLength(part * shape.getTotalLength())
            .matrixTransform(shape.getScreenCTM()).y;
        const badge = it.querySelector(".badge rect").getBoundingClientRect();
        return [badge.top, badge.bottom, at(leader, 1), at(leader, 0) - at(line, 1)];
    })""")
    assert len(lines) == len(set(page.locator(".badge text").all_text_contents())) == 12
    assert all(top < leader < bottom and abs(gap) < 1 for top, bottom, leader, gap in lines)
    assert all(upper[1] <= lower[0] for upper, lower in pairwise(sorted(lines)))


@pytest.mark.parametrize(
    ("address", "selector", "pieces"),
    [
        ("debts.html", ".card h2", [DAN, "owes", NOA]),
        ("history-1.html", "li:has-text('lent') p", [NOA, "lent", DAN, "50"]),
        ("history-1.html", "li:has-text('lent') small", ["lend", NOA, DAN, "50"]),
        ("history-1.html", "li:has-text('lent') em", ["עולם", "2", "שלום"]),
        (f"search.html?q=lent {NOA} 50", "#found p", [NOA, "lent", DAN, "50"]),
        (f"search.html?q=lent {NOA} 50", "#found small", ["lend", NOA, DAN, "50"]),
        ("print-slip.html", "td:has-text('L1')", ["L1", DAN, "owes", NOA]),
    ],
)
def test_right_to_left_names_keep_their_places(page, crowded, address, selector, pieces):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{crowded.as_uri()}/pages/{address}")
    lefts = page.locator(selector).first.evaluate(POSITIONS, pieces)
    assert lefts == sorted(set(lefts))


def test_a_debt_that_grows_is_red_and_one_that_shrinks_green(page, crowded):
    page.goto((crowded / "pages/debts.html").as_uri())
    closed = page.locator(".stacked td:visible").all_text_contents()
    assert closed == ["30", "+ 3", "0", "− 3", "− 30", "0"]  # noqa: RUF001
    page.get_by_role("link", name="L4").click()
    sync_api.expect(page.locator(".change .up")).to_have_text(["-30", "-3"])
    page.goto(f"{crowded.as_uri()}/pages/search.html?book=debt&of=L1&item=fees")
    sync_api.expect(page.locator(".change .down")).to_have_text(["+2.50"])


def test_the_menu_takes_two_rows_of_a_phone(page, sample):
    page.goto((sample / "index.html").as_uri())
    tops = page.locator(".top nav a").evaluate_all("all => all.map(it => it.offsetTop)")
    assert (len(tops), len(set(tops))) == (10, 2)


def test_a_figure_leads_to_the_entries_that_add_up_to_it(page, awkward):
    page.goto((awkward / "index.html").as_uri())
    page.get_by_role("link", name="80", exact=True).click()
    sync_api.expect(page.locator("h1")).to_have_text(f"{HOSTILE}, points: 80")
    assert page.locator(".change").all_text_contents() == ["+90makes 80", "-10makes -10"]
    page.locator("#found a").first.click()
    sync_api.expect(page.locator(":target")).to_contain_text("converted 50 money into 90 points")


def test_every_figure_is_the_sum_of_the_entries_behind_it(page, sample):
    figures = []
    for name in ("characters", "owners", "debts"):
        page.goto((sample / f"pages/{name}.html").as_uri())
        links = page.locator("a[href*='book=']")
        figures += links.evaluate_all("all => all.map(it => [it.search, it.textContent])")
    figures = [(query, text.split()[0]) for query, text in figures if text[0].isdigit()]
    assert len(figures) > 30
    page.goto((sample / "pages/search.html").as_uri())
    for query, figure in figures:
        heading = page.evaluate(
            """query => {
                const asked = new URLSearchParams(query);
                showFigure(asked.get("book"), asked.get("of"), asked.get("item"));
                return heading.textContent;
            }""",
            query,
        )
        assert re.search(f": {figure}$", heading), query


def test_the_history_is_searched_by_words_in_any_order(page, sample):
    page.goto((sample / "pages/history-1.html").as_uri())
    page.get_by_role("searchbox").fill("ROVER buy")
    page.keyboard.press("Enter")
    sync_api.expect(page.locator("#found p")).to_have_text(["Bank lent Kit 50 (L1)."])
    page.get_by_role("searchbox").fill("nothing like this")
    sync_api.expect(page.get_by_role("status")).to_have_text("No entries.")


def test_a_replay_shows_one_move_at_a_time(page, awkward):
    page.goto((awkward / "pages/replay-1.html").as_uri())
    caption = sync_api.expect(page.locator(".frames p:visible"))
    caption.to_have_text("Start")
    page.get_by_label("The next move").click()
    caption.to_have_text("Move 1 Step right")
    page.get_by_role("slider").fill("4")
    page.get_by_role("button", name="Play").click()
    caption.to_contain_text("reached the end")


def test_each_sheet_prints_on_one_page(page, sample):
    spilt = []
    for file in sample.glob("pages/print-*.html"):
        page.goto(file.as_uri())
        for paper in ("A4", "Letter"):
            printed = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
            spilt += [(file.name, paper, printed)] * (printed != page.locator(".sheet").count())
    assert not spilt, spilt


@pytest.mark.parametrize("name", ["slip", "log", "characters"])
def test_the_sheets_of_twelve_players_print_on_one_page_of_letter(page, crowded, name):
    page.goto((crowded / f"pages/print-{name}.html").as_uri())
    printed = len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))
    assert printed == page.locator(".sheet").count()


def test_a_printed_bag_has_a_box_for_each_brick(page, sample):
    page.set_viewport_size({"width": round(186 * PIXELS_A_MILLIMETRE), "height": 1000})
    page.emulate_media(media="print")
    page.goto((sample / "pages/print-characters.html").as_uri())
    backpack, suitcase = page.locator(".sheet").first.locator(".bag").all()
    assert (backpack.locator("li").count(), suitcase.locator("li").count()) == (10, 5)
    box = backpack.locator("li").first.bounding_box()
    assert min(box["width"], box["height"]) > 32 * PIXELS_A_MILLIMETRE  # A 2 by 4 brick's length.
