"""Levels, downloaded from the table and put on paper."""

import re

import pytest

pytestmark = pytest.mark.browser

PIXELS_A_MILLIMETRE = 96 / 25.4


@pytest.mark.parametrize(
    ("line", "side"),
    [("level booklet all.html", 15), ('level print "The Keep" k.html --scale 25', 25)],
)
def test_a_cell_measures_the_scale_and_no_page_spills_over(empty, house, chromium, line, side):
    download = house.api.post("/do", data={"line": line})
    assert "attachment" in download.headers["content-disposition"]
    with chromium.new_page() as page:
        page.set_content(download.text)
        page.emulate_media(media="print")
        # The ruling of each board, and the squares of each piece, without the width of their lines.
        sizes = page.eval_on_selector_all(
            ".board > path:first-child, .piece > path:first-child, .piece rect",
            "all => all.map(it => it.getBoundingClientRect()).flatMap(it => [it.width, it.height])",
        )
        cells = [it / PIXELS_A_MILLIMETRE / side for it in sizes]
        assert cells == pytest.approx([round(it) for it in cells], abs=0.002)
        assert (min(map(round, cells)), max(map(round, cells))) == (1, 16 if side == 15 else 8)
        for paper in ("A4", "Letter"):
            printed = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
            assert printed == page.locator("svg").count(), paper
