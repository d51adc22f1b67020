"""The past: what earlier imports recorded, and which of a sheet's rows that is.

An imported entry has a key, `import KIND HASH#N in FILE`, whose hashes are of what its row was about, as
the file spelt it, and of the file's name. Rows are paired with entries by what they mean, not by where they stand, so a
file may be sorted, added to, respelt or saved in another form.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest

from attrs import frozen

from cli.app.imports.meanings import Meaning, Meanings
from commands.corrections.history import EntryHistory
from commands.transaction import Transaction
from ledger.base.forms import Form
from ledger.base.manifests import HookTable
from ledger.log.entries import Entry, EntryStatement, decode
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, Named, Subject, name_key, split_prefix
from ledger.store.log import EntryLog, checked_line

# What follows the command in the text that a key stands for.
_OPTIONS = re.compile(r" --(note|day|before) .*", re.DOTALL)
GONE_FROM = "gone from "  # How the reason starts when an import voids an entry.
_MOST_KEPT = 2_000  # As many as a key has room for.
_LATE = re.compile(" --(day|before) ")
# The commands that rename, and the field that has the name which is given up.
RENAMINGS = HookTable[str]("commands", "RENAMINGS")


@frozen(eq=False)
class Record:
    """A row that was imported before."""

    stem: str  # Its key, without the number.
    statement: EntryStatement  # Its entry, as it stands now.
    meanings: tuple[Meaning, ...]  # What that says now, and said before any fix.
    lines: frozenset[str]  # The same in its own words.
    is_late: bool  # It was given --day or --before.
    file: str  # Format 2 kept no file's name, so there it is the time of the import.


class Past:
    """`label` keeps one kind of sheet, or one --key, from another.

    `watched` are the commands whose entries are kept as `others`, however they were recorded.
    """

    def __init__(
        self,
        transaction: Transaction,
        log: EntryLog,
        label: str,
        file: str,
        watched: Sequence[str] = (),
    ) -> None:
        self.transaction = transaction
        self.head = transaction.seal.entry
        self.history = EntryHistory(transaction, self.head)
        self.others: dict[int, str] = {}  # Each with its key, if any.
        self._label = label
        self.file = hashlib.sha256(name_key(file).encode(errors="replace")).hexdigest()[:8]
        self.kept: set[int] = set()  # The entries that are to stand, though their rows have gone.
        self._keys, self._keeping = Counter[str](), ""
        own = re.compile(
            rf"(import {re.escape(label)} [0-9a-f]{{20}})#(\d+)(?: in (\w+))?(?: keeping ([\d ]+))?"
        )
        keyed, former = [], dict[tuple[str, str], Id]()
        for entry in _entries(log, self.head, label, (*RENAMINGS, *watched)):
            former.update(_given_up(entry))
            if key := own.fullmatch(entry.key or ""):
                self._keys[key[1]] = max(self._keys[key[1]], int(key[2]))
                keyed.append((key[1], entry, key[3] or entry.recorded_at))
                self.kept.update(map(int, (key[4] or "").split()))
            if entry.statements[0].command.words in watched:
                self.others[entry.number] = entry.key or ""
        self._former = former
        self.meanings = Meanings(transaction.state)
        self.now = cache(self.meanings.of_form)
        # A sheet may still use a name that has been changed since.
        self.loosely = cache(Meanings(transaction.state, former).of_form)
        # A row that an import voided, since it had gone, is new if it ever comes back.
        self.records = [
            it
            for each in keyed
            for it in self._records(*each)
            if not (
                it.statement.voided
                and self.history.why_void(it.statement.entry).startswith(GONE_FROM)
            )
        ]

    def renamed(self, name: str, scope: str) -> Subject | None:
        """Give what had this name until it was renamed, unless something has the name now."""
        state, was = self.transaction.state, self._former.get((scope, name_key(name)))
        return state[SUBJECTS].get(was) if was and not Lookup(state).exact(name, scope) else None

    def stem(self, about: Iterable[str]) -> str:
        text = "\n".join(map(name_key, about)).encode(errors="replace")
        return f"import {self._label} {hashlib.sha256(text).hexdigest()[:20]}"

    def keep(self, entries: Sequence[int]) -> None:
        """Have the next key say that these stand, so that no later import asks again."""
        self._keeping = f" keeping {' '.join(map(str, entries[-_MOST_KEPT:]))}"

    def new_key(self, about: Iterable[str]) -> str:
        self._keys[stem := self.stem(about)] += 1
        keeping, self._keeping = self._keeping, ""
        return f"{stem}#{self._keys[stem]} in {self.file}{keeping}"

    def pair(self, forms: Sequence[Form], records: Sequence[Record]) -> list[Record | None]:
        """Give each form a record of its own that says the same, if there is one."""
        found: list[Record | None] = [None] * len(forms)
        free = set(records)
        ways: tuple[tuple[Callable[[Form], Hashable], Callable[[Record], Iterable[Hashable]]], ...]
        ways = (
            (self.now, lambda it: it.meanings[:1]),
            (self.now, lambda it: it.meanings),
            (self.loosely, lambda it: it.meanings),
            (lambda form: name_key(form.line()), lambda it: it.lines),
        )
        for of_form, of_record in ways:
            saying: dict[Hashable, list[Record]] = defaultdict(list)
            for record in (it for it in reversed(records) if it in free):
                for said in of_record(record):
                    saying[said].append(record)
            for place, form in enumerate(forms):
                same = saying.get(of_form(form)) if free and not found[place] else None
                while same and not found[place]:
                    if (record := same.pop()) in free:
                        free.remove(record)
                        found[place] = record
        return found

    def shared(self, forms: Sequence[Form], records: Sequence[Record]) -> int:
        return sum(map(bool, self.pair(forms, records)))

    def says(self, record: Record, form: Form) -> bool:
        meanings = (reading(form) for reading in (self.now, self.loosely))
        return (
            any(it in record.meanings for it in meanings) or name_key(form.line()) in record.lines
        )

    def _records(self, stem: str, entry: Entry, file: str) -> Iterator[Record]:
        first, latest = entry.statements[0], self.history.restated(entry)
        told = [latest] if latest.command.line == first.command.line else [latest, first]
        said = [_OPTIONS.sub("", entry.keyed or ""), *(it.command.line for it in told)]
        lines, is_late = frozenset(map(name_key, said)), bool(_LATE.search(entry.keyed or ""))
        # An entry that is void has no events, and so cannot say what it named.
        told = [first if it.voided and len(told) == 1 else it for it in told]
        for meanings in zip_longest(*map(self.meanings.of_entry, told)):
            yield Record(stem, latest, tuple(filter(None, meanings)), lines, is_late, file)


def _entries(log: EntryLog, head: int, label: str, commands: Sequence[str]) -> Iterator[Entry]:
    """Pick out the few lines that may matter, without parsing them all."""
    signs = [f'"key":"import {label.split()[0]} ', *(f'"words":"{it}"' for it in commands)]
    pattern = re.compile("|".join(map(re.escape, signs)).encode())
    return (decode(checked_line(*row)) for row in log.unchecked(0, head) if pattern.search(row[1]))


def _given_up(entry: Entry) -> Iterator[tuple[tuple[str, str], Id]]:
    for statement in (it for it in entry.statements if it.command.words in RENAMINGS):
        command = statement.command
        old = name_key(split_prefix(command.data[RENAMINGS[command.words]])[1])
        yield from (((it.scope, old), it.id) for it in statement.events if isinstance(it, Named))
