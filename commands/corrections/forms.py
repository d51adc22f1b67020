"""The three corrections, and which entries each of them changes."""

from collections.abc import Collection, Iterable, Sequence
from typing import Self

from attrs import evolve, field

from commands.corrections.amendment import OTHER_HALF, Amendment, Changes, Correction, not_of_play
from commands.corrections.fields import with_fields_set
from commands.engine.clerk import Clerk
from commands.engine.command import Act, Command, Parties
from commands.engine.menu import command_from
from commands.speech.say import Say
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.base.forms import (
    Access,
    Form,
    Notation,
    argument,
    form,
    named_values,
    option,
    packed,
    quoted,
)
from ledger.base.wording import entries
from ledger.general.corrections import GROUNDS, EntryFixed, EntryVoided
from ledger.log.postings import GAMEMASTER
from ledger.state.lookup import Lookup
from ledger.state.records import State


@form("undo", example="undo")
class Undo(Correction):
    """Void the newest entry that stands. Repeat it to go further back."""

    says = ("undo (that | it | the last [one | entry])",)

    reason: str | None = option("Why.", default=None, metavar="TEXT")

    def changes(self, amendment: Amendment) -> Changes:
        history = amendment.history
        newest = history.newest_standing(but=self.words)
        grounds = amendment.state[GROUNDS].get(str(newest)) or ()
        standing = (it for it in grounds if it > 1 and not history.latest(it).voided)
        return _voiding(amendment, self, [newest, *standing])


@form("void", example='void 12 --reason "typed twice"')
class Void(Correction):
    """Strike out entries, and work out everything after them again.

    The entries stay visible in the log. Voiding a void or a fix takes it back.
    """

    entries: Sequence[int] = argument("The entries to void.", notation=Notation.ENTRY)
    reason: str | None = option("Why.", default=None, metavar="TEXT")

    def changes(self, amendment: Amendment) -> Changes:
        return _voiding(amendment, self, self.entries)


@form("fix", example="fix 12 convert Zed 50")
class Fix(Correction):
    """Give an entry the command it should have had, and work out everything after it again.

    The entry keeps its number, its place in play and any rolls that are not retyped.
    With --day or --before, it moves. With --set, only the fields that are named change.
    """

    holds_a_command = True

    entry: int = argument("The entry to fix.")
    command: Command | Say | None = field(default=None)
    set: Sequence[str] = option(
        "Change just this argument or option. With no value, leave it out.",
        default=(),
        metavar="FIELD=VALUE",
        notation=Notation.SETTING,
    )
    reason: str | None = option("Why.", default=None, metavar="TEXT")

    def __attrs_post_init__(self) -> None:
        Form.__attrs_post_init__(self)
        if (self.command is None) != bool(self.set):
            raise NotUnderstoodError(
                "`fix` needs the command that the entry should have had, or else --set.",
                "Example: fix 12 convert Zed 50",
                "Example: fix 12 --set amount=50",
            )

    def data(self) -> Data:
        return Form.data(self) | ({"command": packed(self.command)} if self.command else {})

    @classmethod
    def from_data(cls, data: Data) -> Self:
        own, fixed = {key: it for key, it in data.items() if key != "command"}, data.get("command")
        return cls(**named_values(cls, own), command=None if fixed is None else command_from(fixed))

    def line(self) -> str:
        said = (
            self.command.line()
            if self.command
            else " ".join(f"--set {quoted(it)}" for it in self.set)
        )
        return f"fix {self.entry} {said}"

    def changes(self, amendment: Amendment) -> Changes:
        if not isinstance(self.command, Command | None):
            raise not_of_play()
        history, options = amendment.history, amendment.options
        was = history.to_fix(self.entry)
        fixed, memo = (self.command, {}) if self.command else with_fields_set(was.command, self.set)
        place, moved = None, ""
        if options.is_late:
            place, moved = amendment.place_for(fixed), f"is on day {options.day} and "
        if options.before is not None:
            moved = f"comes before entry {options.before} and "
        # A ruling may rest on this entry, or on the fix that this one overtakes.
        fallen = _resting_on(amendment.state, [self.entry, was.command.told_in])
        voids = tuple(EntryVoided(it, self.reason) for it in fallen if it != self.entry)
        own = amendment.own(
            Fix(self.entry, fixed, reason=self.reason),
            f"Fixed entry {self.entry}, which now {moved}reads: {fixed.line()}",
            EntryFixed(self.entry, self.reason, place),
            *voids,
        )
        change = history.fixing(was, fixed, own.entry, place, memo)
        return Changes(own, [change, *history.voiding(evolve(own, events=voids))])


@form("retract", example="retract 12 --player Mia", access=Access.ATTESTED)
class Retract(Correction, Act):
    """Void an entry that a player asked for. This is how a player asks the gamemaster to take one back."""

    entry: int = argument("The entry to take back.", notation=Notation.ENTRY)
    player: str | None = option("Who asked for it.", default=None, suggests=("player",))

    def asked_by(self, player: str) -> Self:
        return self.replace(player=player)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(self.player or "", "player").id], [GAMEMASTER])

    def changes(self, amendment: Amendment) -> Changes:
        was, asker = amendment.history.latest(self.entry), amendment.history.asker_of(self.entry)
        player = Lookup(amendment.state).find(self.player, ["player"]).id if self.player else asker
        if asker is None or asker != player or was.place is None:
            raise RefusedError(
                f"Entry {self.entry} is not an act that {self.player or 'a player'} asked for.",
                "Only the gamemaster can undo it.",
            )
        own, others = _voiding(amendment, Void([self.entry], reason="taken back"), [self.entry])
        return Changes(
            own and evolve(own, summary=f"Entry {self.entry} is taken back: {was.summary}"), others
        )


def _voiding(amendment: Amendment, form: Undo | Void, named: Iterable[int]) -> Changes:
    if amendment.options.is_late:
        raise NotUnderstoodError(
            "A void has no place in play, so it cannot be late.", "Leave out --day and --before."
        )
    history, targets = amendment.history, sorted(set(named))
    if not targets:
        raise NotUnderstoodError("No entry was named.", "Give the numbers of the entries to void.")
    halves = (history.statements(it)[0].command.memo.get(OTHER_HALF) for it in targets)
    targets = sorted({*targets, *filter(None, halves)})
    targets = sorted({*targets, *_resting_on(amendment.state, targets)})
    lines = [history.latest(target).command.line for target in targets]
    summary = f"Voided {entries(targets)}" + (f": {lines[0]}" if len(targets) == 1 else ".")
    own = amendment.own(form, summary, *(EntryVoided(it, form.reason) for it in targets))
    return Changes(own, history.voiding(own))


def _resting_on(state: State, targets: Collection[int]) -> list[int]:
    """Give the entries, such as rulings, that vouch for any of these, and so fall with them."""
    return [int(entry) for entry, grounds in state[GROUNDS].items() if {*grounds} & {*targets}]
