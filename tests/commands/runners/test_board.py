"""Turning, stepping and placing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands.runners.rules.board import Board, Placement, Runner
from ledger.runners.boards import (
    DIRECTIONS,
    STANDARD_BLOCKS,
    TURNS,
    Block,
    address,
    beside,
    cell_at,
    rows_of,
    shape_of,
    turned,
    turnings,
)

BLOCKS = {block.name: block for block in STANDARD_BLOCKS}


@st.composite
def shapes(draw):
    cells = [(0, 0)]
    for _ in range(draw(st.integers(0, 9))):
        cells.append(beside(draw(st.sampled_from(cells)), draw(st.sampled_from(list(DIRECTIONS)))))
    return shape_of(cells)


def pictures_by_turning(rows):
    """Turn a picture without the program's help: the bottom row becomes the left column."""
    for _ in range(4):
        yield rows
        rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))


@given(shapes())
def test_four_quarter_turns_are_the_identity(shape):
    assert turned(turned(turned(turned(shape, 90), 90), 90), 90) == shape


@given(shapes())
def test_turns_are_clockwise_and_never_give_the_mirror_image_of_a_chiral_block(shape):
    rows = rows_of(shape)
    turns = [rows_of(turned(shape, degrees)) for degrees in TURNS]
    assert turns == list(pictures_by_turning(rows))
    mirrored = set(pictures_by_turning(tuple(row[::-1] for row in rows)))
    chiral = rows not in mirrored
    assert mirrored.isdisjoint(turns) == chiral


def test_the_standard_set_has_each_of_the_19_ways_that_four_cells_can_lie_once():
    ways = [way for block in STANDARD_BLOCKS for way in turnings(block.shape) if len(way) == 4]
    assert len(ways) == len(set(ways)) == 19


@pytest.mark.parametrize(("text", "cell"), [("A1", (0, 0)), ("Z3", (25, 2)), ("BL64", (63, 63))])
def test_addresses_are_a_spreadsheets(text, cell):
    assert (cell_at(text.lower()), address(cell)) == (cell, text)


@pytest.mark.parametrize(
    ("picture", "steps", "outcome"),
    [
        ("S.E ###", "right", "B1 down"),
        ("S.E #.# #.# ###", "right", "B3 down"),
        ("..E S## ###", "right", "B1 down"),
        ("S.E #.#", "right", "B2 down fell out"),
        ("S. #E #.", "right", "B2 down reached the end"),
        ("S.E ... ###", "", "A2 down"),
        ("S.E ###", "left", "side A1"),
        ("S.E ###", "up", "along gravity A1"),
        ("S.E ###", "down", "along gravity A1"),
        (".#E S#. ###", "right", "high wall B2"),
        ("#.E S## ###", "right", "no headroom B2"),
        ("S#E ###", "right", "no headroom B1"),
        # A climb needs the cell over the head to be free, but does not enter it.
        ("E.. S#. ###", "right", "B1 down"),
        ("### ..E S^. ###", "right", "B2 up"),
        ("#### ..#E S^.. ####", "right right", "C3 up"),
        ("E..# S>.# ####", "right", "C2 right"),
        ("E..# S>.# ####", "right up", "C1 right"),
        ("E..# S>.# ####", "right left", "along gravity C2"),
        ("E..# S>.# ####", "right up up", "side C1"),
        ("E.## S>.# ####", "right up", "B1 right"),
        ("S.E #<#", "right", "B2 left"),
        ("S.E #.# .<#", "right", "A3 left fell out"),
        (".vE S.. #^#", "right", "B3 up endless fall"),
    ],
)
def test_stepping(picture, steps, outcome):
    board = Board.of(picture.split())
    result = board.start()
    for direction in steps.split():
        result = board.step(result.runner, direction)
    if hasattr(result, "kind"):
        assert f"{result.kind} {address(result.cell)}" == outcome
    else:
        cell, gravity = result.runner
        assert f"{address(cell)} {gravity} {result.ending or ''}".strip() == outcome


@pytest.mark.parametrize(
    ("block", "cell", "gravity", "touching", "fault"),
    [
        ("plank", "C3", "down", False, None),
        ("dot", "C3", "down", False, "unsupported C3"),
        ("dot", "B4", "down", False, "unsupported B4"),
        ("dot", "B4", "down", True, None),
        ("dot", "B4", "left", False, None),
        ("dot", "D3", "up", False, "unsupported D3"),
        ("dot", "F1", "down", True, "unsupported F1"),
        ("dot", "A3", "down", False, "marked A3"),
        ("bar", "E3", "down", False, "marked F3"),
        ("dot", "C1", "down", False, "marked C1"),
        ("dot", "D4", "down", False, "taken D4"),
        ("dot", "A1", "down", False, "on character A1"),
        ("bar", "F2", "down", False, "outside G2"),
    ],
)
def test_placing(block, cell, gravity, touching, fault):
    board = Board.of(["..^...", "......", "S....E", "#..###"], touching=touching)
    cells = Placement(BLOCKS[block], cell_at(cell)).cells
    found = board.fault_in_placing(cells, Runner((0, 0), gravity))
    assert (found and f"{found.kind} {address(found.cell)}") == fault


def test_the_cell_is_the_top_left_of_the_turned_bounding_box():
    placement = Placement(Block("hook", ("#.", "##")), cell_at("B2"), 270)
    assert [address(cell) for cell in placement.cells] == ["C2", "B3", "C3"]
