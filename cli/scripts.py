"""Scripts: one command a line, recorded all together or not at all."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from cli.grammar import read_words
from cli.invocation import RECORDING, Tool, shared_by
from commands.batch import Batch
from commands.options import PLAIN, Options
from commands.receipts import Receipt
from commands.scribe import Scribe
from ledger.errors import BrickledgerError, NotUnderstoodError
from ledger.forms import Form
from ledger.limits import MAX_SCRIPT_LINES

# Phones and word processors curl quotes, and not always both of a pair.
_CURLY = "\u201c\u201d\u201e\u201f"
_PIECE = re.compile(
    rf"""(?P<space>\s+)
      | (?P<bare>[^\s"{_CURLY}]+)
      | "(?P<straight>(?:[^"]|"")*+)"
      | ["{_CURLY}](?P<curly>[^"{_CURLY}]*)["{_CURLY}]
      | (?P<unclosed>.)""",
    re.VERBOSE | re.DOTALL,
)


class Line(NamedTuple):
    where: str
    form: Form
    options: Options


def split_words(line: str) -> list[str]:
    """Split a line at spaces. Only double quotes quote, `""` in them is one, and # starts a comment."""
    words: list[str] = []
    between = True
    for piece in _PIECE.finditer(line):
        kind = piece.lastgroup or ""
        if between and kind == "bare" and piece[0].startswith("#"):
            break
        if kind == "unclosed":
            raise NotUnderstoodError("A double quote is never closed.", "Add the closing quote.")
        if kind != "space":
            text = piece[kind].replace('""', '"')
            words.append(text if between else words.pop() + text)
        between = kind == "space"
    return words[1:] if words[:1] == ["brickledger"] else words


def read_script(script: str, defaults: Options = PLAIN) -> Iterator[Line]:
    """Read each line. Options given for the whole script apply to lines that lack their own."""
    lines = re.split(r"\r\n|[\r\n]", script.removeprefix("\ufeff"))
    if len(lines) > MAX_SCRIPT_LINES + 1:
        raise NotUnderstoodError(f"The script has over {MAX_SCRIPT_LINES:,} lines.", "Split it up.")
    shared, count = defaults.replace(dry_run=False).data(), 0
    for number, text in enumerate(lines, 1):
        where = f"Line {number} ({text.strip()[:60]})"
        try:
            if words := split_words(text):
                count += 1
                call = read_words(words)
                _must_record(call.form)
                yield Line(where, call.form, _with_defaults(call.options, shared, count))
        except BrickledgerError as error:
            error.locate(where)
            raise


def run_lines(
    scribe: Scribe,
    lines: Sequence[Line],
    *,
    dry_run: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> list[Receipt]:
    def record_all(batch: Batch) -> list[Receipt]:
        receipts = []
        for line in lines:
            try:
                receipts.append(batch.record(line.form, line.options, brief=True))
            except BrickledgerError as error:
                error.locate(line.where)
                raise
            if progress:
                progress(len(receipts), len(lines))
        return receipts

    receipts = scribe.transact(record_all, dry_run=dry_run)
    return [as_dry_run(receipt) for receipt in receipts] if dry_run else receipts


def as_dry_run(receipt: Receipt) -> Receipt:
    return evolve(receipt, recorded=False, dry_run=True, seal=None) if receipt.recorded else receipt


def _must_record(form: Form) -> None:
    if isinstance(form, Tool) or shared_by(type(form)) != RECORDING:
        raise NotUnderstoodError(
            f"A script holds only commands that record an entry, and `{form.words}` is not one.",
            "Run it by itself.",
        )


def _with_defaults(own: Options, shared: dict[str, object], count: int) -> Options:
    if not shared:
        return own
    ignored = ("day", "before") if own.is_late else ()
    data = {name: value for name, value in shared.items() if name not in ignored}
    if "key" in data:
        data["key"] = f"{data['key']}#{count}"
    return own.replace(**{**data, **own.data()})
