"""Illegal moves, worded to be read aloud: which cell, and which rule."""

from collections.abc import Sequence

from commands.runners.board import Board, Fault, Runner
from ledger.errors import Breach
from ledger.runners.cells import OPPOSITE, SIDEWAYS, Cell, address, beside
from ledger.runners.levels import END, START
from ledger.wording import listed

_CLIMBING = "Block Runners, a character climbs a wall one high, if the cell over its head is free."
_FREE_CELLS = "Block Runners, a block goes on free cells, and never on the character."


def illegal_step(board: Board, runner: Runner, direction: str, fault: Fault) -> Breach:
    cannot = f"The character at {address(runner.cell)} cannot step {direction}"
    if fault.kind == "along gravity":
        return Breach(
            "step-along-gravity",
            f"{cannot}, because gravity pulls {runner.gravity}.",
            "Block Runners, a step is sideways. Climbing and falling follow by themselves.",
            f"Step {listed(SIDEWAYS[runner.gravity], 'or')}",
        )
    if fault.kind == "side":
        why, rule = "that is the side of the grid", "Block Runners, the grid's sides are walls."
    elif fault.kind == "high wall":
        why, rule = f"the wall at {address(fault.cell)} is more than one high", _CLIMBING
    else:
        head = beside(runner.cell, OPPOSITE[runner.gravity])
        over = address(head) if head in board.symbols else "the edge of the grid"
        why, rule = f"{over} leaves no room to climb {address(fault.cell)}", _CLIMBING
    return Breach("step-blocked", f"{cannot}: {why}.", rule, "Go another way")


def illegal_placement(
    board: Board, runner: Runner, block: str, cells: Sequence[Cell], fault: Fault
) -> Breach:
    at = address(fault.cell)
    if fault.kind == "unsupported":
        return _unsupported(board, runner, f"The {block} at {listed(map(address, cells))}")
    if fault.kind == "outside":
        return Breach(
            "block-outside",
            f"The {block} would cover {at}, and the grid ends at {address(max(board.symbols))}.",
            "Block Runners, a block must lie inside the grid.",
            "Choose another cell or turn",
        )
    if fault.kind == "on character":
        cause = f"The {block} would cover {at}, where the character is."
        return Breach("block-on-character", cause, _FREE_CELLS, "Step away first")
    marked = {START: "the start", END: "the end"}.get(board.symbols[fault.cell], "a gravity block")
    what = "solid already" if fault.kind == "taken" else marked
    cause = f"The {block} would cover {at}, which is {what}."
    return Breach("cell-not-free", cause, _FREE_CELLS, "Choose another cell or turn")


def _unsupported(board: Board, runner: Runner, block: str) -> Breach:
    if board.touching:
        cause = f"{block} would have no support: it touches nothing solid."
        rule = "Block Runners, a block must share an edge with something solid."
    else:
        cause = f"{block} would have no support, with gravity pulling {runner.gravity}."
        rule = "Block Runners, a block must rest on something solid, in the direction of gravity."
    return Breach("block-unsupported", cause, rule, "Choose another cell")
