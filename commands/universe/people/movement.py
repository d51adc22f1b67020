"""Movement: travel, riding, accidents, and damage to things."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, Parties, Roles
from commands.engine.house_rules import house_count
from commands.engine.notation import having_rolled
from commands.universe.common.affairs import TENANCIES
from commands.universe.common.claims import claims_on
from commands.universe.common.gear import must_be_said_truly, outfit_of
from commands.universe.common.notation import (
    ANYTHING,
    PARTS,
    SOLID,
    describe,
    must_list_once,
    read_goods,
)
from commands.universe.common.ownership import MADE, must_own, removal, transfer
from commands.universe.common.presence import (
    FIGHTERS,
    can_live_on,
    must_be_alive,
    must_be_on,
    must_be_playing,
)
from commands.universe.common.tables import can_be, read_die, species_of
from commands.universe.goods.things import in_the_game
from commands.universe.people.harm import Body, destruction, suffer
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Role, argument, form, option
from ledger.base.wording import a, listed
from ledger.general.items import OWNERS
from ledger.general.people import CHARACTERS, player_of
from ledger.log.postings import BIN, DIE, ENERGY, HEALTH, Id, Posting
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.goods import Goods, holdings
from ledger.universe.people import ANIMALS, AccidentRolled, AnimalMoved, CharacterMoved, Destroyed
from ledger.universe.rulebook import RIDDEN


@form("move", example="move Zed --to Luna", access=Access.ATTESTED)
class Move(Command):
    """Travel to another planet, ride an animal or a vehicle, or declare a move. At 0 energy it costs health.

    An animal can be moved to another planet that suits it.
    """

    says = (
        "<who> (GO | TRAVEL | FLY | MOVE | HEAD | JOURNEY | RETURN | DRIVE | SAIL | WALK | TELEPORT) "
        "[back | off | over] [from <_from:planet>] to <to> {from <_from:planet> ; (on | riding) <riding> ; "
        "in <_vehicle:thing>}",
        "<who> ((LAND | ARRIVE) (on | at) | VISIT | (FLY | DRIVE) <_vehicle:thing> to) <to>",
        "<who> RIDE [on] <riding> [to <to>]",
        "<who> MOVE",
        "<_keeper:character> (MOVE | SEND) <who:animal> [back | off | over] to <to>",
    )

    who: str = argument("A character or an animal.", suggests=FIGHTERS, role=Role.ACTOR)
    to: str | None = option("Another planet.", default=None, metavar="PLANET", suggests=("planet",))
    riding: str | None = option(
        "A tame animal or a manufactured thing. They stay on it until their next move.",
        default=None,
        metavar="NAME",
        suggests=("animal", "thing"),
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        who, start, keeper = roles.get("who"), roles.get("_from"), roles.get("_keeper")
        if who is None:
            return roles
        if keeper and player_of(state, keeper.id) != state[OWNERS].get(who.id):
            return None
        if who.sort == "animal" and "riding" in roles:
            return None
        must_be_said_truly(state, who, start)
        return roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, *FIGHTERS)
        if who.sort == "animal":
            return self._move_animal(state, clerk, who)
        planet = (
            state[CHARACTERS][who.id].planet
            if self.to is None
            else clerk.find(self.to, "planet").id
        )
        mount = None if self.riding is None else clerk.find(self.riding, "animal", "thing")
        body, draft = Body(state, who.id), Draft(state)
        toll = 0 if body.now[ENERGY] else house_count(state, "tired_move")
        body.change(HEALTH, -toll)
        if mount and mount.sort == "animal":
            draft.add(AnimalMoved(mount.id, planet))
        moved = CharacterMoved(
            who.id, planet, mount.id if mount else None, postings=body.postings()
        )
        after = suffer(draft, moved, "exhaustion")
        return Decision(
            f"{who.name} {f'rode {mount.name}' if mount else 'moved'}"
            f"{f' to {name_of(state, planet)}' * (self.to is not None)}"
            f"{f' with no energy, which cost {toll} health' if toll else ''}.{after}",
            draft.events,
            [*must_be_playing(state, who.id), *(_may_ride(state, who.id, mount) if mount else ())],
        )

    def _move_animal(self, state: State, clerk: Clerk, who: Subject) -> Decision:
        if self.riding is not None:
            raise NotUnderstoodError(
                f"{who.name} is an animal, and rides nothing.", "Leave out --riding."
            )
        if self.to is None:
            raise NotUnderstoodError(f"Where does {who.name} go?", "Name a planet with --to.")
        planet = clerk.find(self.to, "planet")
        return Decision(
            f"{who.name} moved to {planet.name}.",
            [AnimalMoved(who.id, planet.id)],
            [*must_be_playing(state, who.id), *_must_suit(state, who, planet)],
        )


def _must_suit(state: State, animal: Subject, planet: Subject) -> Iterator[Breach]:
    if not can_live_on(state, animal.id, planet.id):
        yield Breach(
            "wrong-habitat",
            f"{planet.name} has no atmosphere, and so no water for {animal.name}.",
            "Animals, each must suit where it is put.",
            "Choose a planet with an atmosphere",
        )


def _may_ride(state: State, rider: Id, mount: Subject) -> Iterator[Breach]:
    if animal := state[ANIMALS].get(mount.id):
        yield from must_be_alive(state, animal.id)
        yield from must_be_on(state, rider, animal.planet, animal.id)
    if not any(mount.id in rented(state, rider) for rented in TENANCIES):
        yield from must_own(state, rider, {mount.id: 1})
    if animal and not can_be(state, animal, RIDDEN):
        is_a_mount = species_of(state, animal).tamed == RIDDEN
        yield Breach(
            "not-rideable",
            f"{mount.name} {'is not tame' if is_a_mount else f'is {a(animal.kind)}'}.",
            "Animals, only some species can be ridden, and only once tame.",
            "Tame it first" if is_a_mount else "Ride something else",
        )


@form("accident", example="accident Rover --die D6 --roll 4 --aboard Zed", access=Access.ATTESTED)
class Accident(Command):
    """Roll for an unrealistic move. On a 1, the piece and all that is in it leave the game."""

    says = (
        "<what> (RISK | ROLL for) an accident {(on | with) [a] <die:word> ; $ROLLED <roll:die> ; "
        "with <aboard> (aboard | on board | inside | in it)}",
    )

    what: str = argument("The thing, character or animal.", suggests=(*MADE, *FIGHTERS))
    die: str = option("D4 for the worst, up to D20 for the mildest.", metavar="D6")
    roll: int | None = option("The roll, if it was made at the table.", default=None, metavar="N")
    aboard: Sequence[str] = option("Someone in it.", default=(), metavar="WHO", suggests=FIGHTERS)
    cargo: str | None = option(
        "Its owner's goods in it.", default=None, notation=Notation.GOODS, suggests=ANYTHING
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        piece = clerk.find(self.what, *MADE, *FIGHTERS)
        aboard = [clerk.find(name, *FIGHTERS).id for name in self.aboard]
        at_risk = (piece.id, *aboard, *read_goods(clerk, self.cargo))
        lenders = (claim.lender for it in at_risk for claim in claims_on(state, it))
        return Parties([piece.id], [*aboard, *lenders])

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        piece, die = clerk.find(self.what, *MADE, *FIGHTERS), self._die()
        inside = [clerk.find(name, *FIGHTERS).name for name in self.aboard]
        inside += [describe(state, read_goods(clerk, self.cargo))] if self.cargo else []
        return (
            f"{piece.name} risks an accident on a D{die}{having_rolled(self.roll)}.",
            f"On a 1, the game loses {listed([piece.name, *inside])}.",
        )

    def _die(self) -> int:
        return read_die(self.die, "--die")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        piece = clerk.find(self.what, *MADE, *FIGHTERS)
        owner = piece.id if piece.sort == "character" else state[OWNERS][piece.id]
        aboard = tuple(dict.fromkeys(clerk.find(name, *FIGHTERS).id for name in self.aboard))
        if piece.sort == "animal":  # Its player has no goods, so any cargo is its first rider's.
            owner = next((id for id in aboard if id in state[CHARACTERS]), owner)
        cargo = read_goods(clerk, self.cargo, SOLID)
        must_list_once(clerk, cargo, dict.fromkeys((piece.id, *aboard), 1))
        die = self._die()
        roll = clerk.roll("accident", die, self.roll, owner)
        living = list(dict.fromkeys([piece.id] * (piece.sort in FIGHTERS) + [*aboard]))
        goods = {**cargo, piece.id: 1} if piece.sort in MADE else cargo
        draft = Draft(state)
        draft.add(AccidentRolled(piece.id, aboard, happened=roll == 1))
        outcome = _wreck(draft, piece.id, owner, goods, living) if roll == 1 else " No accident."
        return Decision(
            f"{piece.name} risked an accident, and the D{die} showed {roll}.{outcome}",
            draft.events,
            [
                *must_own(state, owner, goods),
                *(it for id in living for it in must_be_alive(state, id)),
            ],
        )


def _wreck(draft: Draft, piece: Id, owner: Id, goods: Goods, living: Sequence[Id]) -> str:
    state, words = draft.state, ""
    if goods:
        words = f" {describe(state, goods)} left the game."
        draft.add(Destroyed(piece, None, postings=removal(state, owner, goods)))
    for who in living:
        gear: Goods = {}
        for items in outfit_of(state, who).values():
            gear |= {item: gear.get(item, 0) + count for item, count in items.items()}
        life = (Posting(book, who, book, -state.balance(book, who, book)) for book in (HEALTH, DIE))
        postings = (*destruction(state, who, gear), *(it for it in life if it.amount))
        words += suffer(draft, Destroyed(who, None, postings=postings), "accident")
        words += f" Lost with them: {describe(state, gear)}." if gear else ""
    return words


@form(
    "damage",
    example='damage Rover --lost "1 wheel" --attacker Bo',
    access=Access.ATTESTED,
    heading="Fight",
)
class Damage(Command):
    """State what a weapon did to a building or a thing. The gamemaster decides that, not dice."""

    says = (
        "<attacker> (DESTROY | BLOW up) <what> <destroyed=yes>",
        "<what> $WAS (DESTROY | BLOW up) [by <attacker>] <destroyed=yes>",
        "<attacker> (KNOCK | SHOOT | BLAST | SMASH) <lost> (off [of] | from) <what>",
        "<what> LOSE <lost>",
    )

    what: str = argument("The building or thing.", suggests=MADE)
    lost: str | None = option(
        "Pieces of it that are destroyed.", default=None, notation=Notation.GOODS, suggests=PARTS
    )
    destroyed: bool = option("All of it is destroyed.", default=False)
    attacker: str | None = option(
        "Who did it.", default=None, metavar="WHO", suggests=FIGHTERS, role=Role.ACTOR
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        it, owner = in_the_game(clerk, self.what)
        lenders = (claim.lender for claim in claims_on(state, it.id))
        return Command.parties(self, state, clerk)._replace(affected=[owner, *lenders])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        it, owner = in_the_game(clerk, self.what)
        lost = read_goods(clerk, self.lost, PARTS)
        attacker = None if self.attacker is None else clerk.find(self.attacker, *FIGHTERS)
        if bool(lost) == self.destroyed:
            raise NotUnderstoodError(
                "How much of it is gone?", "Give either --lost GOODS or --destroyed."
            )
        postings = (
            removal(state, owner, {it.id: 1}) if self.destroyed else removal(state, it.id, lost)
        )
        parts = holdings(state, it.id)
        is_ruined = bool(parts) and all(lost.get(item, 0) >= n for item, n in parts.items())
        if is_ruined:
            postings += transfer(state, owner, BIN, {it.id: 1})
        harm = "was destroyed" if self.destroyed else f"lost {describe(state, lost)} in an attack"
        return Decision(
            f"{it.name} {harm}{f' by {attacker.name}' if attacker else ''}."
            + " That was the last of it, so it has left the game." * is_ruined,
            [Destroyed(it.id, attacker.id if attacker else None, postings=postings)],
            [*must_own(state, it.id, lost)],
        )
