"""The stretches that a course is made of, each drawn as if walking right with gravity down.

The character comes in at `a`. It leaves at `z`, walking on, or at `b`, walking back.
`#` is solid, `T` is solid and hangs from above, `.` must stay free, and `_` may be anything.
"""

from collections.abc import Iterator
from typing import NamedTuple


class Stretch(NamedTuple):
    kind: str
    blocks: int  # What it takes alone, with resting support. The solver judges the whole level.
    rows: tuple[str, ...]


def _drawn(kind: str, blocks: int, pictures: str) -> Iterator[Stretch]:
    """Read pictures that stand side by side."""
    lines = (line.split() for line in pictures.strip().splitlines())
    return (Stretch(kind, blocks, rows) for rows in zip(*lines, strict=True))


PATHS = (
    *_drawn("path", 0, """
        __   __   ..   __   ___
        __   __   .z   a.   ___
        az   az   a#   #z   a.z
        ##   ##   ##   ##   ###
    """),
)  # fmt: skip

OBSTACLES = (
    *_drawn("wall", 1, """
        ____   _____   _....   _....   __...
        _...   _....   ...#.   ...#.   _..#.
        ..#.   ..##.   ...#.   ...#z   ...#.
        a.#z   a.##z   a..#z   a..##   a#.#z
        ####   #####   #####   #####   #####
    """),
    *_drawn("cliff", 1, """
        ___   ____   _____   ____   __..z
        ___   _..z   _...z   _..z   _...#
        ..z   ...#   ...##   ...#   ....#
        ..#   ...#   ....#   ...#   ...##
        a.#   a..#   a...#   a..#   a.###
        ###   ####   #####   ##.#   #####
    """),
    *_drawn("gap", 1, """
        _____   ______   ______   _....z   ______   __..z
        .....   ......   .....z   .....#   ......   ....#
        a...z   a....z   a....#   a....#   a.....   a...#
        ##..#   ##...#   ##...#   ##...#   ##...z   ##..#
        __.._   __..._   __..._   __..._   _#...#   __.._
    """),
    *_drawn("pit", 1, """
        ....   .....   ......   ....z   ....
        a..z   a...z   a....z   a...#   a..z
        #..#   #...#   #....#   #...#   #..#
        #..#   #...#   #....#   #...#   #..#
        ####   #####   #..###   #####   #.##
        ____   _____   ####__   _____   ####
    """),
    *_drawn("ceiling", 1, """
        __T_   _____   _____   __TT_   _____   __TT_
        __T_   _____   __T__   _...z   _TTT_   _....
        _...   _TTT_   ..T..   ...##   .....   ...#.
        ..#.   a...z   a...z   ....#   a...z   ...#.
        a.#z   ##.##   #...#   a...#   ##..#   a..#z
        ####   _#.#_   #...#   #####   __.._   #####
        ____   _###_   #####   _____   _____   _____
    """),
    *_drawn("ceiling", 1, """
        _TT_   _TTT_   _TTT_   _TTT_
        a..z   a...z   a...z   a...z
        #..#   #...#   #...#   #...#
        #.##   ##.##   ###.#   #..##
        ##__   ##.##   __#.#   #.###
        ____   #####   __###   ###__
    """),
    *_drawn("ledge", 1, """
        _____   __..z   _____
        _...z   _...#   ....z
        ...##   .....   ....#
        a....   ..#..   a.#..
        ####_   a.#..   ###..
        _____   ###..   _____
    """),
    *_drawn("wall", 2, """
        __....   ______   __...z
        _...#.   __...z   _....#
        ....#.   _....#   .....#
        ....#.   .....#   .....#
        ....#z   .....#   ....##
        a...##   a....#   a...##
        ######   ######   ######
    """),
    *_drawn("gap", 2, """
        _______   ________   __....z   ___..z
        _......   _.......   _.....#   _....#
        .......   .......z   ......#   .....#
        a.....z   a......#   a.....#   a....#
        ##....#   ##.....#   ##....#   ###..#
        __...._   __....._   __...._   ___.._
    """),
)  # fmt: skip

TURNS_BACK = (
    *_drawn("upstairs", 1, """
        ______   _b....   b.....   ______
        _b....   _#....   #.....   b.....
        _#....   _.....   _.....   #.....
        _..###   _..###   _...##   _...##
        ..####   ..####   ...###   ....##
        a#####   a#####   a.####   a.#.##
        ######   ######   ######   ######
    """),
    *_drawn("upstairs", 2, """
        b.....   ______
        #.....   b.....
        _.....   #.....
        _....#   _.....
        .....#   ......
        a...##   a.....
        ######   ######
    """),
    *_drawn("downstairs", 0, """
        a.   a.   a..
        #.   #.   ##.
        _.   _.   __.
        _.   _.   __.
        b.   _.   __.
        ##   b.   __.
        __   ##   b..
        __   __   ###
    """),
)  # fmt: skip

# After an arrow, `z` is on the new floor: a wall is walked up, and a ceiling on or back.
GRAVITY_TURNS = (
    *_drawn("gravity", 0, """
        ___   ___   ###   ___   ###   ___
        ___   _##   b._   ##_   _.z   ___
        _##   _.z   _._   b._   _._   ##_
        _.z   _._   _._   _._   _._   b._
        _._   _._   _._   _._   _._   _._
        _._   _._   _._   _._   _._   _._
        _._   _._   _._   _._   _._   _._
        _._   _._   _._   _._   _._   _._
        a^.   a^.   a^.   a^.   a^.   a^.
        ##_   #._   ##_   ##_   ##_   #._
    """),
    *_drawn("gravity", 0, """
        ___z#   ____z#   _____z#
        a>..#   a>...#   a>....#
        ##___   ##____   #._____
    """),
)  # fmt: skip
