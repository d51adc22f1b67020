"""A table's own rulebook: what each piece can do, and the species. What it has not changed is as in the classic one."""

from functools import cache
from typing import Any

from attrs import frozen

from ledger.base.installation import FIXTURES
from ledger.general.campaign import HOUSE_RULES
from ledger.log.events import Event, Reach, event
from ledger.log.postings import Id
from ledger.state.names import name_key
from ledger.state.records import Register, State
from ledger.universe.goods import ROLES, cast

PRESETS = FIXTURES / "rulebooks"
LAND, WATER, AIR = HABITATS = ("land", "water", "air")
RIDDEN, ATTACKS = TAMINGS = ("ridden", "attacks")
ALL_ROUND, FRONT, ONE_SIDE = GUARDS = ("all round", "front", "one side")


@frozen
class Powers:
    attack: int = 0  # Its die.
    range: int = 1  # In inches.
    uses: str | None = None  # The role of what each attack uses up.
    defence: int = 0  # In steps up the ladder of dice.
    guards: str = ALL_ROUND
    holds: int = 0
    heals: int = 0
    worn: bool = False
    picture: str | None = None

    @property
    def is_any(self) -> bool:
        return bool(self.attack or self.defence or self.holds or self.heals)


@frozen
class Species:
    name: str
    die: int
    lives: tuple[str, ...]
    offensive: bool = False
    tamed: str | None = None
    wings: bool = False  # Some have them.
    perches: bool = False  # On land it cannot move.
    picture: str | None = None
    banned: bool = False

    @property
    def key(self) -> str:
        """Give what stands for it where an item's id would, as in a mine's stock."""
        return name_key(self.name)


# By role, or by id for a kind that differs from the one that it acts as. An invention's role is its own id.
POWERS = Register("powers", Powers)
_SPECIES = Register("species", Species)
INVENTORS = Register("inventors", str)
NO_POWERS = Powers()


@cache
def classic() -> dict[str, dict[str, Any]]:
    import tomllib  # Most entries never ask.

    return tomllib.loads((PRESETS / "classic.toml").read_text(encoding="utf-8"))


@cache
def classic_powers() -> dict[str, Powers]:
    def read(accessory: bool = False, attack: str = "D0", **rest: Any) -> Powers:
        return Powers(int(attack[1:]), **rest)

    return {role: read(**it) for role, it in classic()["pieces"].items()}


@cache
def classic_species() -> dict[str, Species]:
    def read(name: str, die: str, lives: list[str], **rest: Any) -> Species:
        return Species(name, int(die[1:]), tuple(lives), **rest)

    return {name: read(name, **it) for name, it in classic()["species"].items()}


def powers_of(state: State, item: Id) -> Powers:
    if (role := state[ROLES].get(item)) is None:
        return NO_POWERS
    own = state[POWERS].get(item) or state[POWERS].get(role)
    return own or classic_powers().get(role, NO_POWERS)


def species_called(state: State, name: str) -> Species | None:
    return state[_SPECIES].get(name_key(name)) or classic_species().get(name_key(name))


def all_species(state: State) -> list[Species]:
    return [it for _, it in sorted((classic_species() | dict(state[_SPECIES].items())).items())]


def species_count(state: State) -> int:
    return len({*state[_SPECIES].learn_keys(), *classic_species()})


def rule_in_force(state: State, key: str) -> str:
    """Give one of the rulebook's figures, for a layer that cannot ask the rules."""
    return state[HOUSE_RULES].get(key) or str(classic()["rules"][key])


@event("powers_set")
class PowersSet(Event):
    reach = Reach.EVERYONE

    key: str
    powers: Powers

    def evolve(self, state: State) -> None:
        state[POWERS][self.key] = self.powers
        if (uses := self.powers.uses) and ":" in uses and uses not in state[ROLES]:
            cast(state, uses, uses)


@event("species_set")
class SpeciesSet(Event):
    reach = Reach.EVERYONE

    key: str
    species: Species

    def evolve(self, state: State) -> None:
        state[_SPECIES][self.key] = self.species


@event("invented")
class Invented(Event):
    invention: str  # A kind's id, or a species' key.
    inventor: Id

    def evolve(self, state: State) -> None:
        state[INVENTORS][self.invention] = self.inventor
