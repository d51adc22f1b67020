"""Printed levels and booklets, and boards as SVG."""

import re
from itertools import combinations, product
from xml.etree import ElementTree

import pytest

from cli.web.runners.paper import panels
from cli.web.runners.paper.sheet import ROOM, paged
from cli.web.runners.paper.svg import CELL, board_svg
from ledger.runners.boards import STANDARD_BLOCKS, Block

SVG = "{http://www.w3.org/2000/svg}"
# A4's width and Letter's height, less margins of 10 mm.
PAPER = 210 - 20, 279.4 - 20


@pytest.fixture
def printed(empty, tmp_path):
    """Print to FILE, and give the pages."""

    def run(line, name="page.html"):
        empty.say(line.replace("FILE", f'"{tmp_path / name}" --force'))
        text = (tmp_path / name).read_text(encoding="utf-8")
        return [ElementTree.fromstring(it) for it in re.findall("<svg.*?</svg>", text, re.S)]

    return run


def drawn(pages, kind):
    return [it for page in pages for it in page.iterfind(f".//{SVG}g[@class='{kind}']")]


def cells_in_millimetres(pages):
    arts = drawn(pages, "board") + drawn(pages, "piece")
    return {
        round(CELL * float(re.search(r"scale.(.*).", it.get("transform"))[1]), 3) for it in arts
    }


def words(*pages):
    return [it.text for page in pages for it in page.iter(f"{SVG}text")]


@pytest.mark.parametrize("name", ["page.html", "page.svg"])
@pytest.mark.parametrize(("option", "side"), [("", 15), ("--scale 31.8", 31.8)])
def test_every_level_character_and_block_is_at_one_scale(printed, empty, name, option, side):
    for level, blocks in ("First Steps", 1), ("The Keep", 4):
        pages = printed(f'level print "{level}" FILE {option}', name)
        assert cells_in_millimetres(pages) == {side}
        assert len(drawn(pages, "piece")) == 1 + blocks
        for page in pages:
            size = [page.get(it).removesuffix("mm") for it in ("width", "height")]
            assert page.get("viewBox").split()[2:] == size
    assert empty.entries == 1


@pytest.mark.parametrize("cell", [5, 15, 40])
@pytest.mark.parametrize(
    ("side", "blocks"),
    [(2, ()), (16, STANDARD_BLOCKS), (64, [Block("w" * 40, ("#" * 20,) * 13)] * 2)],
)
def test_everything_fits_both_papers_and_nothing_overlaps(side, blocks, cell):
    parts = [
        *panels.board("W" * 250, ["." * side] * side, blocks, cell, ROOM),
        *(part for it in blocks for part in panels.piece(it, cell, ROOM)),
        *panels.blank_grid(cell, ROOM),
        panels.answer("W" * 250, ["." * side] * side, (), "right, " * 2000),
    ]
    pages = paged(parts)
    assert sum(map(len, pages)) == len(parts)
    for page in pages:
        assert all(it.right <= PAPER[0] and it.bottom <= ROOM[1] < PAPER[1] for it in page)
        for a, b in combinations(page, 2):
            assert a.right < b.x or b.right < a.x or a.bottom < b.y or b.bottom < a.y


def test_the_parts_of_a_big_level_join_up_into_the_whole_of_it():
    solid = {(x, y) for x, y in product(range(30), range(25)) if (x * x + 3 * y) % 7 == 0}
    grid = ["".join("#" if (x, y) in solid else "." for x in range(30)) for y in range(25)]
    corners, joined = {1: (0, 0)}, []
    for number, part in enumerate(parts := panels.board("Big", grid, (), 15, ROOM), 1):
        (left, top), (art,) = corners[number], part.arts
        squares = re.findall(r"M(\d+) (\d+)h20v20", art.svg)
        joined += [(left + int(x) // CELL, top + int(y) // CELL) for x, y in squares]
        down, across = (int(re.search(rf"M0 0{it}(\d+)", art.svg)[1]) // CELL for it in "vh")
        for text in part.texts:
            if onto := re.search(r"join to part (\d+)", text.words):
                corner = (left + across, top) if text.turn else (left, top + down)
                assert corners.setdefault(int(onto[1]), corner) == corner
                tabs = {(it.words, it.turn) for it in parts[int(onto[1]) - 1].texts}
                assert (f"Glue part {number} here", text.turn) in tabs
    assert len(parts) == 6
    assert sorted(joined) == sorted(solid)


def test_a_level_of_16_by_11_is_whole_on_one_page():
    assert len(panels.board("Wide", ["." * 16] * 11, STANDARD_BLOCKS, 15, ROOM)) == 1


def test_a_booklet_has_levels_then_one_set_of_blocks_a_blank_grid_and_answers(printed):
    pages = printed('level booklet FILE "First Steps" "Mind the Gap"')
    levels, pieces, blank, answers = pages
    assert {"First Steps", "Mind the Gap"} < set(words(levels))
    # Both have a dot, and the second a plank too.
    assert len(drawn([pieces], "piece")) == 3
    assert {"character", "dot", "plank"} < set(words(pieces))
    assert len(drawn([blank], "board")) == 1
    assert "1 block: dot C3, right x5" in words(answers)
    assert cells_in_millimetres(pages) == {15}


def test_a_booklet_is_of_every_level_on_offer_and_owns_up_to_one_with_no_answer(printed, empty):
    empty.play("level draw Stuck S#E/###\nlevel retire Islands")
    said = words(*printed("level booklet FILE"))
    assert {"The Keep", "Answer: Stuck", "It cannot be solved."} < set(said)
    assert "Islands" not in said


@pytest.mark.parametrize("scale", ["4.9", "41", "big", "NaN", "0"])
def test_a_scale_out_of_range_is_explained(empty, tmp_path, scale):
    empty.rejects(f'level print Islands "{tmp_path}/page.html" --scale {scale}', "from 5 to 40")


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
