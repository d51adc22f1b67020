"""Who may act, and for whom. Acts of play need an open day, a present player and a living character."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from commands.engine.clerk import Clerk
from commands.engine.command import Parties
from commands.engine.consent import speaks_for
from commands.universe.common.affairs import employers_of
from commands.universe.common.tables import species_of
from ledger.base.errors import Breach
from ledger.base.forms import quoted
from ledger.general.days import RETIRED, today
from ledger.general.items import OWNERS
from ledger.general.people import CHARACTERS, is_dead, player_of
from ledger.log.postings import Id
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import Subject, is_gone, name_of
from ledger.state.records import State
from ledger.universe.entities import is_closed, vacancy
from ledger.universe.goods import PLANETS
from ledger.universe.people import ANIMALS
from ledger.universe.rulebook import LAND

CHARACTER = ("character",)
FIGHTERS = ("character", "animal")
FOR_HELP = (
    "An employer, or an entity that the character's player controls. The work is then theirs."
)


def must_be_playing(state: State, *actors: Id) -> Iterator[Breach]:
    day = today(state)
    if not day.is_open:
        yield Breach(
            "no-open-day",
            "No day is open.",
            "Days, play happens only while a day is open.",
            "Wait for the gamemaster to open one",
            how="Use `day open` first"
            + (f", or --day {day.number} if it was then" if day.number else ""),
        )
    for actor in actors:
        if day.is_open and day.absent and (player := _player_behind(state, actor)) in day.absent:
            name, is_retired = name_of(state, player or actor), (player or actor) in state[RETIRED]
            yield Breach(
                "absent",
                f"{name} has retired." if is_retired else f"{name} is marked absent today.",
                "Days, only a player who is present can act.",
                f"If {name} is here, the gamemaster can say so",
                how=f"Use `{'player return' if is_retired else 'day arrive'} {quoted(name)}` first",
            )
        yield from must_be_alive(state, actor)
        yield from must_be_run(state, actor)


def must_be_run(state: State, actor: Id) -> Iterator[Breach]:
    if (vacant := vacancy(state, actor)) and not is_closed(state, actor):
        name = name_of(state, vacant)
        whose = "" if vacant == actor else f", which runs {name_of(state, actor)},"
        yield Breach(
            "vacant-entity",
            f"{name}{whose} is vacant: it has no living executive.",
            "Entities, one that is vacant can receive, but can do nothing of its own.",
            f"The gamemaster must choose who runs {name} now",
            how=f"Use `entity appoint {quoted(name)} --executive WHO` first",
        )


def must_be_alive(state: State, who: Id) -> Iterator[Breach]:
    if is_closed(state, who):
        yield Breach(
            "closed",
            f"{name_of(state, who)} has been closed.",
            "Entities, one that is closed takes no further part.",
            "Name another",
        )
    elif is_dead(state, who) or is_gone(state, who):
        yield Breach(
            "dead",
            f"{name_of(state, who)} has perished.",
            "Health, a character perishes at 0 health.",
            "Name someone living",
        )


def must_be_in_the_campaign(state: State, who: Id) -> Iterator[Breach]:
    """Check that someone may be given a debt or an office, which nobody takes into retirement."""
    if (player := player_of(state, who)) and player in state[RETIRED]:
        name = name_of(state, player)
        yield Breach(
            "retired",
            f"{name} has retired.",
            "Days, a retired player's characters owe nothing and run no entity.",
            f"Name someone who is playing, or bring {name} back",
            how=f"Use `player return {quoted(name)}` first",
        )


def must_be_on(state: State, character: Id, planet: Id, other: Id) -> Iterator[Breach]:
    """Check that a character is on the planet where something else is."""
    here = planet_of(state, character)
    if here != planet:
        who, there = name_of(state, character), name_of(state, planet)
        # A shark cannot come to a planet with no water, so the other must go to it.
        can_go = can_live_on(state, character, planet)
        traveller, goal = (character, there) if can_go else (other, name_of(state, here))
        yield Breach(
            "other-planet",
            f"{who} is on {name_of(state, here)}, and {name_of(state, other)} is on {there}.",
            "Universe, a character acts on the planet where they are.",
            f"{name_of(state, traveller)} must travel to {goal} first",
            how=f"Use `move {Lookup(state).to_type(traveller)} --to {quoted(goal)}`",
        )


def can_live_on(state: State, who: Id, planet: Id) -> bool:
    """Say whether a planet suits an animal. One with no atmosphere has only land."""
    animal = state[ANIMALS].get(who)
    return (
        not animal or state[PLANETS][planet].atmosphere or LAND in species_of(state, animal).lives
    )


def is_absent(state: State, who: Id) -> bool:
    absent = today(state).absent
    return bool(absent) and _player_behind(state, who) in absent


def planet_of(state: State, fighter: Id) -> Id:
    return (state[CHARACTERS].get(fighter) or state[ANIMALS][fighter]).planet


def _player_behind(state: State, who: Id) -> Id | None:
    return player_of(state, state[OWNERS].get(who) or who)


class Work(NamedTuple):
    worker: Subject
    owner: Subject  # Whose pieces are used, and who owns what comes of it.

    @classmethod
    def of(cls, clerk: Clerk, worker: Subject, owner: str | None) -> Self:
        return cls(worker, worker if owner is None else clerk.find(owner, *HOLDERS))

    @property
    def for_whom(self) -> str:
        return "" if self.owner == self.worker else f" for {self.owner.name}"

    @property
    def parties(self) -> Parties:
        """The owner agrees to have their pieces used, which for a council takes a majority."""
        return Parties([self.worker.id], [self.owner.id])

    def breaches(self, state: State) -> Iterator[Breach]:
        if self.owner == self.worker:
            return
        player = player_of(state, self.worker.id) or self.worker.id
        if unable := [*must_be_alive(state, self.owner.id), *must_be_run(state, self.owner.id)]:
            yield from unable
            return
        is_theirs = self.owner.sort == "entity" and speaks_for(state, player, self.owner.id)
        if not (is_theirs or self.owner.id in employers_of(state, self.worker.id)):
            sides = " ".join(Lookup(state).to_type(it.id) for it in (self.owner, self.worker))
            yield Breach(
                "not-in-control",
                f"{name_of(state, player)} does not control {self.owner.name}."
                if self.owner.sort == "entity"
                else f"{self.owner.name} does not employ {self.worker.name}.",
                "Entities, a character works only for an employer, or an entity that their player controls.",
                "Ask for a job, or do it for yourself and then give or sell it",
                how=f"To hire them, use `contract add {sides} AMOUNT --for wage`",
            )
