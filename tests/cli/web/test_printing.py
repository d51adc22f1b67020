"""The printed sheet, and boards as SVG."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

from cli.web.levels.sheet import lay_out
from cli.web.levels.svg import board_svg
from ledger.runners.blocks import STANDARD_BLOCKS, Block

SVG = "{http://www.w3.org/2000/svg}"
# A4's width and Letter's height, less margins of 10 mm.
ROOM = 210 - 20, 279.4 - 20


def test_the_level_character_and_blocks_are_at_one_scale(empty, tmp_path):
    empty.say(f'level print "Two Troubles" "{tmp_path}/page.svg"')
    page = ElementTree.parse(tmp_path / "page.svg").getroot()
    pieces = page.findall(f"{SVG}g[@class='piece']")
    assert len(pieces) == 4
    assert len({piece.get("transform").partition("scale")[2] for piece in pieces}) == 1
    assert {"character", "bar", "plank"} < {text.text for text in page.findall(f"{SVG}text")}
    assert empty.entries == 1


@pytest.mark.parametrize(
    ("side", "blocks"),
    [(2, ()), (16, STANDARD_BLOCKS), (64, [Block("w" * 40, ("#" * 64,) * 64)] * 64)],
)
def test_everything_fits_both_papers_and_nothing_overlaps(side, blocks):
    cell, pieces = lay_out(["." * side] * side, blocks)
    boxes = [(x, y, x + it.width * cell, y + it.height * cell) for it, x, y in pieces]
    assert len(boxes) == len(blocks) + 2
    assert all(right <= ROOM[0] and bottom <= ROOM[1] for _, _, right, bottom in boxes)
    for a, b in combinations(boxes, 2):
        assert a[2] < b[0] or a[3] < b[1]


def test_a_childs_words_stay_text(empty, tmp_path):
    (tmp_path / "it.toml").write_text('name = "<b>Hi"\ngrid = "SE"\n[blocks]\n"<i>" = "#"')
    empty.play(f'level add "{tmp_path}/it.toml" --maker "A & <u>"')
    empty.say(f'level print <b>Hi "{tmp_path}/page.html"')
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Hi, by A &amp; &lt;u&gt;" in page
    assert "<i>" not in page


def test_a_file_that_cannot_be_written_is_explained(empty, tmp_path):
    empty.rejects(f'level print Islands "{tmp_path}/page.pdf"', ".html")
    (tmp_path / "folder.html").mkdir()
    empty.rejects(f'level print Islands "{tmp_path}/folder.html"', "is a folder")


def test_a_file_is_replaced_only_when_forced(empty, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("Homework")
    empty.rejects(f'level print Islands "{page}"', "--force")
    assert page.read_text() == "Homework"
    empty.say(f'level print Islands "{page}" --force')
    assert "Islands" in page.read_text(encoding="utf-8")


def test_a_board_shows_the_character_standing_against_gravity():
    board = board_svg(["###", "S^E"], placed=[], character="B2", gravity="up")
    assert "the character at B2" in ElementTree.fromstring(board).get("aria-label")
    assert '<g transform="translate(30 30) rotate(180)"' in board
