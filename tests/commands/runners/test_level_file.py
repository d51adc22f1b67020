"""Level files, good and bad."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.runners.levels.files import read_level
from commands.runners.rules.board import Board
from ledger.base.errors import NotUnderstoodError
from ledger.runners.boards import Block

LEVEL = '''name = "Mia's Wall"
grid = """
.....
...#.
S..#E
#####
"""
[blocks]
dot = "#"
hook = """
#.
##
"""
'''


def read(text):
    return read_level(text, "wall.toml")


def test_reads_the_name_grid_and_blocks():
    name, level, ignored = read(LEVEL)
    assert (name, level.maker, ignored) == ("Mia's Wall", None, ())
    assert level.grid == (".....", "...#.", "S..#E", "#####")
    assert level.blocks == (Block("dot", ("#",)), Block("hook", ("#.", "##")))


@pytest.mark.parametrize(
    "text",
    [
        LEVEL.replace("\n", "\r\n"),
        "\ufeff" + LEVEL,
        f"```toml\n{LEVEL}```",
        LEVEL.replace("\n", "\n\t  "),
        LEVEL.replace("\n", "  \n"),
        LEVEL.replace(" ", "\N{NO-BREAK SPACE}"),
        LEVEL.replace('"""', "\u201c\u201d\u201d").replace('"#"', "\u201c#\u201d"),
        LEVEL.replace('"#"', "\u2018#\u2019"),
        LEVEL.replace("...", "\N{HORIZONTAL ELLIPSIS}"),
        LEVEL.replace("name", "Name").replace("grid", "GRID").replace("S..#E", "s..#e"),
        LEVEL.replace("#.\n##", "....\n.#..\n.##."),
        LEVEL.replace('"""\n#.\n##\n"""', '["#.", "##"]'),
    ],
)
def test_how_it_was_typed_or_saved_makes_no_difference(text):
    assert read(text) == read(LEVEL)


@pytest.mark.parametrize(
    ("old", "new", "line", "saying"),
    [
        ("...#.", "...#", 4, "row 2 is 4 wide, not 5"),
        (".....", "......", 3, "row 1 is 6 wide, not 5"),
        ("#####", "##S##", 6, "two starts, at A3 and C4"),
        (".....", "E....", 5, "two ends"),
        ("#E", "#.", 2, "no end"),
        ("S.", "..", 2, "no start"),
        ("...#.", "..x#.", 4, "unknown symbol, 'x'"),
        ("#.\n##", "#.\n.#", 12, "hook is in two parts"),
        ('"#"', '"#.#"', 9, "dot is in two parts"),
        ("#.\n##", "#\n##", 12, "hook is ragged"),
        ('"#"', '"."', 9, "has no cells"),
        ('"#"', "3", 9, "has no rows"),
        ("hook", "DOT", 10, "Two blocks are called DOT"),
        ("hook", "dot", 13, "given twice"),
        ("hook", '"a, b"', 10, "cannot be called"),
        ("[blocks]", "[block]", 8, 'no "block"'),
        ('"Mia\'s Wall"', "Wall", 1, "cannot be read as TOML"),
        ('"Mia\'s Wall"', '"12"', 1, "looks like a number"),
        ('name = "Mia\'s Wall"', "", 1, "no name"),
        ('##\n"""\n[blocks]', "##\n[blocks]", 2, "never closed"),
        ('dot = "#"', 'maker = "Mia"', 9, "among the blocks"),
    ],
)
def test_a_fault_is_given_with_its_line(old, new, line, saying):
    with pytest.raises(NotUnderstoodError) as error:
        read(LEVEL.replace(old, new, 1))
    assert error.value.cause.startswith(f"wall.toml, line {line}: ")
    assert saying in error.value.cause


def sized(width, height):
    rows = ["SE".ljust(width, "."), *["#" * width] * (height - 1)]
    return 'name = "Big"\ngrid = """\n' + "\n".join(rows) + '\n"""'


def test_64_by_64_is_the_largest():
    assert len(read(sized(64, 64)).level.grid) == 64
    with pytest.raises(NotUnderstoodError, match="line 3: The grid is over 64 by 64"):
        read(sized(65, 64))
    with pytest.raises(NotUnderstoodError, match="line 67: The grid is over 64 by 64"):
        read(sized(64, 65))


def test_keys_that_mean_nothing_are_named_and_passed_over():
    file = read(f'author = "Mia"\ndifficulty = 3\n{LEVEL}')
    assert (file.level.maker, file.ignored) == ("Mia", ("difficulty",))


SCRAPS = st.sampled_from(
    [*"SE#.^v<>\n\r \"'=[]{},\\\0\u201c\u2028", '"""', "\\n", "grid", "name", "blocks", "1", ""]
)


@settings(max_examples=600)
@given(
    st.lists(
        st.tuples(st.integers(0, len(LEVEL)), st.integers(0, 6), SCRAPS | st.text(max_size=3)),
        max_size=4,
    )
)
def test_any_damage_gives_a_playable_level_or_a_line_of_the_file(edits):
    text = LEVEL
    for at, length, scrap in edits:
        text = text[:at] + scrap + text[at + length :]
    try:
        level = read(text).level
    except NotUnderstoodError as error:
        line = int(re.match(r"wall\.toml, line (\d+): ", error.cause)[1])
        assert 1 <= line <= len(re.split("\r\n|[\r\n]", text))
    else:
        assert len({len(row) for row in level.grid}) == 1
        assert Board.of(level.grid).start().path
        assert all(block.shape for block in level.blocks)
