"""Names in sentences and on charts."""

from collections import namedtuple

import pytest
from markupsafe import Markup

from cli.web.html.charts import badges, chart
from cli.web.html.renderer import isolated
from tests.cli.web.site.reading import DAN, NOA

Row = namedtuple("Row", "day name value")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Zoë & <b>", "Zoë &amp; &lt;b&gt;"),
        (f"Bo lent {NOA} 50.", f"Bo lent <bdi>{NOA}</bdi> 50."),
        (f"{DAN}, {NOA} and ليلى", f"<bdi>{DAN}</bdi>, <bdi>{NOA}</bdi> and <bdi>ليلى</bdi>"),
        ("ג'ורג <i>", "<bdi>ג&#39;ורג</bdi> &lt;i&gt;"),
        (Markup(f'<a title="> {NOA}">{NOA}</a>'), f'<a title="> {NOA}"><bdi>{NOA}</bdi></a>'),
        (Markup(f"<title>{NOA} 5</title>"), f"<title>\u2068{NOA}\u2069 5</title>"),
    ],
)
def test_each_right_to_left_name_is_isolated(text, html):
    assert isolated(text) == html


@pytest.mark.parametrize("tag", ["bdi", "textarea", "option", "script", "style"])
def test_what_is_isolated_already_or_is_a_value_stays_as_it_is(tag):
    html = Markup(f'<input value="{NOA}"><{tag}>{NOA}, {DAN}</{tag}>')
    assert isolated(html) == html


def test_badges_are_short_and_no_two_are_alike():
    assert badges(["Mila", "Mum", "Mia"]) == {"Mia": "Mia", "Mila": "Mil", "Mum": "Mu"}
    names = ["Chris", "Christina", "Christopher", "Ch", "C h", "ch!", "C", "C2", "🧱", "🧱🧱", NOA]
    labels = badges(names).values()
    assert (len({it.lower() for it in labels}), max(map(len, labels))) == (len(names), 3)


def test_a_badge_with_room_stands_at_the_end_of_its_line():
    rows = [Row(1, "A", 100), Row(1, "B", 50), Row(1, "C", 50), Row(1, "D", 0)]
    top, above, below, bottom = (it.badge for it in chart(rows, lambda _: "p0").lines)
    assert (top, bottom) == (0, 100)
    assert 50 - above == pytest.approx(below - 50) != 0


def test_two_debtors_of_one_player_get_two_colours():
    rows = [Row(1, "Zed", 3), Row(1, "Kit", 2), Row(1, "Bo", 1)]
    zed, kit, bo = (
        it.tint for it in chart(rows, {"Zed": "p0", "Kit": "p0", "Bo": "p11"}.get).lines
    )
    assert (zed, bo) == ("p0", "p11")
    assert kit not in (zed, bo)
