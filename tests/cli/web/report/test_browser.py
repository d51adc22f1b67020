"""The report in a real browser, opened from disk."""

import re
import shutil

import pytest

from tests.cli.web.report.reading import HOSTILE

sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PHONE = {"width": 360, "height": 740}
PIXELS_A_MILLIMETRE = 96 / 25.4


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("there is no chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A phone's tab. A test fails if it logs anything, or asks for anything but a file."""
    page, trouble = browser.new_page(viewport=PHONE), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda it: trouble.append(it))
    page.on("request", lambda it: it.url.startswith("file:") or trouble.append(it))
    page.on("requestfailed", lambda it: trouble.append(it))
    yield page
    page.close()
    assert not trouble


@pytest.mark.parametrize("report", ["sample", "awkward"])
def test_every_page_opens_cleanly_and_fits_a_phone(page, report, request):
    for file in request.getfixturevalue(report).rglob("*.html"):
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], file.name


def test_the_menu_takes_two_rows_of_a_phone(page, sample):
    page.goto((sample / "index.html").as_uri())
    tops = page.locator(".top nav a").evaluate_all("all => all.map(it => it.offsetTop)")
    assert (len(tops), len(set(tops))) == (8, 2)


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
        assert re.search(f": -?{figure}$", heading), query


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
    for file in sample.glob("pages/print-*.html"):
        page.goto(file.as_uri())
        for paper in ("A4", "Letter"):
            printed = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
            assert printed == page.locator(".sheet").count(), (file.name, paper)


def test_a_printed_bag_has_a_box_for_each_brick(page, sample):
    page.set_viewport_size({"width": round(186 * PIXELS_A_MILLIMETRE), "height": 1000})
    page.emulate_media(media="print")
    page.goto((sample / "pages/print-characters.html").as_uri())
    backpack, suitcase = page.locator(".sheet").first.locator(".bag").all()
    assert (backpack.locator("li").count(), suitcase.locator("li").count()) == (10, 5)
    box = backpack.locator("li").first.bounding_box()
    assert min(box["width"], box["height"]) > 32 * PIXELS_A_MILLIMETRE  # A 2 by 4 brick's length.
