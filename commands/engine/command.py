"""What a command is, what may be said along with one, and what deciding it gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from commands.engine.clerk import Clerk
from ledger.base.answers import Answer, Section
from ledger.base.codec import Data
from ledger.base.errors import HOLE, Breach, NotUnderstoodError
from ledger.base.forms import Form, Notation, Role, WhichDay, form, form_fields, option
from ledger.general.people import PLAYERS
from ledger.log.entries import EntryStatement
from ledger.log.events import Event
from ledger.log.places import Place
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.lookup import Lookup
from ledger.state.records import State

USUAL_EXCUSE = "allowed at the table"
Roles = dict[str, Any]


@form("", example="")
class Options(Form):
    """The options that every recording command takes."""

    anyway: str | None = option(
        "Record it even though it breaks a rule, and say why.", default=None, metavar="REASON"
    )
    dry_run: bool = option("Show what would happen, and record nothing.", default=False)
    note: str | None = option("A note to keep with the entry.", default=None, metavar="TEXT")
    by: str | None = option("Who is recording. Default: your login.", default=None, metavar="NAME")
    key: str | None = option("The same key a second time records nothing.", default=None)
    day: WhichDay | None = option(
        "It happened on this earlier day: its number, date or weekday.", default=None, metavar="DAY"
    )
    before: int | None = option(
        "It happened just before this entry.", default=None, notation=Notation.ENTRY
    )
    reroll: bool = option("Roll afresh the dice that were undone, or being fixed.", default=False)

    def __attrs_post_init__(self) -> None:
        Form.__attrs_post_init__(self)
        if self.day is not None and self.before is not None:
            raise NotUnderstoodError("--day and --before both say when it happened.", "Give one.")
        for flag, text in (("--anyway", self.anyway), ("--key", self.key), ("--by", self.by)):
            if text is not None and not text.strip():
                raise NotUnderstoodError(f"{flag} is empty.", "Give it a word or two.")

    @property
    def is_late(self) -> bool:
        return self.day is not None or self.before is not None


PLAIN = Options()


class Decision(NamedTuple):
    """The outcome of a command.

    The summary is stored, so it should say what the events say and no more. `details` is
    given the state after the events, and is called only when someone will read the reply.
    `warnings` are read only as the command is typed, so a costly one should be a generator.
    """

    summary: str
    events: Sequence[Event]
    breaches: Sequence[Breach] = ()
    warnings: Iterable[str] = ()
    details: Callable[[State], Iterable[Section]] | None = None


class Parties(NamedTuple):
    """Whom a player's request concerns. Each is a player, or something that players control."""

    actors: Sequence[Id]  # The asker must control one of them, and all must agree.
    affected: Sequence[Id] = ()  # These must agree too, whatever the house rule.
    opponents: Sequence[Id] = ()  # These are asked, unless the house rule is to approve nothing.
    is_blow: bool = False  # It is part of a fight that was agreed to, and needs no more approval.
    is_anyones: bool = False  # Any one of the actors may do it, and the rest need not agree.


class NothingToDoError(Exception):
    """What was asked for is so already. That is no failure, and nothing is recorded."""


class UnsaidError(Exception):
    """A sentence leaves out something that its form may lack, but that this act needs."""

    def __init__(self, roles: Roles, key: str, question: str, hole: str = HOLE) -> None:
        self.roles, self.key, self.question, self.hole = roles, key, question, hole


class Act(Form):
    """Something that people do, which may be said in a sentence or asked for by a player."""

    __slots__ = ()
    # What to ask for a field that a sentence lacks, where its help would not do.
    questions: ClassVar[dict[str, str]] = {}
    # Its terms are to be read before it is sent, and so a page keeps them in sight.
    is_a_contract: ClassVar[bool] = False
    # It changes the rules for all, so any player may ask for it, and it may be put to the vote.
    is_a_motion: ClassVar[bool] = False

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | Form | None:
        """Work out fields from the roles of one of its sayings. If they do not fit, give what they mean, or None."""
        return roles

    def asked_by(self, player: str) -> Self:
        """Fill in what goes without saying when a player asks for it."""
        return self

    def parties(self, state: State, clerk: Clerk) -> Parties:
        """Say whom it concerns when a player asks for it. By default, its actors."""
        if self.is_a_motion:
            return Parties([*state[PLAYERS]], [GAMEMASTER], is_anyones=True)
        fields = (it for it in form_fields(type(self)) if it.role is Role.ACTOR)
        named = ((getattr(self, it.name), it.suggests) for it in fields)
        return Parties([clerk.find(name, *sorts).id for name, sorts in named if name is not None])

    def asks_first(self, state: State, clerk: Clerk) -> str | None:
        """Say what it would take from someone else, if whoever means to do it should be asked first."""
        return None

    def occasion(self, state: State, clerk: Clerk) -> str:
        """Name the moment of play that a request for it is meant for. Once that has passed, the request ends."""
        return ""

    def drawing(self, state: State, clerk: Clerk) -> Sequence[str]:
        """Give rows of text that show what is offered, if words would not."""
        return ()

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        """Give the exact terms to agree to, if the summary would not do or would give dice away."""
        return ()


class Series(Act):
    """An act that is recorded as several ordinary entries, each chosen when the last is known."""

    __slots__ = ()

    def steps(self, state: State, clerk: Clerk) -> Iterator[Sequence["Command"]]:
        """Give the choices for each entry in turn. The first that breaks no rule is recorded."""
        raise NotImplementedError


class Command(Act):
    """Something that happens in play, and has a place in it."""

    __slots__ = ()
    # Commands that open and close days cannot be late, moved or fixed into others.
    bounds_a_day: ClassVar[bool] = False
    opens_a_day: ClassVar[bool] = False
    # It changes so much that whoever can be asked is shown what it would do, as for a correction.
    is_shown_first: ClassVar[bool] = False
    # Fields that make no difference to whether two rows of a spreadsheet say the same.
    incidental: ClassVar[tuple[str, ...]] = ()

    def belongs_before(self, lookup: Lookup) -> Place | None:
        """Give a place, if the rules put this earlier in play than the moment it is typed."""
        return None

    def belongs_after(self, lookup: Lookup) -> Place | None:
        """Give a place, if `--day` puts this straight after it, and not at the end of that day."""
        return None

    def singly(self) -> Iterator["Command"]:
        """Give the commands that it stands for, if it does the work of many in one entry."""
        yield self

    def put_before(self, entry: int) -> str | None:
        """Give what to type to put it before an earlier entry, if --before will not do."""
        return None

    def dice_of(self, statement: EntryStatement) -> Data:
        """Give the fields that would tell it all the dice which it had in an entry."""
        rolls = [it for it in statement.command.rolls if it.used]
        names = {it.name for it in form_fields(type(self))}
        if all(it.source == "table" for it in rolls):
            return {}
        if "rolls" in names:
            return {"rolls": ",".join(str(it.value) for it in rolls)}
        return {"roll": rolls[0].value} if "roll" in names else {}

    def decide(self, state: State, clerk: Clerk) -> Decision:
        """Judge the command, changing nothing. A correction may ask again on another state."""
        raise NotImplementedError


class StateReport(Form):
    """A report that is answered from the state and the rules. It records nothing."""

    __slots__ = ()

    def secret_from(self, players: Sequence[Id], clerk: Clerk, present: State) -> str | None:
        """Say why some players may not have this answer, if they may not."""
        return None

    def answer(self, state: State, clerk: Clerk) -> Answer:
        raise NotImplementedError


class Draft:
    """Events tried on a fork of the state, for rules whose later steps depend on earlier ones."""

    def __init__(self, state: State) -> None:
        self.before = state
        self.state = state.fork()
        self.events: list[Event] = []

    def add(self, *events: Event) -> None:
        for event in events:
            self.state.evolve(event)
            self.events.append(event)
