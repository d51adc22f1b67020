"""Government: the taxes that entities levy, and votes."""

from typing import Any

from attrs import evolve, field, frozen

from ledger.log.events import Event, Reach, event
from ledger.log.places import Place
from ledger.log.postings import Id
from ledger.state.records import Register, State

HEAD, MINING, SALES, WEALTH = BASES = ("head", "mining", "sales", "wealth")
YES, NO = "yes", "no"


@frozen
class Tax:
    entity: Id
    base: str
    rate: int  # Money for a head tax, and otherwise hundredths of a percent.
    above: int


TAXES = Register("taxes", Tax)
_FIRST_SET = Register("taxes first set", Place)


def tax_of(state: State, entity: Id, base: str) -> Tax | None:
    return state[TAXES].get(f"{entity} {base}")


def taxes_in_force(state: State) -> list[Tax]:
    """Give them in the order in which they were first set."""
    return [state[TAXES][it] for it in sorted(state[TAXES], key=state[_FIRST_SET].__getitem__)]


@event("tax_set")
class TaxSet(Event):
    reach = Reach.EVERYONE

    tax: Tax

    def evolve(self, state: State) -> None:
        key = f"{self.tax.entity} {self.tax.base}"
        state[TAXES][key] = self.tax if self.tax.rate else None
        if key not in state[_FIRST_SET]:
            state[_FIRST_SET][key] = state.place


@frozen
class Motion:
    """A command that is put to the vote."""

    line: str
    meanings: dict[str, Any]  # What its names meant then.
    terms: tuple[str, ...]  # What the voters were shown: the proposal, and then what it would do.


@frozen
class Vote:
    id: Id
    question: str
    choices: tuple[str, ...]  # In an election, these are ids.
    office: Id | None  # The entity that an election is for.
    motion: Motion | None
    ballots: dict[Id, int] = field(factory=dict)
    closed_in: int | None = None
    winner: str | None = None
    result: str = ""


_VOTES = Register("votes", Vote)
_LATEST = "latest"


def latest_vote(state: State) -> Vote | None:
    return state[_VOTES].get(_LATEST)


def open_vote(state: State) -> Vote | None:
    return vote if (vote := latest_vote(state)) and vote.closed_in is None else None


def carried_motion(state: State) -> Motion | None:
    """Give what the latest vote said yes to, unless that has been enacted."""
    return vote.motion if (vote := latest_vote(state)) and vote.winner == YES else None


@event("vote_opened")
class VoteOpened(Event):
    reach = Reach.EVERYONE

    vote: Id
    question: str
    choices: tuple[str, ...]
    office: Id | None
    motion: Motion | None

    def evolve(self, state: State) -> None:
        vote = Vote(self.vote, self.question, self.choices, self.office, self.motion)
        state[_VOTES][_LATEST] = vote


@event("ballot_cast")
class BallotCast(Event):
    vote: Id
    player: Id
    choice: int  # Counted from 0. An id here would make the ballot its candidate's news.

    def evolve(self, state: State) -> None:
        cast = {self.player: self.choice}
        state[_VOTES].amend(_LATEST, lambda it: evolve(it, ballots=it.ballots | cast))


@event("vote_closed")
class VoteClosed(Event):
    reach = Reach.EVERYONE

    vote: Id
    winner: str | None
    result: str  # In words, with the names of its time.

    def evolve(self, state: State) -> None:
        state[_VOTES].amend(
            _LATEST,
            lambda it: evolve(it, closed_in=state.entry, winner=self.winner, result=self.result),
        )


@event("motion_enacted")
class MotionEnacted(Event):
    vote: Id

    def evolve(self, state: State) -> None:
        state[_VOTES].amend(_LATEST, lambda it: evolve(it, motion=None))
