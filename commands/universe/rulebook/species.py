"""Species: adding, changing and banning them."""

import re
from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, StateReport
from commands.engine.notation import read_whole, valid_name
from commands.universe.common.tables import read_die
from commands.universe.rulebook.powers import NONE, Invention, against, inventor_of
from ledger.base.answers import Answer, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, argument, form, option
from ledger.base.limits import MAX_SPECIES
from ledger.base.wording import a, listed
from ledger.log.postings import MONEY
from ledger.state.lookup import unpluralled
from ledger.state.names import name_key, unknown_name
from ledger.state.records import State
from ledger.universe.rulebook import (
    AIR,
    ATTACKS,
    HABITATS,
    LAND,
    RIDDEN,
    TAMINGS,
    WATER,
    Species,
    SpeciesSet,
    all_species,
    species_called,
    species_count,
)

WHERE = {LAND: "on land", WATER: "in water", AIR: "in the air"}
_ONCE_TAME = {RIDDEN: "can be ridden once tame", ATTACKS: "can be trained to attack"}
_SOME = re.compile(r"\s*(?:(\d[\d,]*)\s+)?(.+?)\s*")
_NAMED = 6


def find_species(state: State, name: str) -> Species:
    if species := species_called(state, name):
        return species
    raise unknown_name(
        name,
        "species",
        species_names(state),
        "`species list` shows them, and `species add` makes one.",
    )


def species_names(state: State) -> list[str]:
    return [it.name for it in all_species(state)]


def kinds_that(state: State, fits: Callable[[Species], object]) -> str:
    names = [a(it.name) for it in all_species(state) if fits(it) and not it.banned]
    return listed([*names[:_NAMED], *["another such"] * (len(names) > _NAMED)], "or")


def animals_among(clerk: Clerk, goods: str) -> tuple[dict[str, int], str | None]:
    """Take the species out of a list of goods, and give their counts and what is left. A piece's name comes first."""

    def parted() -> tuple[dict[str, int], list[str]]:
        counts, rest = dict[str, int](), []
        for part in re.split(r",(?!\d)", goods):
            count, name = found.groups() if (found := _SOME.fullmatch(part)) else ("", "")
            spellings = (name, *unpluralled(name_key(name)))
            species = next(
                filter(None, (species_called(clerk.state, it) for it in spellings)), None
            )
            if species and not any(map(clerk.lookup.exact_item, spellings)):
                counts[species.key] = counts.get(species.key, 0) + read_whole(
                    count or 1, name, zero=True
                )
            else:
                rest.append(part)
        return counts, rest

    if "animals" not in clerk.memo and not (clerk.is_typed and parted()[0]):
        return {}, goods
    counts, rest = clerk.once("animals", parted)
    return {find_species(clerk.state, it).key: n for it, n in counts.items()}, ",".join(
        rest
    ).strip() or None


def in_words(it: Species) -> str:
    """Write `fights with a D12, lives on land and can be ridden once tame`."""
    parts = (
        f"fights with a D{it.die}",
        f"lives {listed((WHERE[each] for each in it.lives), 'or')}",
        "cannot move on land" * it.perches,
        "may have wings" * it.wings,
        "starts fights" * it.offensive,
        _ONCE_TAME.get(it.tamed or ""),
    )
    return listed(filter(None, parts))


@form(
    "species add",
    example="species add unicorn --die D12 --lives land --tamed ridden",
    access=Access.ATTESTED,
)
class AddSpecies(Invention):
    """Add a species, or state one anew. Animals that are in play keep their dice."""

    says = (
        "<inventor> INVENT (a | an) [new] (species | animal) $CALLED <name> (with | that has) (a | an) <die:word> "
        "(that | which | and) lives (on | in) [the] <lives>",
    )

    name: str = argument("What one is called, such as unicorn.")
    die: str = option("What it fights with.", metavar="DIE")
    lives: Sequence[str] = option("Where it lives, the usual place first.", choices=HABITATS)
    offensive: bool = option("It may start a fight.", default=False)
    tamed: str | None = option("What it can do once it is tamed.", default=None, choices=TAMINGS)
    wings: bool = option("Some have wings, and get no more defence for flying.", default=False)
    perches: bool = option("On land it cannot move.", default=False)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        it, known = self._species(state), species_called(state, self.name)
        was = (
            [f"There is one already, which {in_words(known)}.{_still_banned(it)}"] if known else []
        )
        verb = "Change" if known else "Invent"
        return [f"{verb} the {it.name}: it {in_words(it)}.", *was, *_comparison(state, it)]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        it, known = self._species(state), species_called(state, self.name)
        if (is_new := known is None) and clerk.is_typed:
            clerk.must_have_room(
                species_count(state), MAX_SPECIES, "species", "Change one that is there."
            )
        credit, thanks = self._credit(clerk, it.key, is_new=is_new)
        was = (
            f" The old one {in_words(known)}." if known and in_words(known) != in_words(it) else ""
        )
        return Decision(
            f"The {it.name} {'is a new species. It' if is_new else 'now'} {in_words(it)}."
            f"{was}{_still_banned(it)}{thanks}",
            [SpeciesSet(it.key, it), *credit],
            warnings=[
                f"A piece is called {it.name} too. In a list of goods, the name means the piece."
            ]
            * bool(is_new and clerk.lookup.exact_item(it.name)),
            details=lambda after: _comparison(after, it),
        )

    def _species(self, state: State) -> Species:
        known, name = species_called(state, self.name), valid_name(self.name)
        if name_key(name) == MONEY or ":" in name:
            raise NotUnderstoodError(
                f'A species cannot be called "{name}".', "Choose another name."
            )
        if not self.lives:
            raise NotUnderstoodError(
                f"The {name} lives nowhere.", f"Give --lives {listed(HABITATS, 'or')}."
            )
        return Species(
            known.name if known else name,
            read_die(self.die, "--die"),
            tuple(dict.fromkeys(self.lives)),
            *(self.offensive, self.tamed, self.wings, self.perches),
            None if self.picture == NONE else self.picture or (known.picture if known else None),
            banned=bool(known and known.banned),
        )


def _still_banned(it: Species) -> str:
    return " It stays banned." * it.banned


def _comparison(state: State, it: Species) -> Iterator[str]:
    others = (each for each in all_species(state) if each.key != it.key and not each.banned)
    return against(it.die, ((a(each.name), each.die) for each in others))


@form("species ban", example="species ban dragon")
class BanSpecies(Command):
    """Let no more of a species be placed. Those in play stay."""

    name: str = argument("Which species.", offers=("species",), rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        it = find_species(state, self.name)
        return Decision(f"The {it.name} is banned.", [SpeciesSet(it.key, evolve(it, banned=True))])


@form("species allow", example="species allow dragon")
class AllowSpecies(Command):
    """Lift the ban on a species."""

    name: str = argument("Which species.", offers=("species",), rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        it = find_species(state, self.name)
        return Decision(
            f"The {it.name} is allowed.", [SpeciesSet(it.key, evolve(it, banned=False))]
        )


@form("species list", example="species list", access=Access.PLAYERS)
class ListSpecies(StateReport):
    """List the species, with what each is like."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (it.name, "is banned" if it.banned else in_words(it), inventor_of(state, it.key))
            for it in all_species(state)
        ]
        return Answer([Table(("species", "what_it_does", "inventor"), rows)])
