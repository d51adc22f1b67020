"""Write a level file, and read one as a child might save it. Every complaint gives its line."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from commands.engine.notation import valid_name
from ledger.base.errors import NotUnderstoodError
from ledger.base.toml import read_toml, straightened
from ledger.runners.boards import Block, address, cut_off, rows_of, shape_of, symbols_in
from ledger.runners.levels import END, FREE, GRAVITY_BLOCKS, PERMANENT, START, Level
from ledger.state.names import name_key

MAX_SIDE = 64
MAX_BLOCKS = 64
MAX_CHARACTERS = 2_000_000

_KEYS = ("name", "maker", "author", "grid", "blocks")
_BLOCK_NAME = re.compile('[^-,;"][^,;"]{0,39}')  # Commas would split a list of moves.
_GRID_SYMBOLS = (START, END, PERMANENT, FREE, *GRAVITY_BLOCKS)
_GRID_KEY = "Use S start, E end, # permanent, . free, and ^ v < > for gravity blocks."
# What a keyboard's corrections make of a picture.
_AS_MEANT = str.maketrans({"\N{HORIZONTAL ELLIPSIS}": "...", "s": START, "e": END, "V": "v"})
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\n]")
_UNCLOSED = re.compile(r'= *"""[^"=]*+(?!""")')
_FENCE = re.compile("^ *```.*", re.MULTILINE)  # Left round a level that was copied from a page.


class LevelFile(NamedTuple):
    name: str
    level: Level
    ignored: tuple[str, ...] = ()  # Keys that mean nothing here.


class _Row(NamedTuple):
    line: int
    text: str


def read_level(text: str, file: str) -> LevelFile:
    reader = _Reader(text, file)
    return reader.read(reader.parse())


def checked_level(name: str, rows: Sequence[str], blocks: Mapping[str, Sequence[str]]) -> LevelFile:
    """Hold a level that has no file to the same rules."""
    pictures = {key: list(picture) for key, picture in blocks.items()}
    return _Reader("", None).read({"name": name, "grid": list(rows), "blocks": pictures})


def level_text(name: str, maker: str | None, level: Level) -> str:
    """Write the file that `read_level` reads back as this level."""

    def words(text: str) -> str:
        return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")

    def picture(rows: Sequence[str]) -> str:
        return "\n".join(('"""', *rows, '"""')) if rows[1:] else words(rows[0])

    lines = [
        f"name = {words(name)}",
        *([f"maker = {words(maker)}"] if maker else []),
        "# S start, E end, # permanent, . free, and gravity blocks ^ v < >",
        f"grid = {picture(level.grid)}",
        "\n[blocks]",
        *(f"{words(block.name)} = {picture(block.rows)}" for block in level.blocks),
    ]
    return "\n".join(lines) + "\n"


class _Reader:
    def __init__(self, text: str, file: str | None) -> None:
        self._file = file
        text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", re.sub("\r\n?", "\n", text)))
        self._text = _FENCE.sub("", text)
        self._lines = self._text.split("\n")

    def read(self, given: Mapping[str, Any]) -> LevelFile:
        fields = self._fields(given)
        maker = "maker" if "maker" in fields else "author"
        name = self._name(fields)
        level = Level(
            self._grid(fields["grid"]),
            self._blocks(fields.get("blocks", {})),
            self._words(fields, maker) or None if maker in fields else None,
        )
        return LevelFile(name, level, tuple(key for key in given if key.lower() not in _KEYS))

    def parse(self) -> dict[str, Any]:
        if len(self._text) > MAX_CHARACTERS:
            raise self._error(1, "This is far too long to be a level.", "Check the file's name.")
        try:
            return read_toml(self._text)
        except (ValueError, RecursionError) as error:
            raise self._unreadable(error, straightened(self._text)) from error

    def _unreadable(self, error: Exception, text: str) -> NotUnderstoodError:
        why, _, where = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", where)
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        if "overwrite" in why or "twice" in why:
            return self._error(line, "This name is given twice.", "Give each a name of its own.")
        # TOML notices a picture that was never closed only some way further on.
        if unclosed := _UNCLOSED.search(text):
            opened = text.count("\n", 0, unclosed.start()) + 1
            if opened <= line:
                return self._error(opened, 'This """ is never closed.', 'Add """ under its rows.')
        return self._error(
            line,
            f"This cannot be read as TOML ({why[:80]}).",
            'Write name = "The Wall", and put the grid between two lines of """.',
        )

    def _fields(self, given: Mapping[str, Any]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in given.items():
            if key.lower() in fields:
                raise self._error(self._line_of(key), f"{key} is given twice.", "Give it once.")
            fields[key.lower()] = value
        for key in fields:
            close = get_close_matches(key, [it for it in _KEYS if it not in fields], 1, 0.75)
            if close and key not in _KEYS:
                raise self._error(
                    self._line_of(key), f'A level has no "{key}".', f"Did you mean {close[0]}?"
                )
        for key in ("name", "grid"):
            if key not in fields:
                raise self._error(
                    self._line_of(key),
                    f"The level has no {key}.",
                    f'Put {key} = "..." above [blocks].',
                )
        return fields

    def _name(self, fields: Mapping[str, Any]) -> str:
        words = self._words(fields, "name")
        try:
            return valid_name(words)
        except NotUnderstoodError as error:
            raise self._error(self._line_of("name"), error.cause, *error.advice) from error

    def _words(self, fields: Mapping[str, Any], key: str) -> str:
        value = fields[key]
        if not isinstance(value, str) or len(value) > 1000 or "\0" in value:
            raise self._error(
                self._line_of(key), f"The {key} must be a few words.", "Put them in double quotes."
            )
        return " ".join(value.split())

    def _grid(self, value: object) -> tuple[str, ...]:
        line = self._line_of("grid")
        rows = self._picture(value, line, "The grid", _GRID_SYMBOLS, _GRID_KEY)
        grid = tuple(row.text for row in rows)
        for symbol, what in ((START, "start"), (END, "end")):
            cells = [cell for cell, it in symbols_in(grid) if it == symbol]
            if not cells:
                raise self._error(line, f"The grid has no {what}.", f"Mark one cell {symbol}.")
            if len(cells) > 1:
                raise self._error(
                    rows[cells[1][1]].line,
                    f"The grid has two {what}s, at {address(cells[0])} and {address(cells[1])}.",
                    f"Keep one {symbol}.",
                )
        return grid

    def _blocks(self, table: object) -> tuple[Block, ...]:
        heading = self._line_of("blocks")
        if not isinstance(table, dict) or len(table) > MAX_BLOCKS:
            raise self._error(
                heading,
                f"The blocks must be a list of up to {MAX_BLOCKS} names and shapes.",
                'Write a line [blocks], and under it lines such as bar = "##".',
            )
        blocks: dict[str, Block] = {}
        line = heading
        for key, value in table.items():
            line, name = self._line_of(key, after=line), " ".join(key.split())
            if not (_BLOCK_NAME.fullmatch(name) and name.isprintable()):
                raise self._error(
                    line, f'A block cannot be called "{name[:50]}".', "Give it a short, plain name."
                )
            if name_key(name) in blocks:
                raise self._error(line, f"Two blocks are called {name}.", "Rename one of them.")
            blocks[name_key(name)] = self._block(name, value, line)
        return tuple(blocks.values())

    def _block(self, name: str, value: object, line: int) -> Block:
        what = f"The block {name}"
        if name.lower() in _KEYS and "#" not in str(value):
            raise self._error(line, f"The {name} is among the blocks.", "Move it above [blocks].")
        rows = self._picture(value, line, what, "#.", "Draw it with # for a cell and . for a gap.")
        cells = [cell for cell, it in symbols_in([row.text for row in rows]) if it == "#"]
        if not cells:
            raise self._error(line, f"{what} has no cells.", "Draw each with a #.")
        if apart := cut_off(cells):
            raise self._error(
                rows[min(y for _, y in apart)].line,
                f"{what} is in two parts.",
                "Join its cells edge to edge, or make it two blocks.",
            )
        return Block(name, rows_of(shape_of(cells)))

    def _picture(
        self, value: object, line: int, what: str, symbols: Sequence[str], key: str
    ) -> list[_Row]:
        if isinstance(value, list) and all(isinstance(row, str) for row in value):
            value = "\n".join(value)
        if not isinstance(value, str) or not value.strip():
            raise self._error(line, f"{what} has no rows.", f'Put its rows between """. {key}')
        rows = list(self._rows(value, line))
        widths = [len(row.text) for row in rows[: MAX_SIDE + 1]]
        width = max(widths, key=widths.count)  # The odd one out may well be the first.
        for number, row in enumerate(rows, 1):
            if strange := next((it for it in row.text if it not in symbols), None):
                raise self._error(row.line, f"{what} has an unknown symbol, {strange!r}.", key)
            if number > MAX_SIDE or len(row.text) > MAX_SIDE:
                cause = f"{what} is over {MAX_SIDE} by {MAX_SIDE} cells."
                raise self._error(row.line, cause, "Make it smaller.")
            if len(row.text) != width:
                raise self._error(
                    row.line,
                    f"{what} is ragged: row {number} is {len(row.text)} wide, not {width}.",
                    "Make every row the same length, with . for an empty cell.",
                )
        return rows

    def _rows(self, picture: str, line: int) -> Iterator[_Row]:
        """Find each row's line, which TOML does not keep. Failing that, it is the key's."""
        lines = [self._lines[line - 1].partition("=")[2], *self._lines[line:]]
        after = 0
        for row in picture.strip().split("\n")[: MAX_SIDE + 1]:
            row = row.strip()
            found = next((n for n in range(after, len(lines)) if row in lines[n]), None)
            if "\\n" in lines[0] or found is None:
                found = 0
            after = found + 1
            yield _Row(line + found, row.translate(_AS_MEANT))

    def _line_of(self, key: str, after: int = 0) -> int:
        pattern = re.compile(rf" *(?:\[ *)?[^\w #]?{re.escape(key)}[^\w ]? *[=\]]", re.IGNORECASE)
        lines = enumerate(self._lines[after:], after + 1)
        return next((number for number, line in lines if pattern.match(line)), after or 1)

    def _error(self, line: int, cause: str, *advice: str) -> NotUnderstoodError:
        where = "" if self._file is None else f"{self._file}, line {line}: "
        return NotUnderstoodError(where + cause, *advice)
