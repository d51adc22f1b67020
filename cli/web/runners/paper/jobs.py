"""`level print` and `level booklet`: levels to play on paper."""

from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NamedTuple

from cli.app.general.job import HasStore, Job, Progress
from cli.app.syntax.menu import Invocation
from cli.web.runners.paper import panels
from cli.web.runners.paper.panels import Panel, Size
from cli.web.runners.paper.sheet import ROOM, Page, as_html, as_svg, paged
from commands.engine.clerk import Clerk
from commands.engine.dice import Dice
from commands.runners.levels.shelf import LEVEL, all_levels, credit, find_level
from commands.runners.rules.board import Board
from commands.runners.rules.notation import written
from commands.runners.rules.referee import any_block, empty_board
from commands.runners.solver.search import UNKNOWN, UNSOLVABLE, solve_level
from ledger.base.answers import Answer
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Number, Role, argument, form, option
from ledger.base.services import Searcher
from ledger.base.wording import counted
from ledger.runners.levels import Level
from ledger.state.records import State
from ledger.store.store import Store
from projections.exports.drafts import drafting

SCALE = 15  # The largest at which a level of 16 by 11 cells, and so each starter, is on one page.
_SMALLEST, _LARGEST = 5, 40
_MOST_PAGES = 300
_ANSWER_SECONDS = 10
_ANY_SIZE = 10_000, 10_000
_HTML = (".html", ".htm")
_SCALE = f"The side of a cell, in millimetres. Default: {SCALE}."
_FORCE = "Replace a file that is there already."


class _Printed(NamedTuple):
    title: str
    design: Level
    board: Board


@form("level print", example='level print "First Steps" first-steps.html')
class PrintLevel(Job):
    """Make pages to print: the level, the character and the blocks to cut out.

    Every level is at one scale, so blocks are cut out once. The pages fit both A4 and Letter,
    and a level that is too big for one is printed in parts to join.
    """

    writes = "{name}.html"

    name: str = argument("Which level.", suggests=LEVEL)
    file: str = argument(
        "The file to write: .html to print from a browser, or .svg.", role=Role.WRITES
    )
    scale: Number = option(_SCALE, default=str(SCALE), metavar="MM")
    fewest_blocks: bool = option("Add the standard blocks to the level's own.", default=False)
    force: bool = option(_FORCE, default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        return Answer([self.write(campaign.store)])

    def write(self, store: Store) -> str:
        is_svg, cell = _suffix(self.file, (*_HTML, ".svg")) == ".svg", _millimetres(self.scale)
        (level,) = store.look(lambda state: _levels(state, [self.name]))
        room = _ANY_SIZE if is_svg else ROOM
        board = _board(level, cell, room)
        pieces = _pieces([level], cell, room, standard=self.fewest_blocks)
        if is_svg:
            text, (across, down) = as_svg(level.title, [*board, *pieces], cell)
            paper = f"one sheet of {across} by {down} mm"
        else:
            if len(pages := _pages([*board, *pieces])) > 1:  # Then the pieces may go on card.
                pages = [*_pages(board), *_pages(pieces)]
            text = as_html(level.title, pages, cell)
            paper = counted(len(pages), "A4 or Letter page")
        _save(store, self.file, text, force=self.force)
        return f"Wrote {self.file}: {level.title}, on {paper}, at {cell:g} mm a cell."


@form("level booklet", example='level booklet puzzles.html "First Steps" Islands')
class PrintBooklet(Job):
    """Make a booklet to print: levels, one set of blocks for all, a blank grid and the answers.

    Small levels share a page. The answers come last, on pages of their own.
    """

    writes = "booklet.html"

    file: str = argument("The .html file to write, to print from a browser.", role=Role.WRITES)
    levels: Sequence[str] = argument(
        "Which levels. Default: all.", default=(), suggests=LEVEL, metavar="LEVEL"
    )
    scale: Number = option(_SCALE, default=str(SCALE), metavar="MM")
    fewest_blocks: bool = option(
        "Add the standard blocks, and give the answers with the fewest of any.", default=False
    )
    force: bool = option(_FORCE, default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        _suffix(self.file, _HTML)
        cell = _millimetres(self.scale)
        levels = campaign.store.look(lambda state: _levels(state, self.levels))
        if not levels:
            raise NotUnderstoodError("There are no levels to print.", "Add one, or name one.")
        pages = [
            *_pages([part for it in levels for part in _board(it, cell, ROOM)]),
            *_pages(_pieces(levels, cell, ROOM, standard=self.fewest_blocks)),
            *_pages(panels.blank_grid(cell, ROOM)),
        ]
        answers = []
        for level in levels:
            answers.append(self._answer(level, campaign.store.services.search))
            progress(len(answers), len(levels))
        first_answer = len(pages) + 1
        pages += _pages(answers)
        _save(campaign.store, self.file, as_html("Block Runners", pages, cell), force=self.force)
        return Answer(
            [
                f"Wrote {self.file}: {counted(len(levels), 'level')}, on {len(pages)} A4 or Letter "
                f"pages, at {cell:g} mm a cell. The answers begin on page {first_answer}."
            ]
        )

    def _answer(self, level: _Printed, search: Searcher) -> Panel:
        blocks = any_block(level.design) if self.fewest_blocks else level.design.blocks
        best = solve_level(
            level.board, blocks, reuse=self.fewest_blocks, seconds=_ANSWER_SECONDS, search=search
        )
        words = {
            UNSOLVABLE: "It cannot be solved.",
            UNKNOWN: f"The solver found no answer in {_ANSWER_SECONDS} seconds.",
        }.get(
            best.verdict, f"{counted(best.blocks, 'block')}: {written(best.moves) or 'just fall'}"
        )
        return panels.answer(f"Answer: {level.title}", level.design.grid, best.moves, words)


def _levels(state: State, names: Sequence[str]) -> list[_Printed]:
    clerk = Clerk(state, 0, Dice())
    chosen = [find_level(clerk, it) for it in names] or all_levels(state)
    return [
        _Printed(
            f"{it.name}, by {credit(state, it.design)}" if it.design.maker else it.name,
            it.design,
            empty_board(state, it.design),
        )
        for it in chosen
    ]


def _board(level: _Printed, cell: float, room: Size) -> list[Panel]:
    return panels.board(level.title, level.design.grid, level.design.blocks, cell, room)


def _pieces(levels: Sequence[_Printed], cell: float, room: Size, *, standard: bool) -> list[Panel]:
    """Give what is cut out, and the rules. A block that several levels have is printed once."""
    blocks = dict.fromkeys(
        block
        for _, design, _ in levels
        for block in (any_block(design) if standard else design.blocks)
    )
    cut_out = (part for it in blocks for part in panels.piece(it, cell, room))
    return [panels.character(cell), *cut_out, panels.rules()]


def _pages(parts: Sequence[Panel]) -> list[Page]:
    least = sum(it.width * it.height for it in parts) / (ROOM[0] * ROOM[1])
    if least > _MOST_PAGES:
        raise NotUnderstoodError(
            f"That would take over {_MOST_PAGES} pages.", "Print less, or give a smaller --scale."
        )
    return paged(parts)


def _suffix(file: str, allowed: Sequence[str]) -> str:
    if (suffix := Path(file).suffix.lower()) not in allowed:
        raise NotUnderstoodError(
            f"{file} does not end in {' or '.join(it for it in allowed if it != '.htm')}.",
            "Name an .html file. A browser can print it, or save it as a PDF.",
        )
    return suffix


def _millimetres(scale: Number) -> float:
    try:
        if _SMALLEST <= (cell := Decimal(str(scale).lower().removesuffix("mm"))) <= _LARGEST:
            return float(cell)
    except InvalidOperation:
        pass
    raise NotUnderstoodError(
        f'--scale cannot be "{str(scale)[:40]}".',
        f"Give the side of a cell in millimetres, from {_SMALLEST} to {_LARGEST}.",
    )


def _save(store: Store, file: str, text: str, *, force: bool) -> None:
    with drafting(file, store.folder, force=force) as draft:
        draft.write_text(text, encoding="utf-8")
