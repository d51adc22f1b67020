"""Animals and plants: placing them, and taming."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Roles
from commands.engine.notation import within
from commands.universe.common.gear import must_have
from commands.universe.common.ownership import transfer
from commands.universe.common.presence import CHARACTER, must_be_alive, must_be_on, must_be_playing
from commands.universe.common.tables import AIR, LAND, SPECIES, WATER, habitats
from commands.universe.goods.mines import chosen_planet
from commands.universe.people.score import penalty
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.limits import MAX_AMOUNT
from ledger.base.wording import a, listed
from ledger.general.items import OWNERS
from ledger.general.people import player_of
from ledger.log.postings import DIE, GOODS, Id, Posting
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.goods import PLANETS
from ledger.universe.people import ANIMALS, AnimalPlaced, AnimalTamed, PlantPlaced

ANIMAL_COST = 5
_WHERE = {LAND: "on land", WATER: "in water", AIR: "in the air"}


@form("", example="")
class _Placing(Command):
    name: str = argument("Its name.")
    player: str = option("Who places it, and so owns it.", suggests=("player",), role=Role.ACTOR)
    planet: str | None = option("Where, if there are several.", default=None, suggests=("planet",))
    on: str | None = option(
        "What it is put on. Default: what suits it.", default=None, choices=tuple(_WHERE)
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
                "wrong-habitat", f"{what.capitalize()} cannot live {_WHERE[on]}.", rule, remedy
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
    """Place an animal. It needs no character, and costs its player 5 points."""

    says = (
        "<player> (PLACE | ADD | PUT [down] | MAKE | CREATE | GET | MINE) (a | an) [new | pet] "
        "[(winged | flying) <wings=yes>] <kind> {($CALLED <name> | <name:proper>) ; with wings "
        "<wings=yes> ; on <planet> ; "
        "(on | in) <on>}",
    )

    kind: str = option("What it is.", choices=tuple(SPECIES), kw_only=True)
    wings: bool = option("It is a horse or a dragon with wings.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, planet = clerk.find(self.player, "player"), chosen_planet(clerk, self.planet)
        species = SPECIES[self.kind]
        if self.wings and not species.may_have_wings:
            raise NotUnderstoodError(
                "Only horses and dragons are told apart by wings.", "Leave out --wings."
            )
        it = clerk.name_new("animal", self.name, owner=player.name)
        suited = habitats(self.kind, wings=self.wings)
        on, what = self.on or suited[0], a("winged " * self.wings + self.kind)
        postings = (
            *_out_of_the_mine(planet.id, player.id, it.id, 1),
            Posting(DIE, it.id, DIE, species.strength),
            *([] if self.existing else [penalty(state, player.id, "animals", ANIMAL_COST)]),
        )
        placed = AnimalPlaced(
            it.id,
            player.id,
            self.kind,
            planet.id,
            on,
            self.wings,
            species.strength,
            postings=postings,
        )
        return Decision(
            f"{player.name} placed {it.name}, {what}, {_WHERE[on]} on {planet.name}"
            f"{'' if self.existing else f', for {ANIMAL_COST} points'}.",
            [it, placed],
            [*self._may_place(state, player.id, planet, what, suited)],
            ["A parrot on land cannot move."] * (self.kind == "parrot" and on == LAND),
        )


@form("plant add", example="plant add Oak --player Mia --count 3", access=Access.ATTESTED)
class AddPlant(_Placing):
    """Place plants. They need no character, and cost nothing."""

    says = (
        "<player> PLANT [a | an | <count>] [<_what:word> $CALLED] <name> {on <planet> ; (on | in) <on>}",
    )

    count: int = option("How many share the name.", default=1, metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, planet = clerk.find(self.player, "player"), chosen_planet(clerk, self.planet)
        it = clerk.name_new("plant", self.name, owner=player.name)
        count = within(self.count, 1, MAX_AMOUNT, "--count")
        postings = _out_of_the_mine(planet.id, player.id, it.id, count)
        return Decision(
            f"{player.name} planted {f'{count} ' * (count > 1)}{it.name} on {planet.name}.",
            [it, PlantPlaced(it.id, player.id, planet.id, self.on or LAND, postings=postings)],
            [*self._may_place(state, player.id, planet, "a plant", (LAND, WATER))],
        )


def _out_of_the_mine(planet: Id, player: Id, item: Id, count: int) -> tuple[Posting, ...]:
    return Posting(GOODS, planet, item, -count), Posting(GOODS, player, item, count)


@form("tame", example="tame Zed Star", access=Access.ATTESTED)
class Tame(Command):
    """Tame an animal with a whip. A horse or dragon can then be ridden, and an octopus or parrot attacks."""

    says = (
        "<who> TAME [[the <_kind:word>] <animal>] [(with | using) (a | the | $HIS) whip]",
        "<animal> $WAS TAME by <who>",
    )

    who: str = argument("The tamer.", suggests=CHARACTER, role=Role.ACTOR)
    animal: str = argument("The animal.", suggests=("animal",))

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        kind = roles.get("_kind")
        return None if kind and kind.lower() != state[ANIMALS][roles["animal"].id].kind else roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        tamer, it = clerk.find(self.who, "character"), clerk.find(self.animal, "animal")
        animal, owner = state[ANIMALS][it.id], state[OWNERS][it.id]
        use = SPECIES[animal.kind].once_tame
        anothers = owner != player_of(state, tamer.id) and not it.gone
        breaches = [
            *must_be_playing(state, tamer.id),
            *must_be_alive(state, it.id),
            *must_be_on(state, tamer.id, animal.planet, it.id),
            *must_have(state, tamer.id, "whip", "Accessories, taming takes a whip."),
        ]
        if use is None:
            rule = f"Animals, only {listed(f'{a(kind)}' for kind, it in SPECIES.items() if it.once_tame)} can be tamed."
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
