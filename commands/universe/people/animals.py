"""Animals and plants: placing them, and taming."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Roles
from commands.engine.house_rules import house_number
from commands.engine.notation import within
from commands.universe.common.gear import must_have
from commands.universe.common.ownership import transfer
from commands.universe.common.presence import CHARACTER, must_be_alive, must_be_on, must_be_playing
from commands.universe.common.tables import habitats, species_of
from commands.universe.goods.mines import chosen_planet, must_be_in_stock
from commands.universe.people.score import for_points, penalty
from commands.universe.rulebook.species import WHERE, find_species, kinds_that
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option, quoted
from ledger.base.limits import MAX_AMOUNT
from ledger.base.wording import a, listed
from ledger.general.items import OWNERS
from ledger.general.people import player_of
from ledger.log.postings import DIE, GOODS, STOCK, Id, Posting
from ledger.state.names import Subject, name_key, name_of
from ledger.state.records import State
from ledger.universe.goods import COUNTED, PLANETS
from ledger.universe.people import ANIMALS, AnimalPlaced, AnimalTamed, PlantPlaced
from ledger.universe.rulebook import ATTACKS, LAND, RIDDEN, WATER, Species

_USES = {RIDDEN: "ridden", ATTACKS: "trained to attack"}


@form("", example="")
class _Placing(Command):
    name: str = argument("Its name.")
    player: str = option("Who places it, and so owns it.", suggests=("player",), role=Role.ACTOR)
    planet: str | None = option("Where, if there are several.", default=None, suggests=("planet",))
    on: str | None = option(
        "What it is put on. Default: what suits it.", default=None, choices=tuple(WHERE)
    )
    existing: bool = option(
        "It was placed, and paid for, before the ledger began.", default=False, role=Role.GAMEMASTER
    )

    def _may_place(
        self, state: State, player: Id, planet: Subject, what: str, suited: Sequence[str]
    ) -> Iterator[Breach]:
        if self.existing:
            return
        yield from must_be_playing(state, player)
        on, rule = self.on or suited[0], "Animals, each must suit where it is put."
        if on not in suited:
            remedy = f"Put it --on {listed(suited, 'or')}"
            yield Breach(
                "wrong-habitat", f"{what.capitalize()} cannot live {WHERE[on]}.", rule, remedy
            )
        elif on != LAND and not state[PLANETS][planet.id].atmosphere:
            cause = f"{planet.name} has no atmosphere, and so no {on}."
            yield Breach("wrong-habitat", cause, rule, "Choose another --planet")


@form(
    "animal add",
    example="animal add Star --kind horse --player Mia --wings",
    access=Access.ATTESTED,
)
class AddAnimal(_Placing):
    """Place an animal. It needs no character, and costs points by the house rule animal_cost."""

    says = (
        "<player> (PLACE | ADD | PUT [down] | MAKE | CREATE | GET | MINE) (a | an) [new | pet] "
        "[(winged | flying) <wings=yes>] <kind:species> {($CALLED <name> | <name:proper>) ; with wings "
        "<wings=yes> ; on <planet> ; "
        "(on | in) <on>}",
    )

    kind: str = option("Its species.", metavar="SPECIES", offers=("species",), kw_only=True)
    wings: bool = option("It has wings, as some species may.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, planet = clerk.find(self.player, "player"), chosen_planet(clerk, self.planet)
        species = find_species(state, self.kind)
        if self.wings and not species.wings:
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f"Only {kinds_that(state, lambda it: it.wings)} is told apart by wings.",
                    "Leave out --wings.",
                )
            )
        it = clerk.name_new("animal", self.name, owner=player.name)
        suited = habitats(species, wings=self.wings)
        on, what = self.on or suited[0], a("winged " * self.wings + species.name)
        cost = 0 if self.existing else house_number(state, "animal_cost")
        is_stocked = species.key in state[COUNTED.of(planet.id)] and not self.existing
        postings = (
            *_out_of_the_mine(planet.id, player.id, it.id, 1),
            Posting(DIE, it.id, DIE, species.die),
            *penalty(state, player.id, "animals", cost),
            *[Posting(STOCK, planet.id, species.key, -1)] * is_stocked,
        )
        placed = AnimalPlaced(
            it.id,
            player.id,
            species.name,
            planet.id,
            on,
            self.wings,
            species.die,
            postings=postings,
        )
        return Decision(
            f"{player.name} placed {it.name}, {what}, {WHERE[on]} on {planet.name}{for_points(cost)}.",
            [it, placed],
            [
                *self._may_place(state, player.id, planet, what, suited),
                *_must_not_be_banned(species),
                *must_be_in_stock(state, planet.id, {species.key: 1} if is_stocked else {}),
            ],
            [f"{a(species.name).capitalize()} on land cannot move."]
            * (species.perches and on == LAND),
        )


def _must_not_be_banned(species: Species) -> Iterator[Breach]:
    if species.banned:
        yield Breach(
            "banned",
            f"The gamemaster has banned the {species.name}.",
            "Pieces, the gamemaster decides which animals are allowed.",
            "Choose another animal, or ask the gamemaster to allow it",
            how=f"Use `species allow {quoted(species.name)}` first",
        )


@form("plant add", example="plant add Oak --player Mia --count 3", access=Access.ATTESTED)
class AddPlant(_Placing):
    """Place plants. They need no character, and cost points by the house rule plant_cost."""

    says = (
        "<player> PLANT [a | an | <count>] [<_what:word> $CALLED] <name> {on <planet> ; (on | in) <on>}",
    )

    count: int = option("How many share the name.", default=1, metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, planet = clerk.find(self.player, "player"), chosen_planet(clerk, self.planet)
        it = clerk.name_new("plant", self.name, owner=player.name)
        count = within(self.count, 1, MAX_AMOUNT, "--count")
        cost = (
            0 if self.existing else min(count * house_number(state, "plant_cost"), 100 * MAX_AMOUNT)
        )
        postings = (
            *_out_of_the_mine(planet.id, player.id, it.id, count),
            *penalty(state, player.id, "plants", cost),
        )
        return Decision(
            f"{player.name} planted {f'{count} ' * (count > 1)}{it.name} on {planet.name}{for_points(cost)}.",
            [it, PlantPlaced(it.id, player.id, planet.id, self.on or LAND, postings=postings)],
            [*self._may_place(state, player.id, planet, "a plant", (LAND, WATER))],
        )


def _out_of_the_mine(planet: Id, player: Id, item: Id, count: int) -> tuple[Posting, ...]:
    return Posting(GOODS, planet, item, -count), Posting(GOODS, player, item, count)


@form("tame", example="tame Zed Star", access=Access.ATTESTED)
class Tame(Command):
    """Tame an animal with a whip. By its species, it can then be ridden, or attacks."""

    says = (
        "<who> TAME [[the <_kind:word>] <animal>] [(with | using) (a | the | $HIS) whip]",
        "<animal> $WAS TAME by <who>",
    )

    who: str = argument("The tamer.", suggests=CHARACTER, role=Role.ACTOR)
    animal: str = argument("The animal.", suggests=("animal",))

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        kind = roles.get("_kind")
        return (
            None
            if kind and name_key(kind) != name_key(state[ANIMALS][roles["animal"].id].kind)
            else roles
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        tamer, it = clerk.find(self.who, "character"), clerk.find(self.animal, "animal")
        animal, owner = state[ANIMALS][it.id], state[OWNERS][it.id]
        use = _USES.get(species_of(state, animal).tamed or "")
        anothers = owner != player_of(state, tamer.id) and not it.gone
        breaches = [
            *must_be_playing(state, tamer.id),
            *must_be_alive(state, it.id),
            *must_be_on(state, tamer.id, animal.planet, it.id),
            *must_have(state, tamer.id, "whip", "Accessories, taming takes a whip."),
        ]
        if use is None:
            rule = f"Animals, only {kinds_that(state, lambda it: it.tamed)} can be tamed."
            breaches.append(
                Breach("untamable", f"{it.name} is {a(animal.kind)}.", rule, "Choose another")
            )
        if anothers:
            rule = "Animals, each belongs to the player who placed it."
            cause = f"{it.name} belongs to {name_of(state, owner)}."
            breaches.append(Breach("anothers-animal", cause, rule, "Trade for it first"))
        postings = transfer(state, owner, tamer.id, {it.id: 1}) if anothers else ()
        return Decision(
            f"{tamer.name} tamed {it.name}{f', who can now be {use}' if use else ''}.",
            [AnimalTamed(it.id, tamer.id, postings=postings)],
            breaches,
        )
