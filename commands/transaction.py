"""The way from a request to a stored entry. Start reading at `Transaction.enter`, and go down."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import PLAIN, Command, Decision, NothingToDoError, Options, Series
from commands.engine.dice import Dice, UndoneRolls, undone_after
from commands.engine.house_rules import house_rule
from commands.engine.judgement import first_statement, judge, stored_form
from commands.engine.pauses import long_pause
from commands.engine.receipts import Receipt, receipt_for, series_receipt
from commands.speech.say import Say, reworded
from ledger.base.errors import BreachError, NotUnderstoodError
from ledger.base.files import Files
from ledger.base.forms import Form
from ledger.base.services import Searcher
from ledger.general.days import settles, today
from ledger.log.entries import (
    FORMAT,
    Entry,
    EntryStatement,
    Seal,
    encode,
    hash_of,
    read_fields,
    undone_in,
)
from ledger.log.history import entry_at
from ledger.log.places import Place, place_of
from ledger.log.postings import Id
from ledger.state.fold import Fold, state_as_of
from ledger.state.lookup import Lookup
from ledger.state.names import name_key
from ledger.state.records import State
from ledger.store.log import SideRow
from ledger.store.snapshots import Snapshots
from ledger.store.store import Store

if TYPE_CHECKING:
    from commands.corrections.amendment import Changes


class Agreement(NamedTuple):
    """Who asked for an entry, and who else agreed to it."""

    asked_by: Id
    agreed_by: tuple[Id, ...]
    memo: dict[str, Any]  # What its names meant when it was asked for. The clerk adds to it.
    files: Files  # Those that came with the request.


class Transaction:
    """Entries in the making. Each sees those before it, and all are stored or none.

    One that fails leaves the transaction as it was.
    """

    def __init__(
        self, store: Store, snapshots: Snapshots, seal: Seal, dice: Dice, search: Searcher
    ) -> None:
        self.seal = seal
        self.settles = False
        self.agreement: Agreement | None = None  # Set while a player's request is decided.
        self.beside: list[SideRow] = []  # Stored together with the entries.
        self._store, self._snapshots, self._dice, self._search = store, snapshots, dice, search
        self._present = Fold(snapshots)
        self._stored = seal.entry
        self._pending: list[bytes] = []
        self._keys: dict[str, int] = {}
        self._keyed = ""  # What the key of the entry in hand stands for.
        self._shared_key: tuple[str, str] | None = None
        newest = next(store.log.lines(seal.entry - 1, seal.entry), None) if seal.entry else None
        self._newest = read_fields(newest) if newest else {}
        self._serials: dict[str, int] = self._newest.get("serials", {})
        self._undone = undone_in(self._newest)

    @property
    def state(self) -> State:
        return self._present.state

    # 1. Find what is meant.

    def enter(self, form: Form, options: Options = PLAIN, *, brief: bool = False) -> Receipt:
        """Add a command, a sentence, a series or a correction. A brief receipt, with no balances, is quicker."""
        if repeat := self.repeated(form, options):
            return repeat
        # A key stands for the words as they were given, whatever they come to mean.
        self._keyed = content_of(form, options) if options.key else ""
        if isinstance(options.day, str):
            from ledger.state.moments import day_number

            options = options.replace(day=day_number(self.state, self, options.day))
        if isinstance(fixed := getattr(form, "command", None), Say):
            form = evolve(form, command=fixed.meaning(self.state))  # type: ignore[misc]
        if isinstance(form, Say):
            meant = form.meaning(self.state)
        else:
            try:
                return self._decide(form, options, brief=brief)
            except NotUnderstoodError as error:
                if self.agreement:  # What was agreed to must be what is recorded.
                    raise
                meant = reworded(form, error, self.state)
        return evolve(self._decide(meant, options, brief=brief), reading=meant.line())

    # 2. Decide it: as the newest thing to happen, as several such, or as a change to the past.

    def _decide(self, form: Form, options: Options, *, brief: bool) -> Receipt:
        try:
            if isinstance(form, Series):
                return self._play_series(form, options)
            if isinstance(form, Command) and not (
                options.is_late or form.belongs_before(Lookup(self.state))
            ):
                return self._play(form, options, brief=brief)
            return self._correct(form, options, brief=brief)
        except NothingToDoError as nothing:
            return Receipt(
                entry=None, recorded=False, summary=str(nothing), day=today(self.state).number
            )

    def _play(self, command: Command, options: Options, *, brief: bool) -> Receipt:
        number, day = self.seal.entry + 1, today(self.state)
        verdict = judge(command, self.clerk(reroll=options.reroll))
        reason = self._excuse(options) if verdict.breaches else None
        statement = first_statement(verdict, stored_form(command, number), place_of(number), reason)
        decision = verdict.decision
        may_be_late = day.is_open and not (command.bounds_a_day or self._pending or self.agreement)
        if may_be_late and (pause := long_pause(self, self._newest, day.number)):
            decision = decision._replace(warnings=(*decision.warnings, pause))
        if options.dry_run:
            after = self.state.fork()
            after.fold(statement)
        else:
            self._seal([statement], options)
            self._present.fold(statement)
            after = self.state
        return self._receipt(statement, decision, None if brief else after, options)

    def _play_series(self, series: Series, options: Options) -> Receipt:
        """Give one receipt for all its entries. A dry run tries only the first, and shows no dice."""
        if options.is_late:
            raise NotUnderstoodError(
                f"`{series.words}` cannot be late.", "Leave out --day and --before."
            )
        state, clerk, receipts = self.state, self.clerk(), list[Receipt]()
        offer = " ".join(series.offer(state, clerk))
        for *preferred, last in series.steps(state, clerk):
            receipt = self._play(next(filter(self._stands, preferred), last), options, brief=False)
            if options.dry_run:
                return Receipt(
                    entry=receipt.entry,
                    recorded=False,
                    dry_run=True,
                    summary=offer,
                    day=receipt.day,
                )
            receipts.append(receipt)
            options = options.replace(key=None)
        if not receipts:
            raise NothingToDoError("Nobody in it can act.")
        return series_receipt(receipts)

    def _stands(self, command: Command) -> bool:
        with suppress(BreachError):
            return not self._play(command, Options(dry_run=True), brief=True).flags
        return False

    def _correct(self, form: Form, options: Options, *, brief: bool) -> Receipt:
        # Only corrections pay for loading their modules.
        from commands.corrections.amendment import Amendment, Correction, not_of_play

        self._present.save()  # Earlier states are read from the snapshots.
        amendment = Amendment(self, self.seal.entry, self._snapshots, self.state, options)
        if isinstance(form, Correction):
            return self._restate(form.changes(amendment), options, brief=brief)
        if not isinstance(form, Command):
            raise not_of_play()
        if changes := amendment.late(form):
            return self._restate(changes, options, brief=brief)
        return self._play(form, options, brief=brief)

    def _restate(self, changes: "Changes", options: Options, *, brief: bool) -> Receipt:
        from commands.corrections.consequences import Consequences
        from commands.corrections.restatement import Context, Restatement

        head, undone = self.seal.entry, UndoneRolls(self._undone, options.reroll)
        context = Context(
            self,
            head,
            self._snapshots,
            self.state,
            self._dice,
            self._serials,
            self._excuse(options),
            undone,
            self._files,
            self._search,
            self._state_before,
        )
        restatement = Restatement(context, changes.others)
        restatement.run()
        statements = [now for _, now in restatement.restated]
        new = [it for it in statements if it.command.told_in > head]
        together, typed = new[:-1], new[-1] if new else None  # A split adds two.
        first = changes.own or typed
        assert first is not None
        if not options.dry_run:
            for half in together:
                self._seal([half], options.replace(key=None), amends=restatement.start)
            others = [it for it in statements if it is not first and it not in together]
            self._seal([first, *others], options, amends=restatement.start)
        shown = evolve(typed, entry=first.entry, summary=first.summary) if typed else first
        if together:
            shown = evolve(shown, summary=" ".join(it.summary for it in new))
        consequences = Consequences(self.state, restatement.corrected.state, restatement.restated)
        receipt = consequences.added_to(
            self._receipt(shown, restatement.decision, None, options), brief=brief
        )
        if not options.dry_run:
            restatement.corrected.save()
            self._present = restatement.corrected
        return receipt

    def clerk(self, *, reroll: bool = False) -> Clerk:
        """Give a clerk for the next entry."""
        return Clerk(
            self.state,
            self.seal.entry + 1,
            self._dice,
            last_serials=self._serials,
            memo=self.agreement.memo if self.agreement else None,
            waiting=UndoneRolls(self._undone, reroll).at(self.state),
            files=self._files,
            search=self._search,
            past=self._state_before,
        )

    def _state_before(self, place: Place) -> State:
        return state_as_of(self._snapshots, self, self.seal.entry, place)

    @property
    def _files(self) -> Files:
        return self.agreement.files if self.agreement else self._store.services.files

    def _excuse(self, options: Options) -> str | None:
        """Give the reason that lets a breach stand, if there is one. No player has one by right."""
        is_lenient = not self.agreement and house_rule(self.state, "enforcement") == "flag"
        return options.anyway or ("the house rule is to flag breaches" if is_lenient else None)

    # 3. Seal it, and reply.

    def _seal(
        self, statements: Sequence[EntryStatement], options: Options, amends: Place | None = None
    ) -> None:
        for statement in statements:
            for sort, serial in statement.command.serials.items():
                self._serials[sort] = max(serial, self._serials.get(sort, 0))
        key, keyed = self._key_for(options) or (None, None)
        number = self.seal.entry + 1
        self._undone = undone_after(
            self._undone, statements, number, is_open=today(self.state).is_open
        )
        entry = Entry(
            format=FORMAT,
            number=number,
            previous=self.seal.hash,
            recorded_at=datetime.now(UTC).isoformat(timespec="seconds"),
            recorded_by=options.by or _login(),
            note=options.note,
            key=key,
            keyed=keyed,
            asked_by=self.agreement.asked_by if self.agreement else None,
            agreed_by=self.agreement.agreed_by if self.agreement else (),
            amends=amends,
            serials=self._serials,
            undone=self._undone,
            statements=tuple(statements),
        )
        self._pending.append(encode(entry))
        self.seal = Seal(number, hash_of(self._pending[-1]))
        self.settles = self.settles or settles(statements[0].events)
        if key is not None:
            self._keys[key] = number

    def _receipt(
        self,
        statement: EntryStatement,
        decision: Decision | None,
        after: State | None,
        options: Options,
    ) -> Receipt:
        return receipt_for(statement, decision, after, None if options.dry_run else self.seal)

    # 4. Store them all.

    def commit(self) -> None:
        """They are safe from the moment that the log has them."""
        if self._pending:
            self._present.save()
            self._snapshots.mark(self.seal)
        if self._pending or self.beside:
            self._store.log.append(self._stored, self._pending, self.beside)

    # The log as it will be, and the keys in it.

    def lines(self, after: int = 0, upto: int | None = None) -> Iterator[bytes]:
        last = self.seal.entry if upto is None else upto
        if after < self._stored:
            yield from self._store.log.lines(after, min(last, self._stored))
        yield from self._pending[max(after - self._stored, 0) : max(last - self._stored, 0)]

    def repeated(self, form: Form, options: Options) -> Receipt | None:
        """Give the reply to a key that has been used before."""
        return self._repeat(options.key, content_of(form, options)) if options.key else None

    def as_one(self, key: str, content: str) -> Receipt | None:
        """Let one key stand for all the entries. If it was used before, give the reply to that."""
        self._shared_key = key, content
        return self._repeat(key, content)

    def entry_with_key(self, key: str) -> Entry | None:
        number = self._keys.get(key) or self._store.log.entry_with_key(key)
        return entry_at(self, number) if number else None

    def _repeat(self, key: str, content: str) -> Receipt | None:
        if (entry := self.entry_with_key(key)) is None:
            return None
        number, first = entry.number, entry.statements[0]
        if entry.keyed != content:
            raise NotUnderstoodError(
                f'The key "{key}" was used for something else, in entry {number}: {first.command.line}',
                "Give this a key of its own.",
            )
        summary = f"Already recorded as entry {number}: {first.summary}"
        return Receipt(entry=number, recorded=False, summary=summary, day=first.day)

    def _key_for(self, options: Options) -> tuple[str, str] | None:
        if options.key is not None:
            return options.key, self._keyed
        shared, self._shared_key = self._shared_key, None
        return shared


def content_of(form: Form, options: Options) -> str:
    when = Options(day=options.day, before=options.before, note=options.note)
    return name_key(form.line() + when.line())


@cache
def _login() -> str:
    try:
        return getpass.getuser().encode(errors="replace").decode()
    except (KeyError, OSError, ImportError):  # A container may run as a user with no name.
        return "gamemaster"
