"""Put a dispute, its ruling or a free note on the record."""

from collections.abc import Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Notation, Role, argument, form, option
from ledger.base.wording import entries
from ledger.general.disputes import DISPUTES, DisputeOpened, DisputeRuled, Noted
from ledger.state.figures import figure_typed
from ledger.state.lookup import ANYTHING_NAMED, HOLDERS
from ledger.state.names import name_of
from ledger.state.records import State

_PARTIES = ("player", *HOLDERS)


@form(
    "dispute open",
    example='dispute open Mia "I paid that already" --against Dad --entry 12',
    access=Access.AGREED,
)
class OpenDispute(Command):
    """Record a complaint, so that play can go on until there is time to rule on it."""

    is_private = True

    who: str = argument("Who complains.", suggests=_PARTIES, role=Role.ACTOR)
    claim: str = argument("What they say.", rest=True)
    against: str | None = option("Who it is about.", default=None, metavar="WHO", suggests=_PARTIES)
    entry: Sequence[int] = option("An entry that it is about.", default=(), notation=Notation.ENTRY)
    figure: str | None = option(
        'A figure that it is about, as "goods, Zed, money", "points, Mia" or "debt, L1".',
        default=None,
        metavar="BOOK,WHOSE[,ITEM]",
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, *_PARTIES)
        other = None if self.against is None else clerk.find(self.against, *_PARTIES)
        about, claim = _earlier(clerk, self.entry), _some(self.claim, "The claim")
        figure = None if self.figure is None else figure_typed(clerk.find, self.figure)
        matters = " and ".join(
            [*([figure.words] if figure else []), *([entries(about)] if about else [])]
        )
        for it in state[DISPUTES].values() if clerk.is_typed else ():
            is_same = (it.entries, it.figure) == (about, figure.ids if figure else ())
            if (
                it.claimant == who.id
                and not it.ruling
                and is_same
                and (matters or it.claim == claim)
            ):
                raise NothingToDoError(
                    f"{who.name} has complained of that already, in {name_of(state, it.id)}."
                )
        dispute = clerk.number("dispute", "D")
        opened = DisputeOpened(
            dispute.id,
            who.id,
            other.id if other else None,
            about,
            claim,
            figure.ids if figure else (),
        )
        return Decision(
            f"{who.name} opened dispute {dispute.name}{f' against {other.name}' if other else ''}"
            f"{f' about {matters}' if matters else ''}: {claim}",
            [dispute, opened],
        )


@form("dispute rule", example='dispute rule D1 "She did pay" --correction 14')
class RuleOnDispute(Command):
    """Close a dispute with the gamemaster's ruling. A later ruling replaces an earlier one."""

    dispute: str = argument("D1, D2, ...", suggests=("dispute",))
    ruling: str = argument("What the gamemaster decided.", rest=True)
    correction: Sequence[int] = option(
        "An entry that put it right.", default=(), notation=Notation.ENTRY
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        dispute = clerk.find(self.dispute, "dispute")
        mended, ruling = _earlier(clerk, self.correction), _some(self.ruling, "The ruling")
        return Decision(
            f"Ruling on {dispute.name}{f' (put right in {entries(mended)})' if mended else ''}: {ruling}",
            [DisputeRuled(dispute.id, ruling, mended)],
        )


@form("note", example='note "The sofa is a volcano now" --about Terra')
class Note(Command):
    """Keep a free note in the log."""

    text: str = argument("The note.", rest=True)
    about: Sequence[str] = option(
        "Who or what it concerns, for `log --about`.",
        default=(),
        metavar="WHO",
        suggests=ANYTHING_NAMED,
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        about = tuple(clerk.find(name, *ANYTHING_NAMED).id for name in self.about)
        return Decision(f"Note: {_some(self.text, 'The note')}", [Noted(self.text, about)])


def _earlier(clerk: Clerk, numbers: Sequence[int]) -> tuple[int, ...]:
    for number in numbers:
        if not 1 <= number < clerk.recording:
            clerk.refuse_when_typed(
                NotUnderstoodError(f"There is no entry {number}.", "`brickledger log` lists them.")
            )
    return tuple(sorted(set(numbers)))


def _some(text: str, what: str) -> str:
    if not text.strip():
        raise NotUnderstoodError(f"{what} is empty.", "Give it a word or two.")
    return text
