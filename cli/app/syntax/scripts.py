"""Scripts: one command a line, recorded all together or not at all.

    forgive L5  # needs L5 from key recovered-1a2b

So a script that is edited, or run later than was meant, cannot touch another loan or entry.
"""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from cli.app.syntax.grammar import command_in, fields_of, read_line, read_words
from cli.app.syntax.menu import MENU, Invocation, Menu, is_entry
from commands.engine.command import PLAIN, Options
from commands.engine.dice import Dice
from commands.engine.lines import words_of
from commands.engine.receipts import Receipt
from commands.recorder import transact
from commands.transaction import Transaction, content_of
from ledger.backup.alerts import PLAIN_KEY
from ledger.base.errors import BrickledgerError, NotUnderstoodError, RefusedError
from ledger.base.forms import Form
from ledger.base.limits import MAX_SCRIPT_LINES
from ledger.log.entries import Entry
from ledger.state.names import Named
from ledger.store.store import Store

_NEED = re.compile(rf'# needs (\w+) from key ({PLAIN_KEY})(?=[^"]*$)')
_UNSEEN = "\u200b\u200e\u200f\u2060\ufeff \t"
# Phones also make one long dash of two short ones.
_LONG_DASH = re.compile("-?[\u2010-\u2015\u2212]-?")


class Need(NamedTuple):
    number: str  # An entry's, or a name such as L5.
    key: str

    def __str__(self) -> str:
        return f"  # needs {self.number} from key {self.key}"

    def check(self, transaction: Transaction) -> None:
        entry = transaction.entry_with_key(self.key)
        if entry is None or self.number not in _numbers_given(entry):
            now = (
                f"is entry {entry.number}: {entry.statements[0].summary}"
                if entry
                else "is left out."
            )
            raise RefusedError(
                f"{self.number} was to come from the line with key {self.key}, but that line {now}",
                'Put in the number that is meant now, and take the "# needs" off the line.',
            )


def needs_in(line: str) -> tuple[Need, ...]:
    return tuple(Need(*it) for it in _NEED.findall(line))


def _numbers_given(entry: Entry) -> set[str]:
    named = (it.name for it in entry.statements[0].events if isinstance(it, Named))
    return {str(entry.number), *named}


class ScriptLine(NamedTuple):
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
    return (
        f"--{rest}"
        if menu[command].holds_a_command or f"--{rest.partition('=')[0]}" in flags
        else word
    )


def read_script(script: str, defaults: Options = PLAIN) -> Iterator[ScriptLine]:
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
                yield ScriptLine(
                    where, call.form, with_defaults(call.options, shared), needs_in(text)
                )
        except BrickledgerError as error:
            error.locate(where)
            raise


def run_lines(
    store: Store,
    lines: Sequence[ScriptLine],
    options: Options = PLAIN,
    *,
    progress: Callable[[int, int], None] | None = None,
    dice: Dice | None = None,
) -> list[Receipt]:
    def record_all(transaction: Transaction) -> list[Receipt]:
        if options.key and (repeat := transaction.as_one(options.key, _digest(lines))):
            return [repeat]
        receipts = []
        for line in lines:
            try:
                for need in line.needs:
                    need.check(transaction)
                receipts.append(transaction.enter(line.form, line.options, brief=True))
            except BrickledgerError as error:
                error.locate(line.where)
                raise
            if progress:
                progress(len(receipts), len(lines))
        return receipts

    receipts = transact(store, record_all, dry_run=options.dry_run, dice=dice)
    return [as_dry_run(receipt) for receipt in receipts] if options.dry_run else receipts


def _digest(lines: Sequence[ScriptLine]) -> str:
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
