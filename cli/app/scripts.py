"""Scripts: one command a line, recorded all together or not at all."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from cli.app.grammar import command_in, fields_of, read_line, read_words
from cli.app.invocation import Invocation, is_entry
from cli.app.menu import MENU, Menu
from cli.app.needs import Need, needs_in
from commands.batch import Batch, content_of
from commands.dice import Dice
from commands.entering import add_entry
from commands.lines import words_of
from commands.options import PLAIN, Options
from commands.receipts import Receipt
from commands.recording import transact
from ledger.errors import BrickledgerError, NotUnderstoodError
from ledger.forms import Form
from ledger.limits import MAX_SCRIPT_LINES
from ledger.store.store import Store

_UNSEEN = "\u200b\u200e\u200f\u2060\ufeff \t"
# Phones also make one long dash of two short ones.
_LONG_DASH = re.compile("-?[\u2010-\u2015\u2212]-?")


class Line(NamedTuple):
    where: str
    form: Form
    options: Options
    needs: tuple[Need, ...] = ()


def split_words(line: str) -> list[str]:
    """Split a line of a script, which may begin with the program's name."""
    words = words_of(line)
    return words[1:] if words and words[0].lower() == "brickledger" else words


def read_typed(words: Sequence[str], menu: Menu = MENU, *, or_speech: bool = False) -> Invocation:
    """Read the words of any command, undoing what autocorrect does to them."""
    read = read_line if or_speech else read_words
    try:
        name = command_in([word.lower() for word in words[:3]], menu)
    except NotUnderstoodError:
        return read(words, menu)
    rest = (_undashed(word, name, menu) for word in words[name.count(" ") + 1 :])
    return read([*name.split(), *rest], menu)


def read_command(words: Sequence[str]) -> Invocation:
    """Read the words of a command that records."""
    call = read_typed(words)
    _must_record(call.form)
    return call


def _undashed(word: str, command: str, menu: Menu) -> str:
    dash = _LONG_DASH.match(word)
    if dash is None:
        return word
    rest = word[dash.end() :]
    if re.fullmatch(r"[\d.,]+", rest):
        return f"-{rest}"
    flags = {field.flag for _, field in fields_of(menu[command])}
    return f"--{rest}" if command == "fix" or f"--{rest.partition('=')[0]}" in flags else word


def read_script(script: str, defaults: Options = PLAIN) -> Iterator[Line]:
    """Read each line. Options given for the whole script apply to lines that lack their own."""
    lines = re.split(r"\r\n|[\r\n]", script.removeprefix("\ufeff"))
    if len(lines) > MAX_SCRIPT_LINES + 1:
        raise NotUnderstoodError(f"The script has over {MAX_SCRIPT_LINES:,} lines.", "Split it up.")
    shared = defaults.replace(dry_run=False, key=None).data()
    for number, text in enumerate(lines, 1):
        where = f"Line {number} ({text.strip()[:60]})"
        try:
            if words := split_words(text.strip(_UNSEEN)):
                call = read_command(words)
                yield Line(where, call.form, with_defaults(call.options, shared), needs_in(text))
        except BrickledgerError as error:
            error.locate(where)
            raise


def run_lines(
    store: Store,
    lines: Sequence[Line],
    options: Options = PLAIN,
    *,
    progress: Callable[[int, int], None] | None = None,
    dice: Dice | None = None,
) -> list[Receipt]:
    def record_all(batch: Batch) -> list[Receipt]:
        if options.key and (repeat := batch.as_one(options.key, _digest(lines))):
            return [repeat]
        receipts = []
        for line in lines:
            try:
                for need in line.needs:
                    need.check(batch)
                receipts.append(add_entry(batch, line.form, line.options, brief=True))
            except BrickledgerError as error:
                error.locate(line.where)
                raise
            if progress:
                progress(len(receipts), len(lines))
        return receipts

    receipts = transact(store, record_all, dry_run=options.dry_run, dice=dice)
    return [as_dry_run(receipt) for receipt in receipts] if options.dry_run else receipts


def _digest(lines: Sequence[Line]) -> str:
    return hashlib.sha256(
        repr([content_of(line.form, line.options) for line in lines]).encode()
    ).hexdigest()


def as_dry_run(receipt: Receipt) -> Receipt:
    return evolve(receipt, recorded=False, dry_run=True, seal=None) if receipt.recorded else receipt


def _must_record(form: Form) -> None:
    if not is_entry(type(form)):
        raise NotUnderstoodError(
            f"A script holds only commands that record an entry, and `{form.words}` is not one.",
            "Run it by itself.",
        )


def with_defaults(own: Options, shared: dict[str, object]) -> Options:
    if not shared:
        return own
    ignored = ("day", "before") if own.is_late else ()
    data = {name: value for name, value in shared.items() if name not in ignored}
    return own.replace(**{**data, **own.data()})
